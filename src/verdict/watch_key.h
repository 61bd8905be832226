/* A mistyped word in `watch` would leave a metric unjudged for ever. */
#pragma once

#include "report/report.h"

/* Adds an error to @report for each word that matches no metric in any part of its section.
 * Says so if `unwatch` leaves a source nothing. */
void pf_check_watch_keys(PfReport *report);
