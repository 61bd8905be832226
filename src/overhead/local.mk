libperfolio_a_SOURCES += \
    src/io/csv_reader.c src/io/csv_reader.h \
    src/io/data_frame.c src/io/data_frame.h \
    src/io/literal.c src/io/literal.h \
    src/io/ndarray.c src/io/ndarray.h \
    src/io/object.c src/io/object.h \
    src/io/pickle.c src/io/pickle.h \
    src/io/scalar.c src/io/scalar.h \
    src/overhead/campaign.c src/overhead/campaign.h \
    src/overhead/co_runs.c \
    src/overhead/column_choice.c src/overhead/column_choice.h \
    src/overhead/columns.c src/overhead/columns.h \
    src/overhead/costs.c \
    src/overhead/csv_table.c \
    src/overhead/curves.c src/overhead/curves.h \
    src/overhead/durations.c \
    src/overhead/energy.c \
    src/overhead/estimate.c src/overhead/estimate.h \
    src/overhead/forest.c src/overhead/forest.h \
    src/overhead/gpu_summaries.c \
    src/overhead/headline.c src/overhead/headline.h \
    src/overhead/json_table.c \
    src/overhead/measurements.c src/overhead/measurements.h \
    src/overhead/overhead.c src/overhead/overhead.h \
    src/overhead/parts.h \
    src/overhead/pickle_table.c \
    src/overhead/quality.c \
    src/overhead/ratio_text.c src/overhead/ratio_text.h \
    src/overhead/readers.h \
    src/overhead/recording.c src/overhead/recording.h \
    src/overhead/run.h \
    src/overhead/run_table.c src/overhead/run_table.h \
    src/overhead/section.c src/overhead/section.h \
    src/overhead/selection.c src/overhead/selection.h \
    src/overhead/set_charts.c src/overhead/set_charts.h \
    src/overhead/time_series.c \
    src/overhead/view.c src/overhead/view.h \
    src/overhead/watch.c src/overhead/watch.h

tests_unit_SOURCES += \
    tests/overhead/test_csv_reader.c \
    tests/overhead/test_estimate.c \
    tests/overhead/test_literal.c \
    tests/overhead/test_pickle.c
EXTRA_DIST += tests/overhead/pickles tests/overhead/tables
