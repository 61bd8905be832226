libperfolio_a_SOURCES += \
    src/verdict/acceptance.c src/verdict/acceptance.h \
    src/verdict/baseline.c src/verdict/baseline.h \
    src/verdict/culprit.c src/verdict/culprit.h \
    src/verdict/findings.c src/verdict/findings.h \
    src/verdict/limit.c src/verdict/limit.h \
    src/verdict/page_one.c src/verdict/page_one.h \
    src/verdict/scope.c src/verdict/scope.h \
    src/verdict/section.c src/verdict/section.h \
    src/verdict/sentence.c src/verdict/sentence.h \
    src/verdict/work.c src/verdict/work.h
