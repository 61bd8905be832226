libperfolio_a_SOURCES += \
    src/io/csv_reader.c src/io/csv_reader.h \
    src/overhead/overhead.c src/overhead/overhead.h
