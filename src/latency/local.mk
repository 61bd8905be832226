libperfolio_a_SOURCES += \
    src/latency/latency.c src/latency/latency.h
