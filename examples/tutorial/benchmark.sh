#!/bin/bash
# usage: benchmark.sh DATE [SLOWDOWN]
# Stands in for a night's benchmark in the tutorial. It makes up five profiles of a solver, as
# folded stacks in nights/DATE/, in which matvec takes SLOWDOWN percent longer than usual.
set -euo pipefail

date=${1:?give the date of the night, as YYYY-MM-DD} slowdown=${2:-0}
# The noise follows from the date, so that everyone sees the same figures.
noise=${date//-/}

# Prints a stack that takes about this many milliseconds, in nanoseconds.
stack() {
    noise=$((noise * 48271 % 2147483647))
    echo "$1 $(($2 * (980000 + noise % 40000)))"
}

mkdir -p "nights/$date"
for run in 1 2 3 4 5; do
    {
        stack "main;parse" 27
        stack "main;parse;tokenize" 57
        stack "main;solve;matvec" $((170 * (100 + slowdown) / 100))
        stack "main;solve;refine" 55
        stack "main;write_output" 28
    } >"nights/$date/run-$run.folded"
done
