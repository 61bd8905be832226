libperfolio_a_SOURCES += \
    src/io/csv_reader.c src/io/csv_reader.h \
    src/io/data_frame.c src/io/data_frame.h \
    src/io/literal.c src/io/literal.h \
    src/io/ndarray.c src/io/ndarray.h \
    src/io/object.c src/io/object.h \
    src/io/pickle.c src/io/pickle.h \
    src/io/scalar.c src/io/scalar.h \
    src/overhead/campaign.c src/overhead/campaign.h \
    src/overhead/columns.c src/overhead/columns.h \
    src/overhead/csv_table.c \
    src/overhead/estimate.c src/overhead/estimate.h \
    src/overhead/json_table.c \
    src/overhead/measurements.c src/overhead/measurements.h \
    src/overhead/overhead.c src/overhead/overhead.h \
    src/overhead/pickle_table.c \
    src/overhead/readers.h \
    src/overhead/recording.c src/overhead/recording.h \
    src/overhead/run.h \
    src/overhead/run_table.c src/overhead/run_table.h \
    src/overhead/section.c src/overhead/section.h \
    src/overhead/selection.c src/overhead/selection.h \
    src/overhead/watch.c src/overhead/watch.h
