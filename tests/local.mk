tests_unit_SOURCES += tests/unit.c tests/unit.h
tests_unit_LDADD = libperfolio.a $(DEPS_LIBS) $(CHECK_LIBS)
AM_CPPFLAGS += -I$(srcdir)/tests

# tests/unit holds the C tests; the Python tests run the program as its users do.
TESTS = tests/unit tests/run-program-tests
AM_TESTS_ENVIRONMENT = export PERFOLIO=$(abs_builddir)/perfolio PYTHON=$(PYTHON);
EXTRA_DIST += tests/run-program-tests tests/program
