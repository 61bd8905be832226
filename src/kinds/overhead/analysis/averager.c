#include "kinds/overhead/analysis/averager.h"

static void close_replicate(PfAverager *self)
{
    if (self->current.count == 0)
        return;
    pf_moments_add(&self->replicates, self->current.mean);
    if (self->kept != NULL)
        g_array_append_val(self->kept, self->current.mean);
    self->current = (PfMoments){0};
}

void pf_averager_add(PfAverager *self, guint replicate, double value)
{
    if (isnan(value))
        return;
    if (replicate != self->current_replicate)
        close_replicate(self);
    self->current_replicate = replicate;
    pf_moments_add(&self->current, value);
}

PfMoments pf_averager_finish(PfAverager *self)
{
    close_replicate(self);
    return self->replicates;
}
