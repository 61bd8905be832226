include src/kinds/benchmark/local.mk
include src/kinds/calltree/local.mk
include src/kinds/causal/local.mk
include src/kinds/latency/local.mk
include src/kinds/overhead/local.mk
include src/kinds/utilization/local.mk
