#include "kinds/overhead/analysis/watch.h"

#include <math.h>

#define NO_OVERHEAD_ORIGIN (-100)

/* The benchmark, its partners and its collector. */
#define MOST_PARTS 3

/* Returns: "a", or as much of "a beside b under c" as there is to say. */
static const char *shown_subject(PfSource *source, const PfGroup *group)
{
    g_autoptr(GString) name = g_string_new(group->benchmark);

    if (group->partners != NULL)
        g_string_append_printf(name, " beside %s", group->partners);
    if (!group->is_unmonitored && !group->collector->is_unknown)
        g_string_append_printf(name, " under %s", group->collector->name);
    return pf_arena_copy(source->arena, name->str);
}

static PfWatched *watch(PfSource *source, const PfGroup *group, const char *context,
                        const char *metric, double value, const char *unit)
{
    PfWatched *watched =
        pf_watch(source->arena, source->watched, group->benchmark, context, metric, value, unit);

    watched->rule = PF_WATCH_ON_REQUEST;
    watched->culprit = group->benchmark;
    watched->shown_subject = shown_subject(source, group);
    return watched;
}

static void add_replicates(PfWatched *watched, const GArray *values)
{
    for (guint i = 0; values != NULL && i < values->len; i++)
        pf_watched_add_replicate(watched, g_array_index(values, double, i), NULL, 0);
}

/* Splits the median duration of @group into that of its plainest run and what each disturbance
 * adds. Returns: the number of @parts. */
static size_t split_duration(PfArena *arena, const PfGroup *group, PfPart *parts)
{
    const PfGroup *plainer = NULL;
    const char *cause = group->benchmark;

    if (!isnan(group->overhead.ratio.value)) {
        plainer = group->overhead.reference;
        cause = group->collector->name;
    } else if (!isnan(group->slowdown.ratio.value)) {
        plainer = group->slowdown.reference;
        cause = pf_arena_printf(arena, "running beside %s", group->partners);
    }

    size_t count = plainer != NULL ? split_duration(arena, plainer, parts) : 0;
    g_assert(count < MOST_PARTS);
    parts[count] = (PfPart){.name = cause,
                            .value = group->median_s - (plainer != NULL ? plainer->median_s : 0)};
    return count + 1;
}

static void watch_duration(PfSource *source, PfGroup *group)
{
    PfWatched *watched =
        watch(source, group, group->context, PF_DURATION_METRIC, group->median_s, "s");
    PfPart parts[MOST_PARTS];
    size_t part_count = split_duration(source->arena, group, parts);

    group->watched = watched;
    watched->shown_metric = "duration";
    watched->rule = PF_WATCH_BY_DEFAULT;
    watched->must_persist = TRUE;
    add_replicates(watched, group->durations);
    if (part_count > 1) {
        watched->parts =
            pf_arena_own(source->arena, g_memdup2(parts, part_count * sizeof *parts), g_free);
        watched->part_count = part_count;
        watched->breakdown =
            pf_arena_printf(source->arena, "%s in %s", group->benchmark, group->context);
    }
}

/* Runs that fail, or that a campaign never gets to, are work that was not done. */
static void watch_runs(PfSource *source, const PfGroup *group)
{
    PfWatched *work = pf_watch_work(source->arena, source->watched, group->benchmark,
                                    group->context, PF_RUNS_METRIC);

    work->shown_subject = shown_subject(source, group);
    pf_watched_add_replicate(work, group->runs->len, NULL, 0);
}

static void watch_overhead(PfSource *source, const PfGroup *group)
{
    const GArray *ratios = group->overhead.replicates;
    PfWatched *watched = watch(source, group, group->context, PF_OVERHEAD_METRIC,
                               pf_ratio_as_percent(group->overhead.ratio).value, "%");

    watched->origin = NO_OVERHEAD_ORIGIN;
    watched->culprit = group->collector->name;
    watched->must_persist = TRUE;
    for (guint i = 0; ratios != NULL && i < ratios->len; i++)
        pf_watched_add_replicate(watched, 100 * (g_array_index(ratios, double, i) - 1), NULL, 0);
}

static void watch_slowdown(PfSource *source, const PfGroup *group)
{
    PfWatched *watched = watch(source, group, group->context, PF_SLOWDOWN_METRIC,
                               group->slowdown.ratio.value, "ratio");

    watched->shown_metric = "co-run slowdown";
    watched->culprit = group->partners;
    watched->must_persist = TRUE;
    add_replicates(watched, group->slowdown.replicates);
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

void pf_overhead_watch(PfSource *source, const PfCampaignFigures *figures)
{
    for (guint i = 0; i < figures->groups->len; i++) {
        PfGroup *group = figures->groups->pdata[i];

        watch_runs(source, group);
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
