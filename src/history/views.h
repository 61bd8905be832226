/* The two views in which a series is judged: as it was measured, and without the noise that it
 * shares with the source's other series. */
#pragma once

#include "history/trend.h"

/* The judged values of a series, on a scale where up is worse. Indexes count those values. */
typedef struct {
    const PfTrend *trend;
    const PfTrendRules *rules;
    PfRunScale scale;
    PfTrack track;
    double least_change;  /* a smaller one may be shared noise that was not taken out */
    const size_t *places; /* of each value in the window */
    double *residuals;
    GArray *levels; /* PfLevel; NULL if there are too few values */
} PfTrendView;

typedef struct {
    PfTrendView measured;
    PfTrendView calmed; /* it has no levels unless that helps */
} PfTrendViews;

/* Calls @use with the views of each PfTrend of @trends, on several threads. */
void pf_view_trends(const GPtrArray *trends, const PfTrendRules *rules,
                    void (*use)(PfTrend *trend, const PfTrendViews *views, gpointer data),
                    gpointer data);

/* Returns: the run of the value @index. */
const PfPastRun *pf_view_run(const PfTrendView *self, size_t index);

/* Returns: whether two values on the scale differ by at least the threshold. */
gboolean pf_view_counts(const PfTrendView *self, double before, double after);
