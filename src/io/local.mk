libperfolio_a_SOURCES += \
    src/io/arena.c src/io/arena.h \
    src/io/error.c src/io/error.h \
    src/io/words.c src/io/words.h
