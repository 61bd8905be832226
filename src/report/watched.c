#include "report/watched.h"

#include "stats/moments.h"

#include <math.h>

PfWatched *pf_watch(PfArena *arena, GPtrArray *list, const char *subject, const char *context,
                    const char *metric, double value, const char *unit)
{
    PfWatched *self = pf_arena_new0(arena, PfWatched);

    self->subject = subject;
    self->context = context;
    self->metric = metric;
    self->unit = unit;
    self->value = value;
    self->replicates = pf_arena_array(arena, sizeof(PfReplicate));
    g_ptr_array_add(list, self);
    return self;
}

void pf_watched_add_replicate(PfWatched *self, double value, const double *blocks,
                              size_t block_count)
{
    PfMoments of_blocks = pf_moments_of(blocks, block_count);
    PfReplicate replicate = {value, pf_sample_variance(&of_blocks) / block_count};

    if (isfinite(value))
        g_array_append_val(self->replicates, replicate);
}
