/* The rows of measurements.csv that set tonight against its reference. */
#pragma once

#include "report/source.h"

/* The kind's `measure_changes`. Sets the analysis's differences, if there is a reference. */
void pf_calltree_measure_changes(PfSource *source);
