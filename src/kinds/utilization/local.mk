libperfolio_a_SOURCES += \
    src/kinds/utilization/analysis.c src/kinds/utilization/analysis.h \
    src/kinds/utilization/kind.c src/kinds/utilization/kind.h \
    src/kinds/utilization/model.c src/kinds/utilization/model.h \
    src/kinds/utilization/section.c src/kinds/utilization/section.h
