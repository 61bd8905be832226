libperfolio_a_SOURCES += \
    src/calltree/calltree.c src/calltree/calltree.h
