/* What the history keeps of an open finding, as the text of PfOpenFinding.record. */
#pragma once

#include "report/finding.h"

typedef struct {
    const char *key;      /* its pf_check_key */
    double before, after; /* of a regression against the history; otherwise NaN */
} PfRecordedSeries;

typedef struct {
    gboolean was_accepted;
    const char *headline;
    const char *subject, *metric;
    const char *source_since;                       /* the source's `since`; may be empty */
    const char *since, *label_before, *label_after; /* of its start; each may be empty */
    GArray *series;                                 /* PfRecordedSeries; at least one */
} PfFindingRecord;

/* @finding has its words. @arena owns the result. */
const char *pf_finding_record_write(const PfFinding *finding, PfArena *arena);

/* Returns: (nullable): the record, which @arena owns; NULL if @text is none. */
const PfFindingRecord *pf_finding_record_read(const char *text, PfArena *arena);
