libperfolio_a_SOURCES += \
    src/formats/stacks/folded.c \
    src/formats/stacks/period.c src/formats/stacks/period.h \
    src/formats/stacks/perf_line.c src/formats/stacks/perf_line.h \
    src/formats/stacks/perf_samples.c src/formats/stacks/perf_samples.h \
    src/formats/stacks/perf_script.c \
    src/formats/stacks/pprof.c \
    src/formats/stacks/pprof_frames.c src/formats/stacks/pprof_frames.h \
    src/formats/stacks/pprof_run.c src/formats/stacks/pprof_run.h \
    src/formats/stacks/stack_files.c src/formats/stacks/stack_files.h

# protobuf-c writes the decoder from the schema, and its header with it.
pprof.pb-c.c: src/formats/stacks/pprof.proto
	$(AM_V_GEN)$(PROTOC_C) --proto_path=$(srcdir)/src/formats/stacks --c_out=. pprof.proto

$(addprefix src/formats/stacks/,pprof.o pprof_frames.o pprof_run.o) print-lint-flags: pprof.pb-c.c

nodist_libperfolio_a_SOURCES = pprof.pb-c.c
CLEANFILES += pprof.pb-c.c pprof.pb-c.h
EXTRA_DIST += src/formats/stacks/pprof.proto tests/stacks_data.py
