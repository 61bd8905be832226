#include "kinds/utilization/kind.h"

#include "kinds/utilization/model.h"
#include "kinds/utilization/section.h"

const PfKind pf_kind_utilization = {
    .title = "GPU utilisation",
    .analyse = pf_gpu_measure,
    .section = &pf_utilization_section,
};
