# Templates and styles are compiled in, so that the binary runs from anywhere.
resource_list = $(srcdir)/styles/resources.xml
resource_files = $(wildcard $(srcdir)/styles/* $(srcdir)/templates/*.html \
    $(srcdir)/templates/script/*.js)

resources.c: $(resource_files)
	$(AM_V_GEN)$(GLIB_COMPILE_RESOURCES) --sourcedir=$(srcdir) --generate-source --internal \
	    --c-name=pf --target=$@ $(resource_list)

nodist_perfolio_SOURCES = resources.c
nodist_tests_unit_SOURCES = resources.c
CLEANFILES += resources.c
EXTRA_DIST += styles templates
