libperfolio_a_SOURCES += \
    src/verdict/acceptance.c src/verdict/acceptance.h \
    src/verdict/baseline.c src/verdict/baseline.h \
    src/verdict/baseline_side.c \
    src/verdict/blindness.c src/verdict/blindness.h \
    src/verdict/branches.c src/verdict/branches.h \
    src/verdict/by_night.c src/verdict/by_night.h \
    src/verdict/comparison.c src/verdict/comparison.h \
    src/verdict/comparison_table.c src/verdict/comparison_table.h \
    src/verdict/culprit.c src/verdict/culprit.h \
    src/verdict/echoes.c src/verdict/echoes.h \
    src/verdict/evidence.c src/verdict/evidence.h \
    src/verdict/findings.c src/verdict/findings.h \
    src/verdict/headline.c src/verdict/headline.h \
    src/verdict/limit.c src/verdict/limit.h \
    src/verdict/lost_regions.c src/verdict/lost_regions.h \
    src/verdict/nearest.c src/verdict/nearest.h \
    src/verdict/page_one.c src/verdict/page_one.h \
    src/verdict/proposal.c src/verdict/proposal.h \
    src/verdict/reference.h \
    src/verdict/renamed_side.c \
    src/verdict/scope.c src/verdict/scope.h \
    src/verdict/section.c src/verdict/section.h \
    src/verdict/shares.c src/verdict/shares.h \
    src/verdict/shortfall.c src/verdict/shortfall.h \
    src/verdict/subjects.c src/verdict/subjects.h \
    src/verdict/succession.c src/verdict/succession.h \
    src/verdict/ticket.c src/verdict/ticket.h \
    src/verdict/together.c src/verdict/together.h \
    src/verdict/watch_key.c src/verdict/watch_key.h \
    src/verdict/wording.c src/verdict/wording.h \
    src/verdict/work.c src/verdict/work.h
