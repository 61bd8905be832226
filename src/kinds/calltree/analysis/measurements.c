#include "kinds/calltree/analysis/measurements.h"

#include "kinds/calltree/analysis/across_runs.h"
#include "stats/median.h"
#include "stats/moments.h"

#include <math.h>

static void measure_metadata(PfSource *source, const PfCallRun *run)
{
    for (guint i = 0; i < run->metadata->len; i++) {
        const PfMetadata *item = &g_array_index(run->metadata, PfMetadata, i);

        if (item->role != PF_METADATA_FORMAT)
            pf_measure(source, "[metadata]", run->id, item->name, item->number, "");
    }
}

static void measure_node(PfSource *source, const char *subject, const PfCallProfile *profile,
                         guint node)
{
    const PfCallRun *run = profile->run;

    for (guint i = 0; i < run->columns->len; i++) {
        const PfCallColumn *column = &g_array_index(run->columns, PfCallColumn, i);

        if (column->stored != NULL)
            pf_measure(source, subject, run->id, column->metric.shown, column->stored[node],
                       column->metric.unit);
    }
    pf_measure(source, subject, run->id, "order", node, "");
    if (profile->column == NULL)
        return;

    const char *unit = profile->column->metric.unit;
    double inclusive = profile->inclusive[node];
    pf_measure(source, subject, run->id, "inclusive", inclusive, unit);
    pf_measure(source, subject, run->id, "exclusive", profile->exclusive[node], unit);
    pf_measure(source, subject, run->id, "inclusive_share", 100 * inclusive / profile->total, "%");
    if (profile->rank_min != NULL)
        pf_measure(source, subject, run->id, "rank_min", profile->rank_min[node], unit);
    if (profile->rank_max != NULL)
        pf_measure(source, subject, run->id, "rank_max", profile->rank_max[node], unit);
    if (profile->rank_max != NULL && inclusive > 0)
        pf_measure(source, subject, run->id, "imbalance", profile->rank_max[node] / inclusive, "");
}

static void measure_ranks(PfSource *source, const PfCallAnalysis *analysis,
                          const PfCallProfile *profile)
{
    const PfCallRun *run = profile->run;
    const char *unit = profile->column->metric.unit;
    g_autofree double *inclusive = g_new(double, run->node_count);
    g_autofree double *exclusive = g_new(double, run->node_count);

    for (guint position = 0; position < run->ranks->len; position++) {
        const char *context = pf_arena_printf(source->arena, "%s rank=%u", run->id,
                                              g_array_index(run->ranks, guint, position));

        pf_call_profile_on_rank(profile, position, inclusive, exclusive);
        for (guint node = 0; node < run->node_count; node++) {
            const char *subject = analysis->subjects[profile->paths[node]];

            pf_measure(source, subject, context, "inclusive", inclusive[node], unit);
            pf_measure(source, subject, context, "exclusive", exclusive[node], unit);
        }
    }
}

static void measure_series(PfSource *source, const PfCallAnalysis *analysis,
                           const PfCallProfile *profile)
{
    const PfCallRun *run = profile->run;
    const PfSeriesRow *rows = (const PfSeriesRow *)run->series_rows->data;
    const char *context = NULL;

    for (guint row = 0; row < run->series_rows->len; row++) {
        if (row == 0 || rows[row].at != rows[row - 1].at)
            context =
                pf_arena_printf(source->arena, "%s at=%" G_GINT64_FORMAT, run->id, rows[row].at);
        for (guint i = 0; i < run->columns->len; i++) {
            const PfCallColumn *column = &g_array_index(run->columns, PfCallColumn, i);

            pf_measure(source, analysis->subjects[profile->paths[rows[row].node]], context,
                       column->metric.shown, column->series[row], column->metric.unit);
        }
    }
}

static void measure_run(PfSource *source, const PfCallAnalysis *analysis,
                        const PfCallProfile *profile)
{
    const PfCallRun *run = profile->run;

    pf_measure(source, PF_RUN_SUBJECT, run->id, "ranks", profile->ranks, "");
    if (profile->column != NULL)
        pf_measure(source, PF_RUN_SUBJECT, run->id, "total", profile->total,
                   profile->column->metric.unit);
    else if (analysis->metric != NULL)
        pf_measure_gap(source, PF_RUN_SUBJECT, run->id, "total", analysis->metric->unit);
    measure_metadata(source, run);
    for (guint node = 0; node < run->node_count; node++)
        measure_node(source, analysis->subjects[profile->paths[node]], profile, node);
    if (profile->column != NULL && !profile->is_summary &&
        pf_settings_flag(source->settings, "per-rank"))
        measure_ranks(source, analysis, profile);
    measure_series(source, analysis, profile);
}

/* The last of the @count values is the newest run's. It reorders the others. */
static void measure_change(PfSource *source, const char *subject, double *inclusive,
                           double *exclusive, guint count, const char *unit)
{
    double before = pf_median(inclusive, count - 1);
    double change = inclusive[count - 1] - before;

    pf_measure(source, subject, "", "change_inclusive", change, unit);
    pf_measure(source, subject, "", "change_exclusive",
               exclusive[count - 1] - pf_median(exclusive, count - 1), unit);
    if (before > 0)
        pf_measure(source, subject, "", "change_percent", 100 * change / before, "%");
}

static void measure_spread(PfSource *source, const char *subject, double *values, guint count,
                           const char *unit)
{
    PfMoments moments = pf_moments_of(values, count);
    double lowest = INFINITY;
    double highest = -INFINITY;

    for (guint i = 0; i < count; i++) {
        lowest = MIN(lowest, values[i]);
        highest = MAX(highest, values[i]);
    }
    pf_measure(source, subject, "", "runs_mean", moments.mean, unit);
    pf_measure(source, subject, "", "runs_median", pf_median(values, count), unit);
    pf_measure(source, subject, "", "runs_min", lowest, unit);
    pf_measure(source, subject, "", "runs_max", highest, unit);
    pf_measure(source, subject, "", "runs_std", sqrt(pf_sample_variance(&moments)), unit);
}

static void measure_across_runs(PfSource *source, const PfCallAnalysis *analysis)
{
    const PfCallProfile *newest = analysis->newest;
    g_auto(PfPathValues) values = pf_path_values(analysis, analysis->profiles);
    g_autofree guint *runs_with_path = g_new0(guint, pf_paths_count(analysis->paths));

    for (guint i = 0; i < analysis->profiles->len; i++) {
        const PfCallProfile *profile = analysis->profiles->pdata[i];

        for (guint node = 0; node < profile->run->node_count; node++)
            runs_with_path[profile->paths[node]]++;
    }
    for (guint path = 1; path < pf_paths_count(analysis->paths); path++) {
        const char *subject = analysis->subjects[path];
        guint start = values.starts[path];
        guint count = values.starts[path + 1] - start;

        if (runs_with_path[path] > 0)
            pf_measure(source, subject, "", "runs", runs_with_path[path], "");
        if (count > 1 && newest->column != NULL && path <= newest->run->node_count)
            measure_change(source, subject, values.inclusive + start, values.exclusive + start,
                           count, analysis->metric->unit);
        if (count > 0)
            measure_spread(source, subject, values.inclusive + start, count,
                           analysis->metric->unit);
    }
}

void pf_calltree_measure(PfSource *source, const PfCallAnalysis *analysis)
{
    guint count = analysis->profiles->len;
    double wanted = pf_settings_number(source->settings, "detail-runs");
    guint detailed = isnan(wanted) ? count : (guint)MIN(wanted, count);

    for (guint i = count - detailed; i < count; i++)
        measure_run(source, analysis, analysis->profiles->pdata[i]);
    if (count > 1)
        measure_across_runs(source, analysis);
}
