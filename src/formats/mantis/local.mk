libperfolio_a_SOURCES += \
    src/formats/mantis/collectors.c src/formats/mantis/collectors.h \
    src/formats/mantis/csv_table.c \
    src/formats/mantis/json_table.c \
    src/formats/mantis/mantis.c \
    src/formats/mantis/pickle_table.c \
    src/formats/mantis/python/data_frame.c src/formats/mantis/python/data_frame.h \
    src/formats/mantis/python/literal.c src/formats/mantis/python/literal.h \
    src/formats/mantis/python/ndarray.c src/formats/mantis/python/ndarray.h \
    src/formats/mantis/python/memo.c src/formats/mantis/python/memo.h \
    src/formats/mantis/python/object.c src/formats/mantis/python/object.h \
    src/formats/mantis/python/opcodes.h \
    src/formats/mantis/python/pairs.c src/formats/mantis/python/pairs.h \
    src/formats/mantis/python/pickle.c src/formats/mantis/python/pickle.h \
    src/formats/mantis/python/scalar.c src/formats/mantis/python/scalar.h \
    src/formats/mantis/readers.h \
    src/formats/mantis/recording.c src/formats/mantis/recording.h \
    src/formats/mantis/run_table.c src/formats/mantis/run_table.h \
    src/formats/mantis/selection.c src/formats/mantis/selection.h
