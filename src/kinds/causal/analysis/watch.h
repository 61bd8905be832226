/* What a causal source watches: the period of each progress point when nothing is sped up. Slopes
 * are not judged, since mending one bottleneck raises the slopes of all the others. */
#pragma once

#include "report/source.h"

/* The profile's observations must still be in the order in which they were read. */
void pf_causal_watch_periods(PfSource *source);

/* Declares each run's visits as its work, so that a run that stopped early is missed. Its number of
 * experiments would not do: a faster program has fewer. */
void pf_causal_watch_visits(PfSource *source);
