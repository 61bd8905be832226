libperfolio_a_SOURCES += \
    src/output/wiki/confluence.c \
    src/output/wiki/dialect.h \
    src/output/wiki/markdown.c \
    src/output/wiki/mediawiki.c \
    src/output/wiki/wiki.c src/output/wiki/wiki.h

tests_unit_SOURCES += tests/output/test_wiki.c
