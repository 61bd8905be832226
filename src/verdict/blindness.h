/* Noise can be so large that "no change" would mean nothing. Such a check is blind. */
#pragma once

#include "report/check.h"

/* In percent. "No change" must rule this out, or twice the threshold if that is more. */
#define PF_LARGEST_UNSEEN_CHANGE 15

double pf_largest_unseen(double threshold);

/* Returns: the change for the worse, in percent, that the interval of @check leaves room for. */
double pf_check_resolution(const PfCheck *check);

/* Returns: whether a large change of @check could hide below the @resolution, in percent. */
gboolean pf_is_blind_at(const PfCheck *check, double resolution, double threshold);

/* The same at the check's own resolution. */
gboolean pf_check_is_blind(const PfCheck *check, double threshold);

/* Takes back a "no change" that is blind at the @resolution, and sets `may_be_large`. */
void pf_doubt_if_blind(PfCheck *check, double resolution, double threshold);

/* How the checks of one source fared against one reference. Each array holds PfCheck. */
typedef struct {
    double threshold;
    GPtrArray *compared;
    GPtrArray *blind;  /* those of them that tell nothing */
    GPtrArray *severe; /* those of the blind ones that are worth a word by themselves */
} PfBlindness;

PfBlindness pf_blindness_new(PfArena *arena, double threshold);

/* Counts a compared @check as blind: tonight, or even if its nights add up. */
void pf_blindness_add(const PfBlindness *self, PfCheck *check, gboolean is_over_nights);

/* Says on @source that most of its checks against @reference are blind, or else which subjects are
 * severely so, and the @mend. */
void pf_tell_of_blindness(const PfBlindness *self, PfSource *source, const char *reference,
                          const char *mend);
