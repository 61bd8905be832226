/* One series through the nights, and what it says about tonight. */
#pragma once

#include "history/store.h"
#include "report/check.h"
#include "stats/levels.h"

typedef struct PfTrend {
    PfPoints points;
    size_t first_judged; /* the points before it are older than the source's `since` */
    GArray *levels;      /* PfLevel; empty if there are too few points */
    /* What the check compares, if it is about a step or a jump; otherwise both are empty. */
    PfLevel before, after;
    size_t step; /* the first point since then; 0 if there is none */
    /* (nullable): a suspect jump on top of the regression, taken from the same level before */
    PfCheck *further_jump;
} PfTrend;

typedef struct {
    const char *since;   /* (nullable): a date */
    double threshold;    /* percent */
    size_t series_count; /* how many are judged together */
} PfTrendRules;

/* Gives @check its trend, outcome and figures. The last of @points is tonight's, unless its series
 * has no value. @arena owns the trend. */
void pf_trend_judge(PfCheck *check, const PfPoints *points, const PfTrendRules *rules,
                    PfArena *arena);

/* Returns: whether going from @before to @after is a change of at least @threshold percent. */
gboolean pf_change_counts(double before, double after, double origin, double threshold);
