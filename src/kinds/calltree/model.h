/* One run of a profiled program, as every reader leaves it. It does not change afterwards. */
#pragma once

#include "io/files.h"
#include "kinds/calltree/metric.h"

#define PF_NO_NODE G_MAXUINT

typedef struct {
    const char *name;
    const char *text;
    double number;    /* NaN unless it is one number */
    gboolean is_date; /* the number is seconds since 1970 */
} PfMetadata;

/* How long single calls of a region took in an event trace, in nanoseconds. */
typedef struct {
    guint count;
    double median, p95, longest;
} PfCallTimes;

typedef struct {
    const char *name;
    guint parent; /* PF_NO_NODE for a root */
    gboolean is_gpu;
} PfCallNode;

/* One call path during one stretch of iterations. */
typedef struct {
    guint node; /* from node_count on, a path that only the time series has */
    gint64 at;
} PfSeriesRow;

/* In each array, NaN stands where no record carries the metric. */
typedef struct {
    PfCallMetric metric;
    double *stored;  /* (nullable): by node; NULL if it is in no profile record */
    double *series;  /* (nullable): by series row */
    double *samples; /* (nullable): by sample; kept for additive metrics of several ranks */
} PfCallColumn;

typedef struct {
    PfArena *arena;
    const char *id;
    const PfFile *file; /* (nullable): the first that it was read from */
    GArray *metadata;   /* PfMetadata, in order of name */
    GArray *columns;    /* PfCallColumn, in order of appearance */

    /* The tree, depth first. After it come the paths that only the time series has. */
    PfCallNode *nodes;
    guint node_count, path_count;
    GArray *series_rows; /* PfSeriesRow, in order of `at` */
    /* (nullable): by node, then by `attribute` key: the distinct values, or NULL */
    const char **labels;
    PfCallTimes *call_times; /* (nullable): by node */

    GArray *ranks;            /* guint, ascending */
    gboolean names_its_ranks; /* some record has mpi.rank */
    /* With several ranks: those of ranks[i] are the samples from rank_starts[i] to [i + 1]. A node
     * may have several samples on one rank. */
    guint *rank_starts;
    guint *sample_nodes;
} PfCallRun;

PfCallRun *pf_call_run_new(void);
void pf_call_run_free(PfCallRun *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfCallRun, pf_call_run_free)

/* Adds a copy of @item, in place of any other of its name. */
void pf_call_run_set_metadata(PfCallRun *self, PfMetadata item);

/* Returns: (nullable): the metadata called @name. */
const PfMetadata *pf_call_run_metadata(const PfCallRun *self, const char *name);

/* Returns: the text of the metadata called @name, or "". */
const char *pf_call_run_text(const PfCallRun *self, const char *name);

/* Returns: its launch date in seconds since 1970, or NaN. */
double pf_call_run_date(const PfCallRun *self);

/* Returns: (nullable): the column with that native name, if it is in profile records. */
const PfCallColumn *pf_call_run_column(const PfCallRun *self, const char *native);
