libperfolio_a_SOURCES += \
    src/formats/otlp/open_traces.c src/formats/otlp/open_traces.h \
    src/formats/otlp/otlp.c \
    src/formats/otlp/span_files.c src/formats/otlp/span_files.h \
    src/formats/otlp/spans.c src/formats/otlp/spans.h \
    src/formats/otlp/trace.c src/formats/otlp/trace.h
