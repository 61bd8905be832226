#include "kinds/calltree/kind.h"

#include "kinds/calltree/analysis/watch.h"
#include "kinds/calltree/charts/section.h"
#include "kinds/calltree/collection.h"

const PfKind pf_kind_calltree = {
    .title = "Call trees",
    .split = pf_collection_split,
    .analyse = pf_calltree_analyse,
    .watch_nights = pf_calltree_watch_nights,
    .section = &pf_calltree_section,
};
