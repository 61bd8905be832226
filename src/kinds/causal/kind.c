#include "kinds/causal/kind.h"

#include "kinds/causal/analysis/analysis.h"
#include "kinds/causal/analysis/slope_changes.h"
#include "kinds/causal/charts/section.h"

static const char *const sort_orders[] = {
    [PF_SORT_IMPACT] = "impact",
    [PF_SORT_MAX_SPEEDUP] = "max-speedup",
    [PF_SORT_MIN_SPEEDUP] = "min-speedup",
    [PF_SORT_ALPHABETICAL] = "alphabetical",
    [PF_SORT_AREA] = "area",
    [PF_SORT_CONFIDENCE] = "confidence",
    NULL,
};

static const PfKey keys[] = {
    {.name = "experiments",
     .type = PF_KEY_REGEX,
     .help = "keep only the experiments on lines or functions that match this pattern"},
    {.name = "progress-points",
     .type = PF_KEY_REGEX,
     .help = "keep only the progress points that match this pattern"},
    {.name = "speedups",
     .type = PF_KEY_NUMBERS,
     .help = "keep only these speedup levels, in percent, and 0",
     .max = PF_HIGHEST_LEVEL},
    {.name = "min-visits",
     .type = PF_KEY_COUNT,
     .help =
         "the visits that a level needs: by default 5, or 1 where experiments can be whole runs",
     .min = 1},
    {.name = "min-points",
     .type = PF_KEY_COUNT,
     .help = "the levels that a curve needs, with 0%: by default 5, or as few as 2 if no curve "
             "has more",
     .min = 2},
    {.name = "stddev",
     .type = PF_KEY_NUMBER,
     .fallback = "1",
     .help = "how many standard deviations the spread of single experiments shows"},
    {.name = "sort",
     .type = PF_KEY_CHOICE,
     .fallback = "impact",
     .help = "the order in which the curves are ranked and drawn",
     .choices = sort_orders},
    {NULL},
};

const PfKind pf_kind_causal = {
    .title = "Causal impact",
    .keys = keys,
    .analyse = pf_causal_analyse,
    .measure_changes = pf_causal_compare_slopes,
    .section = &pf_causal_section,
};
