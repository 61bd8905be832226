libperfolio_a_SOURCES += src/output/html/html.h
