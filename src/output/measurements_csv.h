/* measurements.csv: every number of the report, one to a row. */
#pragma once

#include "report/report.h"

#include <stdio.h>

/* A PfWriter of a PfReport. */
gboolean pf_measurements_csv_write(FILE *file, gconstpointer report);
