#include "overhead/overhead.h"

const PfKind pf_kind_overhead = {
    .title = "Collector overheads",
    .formats = (const PfFormat *const[]){NULL},
};
