libperfolio_a_SOURCES += \
    src/report/bars.c src/report/bars.h \
    src/report/change_forest.c src/report/change_forest.h \
    src/report/chart.c src/report/chart.h \
    src/report/check.c src/report/check.h \
    src/report/colour.h \
    src/report/document.c src/report/document.h \
    src/report/facets.c src/report/facets.h \
    src/report/finding.c src/report/finding.h \
    src/report/flame.c src/report/flame.h \
    src/report/forest.c src/report/forest.h \
    src/report/graph.c src/report/graph.h \
    src/report/heat_map.c src/report/heat_map.h \
    src/report/kind.h \
    src/report/nights.c src/report/nights.h \
    src/report/overlay.c src/report/overlay.h \
    src/report/pieces.c src/report/pieces.h \
    src/report/plot.c src/report/plot.h \
    src/report/quantity.c src/report/quantity.h \
    src/report/renames.c src/report/renames.h \
    src/report/report.c src/report/report.h \
    src/report/source.c src/report/source.h \
    src/report/table.c src/report/table.h \
    src/report/text.c src/report/text.h \
    src/report/twin_files.c src/report/twin_files.h \
    src/report/watched.c src/report/watched.h

tests_unit_SOURCES += \
    tests/report/test_wording.c
