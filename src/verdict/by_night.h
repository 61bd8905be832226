/* What a comparison with a source's own earlier runs adds to one with a baseline. */
#pragma once

#include "verdict/comparison.h"
#include "verdict/reference.h"

/* As pf_compare_sides, where tonight counts as one night. A change that it cannot prove alone is
 * proven with the nights before it, if they were worse too; the figures stay tonight's. */
void pf_compare_nights(PfCheck *check, const PfCounterpart *counterpart, double usual,
                       const PfStrictness *strictness, PfArena *arena);

/* Gives a regression its first night, and holds the compared @check against what the earlier nights
 * show of the machine. */
void pf_weigh_earlier_nights(PfCheck *check, const PfCounterpart *counterpart);
