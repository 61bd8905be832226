/* Judges a source's watched series against those of its baseline, or of its own earlier runs. */
#pragma once

#include "verdict/comparison.h"
#include "verdict/reference.h"

/* Returns: how many of its series @source has judged, apart from those that count work. */
size_t pf_count_watched(const PfSource *source);

/* Returns: how many chances of a false alarm those series are: about one for each subject. */
size_t pf_count_watched_subjects(const PfSource *source);

/* Appends a PfCheck for each series to @checks, in @arena. */
void pf_baseline_judge(PfSource *source, PfOtherSide other, const PfStrictness *strictness,
                       PfArena *arena, GPtrArray *checks);
