libperfolio_a_SOURCES += \
    src/output/pdf/blocks.c src/output/pdf/blocks.h \
    src/output/pdf/callouts.c src/output/pdf/callouts.h \
    src/output/pdf/columns.c src/output/pdf/columns.h \
    src/output/pdf/figures.c src/output/pdf/figures.h \
    src/output/pdf/findings.c src/output/pdf/findings.h \
    src/output/pdf/flow.c src/output/pdf/flow.h \
    src/output/pdf/line_box.c src/output/pdf/line_box.h \
    src/output/pdf/page_writer.c src/output/pdf/page_writer.h \
    src/output/pdf/pagination.c src/output/pdf/pagination.h \
    src/output/pdf/pdf.c src/output/pdf/pdf.h \
    src/output/pdf/prose.c src/output/pdf/prose.h \
    src/output/pdf/tables.c src/output/pdf/tables.h

tests_unit_SOURCES += \
    tests/output/test_pdf.c
