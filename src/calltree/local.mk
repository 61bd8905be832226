libperfolio_a_SOURCES += \
    src/calltree/across_runs.c src/calltree/across_runs.h \
    src/calltree/analysis.c src/calltree/analysis.h \
    src/calltree/assemble_columns.c \
    src/calltree/assemble_tree.c src/calltree/assemble_tree.h \
    src/calltree/cali_line.c src/calltree/cali_line.h \
    src/calltree/cali_nodes.c src/calltree/cali_nodes.h \
    src/calltree/cali_reader.c src/calltree/cali_reader.h \
    src/calltree/calltree.c src/calltree/calltree.h \
    src/calltree/change_charts.c src/calltree/change_charts.h \
    src/calltree/changes.c src/calltree/changes.h \
    src/calltree/collection.c src/calltree/collection.h \
    src/calltree/context.c \
    src/calltree/database.h \
    src/calltree/database_mysql.c \
    src/calltree/database_sqlite.c \
    src/calltree/flames.c src/calltree/flames.h \
    src/calltree/hot_spots.c src/calltree/hot_spots.h \
    src/calltree/iteration_chart.c src/calltree/iteration_chart.h \
    src/calltree/json_split_reader.c src/calltree/json_split_reader.h \
    src/calltree/loader.h \
    src/calltree/main_metric.c src/calltree/main_metric.h \
    src/calltree/measurements.c src/calltree/measurements.h \
    src/calltree/metric.c src/calltree/metric.h \
    src/calltree/mysql_address.c src/calltree/mysql_address.h \
    src/calltree/outline.c src/calltree/outline.h \
    src/calltree/paths.c src/calltree/paths.h \
    src/calltree/profile.c src/calltree/profile.h \
    src/calltree/profile_files.c src/calltree/profile_files.h \
    src/calltree/rank_charts.c src/calltree/rank_charts.h \
    src/calltree/ranking.c src/calltree/ranking.h \
    src/calltree/recorder.c src/calltree/recorder.h \
    src/calltree/recorder_merge.c \
    src/calltree/recorder_private.h \
    src/calltree/run.c src/calltree/run.h \
    src/calltree/run_tables.c src/calltree/run_tables.h \
    src/calltree/section.c src/calltree/section.h \
    src/calltree/selection.c src/calltree/selection.h \
    src/calltree/spot_database.c src/calltree/spot_database.h \
    src/calltree/trend_charts.c src/calltree/trend_charts.h \
    src/calltree/view.c src/calltree/view.h \
    src/calltree/watch.c src/calltree/watch.h

tests_unit_SOURCES += tests/calltree/test_metric.c tests/calltree/test_mysql_address.c \
    tests/calltree/test_numbers.c tests/calltree/test_paths.c
EXTRA_DIST += tests/calltree_data.py
