libperfolio_a_SOURCES += \
    src/pipeline/appendix.c src/pipeline/appendix.h \
    src/pipeline/branding.c src/pipeline/branding.h \
    src/pipeline/chart_files.c src/pipeline/chart_files.h \
    src/pipeline/compose.c src/pipeline/compose.h \
    src/pipeline/formats.c src/pipeline/formats.h \
    src/pipeline/history_stage.c src/pipeline/history_stage.h \
    src/pipeline/job.c src/pipeline/job.h \
    src/pipeline/judge.c src/pipeline/judge.h \
    src/pipeline/outputs.c src/pipeline/outputs.h \
    src/pipeline/pairing.c src/pipeline/pairing.h \
    src/pipeline/plan.c src/pipeline/plan.h \
    src/pipeline/run.c src/pipeline/run.h \
    src/pipeline/sections.c src/pipeline/sections.h \
    src/pipeline/split.c src/pipeline/split.h \
    src/pipeline/starter_job.c src/pipeline/starter_job.h
