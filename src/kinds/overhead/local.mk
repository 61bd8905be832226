libperfolio_a_SOURCES += \
    src/kinds/overhead/analysis/averager.c src/kinds/overhead/analysis/averager.h \
    src/kinds/overhead/analysis/averages.c src/kinds/overhead/analysis/averages.h \
    src/kinds/overhead/analysis/campaign.c src/kinds/overhead/analysis/campaign.h \
    src/kinds/overhead/analysis/columns.c src/kinds/overhead/analysis/columns.h \
    src/kinds/overhead/analysis/flaws.c src/kinds/overhead/analysis/flaws.h \
    src/kinds/overhead/analysis/measurements.c src/kinds/overhead/analysis/measurements.h \
    src/kinds/overhead/analysis/selection.c src/kinds/overhead/analysis/selection.h \
    src/kinds/overhead/analysis/watch.c src/kinds/overhead/analysis/watch.h \
    src/kinds/overhead/charts/co_runs.c \
    src/kinds/overhead/charts/column_choice.c src/kinds/overhead/charts/column_choice.h \
    src/kinds/overhead/charts/costs.c \
    src/kinds/overhead/charts/curves.c src/kinds/overhead/charts/curves.h \
    src/kinds/overhead/charts/durations.c \
    src/kinds/overhead/charts/energy.c \
    src/kinds/overhead/charts/gpu_summaries.c \
    src/kinds/overhead/charts/group_forest.c src/kinds/overhead/charts/group_forest.h \
    src/kinds/overhead/charts/group_table.c src/kinds/overhead/charts/group_table.h \
    src/kinds/overhead/charts/headline.c src/kinds/overhead/charts/headline.h \
    src/kinds/overhead/charts/parts.h \
    src/kinds/overhead/charts/quality.c \
    src/kinds/overhead/charts/ratio_text.c src/kinds/overhead/charts/ratio_text.h \
    src/kinds/overhead/charts/section.c src/kinds/overhead/charts/section.h \
    src/kinds/overhead/charts/set_charts.c src/kinds/overhead/charts/set_charts.h \
    src/kinds/overhead/charts/time_series.c \
    src/kinds/overhead/charts/view.c src/kinds/overhead/charts/view.h \
    src/kinds/overhead/kind.c src/kinds/overhead/kind.h \
    src/kinds/overhead/model.c src/kinds/overhead/model.h

tests_unit_SOURCES += \
    tests/overhead/test_csv_reader.c \
    tests/overhead/test_estimate.c \
    tests/overhead/test_literal.c \
    tests/overhead/test_pickle.c
EXTRA_DIST += tests/overhead/pickles tests/overhead/tables
