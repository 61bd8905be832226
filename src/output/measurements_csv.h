/* measurements.csv: every number of the report, one to a row. */
#pragma once

#include "report/report.h"

/* Returns: (transfer full) */
GBytes *pf_measurements_csv_render(const PfReport *report);
