libperfolio_a_SOURCES += \
    src/io/csv_number.c src/io/csv_number.h \
    src/io/csv_reader.c src/io/csv_reader.h \
    src/io/csv_record.c src/io/csv_record.h \
    src/io/csv_writer.c src/io/csv_writer.h \
    src/io/files.c src/io/files.h \
    src/io/input.c src/io/input.h \
    src/io/json.c src/io/json.h \
    src/io/json_cursor.c src/io/json_cursor.h \
    src/io/json_elements.c src/io/json_elements.h \
    src/io/json_repeats.c src/io/json_repeats.h \
    src/io/lines.c src/io/lines.h \
    src/io/pieces.c src/io/pieces.h \
    src/io/lock.c src/io/lock.h \
    src/io/staging.c src/io/staging.h \
    src/io/twins.c src/io/twins.h \
    src/io/wait.c src/io/wait.h

tests_unit_SOURCES += \
    tests/io/test_csv_writer.c \
    tests/io/test_json.c \
    tests/io/test_lines.c
