#include "history/look_back.h"

#include "history/open_regression.h"

#include <math.h>

/* A proof mostly holds for some nights in a row, so the older nights are only sampled. */
static const size_t nights_back[] = {1, 2, 3, 5, 8, 13, 21, 34};

static gboolean is_settled(const PfTrend *trend)
{
    return trend->shows_fix || trend->change.outcome == PF_OUTCOME_REGRESSION;
}

/* Returns: tonight's level of the regression that the trend had @then; NaN if it has ended since.
 */
static double follow_regression(const PfTrend *then, size_t run_count, double threshold)
{
    PfOpenRegression regression = {.before = then->change.before.value,
                                   .after = then->change.after.value,
                                   .start = then->change.start};
    PfTrend later = *then;

    later.shows_fix = FALSE;
    while (later.run_count < run_count && !isnan(regression.after)) {
        later.run_count++;
        regression.after = pf_open_regression_level(&regression, &later, threshold);
    }
    return regression.after;
}

static void reopen(PfTrend *trend, const PfTrend *then, double threshold)
{
    double level = follow_regression(then, trend->run_count, threshold);
    if (isnan(level))
        return;

    trend->change = then->change;
    trend->change.after = (PfLevel){
        .start = then->change.start, .end = trend->run_count, .value = level, .error = NAN};
    trend->change.runs_since += trend->run_count - then->run_count;
}

/* Judges the @trends as they were @back nights ago. */
static void look_back(const GPtrArray *trends, const PfTrendRules *rules, size_t back,
                      gboolean *settled)
{
    g_autofree PfTrend *past = g_new(PfTrend, trends->len);
    g_autoptr(GPtrArray) list = g_ptr_array_new();

    for (guint i = 0; i < trends->len; i++) {
        const PfTrend *trend = trends->pdata[i];

        past[i] = (PfTrend){.series = trend->series,
                            .runs = trend->runs,
                            .run_count = trend->run_count - back,
                            .values = trend->values};
        g_ptr_array_add(list, &past[i]);
    }
    pf_trends_judge(list, rules);
    for (guint i = 0; i < trends->len; i++) {
        if (!settled[i] && past[i].change.outcome == PF_OUTCOME_REGRESSION)
            reopen(trends->pdata[i], &past[i], rules->threshold);
        settled[i] |= is_settled(&past[i]);
        g_clear_pointer(&past[i].levels, g_array_unref);
    }
}

void pf_look_back_for_regressions(const GPtrArray *trends, const PfTrendRules *rules)
{
    if (trends->len == 0)
        return;

    size_t run_count = ((const PfTrend *)trends->pdata[0])->run_count;
    g_autofree gboolean *settled = g_new(gboolean, trends->len);
    for (guint i = 0; i < trends->len; i++)
        settled[i] = is_settled(trends->pdata[i]);
    for (size_t i = 0; i < G_N_ELEMENTS(nights_back) && nights_back[i] + PF_LEAST_RUNS < run_count;
         i++)
        look_back(trends, rules, nights_back[i], settled);
}
