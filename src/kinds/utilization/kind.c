#include "kinds/utilization/kind.h"

#include "kinds/utilization/analysis.h"
#include "kinds/utilization/section.h"

const PfKind pf_kind_utilization = {
    .title = "GPU utilisation",
    .analyse = pf_utilization_analyse,
    .section = &pf_utilization_section,
};
