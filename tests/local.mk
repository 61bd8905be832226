tests_unit_SOURCES += tests/unit.c tests/unit.h
tests_unit_LDADD = libperfolio.a $(DEPS_LIBS) $(CHECK_LIBS)
AM_CPPFLAGS += -I$(srcdir)/tests

# tests/unit holds the C tests; the Python tests run the program as its users do.
TESTS = tests/unit tests/run-program-tests
AM_TESTS_ENVIRONMENT = export PERFOLIO=$(abs_builddir)/perfolio PYTHON=$(PYTHON);
EXTRA_DIST += tests/browser tests/conftest.py tests/integration tests/leaks.supp tests/program \
    tests/run-program-tests

# These drive Chromium, and Firefox if geckodriver is on PATH.
.PHONY: check-browser
check-browser: perfolio
	$(AM_TESTS_ENVIRONMENT) SUITE=browser $(srcdir)/tests/run-program-tests

# These start real servers, which scripts/install-packages integration provides.
.PHONY: check-integration
check-integration: perfolio
	$(AM_TESTS_ENVIRONMENT) SUITE=integration $(srcdir)/tests/run-program-tests

include tests/fuzz/local.mk
