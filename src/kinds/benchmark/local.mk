libperfolio_a_SOURCES += \
    src/kinds/benchmark/analysis/analysis.c src/kinds/benchmark/analysis/analysis.h \
    src/kinds/benchmark/analysis/families.c src/kinds/benchmark/analysis/families.h \
    src/kinds/benchmark/analysis/figures.c src/kinds/benchmark/analysis/figures.h \
    src/kinds/benchmark/analysis/measurements.c src/kinds/benchmark/analysis/measurements.h \
    src/kinds/benchmark/analysis/remarks.c src/kinds/benchmark/analysis/remarks.h \
    src/kinds/benchmark/analysis/watch.c src/kinds/benchmark/analysis/watch.h \
    src/kinds/benchmark/charts/comparisons.c src/kinds/benchmark/charts/comparisons.h \
    src/kinds/benchmark/charts/curves.c src/kinds/benchmark/charts/curves.h \
    src/kinds/benchmark/charts/section.c src/kinds/benchmark/charts/section.h \
    src/kinds/benchmark/charts/tables.c src/kinds/benchmark/charts/tables.h \
    src/kinds/benchmark/charts/view.c src/kinds/benchmark/charts/view.h \
    src/kinds/benchmark/kind.c src/kinds/benchmark/kind.h \
    src/kinds/benchmark/model.c src/kinds/benchmark/model.h \
    src/kinds/benchmark/units.c src/kinds/benchmark/units.h
