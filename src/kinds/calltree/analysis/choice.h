/* Which call paths and functions are worth a watched series. */
#pragma once

#include "kinds/calltree/analysis/analysis.h"

/* Of the total: a path or a function is judged from this share on. */
#define PF_JUDGED_SHARE 0.05

typedef enum {
    PF_CHOICE_LEFT_OUT,
    PF_CHOICE_OFFERED, /* the other side may judge it, and then needs this side's value */
    PF_CHOICE_JUDGED,
} PfChoice;

/* Both return: (transfer full): a PfChoice by path, or by region, for a side of @runs: tonight's,
 * or those of some earlier nights. */
PfChoice *pf_choose_paths(const PfCallAnalysis *analysis, const GPtrArray *runs,
                          gboolean is_tonight);
PfChoice *pf_choose_functions(const PfCallAnalysis *analysis, gboolean is_tonight);
