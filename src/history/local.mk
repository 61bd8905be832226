libperfolio_a_SOURCES += \
    src/history/history.h
