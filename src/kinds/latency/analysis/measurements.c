#include "kinds/latency/analysis/measurements.h"

#include "formats/holoscan/runs.h"
#include "kinds/latency/analysis/blame.h"
#include "kinds/latency/analysis/naming.h"

#include <math.h>

/* From this percentile on, a change is explained by the stages of the tail's samples. */
#define LOWEST_HIGH_PERCENTILE 90

#define ROOM_IN_A_SENTENCE 80 /* characters */

static void measure_or_miss(PfSource *source, const char *subject, const char *metric, double value,
                            const char *unit)
{
    if (isnan(value))
        pf_measure_gap(source, subject, "", metric, unit);
    else
        pf_measure(source, subject, "", metric, value, unit);
}

static void measure_stages(PfSource *source, const PfLatencyPath *path)
{
    for (guint i = 0; i < path->stages->len; i++) {
        const PfStage *stage = path->stages->pdata[i];

        pf_measure(source, path->subject, stage->label, "mean", stage->mean_ms, "ms");
        pf_measure(source, path->subject, stage->label, "tail_excess",
                   stage->tail_ms - stage->body_ms, "ms");
        pf_measure(source, path->subject, stage->label, "tail_share", stage->tail_share, "%");
    }
}

static void measure_path(PfSource *source, const PfLatencyPath *path)
{
    const PfLatencyProfile *profile = source->model;

    pf_measure(source, path->subject, "", "count", path->latency.count, "count");
    for (guint i = 0; i < profile->metrics->len; i++) {
        const PfLatencyMetric *metric = &g_array_index(profile->metrics, PfLatencyMetric, i);

        if (metric->is_measured)
            measure_or_miss(source, path->subject, metric->name,
                            pf_statistic_ms(&path->latency, metric->statistic), "ms");
    }
    measure_or_miss(source, path->subject, "frame_rate", path->frame_rate, "fps");
    for (guint i = 0; i < profile->budgets_ms->len; i++) {
        double budget = g_array_index(profile->budgets_ms, double, i);

        measure_or_miss(source, path->subject,
                        pf_arena_printf(source->arena, "over_%sms", pf_decimal(budget, '_').text),
                        pf_percent_over(&path->latency, budget), "%");
    }
    if (!isnan(path->body_ms)) {
        pf_measure(source, path->subject, "", "tail_count", path->tail_count, "count");
        pf_measure(source, path->subject, "", "tail_excess", path->tail_ms - path->body_ms, "ms");
    }
    measure_stages(source, path);
}

static void measure_tally(PfSource *source, const PfHopTally *tally)
{
    const char *context = tally->to != NULL ? "edge" : "operator";
    const char *subject = tally->to != NULL
                              ? pf_arena_printf(source->arena, "%s -> %s", tally->from, tally->to)
                              : tally->from;

    if (tally->count == 0)
        return;
    pf_measure(source, subject, context, "count", tally->count, "count");
    pf_measure(source, subject, context, "mean", tally->sum_ns / tally->count / PF_NS_PER_MS, "ms");
    pf_measure(source, subject, context, "max", tally->max_ns / PF_NS_PER_MS, "ms");
}

static gboolean is_central(PfStatistic statistic)
{
    return statistic.type == PF_STATISTIC_MEAN || statistic.type == PF_STATISTIC_MEDIAN;
}

static gboolean is_watched_by_default(PfStatistic statistic)
{
    return is_central(statistic) || statistic.percent == 95 || statistic.percent == 99;
}

static gboolean is_of_tail(PfStatistic statistic)
{
    return statistic.type == PF_STATISTIC_MAX || statistic.type == PF_STATISTIC_TAIL ||
           statistic.type == PF_STATISTIC_STDDEV || statistic.percent >= LOWEST_HIGH_PERCENTILE;
}

static void watch_path(PfSource *source, const PfLatencyPath *path, const char *short_name,
                       const PfLongestPaths *longest_paths)
{
    const GArray *metrics = ((const PfLatencyProfile *)source->model)->metrics;
    const GArray *of_all = pf_list_parts(longest_paths, path, FALSE);
    const GArray *of_tail = pf_list_parts(longest_paths, path, TRUE);
    const char *all_name = pf_arena_printf(source->arena, "stages of %s", path->subject);
    const char *tail_name = pf_arena_printf(source->arena, "tail of %s", path->subject);

    for (guint i = 0; i < metrics->len; i++) {
        PfStatistic statistic = g_array_index(metrics, PfLatencyMetric, i).statistic;
        PfWatched *watched = path->watched->pdata[i];

        watched->shown_subject = short_name;
        watched->rule =
            is_watched_by_default(statistic) ? PF_WATCH_BY_DEFAULT : PF_WATCH_ON_REQUEST;
        watched->must_persist = TRUE;
        watched->parts = (const PfPart *)(is_of_tail(statistic) ? of_tail : of_all)->data;
        watched->breakdown = is_of_tail(statistic) ? tail_name : all_name;
        watched->part_count = of_all->len;
        if (statistic.type == PF_STATISTIC_PERCENTILE &&
            statistic.percent != floor(statistic.percent))
            watched->shown_metric =
                pf_arena_printf(source->arena, "p%s", pf_decimal(statistic.percent, '.').text);
    }

    PfWatched *frame_rate = path->watched->pdata[metrics->len];
    frame_rate->shown_subject = short_name;
    frame_rate->shown_metric = "frame rate";
    frame_rate->rule = PF_WATCH_ON_REQUEST;
    frame_rate->lower_is_worse = TRUE;
    frame_rate->must_persist = TRUE;
    g_ptr_array_extend(source->watched, path->watched, NULL, NULL);
}

gboolean pf_latency_measure(PfSource *source, G_GNUC_UNUSED GError **error)
{
    const PfLatencyProfile *profile = source->model;
    g_autoptr(GHashTable) short_names =
        pf_abbreviate_paths(source->arena, profile->paths, ROOM_IN_A_SENTENCE);
    const PfLongestPaths *longest_paths = pf_longest_paths_new(source->arena, profile);

    pf_warn_of_mixed_schedulers(source);
    pf_measure(source, "all", "", "files", source->files->len, "count");
    pf_measure(source, "all", "", "records", profile->counts.records, "count");
    pf_measure(source, "all", "", "duplicate_records", profile->counts.duplicates, "count");
    pf_measure(source, "all", "", "truncated_lines", profile->counts.cut_lines, "count");
    pf_measure(source, "all", "", "negative_edges", profile->negative_edges, "count");
    for (guint i = 0; i < profile->paths->len; i++) {
        const PfLatencyPath *path = profile->paths->pdata[i];

        measure_path(source, path);
        watch_path(source, path, g_hash_table_lookup(short_names, path->subject), longest_paths);
    }
    for (guint i = 0; i < profile->graph->len; i++)
        measure_tally(source, profile->graph->pdata[i]);
    return TRUE;
}
