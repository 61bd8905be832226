# What keeps docs/ and man/ true to the program. None of it is installed.
check_PROGRAMS += manual/tables
manual_tables_SOURCES = manual/tables.c
nodist_manual_tables_SOURCES = $(nodist_perfolio_SOURCES)
manual_tables_LDADD = libperfolio.a $(DEPS_LIBS)

TESTS += manual/check-lists
EXTRA_DIST += manual/check-lists manual/lists.py

.PHONY: manual-lists
manual-lists: manual/tables$(EXEEXT)
	$(PYTHON) $(srcdir)/manual/lists.py manual/tables
