/* Follows a series from level to level, to know which one it is held to. */
#pragma once

#include "history/views.h"

/* Levels are on the view's scale. */
typedef struct {
    PfLevel good; /* empty if it lies before the window */
    PfLevel now;
    gboolean has_regressed;
    gboolean is_inherited; /* the regression is that of the trend's good level */
    gboolean is_drift;
    size_t first_bad; /* unless it is inherited */
    size_t fixed_at;  /* the first value of the level that last ended a regression; 0 if none has */
} PfStanding;

/* Returns: how the series stands after the levels of @view that start before the value @end. */
PfStanding pf_find_standing(const PfTrendView *view, size_t end);

/* If a straight rise explains the regression better than its steps, makes it a drift, with the
 * start and the size of that rise. */
void pf_look_for_drift(const PfTrendView *view, PfStanding *standing);

/* Returns: whether @level is as good as @good, within the threshold or the noise. */
gboolean pf_has_recovered(const PfTrendView *view, const PfLevel *good, const PfLevel *level);

/* Returns: the standing in the series' own unit, for a later window. */
PfGoodLevel pf_standing_good_level(const PfTrendView *view, const PfStanding *standing);

/* Returns: whether the @level after a fix is plainly still worse than the @good one. */
gboolean pf_is_leftover(const PfTrendView *view, const PfLevel *good, const PfLevel *level);
