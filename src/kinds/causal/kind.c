#include "kinds/causal/kind.h"

#include "kinds/causal/analysis/analysis.h"
#include "kinds/causal/charts/section.h"

const PfKind pf_kind_causal = {
    .title = "Causal impact",
    .analyse = pf_causal_analyse,
    .section = &pf_causal_section,
};
