tests_unit_SOURCES += tests/fuzz/targets.c tests/fuzz/targets.h tests/fuzz/test_replay.c
EXTRA_DIST += tests/fuzz/inputs

# Only scripts/fuzz builds this, with clang.
EXTRA_PROGRAMS = tests/fuzzer
tests_fuzzer_SOURCES = tests/fuzz/fuzzer.c tests/fuzz/targets.c
nodist_tests_fuzzer_SOURCES = $(nodist_perfolio_SOURCES)
tests_fuzzer_LDFLAGS = -fsanitize=fuzzer
tests_fuzzer_LDADD = libperfolio.a $(DEPS_LIBS)
CLEANFILES += $(EXTRA_PROGRAMS)
