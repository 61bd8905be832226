/* What a benchmark's unit measures, and so which way is worse. */
#pragma once

#include "base/arena.h"

typedef enum {
    PF_BETTER_UNKNOWN,
    PF_BETTER_LOWER,
    PF_BETTER_HIGHER,
} PfBetter;

/* The metrics that most tools have, under one name. */
#define PF_BENCHMARK_TIME "time"
#define PF_BENCHMARK_THROUGHPUT "throughput"
#define PF_BENCHMARK_BYTES "bytes"
#define PF_BENCHMARK_ALLOCATIONS "allocations"

typedef struct {
    const char *name; /* what values are kept in: ns, bytes, count, MB/s, THINGS/s, or as written */
    double factor;    /* takes a written value there */
    const char *metric; /* of a value whose file names none */
    PfBetter better;
} PfBenchmarkUnit;

/* Any text is a unit. @arena owns the strings. */
PfBenchmarkUnit pf_benchmark_unit(PfArena *arena, const char *written);
