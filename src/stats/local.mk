libperfolio_a_SOURCES += \
    src/stats/comparison.c src/stats/comparison.h \
    src/stats/estimate.c src/stats/estimate.h \
    src/stats/first_runs.c src/stats/first_runs.h \
    src/stats/levels.c src/stats/levels.h \
    src/stats/median.c src/stats/median.h \
    src/stats/moments.c src/stats/moments.h \
    src/stats/noise.c src/stats/noise.h \
    src/stats/ramp.c src/stats/ramp.h \
    src/stats/rank_sums.c src/stats/rank_sums.h \
    src/stats/ranking.c src/stats/ranking.h \
    src/stats/shared_noise.c src/stats/shared_noise.h \
    src/stats/shift.c src/stats/shift.h \
    src/stats/steps.c src/stats/steps.h \
    src/stats/student.c src/stats/student.h \
    src/stats/thinning.c src/stats/thinning.h

tests_unit_SOURCES += \
    tests/stats/test_comparison.c \
    tests/stats/test_rank_sums.c \
    tests/stats/test_thinning.c \
    tests/stats/test_student.c
