/* The rows that a causal source gives measurements.csv. */
#pragma once

#include "report/source.h"

/* The source's profile must be analysed. */
void pf_causal_measure(PfSource *source);
