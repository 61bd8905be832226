libperfolio_a_SOURCES += \
    src/chart/axis.c src/chart/axis.h \
    src/chart/bar_marks.c src/chart/bar_marks.h \
    src/chart/bars_layout.c \
    src/chart/flame_layout.c \
    src/chart/graph_layout.c \
    src/chart/graph_rows.c src/chart/graph_rows.h \
    src/chart/heat_map_layout.c \
    src/chart/heat_map_shades.c src/chart/heat_map_shades.h \
    src/chart/layouts.h \
    src/chart/legend.c src/chart/legend.h \
    src/chart/logo.c src/chart/logo.h \
    src/chart/marks.c src/chart/marks.h \
    src/chart/paint.h \
    src/chart/paint_cairo.c \
    src/chart/paint_svg.c \
    src/chart/placer.c src/chart/placer.h \
    src/chart/plot_layout.c \
    src/chart/polyline.c src/chart/polyline.h \
    src/chart/readout.c src/chart/readout.h \
    src/chart/ruler.c src/chart/ruler.h \
    src/chart/scene.c src/chart/scene.h \
    src/chart/scene_cache.c src/chart/scene_cache.h \
    src/chart/series.c src/chart/series.h \
    src/chart/theme.c src/chart/theme.h \
    src/chart/ticks.c src/chart/ticks.h \
    src/chart/typesetter.c src/chart/typesetter.h \
    src/chart/widths.h

tests_unit_SOURCES += \
    tests/chart/samples.c tests/chart/samples.h \
    tests/chart/test_layout.c \
    tests/chart/test_painting.c \
    tests/chart/test_polyline.c \
    tests/chart/test_ticks.c
