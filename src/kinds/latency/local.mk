libperfolio_a_SOURCES += \
    src/kinds/latency/analysis/attribution.c src/kinds/latency/analysis/attribution.h \
    src/kinds/latency/analysis/blame.c src/kinds/latency/analysis/blame.h \
    src/kinds/latency/analysis/measurements.c src/kinds/latency/analysis/measurements.h \
    src/kinds/latency/analysis/naming.c src/kinds/latency/analysis/naming.h \
    src/kinds/latency/analysis/pooling.c src/kinds/latency/analysis/pooling.h \
    src/kinds/latency/analysis/profile.c src/kinds/latency/analysis/profile.h \
    src/kinds/latency/analysis/rare_subjects.c src/kinds/latency/analysis/rare_subjects.h \
    src/kinds/latency/analysis/rates.c src/kinds/latency/analysis/rates.h \
    src/kinds/latency/analysis/run_noise.c src/kinds/latency/analysis/run_noise.h \
    src/kinds/latency/analysis/samples.c src/kinds/latency/analysis/samples.h \
    src/kinds/latency/analysis/sampling.c src/kinds/latency/analysis/sampling.h \
    src/kinds/latency/analysis/sort.c src/kinds/latency/analysis/sort.h \
    src/kinds/latency/analysis/statistic.c src/kinds/latency/analysis/statistic.h \
    src/kinds/latency/analysis/timeline.c src/kinds/latency/analysis/timeline.h \
    src/kinds/latency/analysis/unanswered.c src/kinds/latency/analysis/unanswered.h \
    src/kinds/latency/analysis/watch.c src/kinds/latency/analysis/watch.h \
    src/kinds/latency/charts/changes.c src/kinds/latency/charts/changes.h \
    src/kinds/latency/charts/curves.c src/kinds/latency/charts/curves.h \
    src/kinds/latency/charts/headline.c src/kinds/latency/charts/headline.h \
    src/kinds/latency/charts/path_charts.c src/kinds/latency/charts/path_charts.h \
    src/kinds/latency/charts/pipeline_charts.c src/kinds/latency/charts/pipeline_charts.h \
    src/kinds/latency/charts/section.c src/kinds/latency/charts/section.h \
    src/kinds/latency/charts/stage_charts.c src/kinds/latency/charts/stage_charts.h \
    src/kinds/latency/charts/tables.c src/kinds/latency/charts/tables.h \
    src/kinds/latency/charts/view.c src/kinds/latency/charts/view.h \
    src/kinds/latency/critical_path.c src/kinds/latency/critical_path.h \
    src/kinds/latency/kind.c src/kinds/latency/kind.h \
    src/kinds/latency/model.c src/kinds/latency/model.h \
    src/kinds/latency/request_batch.c \
    src/kinds/latency/track.c src/kinds/latency/track.h

tests_unit_SOURCES += \
    tests/latency/test_flow_piece.c \
    tests/latency/test_graph.c \
    tests/latency/test_record.c \
    tests/latency/test_sort.c
