libperfolio_a_SOURCES += \
    src/stats/line_fit.c src/stats/line_fit.h \
    src/stats/moments.c src/stats/moments.h \
    src/stats/student.c src/stats/student.h
