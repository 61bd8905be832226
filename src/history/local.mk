libperfolio_a_SOURCES += \
    src/cli/history.c src/cli/history.h \
    src/history/breakdowns.c src/history/breakdowns.h \
    src/history/database.c src/history/database.h \
    src/history/fingerprint.c src/history/fingerprint.h \
    src/history/history.c src/history/history.h \
    src/history/import.c \
    src/history/open_findings.c src/history/open_findings.h \
    src/history/owner.c src/history/owner.h \
    src/history/schema.c src/history/schema.h \
    src/history/store.c src/history/store.h \
    src/history/tables.c src/history/tables.h \
    src/history/trend.c src/history/trend.h \
    src/history/trend_chart.c \
    src/stats/levels.c src/stats/levels.h \
    src/stats/noise.c src/stats/noise.h \
    src/stats/step_evidence.c src/stats/step_evidence.h \
    src/stats/steps.c src/stats/steps.h

tests_unit_SOURCES += \
    tests/history/test_error_rates.c \
    tests/history/test_judging.c \
    tests/history/test_open_findings.c
EXTRA_DIST += tests/history/version-1.sql tests/history/version-2.sql
