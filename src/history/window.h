/* The last runs of one source, and tonight's. However old the history, a night reads fewer than
 * 3 * PF_REACH runs: those before have been digested. */
#pragma once

#include "history/owner.h"
#include "history/records.h"

typedef struct {
    PfSource *source;
    const PfNight *night;
    const char *fingerprint;
    gboolean is_recorded; /* tonight goes into the history */
    gboolean is_newest;   /* the source has no run of a later date */
    PfTrendRules rules;

    /* The results. Each record that has values has one for each run. */
    PfRecords *records;
    PfPastRun *runs; /* the last is tonight's, with the id that it had before; else 0 */
    size_t run_count;
    size_t first_judged; /* the runs before it are older than the source's `since` */
} PfWindow;

/* Fills in the results, which @arena owns. */
void pf_window_load(PfWindow *self, PfDatabase *database, PfArena *arena);

/* Finds the last value of @record before tonight, and since the source's `since`.
 * Returns: (nullable): its run. */
const PfPastRun *pf_window_last_value(const PfWindow *self, const PfRecord *record, double *value);
