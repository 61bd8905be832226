#include "kinds/calltree/analysis/measurements.h"

#include "kinds/calltree/analysis/across_runs.h"
#include "kinds/calltree/analysis/functions.h"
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

static void measure_node(PfSource *source, const PfCallAnalysis *analysis,
                         const PfCallProfile *profile, guint node)
{
    const PfCallRun *run = profile->run;
    const char *subject = analysis->index->subjects[profile->paths[node]];

    if (subject == NULL)
        return;
    for (guint i = 0; i < run->columns->len; i++) {
        const PfCallColumn *column = &g_array_index(run->columns, PfCallColumn, i);

        if (column->stored != NULL)
            pf_measure(source, subject, run->id, column->metric.shown, column->stored[node],
                       column->metric.unit);
    }
    pf_measure(source, subject, run->id, "order", node, "");
    if (profile->column == NULL)
        return;

    const char *unit = profile->unit;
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
    const char *unit = profile->unit;
    g_autofree double *inclusive = g_new(double, run->node_count);
    g_autofree double *exclusive = g_new(double, run->node_count);

    for (guint position = 0; position < run->ranks->len; position++) {
        const char *context = pf_arena_printf(source->arena, "%s rank=%u", run->id,
                                              g_array_index(run->ranks, guint, position));

        pf_call_profile_on_rank(profile, position, inclusive, exclusive);
        for (guint node = 0; node < run->node_count; node++) {
            const char *subject = analysis->index->subjects[profile->paths[node]];
            if (subject == NULL)
                continue;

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
        const char *subject = analysis->index->subjects[profile->paths[rows[row].node]];

        if (row == 0 || rows[row].at != rows[row - 1].at)
            context =
                pf_arena_printf(source->arena, "%s at=%" G_GINT64_FORMAT, run->id, rows[row].at);
        for (guint i = 0; subject != NULL && i < run->columns->len; i++) {
            const PfCallColumn *column = &g_array_index(run->columns, PfCallColumn, i);

            pf_measure(source, subject, context, column->metric.shown, column->series[row],
                       column->metric.unit);
        }
    }
}

static void measure_whole(PfSource *source, const PfCallProfile *profile)
{
    const char *id = profile->run->id;
    const char *unit = profile->unit;

    if (profile->column == NULL)
        pf_measure_gap(source, PF_RUN_SUBJECT, id, "total", unit);
    pf_measure(source, PF_RUN_SUBJECT, id, "total", profile->total, unit);
    pf_measure(source, PF_RUN_SUBJECT, id, "elapsed", profile->elapsed, unit);
    pf_measure(source, PF_RUN_SUBJECT, id, "outside", profile->outside, unit);
}

static void measure_run(PfSource *source, const PfCallAnalysis *analysis,
                        const PfCallProfile *profile)
{
    const PfCallRun *run = profile->run;

    pf_measure(source, PF_RUN_SUBJECT, run->id, "ranks", profile->ranks, "");
    if (analysis->metric != NULL)
        measure_whole(source, profile);
    measure_metadata(source, run);
    if (profile->column != NULL && run->is_sampled)
        pf_measure_functions(source, analysis, profile);
    for (guint node = 0; node < run->node_count; node++)
        measure_node(source, analysis, profile, node);
    if (profile->column != NULL && !profile->is_summary &&
        pf_settings_flag(source->settings, "per-rank"))
        measure_ranks(source, analysis, profile);
    measure_series(source, analysis, profile);
}

/* A limit takes all of tonight's runs, however few of them measurements.csv has. */
static void measure_unlisted_run(PfSource *source, const PfCallAnalysis *analysis,
                                 const PfCallProfile *profile)
{
    GArray *rows = source->measurements;
    guint listed = rows->len;

    measure_run(source, analysis, profile);
    g_array_append_vals(source->unlisted, &g_array_index(rows, PfMeasurement, listed),
                        rows->len - listed);
    g_array_set_size(rows, listed);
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
    const PfCallIndex *index = analysis->index;
    g_auto(PfAcrossRuns) inclusive =
        pf_across_runs(index, analysis->profiles, PF_BY_PATH, pf_inclusive_figure, NULL);
    g_autofree guint *runs_with_path = g_new0(guint, index->path_count);

    for (guint i = 0; i < analysis->profiles->len; i++) {
        const PfCallProfile *profile = analysis->profiles->pdata[i];

        for (guint node = 0; node < profile->run->node_count; node++)
            runs_with_path[profile->paths[node]]++;
    }
    for (guint path = 1; path < index->path_count; path++) {
        if (runs_with_path[path] > 0)
            pf_measure(source, index->subjects[path], "", "runs", runs_with_path[path], "");
        if (inclusive.counts[path] > 0)
            measure_spread(source, index->subjects[path], inclusive.values + inclusive.starts[path],
                           inclusive.counts[path], analysis->metric->unit);
    }
}

void pf_calltree_measure(PfSource *source, const PfCallAnalysis *analysis)
{
    guint count = analysis->profiles->len;
    double wanted = pf_settings_number(source->settings, "detail-runs");
    guint detailed = isnan(wanted) ? count : (guint)MIN(wanted, count);

    for (guint i = 0; i < count; i++) {
        const PfCallProfile *profile = analysis->profiles->pdata[i];

        if (i >= count - detailed)
            measure_run(source, analysis, profile);
        else if (source->has_limits &&
                 g_hash_table_contains(source->tonight_contexts, profile->run->id))
            measure_unlisted_run(source, analysis, profile);
    }
    if (count > 1)
        measure_across_runs(source, analysis);
}
