/* Forest plots with a row for each group: its estimate, its interval and its replicates. */
#pragma once

#include "kinds/overhead/charts/ratio_text.h"
#include "kinds/overhead/charts/view.h"

typedef enum {
    PF_FOREST_DURATION, /* in seconds */
    PF_FOREST_OVERHEAD, /* in percent */
    PF_FOREST_SLOWDOWN, /* as a ratio */
} PfGroupForestType;

typedef struct {
    const PfOverheadView *view;
    PfGroupForestType type;
    PfForest plot;
} PfGroupForest;

PfGroupForest pf_group_forest_new(const PfOverheadView *view, PfGroupForestType type,
                                  const char *title);

/* Each adds a row, and below it the baseline's if that has the same figure. Returns: the first. */
PfBar *pf_group_forest_add(const PfGroupForest *self, const PfGroup *group, const char *label);
PfBar *pf_group_forest_add_cost(const PfGroupForest *self, const PfCost *cost);

/* Adds @group under its own label, and names its collector unless it ran unmonitored. */
void pf_group_forest_add_labelled(const PfGroupForest *self, const PfGroup *group);

/* Says in the title that the rows are only @shown of @count, if they are. */
void pf_group_forest_count(const PfGroupForest *self, size_t shown, size_t count);

/* Returns: the chart, whose caption starts with @opening and tells what whiskers and dots mean. */
PfChart *pf_group_forest_finish(const PfGroupForest *self, const char *opening);
