#include "history/look_back.h"

#include "history/open_regression.h"
#include "stats/noise.h"

#include <math.h>

/* A proof that has not come again for so many nights was one by chance. */
#define MOST_NIGHTS_BACK 40

/* A night is judged again only for the series that then stood so many standard errors above the
 * runs before. A proof needs more. */
#define LEAST_ERRORS_OF_RISE 2.5

/* The last runs of one view of a series, ready to give the mean of any stretch. */
typedef struct {
    PfRunScale scale;
    size_t count;
    size_t places[3 * PF_REACH];
    double sums[3 * PF_REACH + 1]; /* of the first i runs, without spikes */
    double deviation;
} Tail;

/* @by_place is nullable. */
static void init_tail(Tail *self, const PfTrend *trend, const double *by_place)
{
    double values[G_N_ELEMENTS(self->places)];

    self->count = 0;
    for (size_t place = trend->run_count - MIN(trend->run_count, G_N_ELEMENTS(values));
         by_place != NULL && place < trend->run_count; place++) {
        if (isfinite(by_place[place])) {
            self->places[self->count] = place;
            values[self->count++] = by_place[place];
        }
    }
    if (self->count < PF_LEAST_RUNS) {
        self->count = 0;
        return;
    }
    self->scale = pf_rescale_runs(values, self->count, trend->series->origin,
                                  trend->series->lower_is_worse ? -1 : 1);
    self->deviation = fmax(pf_change_deviation(values, self->count, 1), PF_LEAST_DEVIATION);
    self->sums[0] = 0;
    pf_remove_spikes(values, self->count, self->sums + 1);
    for (size_t i = 1; i <= self->count; i++)
        self->sums[i] += self->sums[i - 1];
}

/* Returns: whether the runs of @tail before @end finish with a rise that still stands in @trend. */
static gboolean has_standing_rise(const Tail *tail, size_t end, const PfTrend *trend,
                                  double threshold)
{
    double clearest = pow(LEAST_ERRORS_OF_RISE * tail->deviation, 2);
    PfOpenRegression rise = {0};

    for (size_t split = end - MIN(end - 1, PF_REACH); split + PF_CONFIRMING_RUNS <= end; split++) {
        double earlier = (double)MIN(split, PF_REACH);
        double later = (double)(end - split);
        double before = (tail->sums[split] - tail->sums[split - MIN(split, PF_REACH)]) / earlier;
        double after = (tail->sums[end] - tail->sums[split]) / later;
        double clarity = (after - before) * (after - before) / (1 / earlier + 1 / later);

        if (after > before && clarity > clearest) {
            clearest = clarity;
            rise = (PfOpenRegression){.before = pf_from_run_scale(&tail->scale, before),
                                      .after = pf_from_run_scale(&tail->scale, after),
                                      .start = tail->places[split]};
        }
    }

    /* These levels are rough, so half the threshold will do. */
    return rise.start > 0 &&
           pf_change_counts(rise.before, rise.after, trend->series->origin, threshold / 2) &&
           !isnan(pf_open_regression_level(&rise, trend, threshold / 2));
}

G_STATIC_ASSERT(MOST_NIGHTS_BACK < 64);

static guint64 bit_of(size_t back)
{
    return (guint64)1 << back;
}

/* Returns: the bit_of each night on which a regression may have been proven that is still open. */
static guint64 find_nights_to_judge(const PfTrend *trend, const double *by_place, double threshold)
{
    Tail tail;
    guint64 nights = 0;

    init_tail(&tail, trend, by_place);
    for (size_t end = PF_LEAST_RUNS; end < tail.count; end++) {
        size_t back = trend->run_count - 1 - tail.places[end - 1];

        if (back <= MOST_NIGHTS_BACK && has_standing_rise(&tail, end, trend, threshold))
            nights |= bit_of(back);
    }
    return nights;
}

static gboolean is_settled(const PfTrend *trend)
{
    return trend->fixed_at + 1 == trend->run_count ||
           trend->change.outcome == PF_OUTCOME_REGRESSION;
}

/* Returns: the level @now of the regression that the trend had @then; NaN if it has ended since. */
static double follow_regression(const PfTrend *then, const PfTrend *now, double threshold)
{
    PfOpenRegression regression = {.before = then->change.before.value,
                                   .after = then->change.after.value,
                                   .start = then->change.start};
    PfTrend later = *now;

    later.run_count = then->run_count;
    while (later.run_count < now->run_count && !isnan(regression.after)) {
        later.run_count++;
        regression.after = pf_open_regression_level(&regression, &later, threshold);
    }
    return regression.after;
}

static void reopen(PfTrend *trend, const PfTrend *then, double threshold)
{
    double level = follow_regression(then, trend, threshold);
    if (isnan(level))
        return;

    trend->change = then->change;
    trend->change.after = (PfLevel){
        .start = then->change.start, .end = trend->run_count, .value = level, .error = NAN};
    trend->change.runs_since += trend->run_count - then->run_count;
}

/* Judges the @trends as they were @back nights ago, where that is among their @nights. */
static void look_back(const GPtrArray *trends, const PfTrendRules *rules, size_t back,
                      guint64 *nights)
{
    g_autofree PfTrend *past = g_new(PfTrend, trends->len);
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    gboolean is_any_judged = FALSE;

    for (guint i = 0; i < trends->len; i++) {
        const PfTrend *trend = trends->pdata[i];

        past[i] = (PfTrend){.series = trend->series,
                            .runs = trend->runs,
                            .run_count = trend->run_count - back,
                            .values = trend->values,
                            .is_only_peer = (nights[i] & bit_of(back)) == 0};
        is_any_judged |= !past[i].is_only_peer;
        g_ptr_array_add(list, &past[i]);
    }
    if (!is_any_judged)
        return;

    pf_trends_judge(list, rules);
    for (guint i = 0; i < trends->len; i++) {
        if (past[i].is_only_peer)
            continue;
        if (past[i].change.outcome == PF_OUTCOME_REGRESSION)
            reopen(trends->pdata[i], &past[i], rules->threshold);
        if (is_settled(&past[i]))
            nights[i] = 0;
        pf_trend_clear(&past[i]);
    }
}

void pf_look_back_for_regressions(const GPtrArray *trends, const PfTrendRules *rules)
{
    if (trends->len == 0)
        return;

    size_t run_count = ((const PfTrend *)trends->pdata[0])->run_count;
    g_autofree guint64 *nights = g_new0(guint64, trends->len);
    for (guint i = 0; i < trends->len; i++) {
        const PfTrend *trend = trends->pdata[i];

        if (!is_settled(trend))
            nights[i] = find_nights_to_judge(trend, trend->values, rules->threshold) |
                        find_nights_to_judge(trend, trend->calmed_values, rules->threshold);
    }
    for (size_t back = 1; back <= MOST_NIGHTS_BACK && back + PF_LEAST_RUNS < run_count; back++)
        look_back(trends, rules, back, nights);
}
