#include "kinds/calltree/metric.h"

#include <string.h>

gboolean pf_call_metric_is_called(const PfCallMetric *self, const char *name)
{
    return strcmp(self->native, name) == 0 || strcmp(self->alias, name) == 0 ||
           strcmp(self->shown, name) == 0 || g_strcmp0(self->other_name, name) == 0;
}

gboolean pf_call_metric_is_time(const PfCallMetric *self)
{
    return self->measures == PF_MEASURES_TIME || self->measures == PF_MEASURES_CPU_TIME ||
           self->measures == PF_MEASURES_GPU_TIME;
}

gboolean pf_call_metric_is_gpu_time(const PfCallMetric *self)
{
    return self->measures == PF_MEASURES_GPU_TIME;
}

const char *pf_call_metric_noun(const PfCallMetric *self)
{
    switch (self->measures) {
    case PF_MEASURES_TIME:
        return "time";
    case PF_MEASURES_CPU_TIME:
        return "CPU time";
    case PF_MEASURES_GPU_TIME:
        return "GPU time";
    default:
        return self->alias;
    }
}
