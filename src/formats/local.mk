libperfolio_a_SOURCES += \
    src/formats/damage.c src/formats/damage.h \
    src/formats/formats.h \
    src/formats/word_list.h

include src/formats/benchmarks/local.mk
include src/formats/caliper/local.mk
include src/formats/causal/local.mk
include src/formats/holoscan/local.mk
include src/formats/mantis/local.mk
include src/formats/otlp/local.mk
include src/formats/requests/local.mk
include src/formats/stacks/local.mk
