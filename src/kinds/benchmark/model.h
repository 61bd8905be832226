/* Benchmark results: a suite of named benchmarks, each with repeated values of some metrics. */
#pragma once

#include "base/names.h"
#include "kinds/benchmark/units.h"
#include "report/source.h"

#define PF_BENCHMARK_LIMIT 200000
#define PF_BENCHMARK_NAME_LIMIT 16384
#define PF_BENCHMARK_METRIC_LIMIT 256
#define PF_BENCHMARK_SERIES_LIMIT 1000000
#define PF_BENCHMARK_VALUE_LIMIT 10000000

/* What a file says of repeats that it does not list. Any of these may be NaN. */
typedef struct {
    double mean, stddev;
    double min, max;
    double interquartile_range;
} PfStatedSpread;

typedef struct {
    double value;                 /* the median, if it is @stated */
    const PfStatedSpread *stated; /* (nullable) */
    guint count;                  /* how many repeats it stands for */
    guint file;
    guint process; /* within its file */
} PfBenchmarkRepeat;

/* Of a side's repeats. Without any, the counts are 0 and the rest is NaN. */
typedef struct {
    double figure; /* the median of the processes' medians: the one that is judged */
    double median, mean, stddev;
    double min, max, lower_quartile, upper_quartile;
    double repeats;
    guint processes;
} PfBenchmarkFigures;

typedef struct {
    const char *metric;
    const char *unit;
    PfBetter better;
    gboolean is_secondary; /* it says again what another metric says, or is only of interest */
    gboolean is_essential; /* asked for by name, so a result in its own right */
    gboolean is_exact;     /* it has no noise */
    gboolean is_unordered; /* some of it came as a histogram or a summary */
    GArray *repeats;       /* PfBenchmarkRepeat, in the order of the files */

    /* Set by the analysis */
    PfBenchmarkFigures tonight;
    PfWatched *watched;
} PfBenchmarkSeries;

/* A benchmark, or some of its repeats, gave no result. */
typedef struct {
    guint file;
    gboolean is_skip;   /* on purpose; otherwise it failed */
    const char *reason; /* may be empty */
} PfBenchmarkLapse;

typedef struct {
    const char *name;
    const char *short_name; /* the end of the name; the analysis makes it unique */
    /* The name without its variant, and the variant or "". Variants measure one piece of code in
     * several ways, and so share their findings. */
    const char *subject, *variant;
    const char *location; /* (nullable) */
    const char *program;  /* (nullable): the first that had it */
    GPtrArray *series;    /* PfBenchmarkSeries; after the analysis the main one is first */
    GArray *lapses;       /* (nullable): PfBenchmarkLapse */

    /* Set by the analysis */
    const PfBenchmarkLapse *lapse; /* (nullable): why it has no figures tonight */
} PfBenchmark;

typedef struct {
    const PfFile *file;
    double launched_s;   /* since 1970; NaN if unknown */
    const char *commit;  /* (nullable) */
    const char *program; /* (nullable) */
    const char *fault;   /* (nullable): why benchmarks may be missing from it */
    GArray *conditions;  /* PfCondition */
    guint night;         /* set by the analysis */
} PfBenchmarkFile;

typedef struct {
    PfArena *arena;
    GPtrArray *files;      /* PfBenchmarkFile; the last is being read */
    GPtrArray *benchmarks; /* PfBenchmark, in order of first appearance */
    /* (nullable): one that two programs have, and whose repeats are therefore not alike */
    const PfBenchmark *namesake;
    struct PfBenchmarkAnalysis *analysis;

    /* Private */
    PfNames *names, *metrics;
    GHashTable *units;
    size_t series_count, value_count;
} PfBenchmarkSuite;

/* One value on its way into the suite. Only @unit and @value are needed. */
typedef struct {
    const char *metric; /* (nullable): by default the unit tells */
    const char *unit;   /* as written */
    double value;       /* left out unless it is finite */
    guint count;        /* how often it was seen, or of how many it is the median; 0 is 1 */
    const PfStatedSpread *stated; /* (nullable): given if @value is such a median */
    guint process;                /* values of one file with the same number share a process */
    PfBetter better;              /* by default the unit tells */
    gboolean is_secondary, is_essential, is_exact; /* see PfBenchmarkSeries */
} PfBenchmarkValue;

/* @arena owns the suite. All functions copy the strings that they are given. */
PfBenchmarkSuite *pf_suite_new(PfArena *arena);

/* What follows comes from @file. */
void pf_suite_begin_file(PfBenchmarkSuite *self, const PfFile *file);

/* Each of these ignores NULL, and what it cannot read. A date is ISO 8601, by default in UTC. */
void pf_suite_set_date(PfBenchmarkSuite *self, const char *date);
void pf_suite_set_commit(PfBenchmarkSuite *self, const char *commit);
void pf_suite_set_program(PfBenchmarkSuite *self, const char *path);

/* Says why benchmarks may be missing from the file: "the package x failed". The first is kept. */
void pf_suite_set_fault(PfBenchmarkSuite *self, const char *fault);

/* @name is a literal, and reads well after "its": "processor". */
void pf_suite_add_condition(PfBenchmarkSuite *self, const char *name, const char *value);

/* @qualifier_length bytes of @name, such as a package's folder, are left out where room is short.
 * Returns: (nullable): the benchmark, added if it is new; NULL with @error set past a limit. */
PfBenchmark *pf_suite_benchmark(PfBenchmarkSuite *self, const char *name, size_t qualifier_length,
                                GError **error);

/* The same for the benchmark "@subject [@variant]". */
PfBenchmark *pf_suite_variant(PfBenchmarkSuite *self, const char *subject, const char *variant,
                              size_t qualifier_length, GError **error);

gboolean pf_suite_add_value(PfBenchmarkSuite *self, PfBenchmark *benchmark,
                            const PfBenchmarkValue *value, GError **error);

/* @reason is nullable. Of a file's lapses the first failure, or else the first skip, is kept. */
void pf_suite_add_failure(PfBenchmarkSuite *self, PfBenchmark *benchmark, const char *reason);
void pf_suite_add_skip(PfBenchmarkSuite *self, PfBenchmark *benchmark, const char *reason);

/* Returns: whether @benchmark has a value from the file that is being read. */
gboolean pf_suite_file_has(const PfBenchmarkSuite *self, const PfBenchmark *benchmark);

/* Both return (nullable). */
const PfBenchmark *pf_suite_find(const PfBenchmarkSuite *self, const char *name);
PfBenchmarkSeries *pf_benchmark_series(const PfBenchmark *self, const char *metric);

/* Returns: how many nights old the @file with that number is. */
guint pf_suite_night(const PfBenchmarkSuite *self, guint file);

/* Returns: the series that stands for an analysed benchmark: its time, if it has one. */
static inline PfBenchmarkSeries *pf_benchmark_main(const PfBenchmark *self)
{
    return self->series->pdata[0];
}
