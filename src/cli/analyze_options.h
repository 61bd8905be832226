/* The command line of `perfolio analyze`, read as Python's argparse reads analyze.py's. */
#pragma once

#include "kinds/latency/analysis/statistic.h"

typedef struct {
    PfArena *arena;
    gboolean wants[PF_STATISTIC_PERCENTILE]; /* by PfStatisticType */
    GArray *percentiles;                     /* double */
    GPtrArray *log_groups, *gpu_groups;      /* each a GPtrArray of the words after one flag */
    /* (nullable) */
    const char *cdf_file, *paths_cdf_file, *summary_file;
    const char *skip_first, *discard_last;
    gboolean saves_csv, is_for_cdash, wants_help;
} PfAnalyzeOptions;

extern const char pf_analyze_help[];

/* @self starts as {0}. It borrows from @argv, and @arena owns the rest. */
gboolean pf_analyze_options_parse(PfAnalyzeOptions *self, PfArena *arena, int argc, char **argv,
                                  GError **error);
