libperfolio_a_SOURCES += \
    src/cli/analyze.c src/cli/analyze.h \
    src/cli/analyze_charts.c src/cli/analyze_charts.h \
    src/cli/analyze_groups.c src/cli/analyze_groups.h \
    src/cli/analyze_options.c src/cli/analyze_options.h \
    src/cli/analyze_text.c src/cli/analyze_text.h \
    src/cli/arguments.c src/cli/arguments.h \
    src/cli/check.c \
    src/cli/commands.h \
    src/cli/compare.c \
    src/cli/execute.c src/cli/execute.h \
    src/cli/history.c src/cli/history.h \
    src/cli/init.c \
    src/cli/job.c \
    src/cli/mail.c src/cli/mail.h \
    src/cli/report.c \
    src/cli/terminal.c src/cli/terminal.h \
    src/cli/text_table.c src/cli/text_table.h
