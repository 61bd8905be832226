libperfolio_a_SOURCES += \
    src/formats/causal/causal.c \
    src/formats/causal/code_names.c src/formats/causal/code_names.h \
    src/formats/causal/line_reader.c src/formats/causal/line_reader.h \
    src/formats/causal/line_record.c src/formats/causal/line_record.h \
    src/formats/causal/rocprof_reader.c src/formats/causal/rocprof_reader.h
