include src/output/html/local.mk
include src/output/pdf/local.mk
include src/output/wiki/local.mk

libperfolio_a_SOURCES += \
    src/chart/logo.c src/chart/logo.h \
    src/output/ctest.c src/output/ctest.h \
    src/output/gallery.c src/output/gallery.h \
    src/output/junit.c src/output/junit.h \
    src/output/measurements_csv.c src/output/measurements_csv.h \
    src/output/png.c src/output/png.h \
    src/output/printed.c src/output/printed.h \
    src/output/summary_json.c src/output/summary_json.h \
    src/pipeline/chart_files.c src/pipeline/chart_files.h \
    src/pipeline/branding.c src/pipeline/branding.h
