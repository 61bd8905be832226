libperfolio_a_SOURCES += \
    src/latency/attribution.c src/latency/attribution.h \
    src/latency/blame.c src/latency/blame.h \
    src/latency/curves.c src/latency/curves.h \
    src/latency/flow_log.c src/latency/flow_log.h \
    src/latency/flow_piece.c src/latency/flow_piece.h \
    src/latency/gpu.c src/latency/gpu.h \
    src/latency/gpu_charts.c src/latency/gpu_charts.h \
    src/latency/headline.c src/latency/headline.h \
    src/latency/latency.c src/latency/latency.h \
    src/latency/measurements.c src/latency/measurements.h \
    src/latency/naming.c src/latency/naming.h \
    src/latency/path_charts.c src/latency/path_charts.h \
    src/latency/pipeline_charts.c src/latency/pipeline_charts.h \
    src/latency/pooling.c src/latency/pooling.h \
    src/latency/profile.c src/latency/profile.h \
    src/latency/record.c src/latency/record.h \
    src/latency/routes.c src/latency/routes.h \
    src/latency/runs.c src/latency/runs.h \
    src/latency/samples.c src/latency/samples.h \
    src/latency/section.c src/latency/section.h \
    src/latency/sort.c src/latency/sort.h \
    src/latency/stage_charts.c src/latency/stage_charts.h \
    src/latency/statistic.c src/latency/statistic.h \
    src/latency/tables.c src/latency/tables.h \
    src/latency/timeline.c src/latency/timeline.h \
    src/latency/view.c src/latency/view.h \
    src/cli/analyze.c src/cli/analyze.h \
    src/cli/analyze_charts.c src/cli/analyze_charts.h \
    src/cli/analyze_groups.c src/cli/analyze_groups.h \
    src/cli/analyze_options.c src/cli/analyze_options.h \
    src/cli/analyze_text.c src/cli/analyze_text.h \
    src/output/picture.c src/output/picture.h \
    src/report/graph.c src/report/graph.h \
    src/chart/graph_layout.c \
    src/chart/graph_rows.c src/chart/graph_rows.h

tests_unit_SOURCES += \
    tests/latency/test_flow_piece.c \
    tests/latency/test_graph.c \
    tests/latency/test_record.c \
    tests/latency/test_sort.c
