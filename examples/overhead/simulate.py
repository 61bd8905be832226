#!/usr/bin/env python3
"""Print a made-up mantis-monitor table as CSV: four benchmarks, alone and in pairs.

    simulate.py [--seed N] [--slower NAME=FACTOR]... | gzip -n > campaign.csv.gz

NAME is a benchmark or a collector.
"""
import argparse
import csv
import itertools
import math
import random
import sys
from typing import NamedTuple


class Benchmark(NamedTuple):
    seconds: float
    pressure: float  # on shared memory, which slows its partner
    sensitivity: float  # to a partner's pressure
    watts: float
    instructions: float  # per second


BENCHMARKS = {
    "stencil": Benchmark(24, 0.5, 0.9, 210, 9e9),
    "sparse-solve": Benchmark(31, 0.35, 1.3, 140, 4e9),
    "triad": Benchmark(14, 0.8, 0.5, 95, 3e9),
    "n-body": Benchmark(19, 0.02, 0.04, 260, 21e9),
}
COSTS = {"TTCCollector": 1, "PerfCollector_0": 1.025, "NvidiaPowerTime": 1.002,
         "NvidiaGPUTrace": 1.21}
KERNEL_SHARES = {"compute": 0.61, "exchange_halo": 0.22, "reduce": 0.12, "pack": 0.05}
COLUMNS = ["benchmark_name", "collector_name", "iteration", "benchmark_set", "duration",
           "instructions", "cache-misses", "power/energy-pkg/", "gpu_0_power.draw",
           "gpu_kernel_summary"]
ITERATIONS = 5
NOISE = 0.012
SETUP_SHARE = 0.2


def series(seconds: float, setup: float, steady: float) -> list[list[float]]:
    """Return a sample a second: a setup phase, then a steady one with a ripple."""
    def level(second: int) -> float:
        return setup if second < SETUP_SHARE * seconds else steady * (1 + 0.05 * math.sin(second))

    return [[second, float(f"{level(second) * random.lognormvariate(0, 0.04):.3g}")]
            for second in range(1, int(seconds) + 1)]


def recordings(name: str, collector: str, seconds: float, slowdown: float) -> dict[str, object]:
    benchmark = BENCHMARKS[name]
    if collector == "PerfCollector_0":
        misses = 4e7 * (0.1 + benchmark.pressure)
        return {"instructions": series(seconds, 2e9, benchmark.instructions / slowdown),
                "cache-misses": series(seconds, 3e6, misses * slowdown),
                "power/energy-pkg/": series(seconds, 38, 55 + 30 * benchmark.pressure)}
    if collector == "NvidiaPowerTime":
        return {"gpu_0_power.draw": series(seconds, 45, benchmark.watts / slowdown)}
    if collector == "NvidiaGPUTrace" and name == "stencil":
        return {"gpu_kernel_summary": [
            {"Time (%)": f"{100 * share:.1f}", "Total Time (ns)": f"{6e8 * share * seconds:.0f}",
             "Instances": "2400", "Name": f"void stencil::{kernel}<double>(double *, int)"}
            for kernel, share in KERNEL_SHARES.items()]}
    return {}


def run(name: str, members: tuple[str, ...], collector: str,
        slower: dict[str, float]) -> dict[str, object]:
    pressure = sum(BENCHMARKS[other].pressure for other in members if other != name)
    slowdown = 1 + BENCHMARKS[name].sensitivity * pressure
    seconds = (BENCHMARKS[name].seconds * slower.get(name, 1) * slowdown * COSTS[collector]
               * slower.get(collector, 1) * random.lognormvariate(0, NOISE))
    return {"benchmark_name": name, "collector_name": collector, "duration": round(seconds, 4),
            "benchmark_set": ":".join(members) if len(members) > 1 else "solo",
            **recordings(name, collector, seconds, slowdown)}


def main() -> None:
    parser = argparse.ArgumentParser(description="Print a made-up mantis-monitor table.")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--slower", action="append", default=[], metavar="NAME=FACTOR")
    arguments = parser.parse_args()
    slower = {name: float(factor)
              for name, factor in (entry.split("=") for entry in arguments.slower)}
    sets = [*itertools.combinations(BENCHMARKS, 1), *itertools.combinations(BENCHMARKS, 2)]
    writer = csv.DictWriter(sys.stdout, COLUMNS, lineterminator="\n")

    random.seed(arguments.seed)
    writer.writeheader()
    for iteration, members, collector in itertools.product(range(ITERATIONS), sets, COSTS):
        for name in members:
            writer.writerow({**run(name, members, collector, slower), "iteration": iteration})


if __name__ == "__main__":
    main()
