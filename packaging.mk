# What is installed besides the program, and what the tarball holds besides the sources.

dist_man_MANS = man/perfolio.1 man/perfolio-job.5
dist_doc_DATA = NEWS README.md

completiondir = $(datadir)/bash-completion/completions
dist_completion_DATA = completion/perfolio

EXTRA_DIST += .ci .clang-format .clang-tidy .eslintrc.json .flake8 .gitignore debian/changelog \
    debian/control debian/copyright debian/rules debian/source

# Tests of find(1) for what running the examples, tests and benchmarks leaves among the sources.
leftovers = -name __pycache__ -o -name '.*_cache' -o -name '*~' -o -path '*examples/*report' \
    -o -path '*examples/*.sqlite*'

dist-hook:
	chmod -R u+w "$(distdir)"
	cd "$(distdir)" && find . \( $(leftovers) \) -prune -exec rm -rf {} +

# These folders keep their layout under docdir, since their files name each other by relative paths.
doc_folders = docs examples
doc_files = cd $(srcdir) && \
    find $(doc_folders) \( $(leftovers) -o -name '.*' \) -prune -o -type f -print

install-data-local:
	($(doc_files)) | while read -r file; do \
	    source="$(srcdir)/$$file" target="$(DESTDIR)$(docdir)/$$file"; \
	    if test -x "$$source"; then mode=755; else mode=644; fi; \
	    $(MKDIR_P) "$${target%/*}" && $(INSTALL) -m $$mode "$$source" "$$target" || exit; \
	done

uninstall-local:
	($(doc_files)) | while read -r file; do rm -f "$(DESTDIR)$(docdir)/$$file" || exit; done

installcheck-local:
	"$(DESTDIR)$(bindir)/perfolio" -o installcheck "$(DESTDIR)$(docdir)/examples/causal.ini"
	test -s installcheck/report.html && test -s installcheck/report.pdf
	rm -r installcheck

# A tarball that runs wherever it is unpacked, on any Linux of this architecture, without root.
# By file, since the folder has the name of the target.
EXTRA_DIST += bundle/fonts.conf bundle/gather bundle/launcher.c
bundle_name = $(distdir)-linux-$(shell uname -m)
bundle_folder = $(abs_builddir)/$(bundle_name)
CLEANFILES += $(bundle_name).tar.gz

.PHONY: bundle
bundle: all
	rm -rf "$(bundle_folder)"
	$(MAKE) $(AM_MAKEFLAGS) install-strip DESTDIR="$(bundle_folder)" bindir=/libexec \
	    datadir=/share docdir=/share/doc/perfolio mandir=/share/man
	$(MKDIR_P) "$(bundle_folder)/bin"
	$(CC) -include config.h $(AM_CFLAGS) -O2 -static -s -o "$(bundle_folder)/bin/perfolio" \
	    $(srcdir)/bundle/launcher.c
	$(srcdir)/bundle/gather "$(bundle_folder)"
	$(INSTALL_DATA) $(srcdir)/LICENSE "$(bundle_folder)/share/licences/perfolio"
	tar --create --gzip --file $(bundle_name).tar.gz --sort=name --owner=0 --group=0 \
	    --mode=u+w,go-w,a+rX $(bundle_name)
	rm -r "$(bundle_folder)"
	@echo "Wrote $(abs_builddir)/$(bundle_name).tar.gz"
