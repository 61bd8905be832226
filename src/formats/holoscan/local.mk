libperfolio_a_SOURCES += \
    src/formats/holoscan/flow_log.c src/formats/holoscan/flow_log.h \
    src/formats/holoscan/flow_piece.c src/formats/holoscan/flow_piece.h \
    src/formats/holoscan/gpu_utilization.c \
    src/formats/holoscan/holoscan.c \
    src/formats/holoscan/record.c src/formats/holoscan/record.h \
    src/formats/holoscan/routes.c src/formats/holoscan/routes.h \
    src/formats/holoscan/runs.c src/formats/holoscan/runs.h
