libperfolio_a_SOURCES += \
    src/causal/analysis.c src/causal/analysis.h \
    src/causal/causal.c src/causal/causal.h \
    src/causal/coverage.c src/causal/coverage.h \
    src/causal/curve.c src/causal/curve.h \
    src/causal/curve_charts.c src/causal/curve_charts.h \
    src/causal/headline.c src/causal/headline.h \
    src/causal/line_reader.c src/causal/line_reader.h \
    src/causal/line_record.c src/causal/line_record.h \
    src/causal/measurements.c src/causal/measurements.h \
    src/causal/profile.c src/causal/profile.h \
    src/causal/rocprof_reader.c src/causal/rocprof_reader.h \
    src/causal/sample_charts.c src/causal/sample_charts.h \
    src/causal/section.c src/causal/section.h \
    src/causal/slope_changes.c src/causal/slope_changes.h \
    src/causal/view.c src/causal/view.h \
    src/causal/watch.c src/causal/watch.h
