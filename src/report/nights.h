/* Which of a source's runs are tonight's. Every kind whose files may pile up asks here. */
#pragma once

#include "report/source.h"

typedef struct {
    const char *id;
    const PfFile *file; /* (nullable) */
    double launched_s;  /* since 1970; NaN if unknown */
    const char *commit; /* (nullable) */
    gpointer data;      /* the caller's */
    guint night;        /* the result: how many nights old it is; 0 is tonight */
} PfDatedRun;

/* Sorts the PfDatedRuns of @runs, oldest first, and numbers their nights. Runs of one commit that
 * were launched in one night are repeats. A run without a credible date stands where its name
 * does, which @source is warned of if the others have one. */
void pf_sort_into_nights(PfSource *source, GArray *runs);

typedef struct {
    const char *date;   /* (nullable) */
    const char *commit; /* (nullable) */
} PfNightLabel;

/* Returns: what is known of the night that is @age nights old. */
PfNightLabel pf_source_night(const PfSource *source, guint age);

/* Tells if the analysed @source takes for tonight's what was written on several nights. A file's
 * time may be that of a copy, so it decides nothing. */
void pf_tell_of_piled_files(PfSource *source);
