# What keeps README.md, docs/ and man/ true to the program. None of it is installed.
check_PROGRAMS += manual/tables
manual_tables_SOURCES = manual/tables.c
nodist_manual_tables_SOURCES = $(nodist_perfolio_SOURCES)
manual_tables_LDADD = libperfolio.a $(DEPS_LIBS)

TESTS += manual/check
EXTRA_DIST += manual/check manual/lists.py manual/pictures.py manual/transcripts.py

.PHONY: manual-text manual-pictures
manual-text: perfolio$(EXEEXT) manual/tables$(EXEEXT)
	$(PYTHON) -B $(srcdir)/manual/lists.py manual/tables
	$(PYTHON) -B $(srcdir)/manual/transcripts.py ./perfolio

manual-pictures: perfolio$(EXEEXT)
	$(PYTHON) -B $(srcdir)/manual/pictures.py ./perfolio
