include src/output/html/local.mk
include src/output/pdf/local.mk

libperfolio_a_SOURCES += \
    src/output/measurements_csv.c src/output/measurements_csv.h \
    src/output/summary_json.c src/output/summary_json.h
