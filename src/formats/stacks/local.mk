libperfolio_a_SOURCES += \
    src/formats/stacks/folded.c \
    src/formats/stacks/stack_files.c src/formats/stacks/stack_files.h

EXTRA_DIST += tests/stacks_data.py
