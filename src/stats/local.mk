libperfolio_a_SOURCES += \
    src/stats/comparison.c src/stats/comparison.h \
    src/stats/line_fit.c src/stats/line_fit.h \
    src/stats/median.c src/stats/median.h \
    src/stats/moments.c src/stats/moments.h \
    src/stats/student.c src/stats/student.h

tests_unit_SOURCES += tests/stats/test_comparison.c tests/stats/test_student.c
