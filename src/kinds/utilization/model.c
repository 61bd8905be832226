#include "kinds/utilization/model.h"

PfUtilization *pf_utilization_new(PfSource *source)
{
    PfUtilization *self = pf_arena_new0(source->arena, PfUtilization);

    self->arena = source->arena;
    self->runs = pf_arena_list(source->arena);
    source->model = self;
    return self;
}

GArray *pf_utilization_add_run(PfUtilization *self)
{
    GArray *values = pf_arena_array(self->arena, sizeof(double));

    g_ptr_array_add(self->runs, values);
    return values;
}
