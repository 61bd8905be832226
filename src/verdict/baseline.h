/* Judges a source's watched series against those of its baseline, or of its own earlier runs. */
#pragma once

#include "report/check.h"

typedef struct {
    double threshold;    /* percent */
    size_t series_count; /* in the whole report: each must clear a higher bar the more there are */
} PfStrictness;

/* Returns: how many of its series @source has judged. */
size_t pf_count_watched(const PfSource *source);

/* Appends a PfCheck for each series to @checks, in @arena. The source must have a `baseline`, or
 * compare with earlier runs. */
void pf_baseline_judge(const PfSource *source, const PfStrictness *strictness, PfArena *arena,
                       GPtrArray *checks);
