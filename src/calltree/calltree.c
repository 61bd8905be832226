#include "calltree/calltree.h"

const PfKind pf_kind_calltree = {
    .title = "Call trees",
    .formats = (const PfFormat *const[]){NULL},
};
