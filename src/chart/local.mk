libperfolio_a_SOURCES += \
    src/chart/studio.h \
    src/chart/theme.h \
    src/chart/typesetter.h
