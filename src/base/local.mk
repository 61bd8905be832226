libperfolio_a_SOURCES += \
    src/base/arena.c src/base/arena.h \
    src/base/error.c src/base/error.h \
    src/base/names.c src/base/names.h \
    src/base/owned.c src/base/owned.h \
    src/base/parallel.c src/base/parallel.h \
    src/base/partition.c src/base/partition.h \
    src/base/pattern.c src/base/pattern.h \
    src/base/stable_name.c src/base/stable_name.h \
    src/base/values.c src/base/values.h \
    src/base/word_breaks.c src/base/word_breaks.h \
    src/base/words.c src/base/words.h

tests_unit_SOURCES += \
    tests/io/test_parallel.c \
    tests/io/test_values.c
tests_unit_SOURCES += tests/io/test_pattern.c
