/* `baseline = earlier-runs`: the source's own folder is its history. */
#pragma once

#include "verdict/comparison.h"
#include "verdict/reference.h"

/* Returns: the side of @source's earlier runs: for each series the nights of its last good level,
 * which a change for the worse never joins. @arena owns it. */
PfOtherSide pf_earlier_side(PfSource *source, const PfStrictness *strictness, PfArena *arena);
