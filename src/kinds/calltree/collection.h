/* The runs of a source: which of them count, in what order, and how they divide. */
#pragma once

#include "kinds/calltree/model.h"
#include "report/source.h"

/* A call-tree source's model. */
typedef struct {
    GPtrArray *runs;                       /* PfCallRun, oldest first; at least one */
    const struct PfCallAnalysis *analysis; /* NULL until it is analysed */
} PfCollection;

/* Makes those of the one or more @runs that match the source's `where` its model. */
gboolean pf_collection_settle(PfSource *source, GPtrArray *runs, GError **error);

/* A format's `split`. */
gboolean pf_collection_split(PfSource *whole, const char *names, GPtrArray *parts, GError **error);
