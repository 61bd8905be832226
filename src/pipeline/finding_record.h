/* What the history keeps of an open finding, as the text of PfOpenFinding.record. */
#pragma once

#include "report/finding.h"

/* An accepted finding that is back after fewer runs has only flickered. */
#define PF_RUNS_TO_SPEND 7

typedef struct {
    const char *key;      /* its pf_check_key */
    double before, after; /* of a regression against the history; otherwise NaN */
} PfRecordedSeries;

typedef struct {
    gboolean was_accepted;
    guint nights_gone; /* an accepted finding is kept after its fix, while the job still names it */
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

/* Returns: the @text of the accepted @record, with one more night gone. @arena owns it. */
const char *pf_finding_record_add_night_gone(const PfFindingRecord *record, const char *text,
                                             PfArena *arena);

/* Returns: whether the finding has been gone so long that its return is another finding, which its
 * acceptance was not meant for. */
gboolean pf_finding_record_is_spent(const PfFindingRecord *record);

const PfRecordedSeries *pf_recorded_series(const PfFindingRecord *record, guint index);

/* Returns: whether the history is to keep a record of it. */
gboolean pf_finding_stays_open(const PfFinding *finding);

/* Return: (transfer full): a text that stands for one series of one source, from night to night. */
char *pf_series_place(const char *source, const char *key);
char *pf_check_place(const PfCheck *check);
