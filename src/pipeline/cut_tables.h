/* A table that is cut inside its last number looks like one that was saved without a last line
 * break. Only the verdict can tell them apart: a number that lost a digit is a great gain. */
#pragma once

#include "report/report.h"

/* Call it once each source has its checks. */
void pf_tell_of_cut_tables(const PfReport *report);
