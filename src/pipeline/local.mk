libperfolio_a_SOURCES += \
    src/pipeline/appendix.c src/pipeline/appendix.h \
    src/pipeline/compose.c src/pipeline/compose.h \
    src/pipeline/job.c src/pipeline/job.h \
    src/pipeline/judge.c src/pipeline/judge.h \
    src/pipeline/kinds.c src/pipeline/kinds.h \
    src/pipeline/outputs.c src/pipeline/outputs.h \
    src/pipeline/pairing.c src/pipeline/pairing.h \
    src/pipeline/plan.c src/pipeline/plan.h \
    src/pipeline/run.c src/pipeline/run.h \
    src/pipeline/split.c src/pipeline/split.h \
    src/pipeline/starter_job.c src/pipeline/starter_job.h
