libperfolio_a_SOURCES += \
    src/job/ini_file.c src/job/ini_file.h \
    src/job/key.c src/job/key.h \
    src/job/settings.c src/job/settings.h \
    src/job/value.c src/job/value.h
