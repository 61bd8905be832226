libperfolio_a_SOURCES += \
    src/chart/paint_cairo.c \
    src/chart/paint_svg.c \
    src/chart/scene.c \
    src/chart/scene.h \
    src/chart/studio.c \
    src/chart/studio.h \
    src/chart/theme.c \
    src/chart/theme.h \
    src/chart/typesetter.c \
    src/chart/typesetter.h
