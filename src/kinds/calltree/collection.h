/* The runs of a source: which of them count, in what order, and how they divide. */
#pragma once

#include "kinds/calltree/model.h"
#include "report/source.h"

/* A call-tree source's model. */
typedef struct {
    GPtrArray *runs;                 /* PfCallRun, oldest first; at least one */
    struct PfCallAnalysis *analysis; /* NULL until it is analysed */
} PfCollection;

/* Returns: (transfer full): the id of the run in each of the PfFiles: its path, less the folder
 * that all share. */
GStrv pf_name_runs(const GPtrArray *files);

/* Makes those of the one or more @runs that match the source's `where` its model. */
gboolean pf_collection_settle(PfSource *source, GPtrArray *runs, GError **error);

/* The kind's `split`. */
gboolean pf_collection_split(PfSource *whole, const char *names, GPtrArray *parts, GError **error);
