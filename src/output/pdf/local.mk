libperfolio_a_SOURCES += src/output/pdf/pdf.h
