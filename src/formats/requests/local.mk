libperfolio_a_SOURCES += \
    src/formats/requests/dialect.c src/formats/requests/dialect.h \
    src/formats/requests/hey.c \
    src/formats/requests/jmeter.c \
    src/formats/requests/k6.c \
    src/formats/requests/list.c \
    src/formats/requests/requests.c
