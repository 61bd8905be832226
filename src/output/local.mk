include src/output/html/local.mk
include src/output/pdf/local.mk
include src/output/wiki/local.mk

libperfolio_a_SOURCES += \
    src/output/ctest.c src/output/ctest.h \
    src/output/images.c src/output/images.h \
    src/output/junit.c src/output/junit.h \
    src/output/measurements_csv.c src/output/measurements_csv.h \
    src/output/png.c src/output/png.h \
    src/output/printed.c src/output/printed.h \
    src/output/picture.c src/output/picture.h \
    src/output/summary_json.c src/output/summary_json.h
