#include "history/open_regression.h"

#include "history/fixes.h"
#include "stats/median.h"

#include <math.h>

/* The last runs show a fix once they are e to this power times as likely at the good level as at
 * the bad one. */
#define FIX_EVIDENCE 4

/* So many runs before the regression must still show its good level. */
#define GOOD_RUNS_CHECKED 7

size_t pf_find_place_of_run(const PfTrend *trend, const char *date, const char *label)
{
    size_t place = trend->first_judged;

    for (; place < trend->run_count; place++) {
        const PfPastRun *run = &trend->runs[place];
        int order = g_strcmp0(run->date, date);

        if (order > 0 || (order == 0 && (label[0] == '\0' || g_strcmp0(run->label, label) == 0)))
            break;
    }
    return place;
}

static double median_of(const double *values, size_t count)
{
    g_autofree double *copy = g_memdup2(values, count * sizeof *values);

    return pf_median(copy, count);
}

/* Page's cumulative sum. Returns: the most evidence of a fix that any of the last runs give. */
static double weigh_fix(const double *values, size_t count, double good, double bad,
                        double deviation)
{
    double evidence = 0;

    for (size_t i = 0; i < count; i++)
        evidence = fmax(0, evidence + pf_evidence_of_fix(values[i], good, bad, deviation));
    return evidence;
}

/* What one view of the runs says of a regression. */
typedef struct {
    double level;   /* NaN if it is over */
    double clarity; /* its size in deviations */
} Opinion;

/* @by_place has a value for each run of @trend. */
static Opinion weigh_regression(const PfOpenRegression *regression, const PfTrend *trend,
                                const double *by_place, double threshold)
{
    const PfWatched *series = trend->series;
    g_autofree double *values = g_new(double, trend->run_count);
    size_t count = 0;
    size_t first = 0;

    for (size_t place = trend->first_judged; place < trend->run_count; place++) {
        if (isfinite(by_place[place])) {
            values[count++] = by_place[place];
            first += place < regression->start;
        }
    }
    if (first == 0 || first == count || count < PF_LEAST_RUNS)
        return (Opinion){.level = NAN};

    PfRunScale scale =
        pf_rescale_runs(values, count, series->origin, series->lower_is_worse ? -1 : 1);
    size_t checked = MIN(first, GOOD_RUNS_CHECKED);
    double before = median_of(values + first - checked, checked);
    double good = pf_to_run_scale(&scale, regression->before);
    double told = pf_to_run_scale(&scale, regression->after);
    double bad = median_of(values + first, count - first);
    double level = pf_from_run_scale(&scale, bad);
    double deviation = fmax(pf_change_deviation(values, count - 1, 1), PF_LEAST_DEVIATION);
    gboolean is_over =
        before > (good + told) / 2 || bad <= good ||
        !pf_change_counts(regression->before, level, series->origin, threshold) ||
        weigh_fix(values + first, count - first, good, bad, deviation) >= FIX_EVIDENCE;

    return (Opinion){.level = is_over ? NAN : level,
                     .clarity = (bad - fmax(good, before)) / deviation};
}

double pf_open_regression_level(const PfOpenRegression *regression, const PfTrend *trend,
                                double threshold)
{
    if (trend->fixed_at > regression->start)
        return NAN;

    Opinion measured = weigh_regression(regression, trend, trend->values, threshold);
    if (trend->calmed_values == NULL)
        return measured.level;

    Opinion calmed = weigh_regression(regression, trend, trend->calmed_values, threshold);
    return calmed.clarity > measured.clarity ? calmed.level : measured.level;
}

/* Returns: where the level of @trend that has the run at @place began. */
static size_t start_of_level(const PfTrend *trend, size_t place)
{
    for (guint i = trend->levels != NULL ? trend->levels->len : 0; i-- > 0;) {
        if (g_array_index(trend->levels, PfLevel, i).start <= place)
            return g_array_index(trend->levels, PfLevel, i).start;
    }
    return trend->first_judged;
}

PfChange pf_describe_open_regression(const PfOpenRegression *regression, const PfTrend *trend)
{
    size_t start = regression->start;
    size_t last_good = start - 1;

    while (!isfinite(trend->values[last_good]))
        last_good--;
    return (PfChange){
        .outcome = PF_OUTCOME_REGRESSION,
        .before = {.start = start_of_level(trend, last_good),
                   .end = last_good + 1,
                   .value = regression->before,
                   .error = NAN},
        .after = {.start = start,
                  .end = trend->run_count,
                  .value = regression->after,
                  .error = NAN},
        .last_good_run = &trend->runs[last_good],
        .run_before = &trend->runs[last_good],
        .first_run = &trend->runs[start],
        .start = start,
        .runs_since = trend->run_count - start,
    };
}
