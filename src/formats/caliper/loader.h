/* What the readers of one source's files and databases share. */
#pragma once

#include "formats/caliper/recorder.h"
#include "formats/caliper/selection.h"
#include "report/source.h"

typedef struct {
    PfSource *source;
    PfReadOptions options;
    PfSelection *selection;
    GPtrArray *runs; /* PfCallRun, owned by the source's arena */
} PfLoader;

static inline void pf_loader_keep(PfLoader *self, PfCallRun *run)
{
    g_ptr_array_add(self->runs,
                    pf_arena_own(self->source->arena, run, (GDestroyNotify)pf_call_run_free));
}
