/* The one driver of the kinds' sections and cards. */
#pragma once

#include "report/report.h"

/* Adds a section, and a card on page one, for each kind of data that was read, and gives every
 * watched series an anchor. The sources have their checks. */
void pf_present_kinds(const PfReport *report, size_t top, PfBlock *methods);
