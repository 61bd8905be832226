libperfolio_a_SOURCES += \
    src/formats/benchmarks/go_bench.c \
    src/formats/benchmarks/go_lines.c src/formats/benchmarks/go_lines.h \
    src/formats/benchmarks/go_output.c src/formats/benchmarks/go_output.h \
    src/formats/benchmarks/go_units.c src/formats/benchmarks/go_units.h \
    src/formats/benchmarks/google_benchmark.c \
    src/formats/benchmarks/hyperfine.c \
    src/formats/benchmarks/jmh.c \
    src/formats/benchmarks/pytest_benchmark.c \
    src/formats/benchmarks/results.c src/formats/benchmarks/results.h \
    src/formats/benchmarks/table.c
