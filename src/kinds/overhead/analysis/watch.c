#include "kinds/overhead/analysis/watch.h"

#include <math.h>

#define NO_OVERHEAD_ORIGIN (-100)

static PfWatched *watch(PfSource *source, const PfGroup *group, const char *context,
                        const char *metric, double value, const char *unit)
{
    PfWatched *watched =
        pf_watch(source->arena, source->watched, group->benchmark, context, metric, value, unit);

    watched->rule = PF_WATCH_ON_REQUEST;
    watched->culprit = group->benchmark;
    if (group->partners != NULL)
        watched->shown_subject =
            pf_arena_printf(source->arena, "%s beside %s", group->benchmark, group->partners);
    return watched;
}

static void add_replicates(PfWatched *watched, const GArray *values)
{
    for (guint i = 0; i < values->len; i++)
        pf_watched_add_replicate(watched, g_array_index(values, double, i), NULL, 0);
}

static const char *in_words(PfSource *source, const PfGroup *group, const char *figure)
{
    if (pf_group_is_unmonitored(group) || g_str_equal(group->collector, PF_UNKNOWN_COLLECTOR))
        return figure;
    return pf_arena_printf(source->arena, "%s under %s", figure, group->collector);
}

/* A duration that has something to be compared with is judged through that ratio. */
static void watch_duration(PfSource *source, const PfGroup *group)
{
    PfWatched *watched = watch(source, group, group->context, PF_DURATION_METRIC,
                               pf_mean_or_nan(&group->duration), "s");

    watched->shown_metric = in_words(source, group, "duration");
    watched->must_persist = TRUE;
    if (group->overhead.reference == NULL && group->slowdown.reference == NULL)
        watched->rule = PF_WATCH_BY_DEFAULT;
    add_replicates(watched, group->durations);
}

static void watch_overhead(PfSource *source, const PfGroup *group)
{
    const PfGroup *alone = group->slowdown.reference;
    g_autoptr(GArray) ratios = pf_group_replicate_ratios(group, &group->overhead);
    PfWatched *watched = watch(source, group, group->context, PF_OVERHEAD_METRIC,
                               pf_ratio_as_percent(group->overhead.ratio).value, "%");

    watched->shown_metric = in_words(source, group, "overhead");
    watched->origin = NO_OVERHEAD_ORIGIN;
    watched->culprit = group->collector;
    if (alone == NULL || alone->overhead.reference == NULL)
        watched->rule = PF_WATCH_BY_DEFAULT;
    for (guint i = 0; i < ratios->len; i++)
        pf_watched_add_replicate(watched, 100 * (g_array_index(ratios, double, i) - 1), NULL, 0);
}

static void watch_slowdown(PfSource *source, const PfGroup *group)
{
    g_autoptr(GArray) ratios = pf_group_replicate_ratios(group, &group->slowdown);
    PfWatched *watched = watch(source, group, group->context, PF_SLOWDOWN_METRIC,
                               group->slowdown.ratio.value, "ratio");

    watched->shown_metric = in_words(source, group, "co-run slowdown");
    watched->culprit = group->partners;
    /* A benchmark that runs alone but fails in company shows nowhere else. */
    watched->must_persist = group->runs->len == 0 && pf_group_is_unmonitored(group);
    if (group->leads_co_run || pf_group_is_unmonitored(group))
        watched->rule = PF_WATCH_BY_DEFAULT;
    add_replicates(watched, ratios);
}

static void watch_series(PfSource *source, const PfGroup *group, const PfGroupSeries *series)
{
    const struct {
        const char *metric;
        const PfMoments *moments;
        const GArray *replicates;
        const char *unit;
    } figures[] = {
        {"mean", &series->mean, series->means, series->unit},
        {"total", &series->total, series->totals, series->unit},
        {PF_ENERGY_METRIC, &series->energy, series->energies, "J"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++) {
        if (figures[i].moments->count == 0)
            continue;

        PfWatched *watched = watch(source, group, series->context, figures[i].metric,
                                   figures[i].moments->mean, figures[i].unit);
        watched->shown_metric =
            pf_arena_printf(source->arena, "%s %s", figures[i].metric, series->column);
        add_replicates(watched, figures[i].replicates);
    }
}

void pf_overhead_watch(PfSource *source, const PfCampaign *campaign)
{
    for (guint i = 0; i < campaign->groups->len; i++) {
        const PfGroup *group = campaign->groups->pdata[i];

        if (group->duration.count > 0 || group->failed_runs > 0) {
            watch_duration(source, group);
            if (group->overhead.reference != NULL)
                watch_overhead(source, group);
            if (group->slowdown.reference != NULL)
                watch_slowdown(source, group);
        }
        for (guint j = 0; j < group->series->len; j++)
            watch_series(source, group, group->series->pdata[j]);
    }
}
