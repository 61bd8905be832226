# One non-recursive build. Each folder lists its own sources and tests in a local.mk.

AM_CPPFLAGS = -include config.h -I$(srcdir)/src $(DEPS_CFLAGS)
# Fused multiply-add would make results differ between processors.
AM_CFLAGS = -std=c11 -ffp-contract=off $(WARNING_CFLAGS)
ARFLAGS = cr

bin_PROGRAMS = perfolio
perfolio_SOURCES = src/main.c
perfolio_LDADD = libperfolio.a $(MALLOC_LIBS) $(DEPS_LIBS)

noinst_LIBRARIES = libperfolio.a
libperfolio_a_SOURCES =

check_PROGRAMS = tests/unit
tests_unit_SOURCES =

EXTRA_DIST = LICENSE docs examples scripts
CLEANFILES =

include src/base/local.mk
include src/io/local.mk
include src/stats/local.mk
include src/job/local.mk
include src/report/local.mk
include src/chart/local.mk
include src/output/local.mk
include src/verdict/local.mk
include src/history/local.mk
include src/kinds/local.mk
include src/formats/local.mk
include src/pipeline/local.mk
include src/cli/local.mk
include styles/local.mk
include tests/local.mk
include bench/local.mk
include manual/local.mk
include packaging.mk

.PHONY: print-lint-flags
print-lint-flags:
	@echo -std=c11 -include $(abs_builddir)/config.h -I$(abs_srcdir)/src -I$(abs_srcdir)/tests \
	    -isystem $(abs_builddir) $(DEPS_CFLAGS)
