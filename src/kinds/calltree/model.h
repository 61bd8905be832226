/* One run of a profiled program, as every reader leaves it. It does not change afterwards. */
#pragma once

#include "base/arena.h"
#include "io/files.h"
#include "kinds/calltree/metric.h"

#include <stdbool.h>

#define PF_NO_NODE G_MAXUINT

typedef enum {
    PF_METADATA_PLAIN,       /* the reader does not know: it may be a setting or a result */
    PF_METADATA_IDENTITY,    /* what people know a run by: its date, its commit */
    PF_METADATA_CONDITION,   /* where it was measured, such as the cluster; see PfCondition */
    PF_METADATA_PROBLEM,     /* what it computed, such as the size of the input */
    PF_METADATA_RESULT,      /* what came of it, such as the elapsed time */
    PF_METADATA_REPEATED,    /* it says again what the date or the rank count says */
    PF_METADATA_BOOKKEEPING, /* the profiler's own, which people need not see */
    PF_METADATA_FORMAT,      /* bookkeeping about the file, which is no measurement either */
} PfMetadataRole;

typedef struct {
    const char *name;
    const char *text;
    double number;    /* NaN unless it is one number */
    gboolean is_date; /* the number is seconds since 1970 */
    PfMetadataRole role;
} PfMetadata;

/* How long single calls of a region took in an event trace, in nanoseconds. */
typedef struct {
    guint count;
    double median, p95, longest;
} PfCallTimes;

typedef struct {
    const char *name;
    const char *location; /* (nullable): FILE:LINE, or FILE alone */
    guint parent;         /* PF_NO_NODE for a root */
    bool is_gpu;
    bool is_process; /* a root that names a process or thread, and no function */
    /* The profiler charges it with samples of its caller, which is the one to name in a finding. */
    bool stands_for_caller;
    /* It is known to have run only beside the main thread. Most profiles do not tell. */
    bool is_on_worker;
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
    double *by_rank; /* (nullable): by rank entry; kept for additive metrics of several ranks */
    double outside;  /* as `stored`, of the records outside every region; NaN if there is none */
    /* (nullable): by node, how many samples on all ranks its exclusive value stands on; NaN if none
     */
    double *sample_counts;
} PfCallColumn;

typedef struct {
    PfArena *arena;
    const char *id;
    const PfFile *file;  /* (nullable): the first that it was read from */
    double launched_s;   /* since 1970; NaN if unknown */
    double elapsed_s;    /* from start to end by the clock, whatever its threads; NaN if unknown */
    const char *commit;  /* "" if unknown */
    gboolean is_sampled; /* its nodes are functions caught on a stack, not annotated regions */
    gboolean is_fixed_length; /* it covers a set time, not a set task: only its shares compare */
    GArray *metadata;         /* PfMetadata, in order of name */
    GArray *columns;          /* PfCallColumn, in order of appearance */

    /* The tree, depth first. After it come the paths that only the time series has. */
    PfCallNode *nodes;
    guint node_count, path_count;
    GArray *series_rows; /* PfSeriesRow, in order of `at` */
    /* (nullable): by node, then by `attribute` key: the distinct values, or NULL */
    const char **labels;
    PfCallTimes *call_times; /* (nullable): by node */

    GArray *ranks;            /* guint, ascending */
    gboolean names_its_ranks; /* some record says which rank it is of */
    guint summarised_ranks;   /* so many the profiler has already reduced to one; 0 if it has not */
    /* With several ranks: the entries of ranks[i] are those from rank_starts[i] to [i + 1]. A node
     * may have several entries on one rank. */
    guint *rank_starts;
    guint *entry_nodes;
} PfCallRun;

PfCallRun *pf_call_run_new(void);
void pf_call_run_free(PfCallRun *self);

/* Adds a copy of @item, in place of any other of its name. */
void pf_call_run_set_metadata(PfCallRun *self, PfMetadata item);

/* Returns: (nullable): the metadata called @name. */
const PfMetadata *pf_call_run_metadata(const PfCallRun *self, const char *name);

/* Returns: the text of the metadata called @name, or "". */
const char *pf_call_run_text(const PfCallRun *self, const char *name);

/* Returns: (nullable): the name of some metadata in the @role that the two runs differ in. */
const char *pf_call_runs_differ_in(const PfCallRun *a, const PfCallRun *b, PfMetadataRole role);

/* Returns: whether it is the profiler's own, and not worth showing. */
gboolean pf_metadata_is_bookkeeping(const PfMetadata *self);

/* Returns: (nullable): the column with that native name, if it is in profile records. */
const PfCallColumn *pf_call_run_column(const PfCallRun *self, const char *native);

/* Returns: (nullable): in a summary run, the column of @metric's quantity that is reduced @how. */
const PfCallColumn *pf_call_run_summary(const PfCallRun *self, const PfCallMetric *metric,
                                        PfOverRanks how);
