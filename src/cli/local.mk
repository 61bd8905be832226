libperfolio_a_SOURCES += \
    src/cli/arguments.c src/cli/arguments.h \
    src/cli/check.c \
    src/cli/commands.h \
    src/cli/init.c \
    src/cli/report.c \
    src/cli/terminal.c src/cli/terminal.h
