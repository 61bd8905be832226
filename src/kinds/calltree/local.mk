libperfolio_a_SOURCES += \
    src/kinds/calltree/analysis/across_runs.c src/kinds/calltree/analysis/across_runs.h \
    src/kinds/calltree/analysis/analysis.c src/kinds/calltree/analysis/analysis.h \
    src/kinds/calltree/analysis/balance.c src/kinds/calltree/analysis/balance.h \
    src/kinds/calltree/analysis/change_rows.c src/kinds/calltree/analysis/change_rows.h \
    src/kinds/calltree/analysis/choice.c src/kinds/calltree/analysis/choice.h \
    src/kinds/calltree/analysis/differences.c src/kinds/calltree/analysis/differences.h \
    src/kinds/calltree/analysis/functions.c src/kinds/calltree/analysis/functions.h \
    src/kinds/calltree/analysis/index.c src/kinds/calltree/analysis/index.h \
    src/kinds/calltree/analysis/iterations.c src/kinds/calltree/analysis/iterations.h \
    src/kinds/calltree/analysis/labels.c src/kinds/calltree/analysis/labels.h \
    src/kinds/calltree/analysis/likeness.c src/kinds/calltree/analysis/likeness.h \
    src/kinds/calltree/analysis/main_metric.c src/kinds/calltree/analysis/main_metric.h \
    src/kinds/calltree/analysis/measurements.c src/kinds/calltree/analysis/measurements.h \
    src/kinds/calltree/analysis/newcomers.c src/kinds/calltree/analysis/newcomers.h \
    src/kinds/calltree/analysis/profile.c src/kinds/calltree/analysis/profile.h \
    src/kinds/calltree/analysis/regions.c src/kinds/calltree/analysis/regions.h \
    src/kinds/calltree/analysis/remarks.c src/kinds/calltree/analysis/remarks.h \
    src/kinds/calltree/analysis/replicates.c src/kinds/calltree/analysis/replicates.h \
    src/kinds/calltree/analysis/side.c src/kinds/calltree/analysis/side.h \
    src/kinds/calltree/analysis/trend.c src/kinds/calltree/analysis/trend.h \
    src/kinds/calltree/analysis/watch.c src/kinds/calltree/analysis/watch.h \
    src/kinds/calltree/charts/change_charts.c src/kinds/calltree/charts/change_charts.h \
    src/kinds/calltree/charts/flames.c src/kinds/calltree/charts/flames.h \
    src/kinds/calltree/charts/headline.c src/kinds/calltree/charts/headline.h \
    src/kinds/calltree/charts/hot_spots.c src/kinds/calltree/charts/hot_spots.h \
    src/kinds/calltree/charts/iteration_chart.c src/kinds/calltree/charts/iteration_chart.h \
    src/kinds/calltree/charts/outline.c src/kinds/calltree/charts/outline.h \
    src/kinds/calltree/charts/rank_charts.c src/kinds/calltree/charts/rank_charts.h \
    src/kinds/calltree/charts/run_tables.c src/kinds/calltree/charts/run_tables.h \
    src/kinds/calltree/charts/section.c src/kinds/calltree/charts/section.h \
    src/kinds/calltree/charts/tree_tables.c src/kinds/calltree/charts/tree_tables.h \
    src/kinds/calltree/charts/trend_charts.c src/kinds/calltree/charts/trend_charts.h \
    src/kinds/calltree/charts/view.c src/kinds/calltree/charts/view.h \
    src/kinds/calltree/builder.c src/kinds/calltree/builder.h \
    src/kinds/calltree/builder_columns.c \
    src/kinds/calltree/builder_merge.c \
    src/kinds/calltree/builder_private.h \
    src/kinds/calltree/builder_tree.c \
    src/kinds/calltree/collection.c src/kinds/calltree/collection.h \
    src/kinds/calltree/kind.c src/kinds/calltree/kind.h \
    src/kinds/calltree/metric.c src/kinds/calltree/metric.h \
    src/kinds/calltree/model.c src/kinds/calltree/model.h \
    src/kinds/calltree/paths.c src/kinds/calltree/paths.h

tests_unit_SOURCES += \
    tests/calltree/test_metric.c \
    tests/calltree/test_mysql_address.c \
    tests/calltree/test_numbers.c \
    tests/calltree/test_paths.c
EXTRA_DIST += tests/calltree_data.py
