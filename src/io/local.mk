libperfolio_a_SOURCES += \
    src/io/arena.c src/io/arena.h \
    src/io/csv_writer.c src/io/csv_writer.h \
    src/io/error.c src/io/error.h \
    src/io/files.c src/io/files.h \
    src/io/input.c src/io/input.h \
    src/io/json.c src/io/json.h \
    src/io/json_cursor.c src/io/json_cursor.h \
    src/io/lines.c src/io/lines.h \
    src/io/names.c src/io/names.h \
    src/io/parallel.c src/io/parallel.h \
    src/io/staging.c src/io/staging.h \
    src/io/values.c src/io/values.h \
    src/io/words.c src/io/words.h

tests_unit_SOURCES += tests/io/test_csv_writer.c tests/io/test_lines.c tests/io/test_parallel.c tests/io/test_values.c
