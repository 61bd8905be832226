libperfolio_a_SOURCES += \
	src/output/pdf/blocks.c src/output/pdf/blocks.h \
	src/output/pdf/callouts.c src/output/pdf/callouts.h \
	src/output/pdf/columns.c src/output/pdf/columns.h \
	src/output/pdf/figures.c src/output/pdf/figures.h \
	src/output/pdf/galley.c src/output/pdf/galley.h \
	src/output/pdf/pagination.c src/output/pdf/pagination.h \
	src/output/pdf/pdf.c src/output/pdf/pdf.h \
	src/output/pdf/press.c src/output/pdf/press.h \
	src/output/pdf/prose.c src/output/pdf/prose.h \
	src/output/pdf/slab.c src/output/pdf/slab.h \
	src/output/pdf/tables.c src/output/pdf/tables.h

tests_unit_SOURCES += tests/output/test_pdf.c
