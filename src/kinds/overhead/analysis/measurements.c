#include "kinds/overhead/analysis/measurements.h"

#include "kinds/overhead/analysis/averages.h"
#include "kinds/overhead/analysis/columns.h"

#include <math.h>

typedef struct {
    const char *metric;
    double value;
    const char *unit;
} Row;

static void measure_rows(PfSource *source, const char *subject, const char *context,
                         const Row *rows, size_t count)
{
    for (size_t i = 0; i < count; i++)
        pf_measure(source, subject, context, rows[i].metric, rows[i].value, rows[i].unit);
}

/* A figure that failed runs took away is a gap, so that a limit on it cannot pass. */
static gboolean was_lost(const PfGroup *group, const PfRatioToReference *comparison)
{
    return comparison->reference != NULL &&
           (group->runs->len == 0 || comparison->reference->runs->len == 0);
}

static void measure_gaps(PfSource *source, const PfGroup *group, const Row *rows, size_t count)
{
    for (size_t i = 0; i < count; i++)
        pf_measure_gap(source, group->benchmark, group->context, rows[i].metric, rows[i].unit);
}

static void measure_durations(PfSource *source, const PfGroup *group)
{
    PfEstimate duration = pf_estimate_mean(&group->duration);
    double shortest = NAN;
    double longest = NAN;

    for (guint i = 0; i < group->durations->len; i++) {
        shortest = fmin(shortest, g_array_index(group->durations, double, i));
        longest = fmax(longest, g_array_index(group->durations, double, i));
    }

    const Row counts[] = {
        {"runs", group->runs->len, "count"},
        {"failed_runs", group->failed_runs, "count"},
        {"replicates", group->duration.count > 0 ? (double)group->duration.count : NAN, "count"},
    };
    const Row rows[] = {
        {"duration_mean", duration.value, "s"},
        {"duration_min", shortest, "s"},
        {"duration_max", longest, "s"},
        {"duration_stddev", sqrt(pf_sample_variance(&group->duration)), "s"},
        {"duration_ci_low", duration.low, "s"},
        {"duration_ci_high", duration.high, "s"},
    };
    measure_rows(source, group->benchmark, group->context, counts, G_N_ELEMENTS(counts));
    measure_rows(source, group->benchmark, group->context, rows, G_N_ELEMENTS(rows));
    if (group->runs->len == 0)
        measure_gaps(source, group, rows, G_N_ELEMENTS(rows));
}

static void measure_ratios(PfSource *source, const PfGroup *group)
{
    PfEstimate overhead = pf_ratio_as_percent(group->overhead.ratio);
    PfEstimate slowdown = group->slowdown.ratio;
    const Row overheads[] = {
        {"overhead", overhead.value, "%"},
        {"overhead_ci_low", overhead.low, "%"},
        {"overhead_ci_high", overhead.high, "%"},
        {"speedup", 1 / group->overhead.ratio.value, "ratio"},
    };
    const Row slowdowns[] = {
        {"corun_slowdown", slowdown.value, "ratio"},
        {"corun_slowdown_ci_low", slowdown.low, "ratio"},
        {"corun_slowdown_ci_high", slowdown.high, "ratio"},
        {"corun_speedup", 1 / slowdown.value, "ratio"},
    };

    measure_rows(source, group->benchmark, group->context, overheads, G_N_ELEMENTS(overheads));
    measure_rows(source, group->benchmark, group->context, slowdowns, G_N_ELEMENTS(slowdowns));
    if (was_lost(group, &group->overhead))
        measure_gaps(source, group, overheads, G_N_ELEMENTS(overheads));
    if (was_lost(group, &group->slowdown))
        measure_gaps(source, group, slowdowns, G_N_ELEMENTS(slowdowns));
}

static double at_quarter(const PfGroupSeries *series, int quarter)
{
    PfMoments moments = pf_group_series_at_quarter(series, quarter);

    return pf_mean_or_nan(&moments);
}

static void measure_series(PfSource *source, const PfGroup *group, const PfGroupSeries *series)
{
    PfEstimate mean = pf_estimate_mean(&series->mean);
    PfMoments end_time = pf_group_series_end_time_s(series);
    const Row rows[] = {
        {"samples", series->samples, "count"},
        {"missing_samples", series->missing_samples, "count"},
        {"mean", mean.value, series->unit},
        {"mean_ci_low", mean.low, series->unit},
        {"mean_ci_high", mean.high, series->unit},
        {"min", series->min, series->unit},
        {"max", series->max, series->unit},
        {"end_time", pf_mean_or_nan(&end_time), "s"},
        {"at_25_percent", at_quarter(series, 1), series->unit},
        {"at_50_percent", at_quarter(series, 2), series->unit},
        {"at_75_percent", at_quarter(series, 3), series->unit},
        {"total", pf_mean_or_nan(&series->total), series->unit},
        {"energy", pf_mean_or_nan(&series->energy), "J"},
    };

    measure_rows(source, group->benchmark, series->context, rows, G_N_ELEMENTS(rows));
    if (series->samples == 0)
        pf_measure_gap(source, group->benchmark, series->context, "mean", series->unit);
}

static void measure_summary(PfSource *source, const PfGroup *group, const PfGroupSummary *summary)
{
    for (guint i = 0; i < summary->entries->len; i++) {
        const PfSummaryEntry *entry = &g_array_index(summary->entries, PfSummaryEntry, i);
        const char *context = pf_arena_printf(source->arena, "%s/%s/%s", group->context,
                                              summary->column, entry->name);
        const Row rows[] = {
            {"time_percent", entry->figures[PF_TIME_PERCENT], "%"},
            {"total_time", entry->figures[PF_TOTAL_TIME_NS], "ns"},
            {"total_size", entry->figures[PF_TOTAL_SIZE_MB], "MB"},
            {"calls", entry->figures[PF_CALLS], "count"},
        };

        measure_rows(source, group->benchmark, context, rows, G_N_ELEMENTS(rows));
    }
}

static void measure_cost(PfSource *source, const PfCost *cost)
{
    PfEstimate overhead = pf_ratio_as_percent(cost->ratio);
    const Row rows[] = {
        {"mean_overhead", overhead.value, "%"},
        {"mean_overhead_ci_low", overhead.low, "%"},
        {"mean_overhead_ci_high", overhead.high, "%"},
    };

    measure_rows(source, cost->collector->name, "", rows, G_N_ELEMENTS(rows));
}

static void measure_parties(PfSource *source, const GArray *parties, const char *metric)
{
    for (guint i = 0; i < parties->len; i++) {
        const PfParty *party = &g_array_index(parties, PfParty, i);

        pf_measure(source, party->name, "", metric, party->slowdown, "ratio");
    }
}

void pf_overhead_measure(PfSource *source, const PfCampaignFigures *figures)
{
    for (guint i = 0; i < figures->groups->len; i++) {
        const PfGroup *group = figures->groups->pdata[i];

        measure_durations(source, group);
        measure_ratios(source, group);
        pf_measure(source, group->benchmark, group->context, "total_energy", group->energy_j, "J");
        for (guint j = 0; j < group->series->len; j++)
            measure_series(source, group, group->series->pdata[j]);
        for (guint j = 0; j < group->summaries->len; j++)
            measure_summary(source, group, group->summaries->pdata[j]);
    }
    for (guint i = 0; i < figures->costs->len; i++)
        measure_cost(source, figures->costs->pdata[i]);
    measure_parties(source, figures->victims, "mean_slowdown");
    measure_parties(source, figures->aggressors, "mean_slowdown_caused");
}
