/* Judges the nights of a source's earlier runs as a history's are judged. */
#pragma once

#include "history/trend.h"
#include "verdict/comparison.h"

typedef struct {
    PfSource *source;
    PfArena *arena;
    size_t run_count; /* one for each night, oldest first; the last is tonight */
    PfPastRun *runs;
    GPtrArray *trends; /* PfTrend */
} PfEarlierTrends;

/* The nights go back to the age @oldest. @arena owns all that comes of it. */
PfEarlierTrends pf_earlier_trends(PfSource *source, guint oldest, PfArena *arena);

/* Returns: a trend that has only tonight's value of @series. */
PfTrend *pf_add_earlier_trend(const PfEarlierTrends *self, const PfWatched *series);

/* Returns: the place among the runs of the night of this @age, and the other way round. */
size_t pf_mirror_night(const PfEarlierTrends *self, size_t age);

void pf_earlier_trends_judge(const PfEarlierTrends *self, const PfStrictness *strictness);

/* Returns: what the judged @trend says, as a check that is in no list. */
const PfCheck *pf_earlier_trend_check(const PfEarlierTrends *self, const PfTrend *trend,
                                      double threshold);
