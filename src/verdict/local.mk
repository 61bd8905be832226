libperfolio_a_SOURCES += \
    src/verdict/culprit.c src/verdict/culprit.h
