libperfolio_a_SOURCES += \
    src/output/html/anchors.c src/output/html/anchors.h \
    src/output/html/blocks.c src/output/html/blocks.h \
    src/output/html/budget.c src/output/html/budget.h \
    src/output/html/html.c src/output/html/html.h \
    src/output/html/index.c src/output/html/index.h \
    src/output/html/index_status.c src/output/html/index_status.h \
    src/output/html/markup.c src/output/html/markup.h \
    src/output/html/skeleton.c src/output/html/skeleton.h \
    src/output/html/style.c src/output/html/style.h \
    src/output/html/table.c src/output/html/table.h

tests_unit_SOURCES += tests/output/test_html.c
