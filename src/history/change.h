/* Puts what a view of a series shows into the series' own unit and runs. */
#pragma once

#include "history/views.h"

/* Returns: @level in the series' unit and the window's places. */
PfLevel pf_level_in_window(const PfTrendView *view, PfLevel level);

PfChange pf_describe_step(const PfTrendView *view, PfOutcome outcome, const PfLevel *before,
                          PfLevel after);

/* Sets tonight against @level. */
PfChange pf_describe_night(const PfTrendView *view, PfOutcome outcome, const PfLevel *level);

/* Has @change told without a verdict or an interval. */
void pf_mark_unproven(PfChange *change, PfDoubt doubt);
