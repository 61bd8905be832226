/* How the slopes of a source differ from those of its baseline. This informs, and is not judged. */
#pragma once

#include "report/source.h"

/* Pairs each curve with the baseline's, and measures the difference. */
void pf_causal_compare_slopes(PfSource *source);
