/* A source's runs side by side: the call paths of all of them, and each run weighed. */
#pragma once

#include "kinds/calltree/analysis/profile.h"
#include "kinds/calltree/paths.h"
#include "report/source.h"

/* The subject of a deeper path is shortened, or subjects would grow with the square of the depth.
 */
#define PF_DEEPEST_WHOLE_SUBJECT 1000

/* Each subject repeats the names above it, so a small file can ask for any amount of them. */
#define PF_SUBJECTS_LIMIT_MIB 4096

#define PF_RUN_SUBJECT "[run]"

/* The newest run is compared with at most so many like it. */
#define PF_MOST_EARLIER_RUNS 20U

typedef struct PfCallAnalysis {
    const PfCallMetric *metric; /* (nullable): the main one */
    PfPaths *paths;             /* the newest run's come first, in its order */
    const char **subjects;      /* by path */
    GPtrArray *profiles;        /* PfCallProfile, oldest first */
    const PfCallProfile *newest;
    GPtrArray *alike;   /* those like the newest that have the metric, the newest among them */
    GPtrArray *tonight; /* those of them that are tonight's */
    GPtrArray *earlier; /* the most recent of the others */
} PfCallAnalysis;

/* A format's `analyse`. */
gboolean pf_calltree_analyse(PfSource *source, GError **error);

const PfCallAnalysis *pf_call_analysis_of(const PfSource *source);

/* Returns: the last name of @path, after its parent's if @path is not the only one to end so. */
const char *pf_call_analysis_short_name(const PfCallAnalysis *self, PfArena *arena, guint path);
