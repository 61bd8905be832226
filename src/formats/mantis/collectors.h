/* What mantis-monitor's collectors, and the columns that they fill, mean. */
#pragma once

#include "kinds/overhead/model.h"

#define PF_MANTIS_REFERENCE "TTCCollector"

/* The result borrows @name, which is NULL for a row that names none. */
PfCollector pf_mantis_collector(const char *name);

/* Returns: (nullable): the unit of the series in @column, if its name tells. */
const char *pf_mantis_unit(const char *column);

/* Gives the summary @recording its topic and rank. */
void pf_mantis_describe_summary(PfRecording *recording);
