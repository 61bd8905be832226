libperfolio_a_SOURCES += \
    src/cli/history.c src/cli/history.h \
    src/history/at_once.c src/history/at_once.h \
    src/history/breakdowns.c src/history/breakdowns.h \
    src/history/change.c src/history/change.h \
    src/history/database.c src/history/database.h \
    src/history/digest.c src/history/digest.h \
    src/history/earlier_side.c src/history/earlier_side.h \
    src/history/earlier_trends.c src/history/earlier_trends.h \
    src/history/export.c \
    src/history/fingerprint.c src/history/fingerprint.h \
    src/history/first_nights.c src/history/first_nights.h \
    src/history/fixes.c src/history/fixes.h \
    src/history/good_level.c \
    src/history/history.c src/history/history.h \
    src/history/good_nights.c src/history/good_nights.h \
    src/history/import.c \
    src/history/inputs.c src/history/inputs.h \
    src/history/judging.c src/history/judging.h \
    src/history/jumps.c src/history/jumps.h \
    src/history/large_rise.c src/history/large_rise.h \
    src/history/lineage.c src/history/lineage.h \
    src/history/look_back.c src/history/look_back.h \
    src/history/missing.c src/history/missing.h \
    src/history/obstacles.c src/history/obstacles.h \
    src/history/open_findings.c src/history/open_findings.h \
    src/history/open_regression.c src/history/open_regression.h \
    src/history/owner.c src/history/owner.h \
    src/history/recording.c src/history/recording.h \
    src/history/records.c src/history/records.h \
    src/history/schema.c src/history/schema.h \
    src/history/shared_change.c src/history/shared_change.h \
    src/history/short_runs.c src/history/short_runs.h \
    src/history/slow_nights.c src/history/slow_nights.h \
    src/history/standing.c src/history/standing.h \
    src/history/step_table.c \
    src/history/store.c src/history/store.h \
    src/history/tables.c src/history/tables.h \
    src/history/traits.c src/history/traits.h \
    src/history/trend.c src/history/trend.h \
    src/history/trend_chart.c \
    src/history/views.c src/history/views.h \
    src/history/window.c src/history/window.h

tests_unit_SOURCES += \
    tests/history/test_error_rates.c \
    tests/history/test_judging.c \
    tests/history/test_open_findings.c
EXTRA_DIST += tests/history/version-1.sql tests/history/version-2.sql tests/history/version-3.sql
