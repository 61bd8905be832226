libperfolio_a_SOURCES += \
    src/kinds/causal/analysis/analysis.c src/kinds/causal/analysis/analysis.h \
    src/kinds/causal/analysis/curve.c src/kinds/causal/analysis/curve.h \
    src/kinds/causal/analysis/measurements.c src/kinds/causal/analysis/measurements.h \
    src/kinds/causal/analysis/slope.c src/kinds/causal/analysis/slope.h \
    src/kinds/causal/analysis/slope_changes.c src/kinds/causal/analysis/slope_changes.h \
    src/kinds/causal/analysis/strays.c src/kinds/causal/analysis/strays.h \
    src/kinds/causal/analysis/watch.c src/kinds/causal/analysis/watch.h \
    src/kinds/causal/charts/changes.c src/kinds/causal/charts/changes.h \
    src/kinds/causal/charts/coverage.c src/kinds/causal/charts/coverage.h \
    src/kinds/causal/charts/curve_charts.c src/kinds/causal/charts/curve_charts.h \
    src/kinds/causal/charts/headline.c src/kinds/causal/charts/headline.h \
    src/kinds/causal/charts/sample_charts.c src/kinds/causal/charts/sample_charts.h \
    src/kinds/causal/charts/section.c src/kinds/causal/charts/section.h \
    src/kinds/causal/charts/view.c src/kinds/causal/charts/view.h \
    src/kinds/causal/kind.c src/kinds/causal/kind.h \
    src/kinds/causal/model.c src/kinds/causal/model.h
