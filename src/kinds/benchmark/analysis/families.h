/* Benchmarks whose names differ only in one number, which is taken for a size. */
#pragma once

#include "kinds/benchmark/model.h"

typedef struct {
    double size;
    const PfBenchmark *benchmark;
} PfFamilyMember;

typedef struct {
    const char *name;      /* with N for the size: "Sort/N" */
    const char *parameter; /* (nullable): the word before the size, as in "threads=N" */
    GArray *members;       /* PfFamilyMember, two or more, by size, with one main metric */
} PfBenchmarkFamily;

/* A benchmark with several numbers may belong to a family for each.
 * Returns: the PfBenchmarkFamilies of the analysed @benchmarks, owned by @arena. */
GPtrArray *pf_benchmark_families(PfArena *arena, const GPtrArray *benchmarks);
