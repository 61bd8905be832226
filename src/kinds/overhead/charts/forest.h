/* Charts with a row for each group: its estimate, its interval and its replicates. */
#pragma once

#include "kinds/overhead/charts/ratio_text.h"
#include "kinds/overhead/charts/view.h"
#include "report/bars.h"

typedef enum {
    PF_FOREST_DURATION, /* in seconds */
    PF_FOREST_OVERHEAD, /* in percent */
    PF_FOREST_SLOWDOWN, /* as a ratio */
} PfForestType;

typedef struct {
    const PfOverheadView *view;
    PfForestType type;
    PfBars *bars;
    const char *heading; /* (nullable): above the rows that are added from now on */
} PfForest;

PfForest pf_forest_new(const PfOverheadView *view, PfForestType type, const char *title);

/* Each adds a row, and below it the baseline's if that has the same figure. Returns: the first. */
PfBar *pf_forest_add_group(const PfForest *self, const PfGroup *group, const char *label);
PfBar *pf_forest_add_cost(const PfForest *self, const PfCost *cost);

/* Adds @group under its own label, and names its collector unless it ran unmonitored. */
void pf_forest_add_labelled_group(const PfForest *self, const PfGroup *group);

/* Returns: the chart, whose caption starts with @opening and tells what whiskers and dots mean. */
PfChart *pf_forest_finish(const PfForest *self, const char *opening);
