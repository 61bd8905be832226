/* A suite's rows of measurements.csv. */
#pragma once

#include "report/source.h"

/* Also fills in the analysis' summaries. */
void pf_benchmark_measure(PfSource *source);

/* Adds the geometric mean of each metric's changes; see PfKind.measure_changes. */
void pf_benchmark_measure_changes(PfSource *source);
