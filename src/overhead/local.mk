libperfolio_a_SOURCES += \
    src/overhead/overhead.c src/overhead/overhead.h
