#include "latency/latency.h"

const PfKind pf_kind_latency = {
    .title = "Latency tails",
    .formats = (const PfFormat *const[]){NULL},
};
