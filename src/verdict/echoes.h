/* A series with a baseline and a history has a check against each, but one figure and one verdict.
 */
#pragma once

#include "report/check.h"

/* Gives each watched series of @checks (PfCheck) the check that speaks for it, and marks its other
 * one as an echo if that only tells the same change again. */
void pf_choose_series_checks(const GPtrArray *checks);
