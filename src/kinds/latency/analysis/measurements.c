#include "kinds/latency/analysis/measurements.h"

#include "base/words.h"
#include "kinds/latency/analysis/rates.h"

#include <math.h>
#include <string.h>

/* Each stage's rows repeat the subject, which would make a long path cost its length squared. */
#define LONGEST_REPEATED_SUBJECT 1000 /* bytes */
#define ABRIDGED_SUBJECT 60           /* characters */
#define DIGEST_DIGITS 12

static void measure_or_miss(PfSource *source, const char *subject, const char *metric, double value,
                            const char *unit)
{
    if (isnan(value))
        pf_measure_gap(source, subject, "", metric, unit);
    else
        pf_measure(source, subject, "", metric, value, unit);
}

static const char *subject_of_stages(PfArena *arena, const char *subject)
{
    if (strlen(subject) <= LONGEST_REPEATED_SUBJECT)
        return subject;

    g_autofree char *ends = pf_abridge(subject, ABRIDGED_SUBJECT);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, subject, -1);
    return pf_arena_printf(arena, "%s [%.*s]", ends, DIGEST_DIGITS, digest);
}

static void measure_stages(PfSource *source, const PfLatencyPath *path)
{
    const char *subject = subject_of_stages(source->arena, path->subject);

    for (guint i = 0; i < path->stages->len; i++) {
        const PfStage *stage = path->stages->pdata[i];

        pf_measure(source, subject, stage->label, "mean", stage->mean_ms, "ms");
        pf_measure(source, subject, stage->label, "tail_excess", stage->tail_ms - stage->body_ms,
                   "ms");
        pf_measure(source, subject, stage->label, "tail_share", stage->tail_share, "%");
    }
}

static void measure_frames(PfSource *source, const PfLatencyPath *path, const GArray *budgets_ms)
{
    measure_or_miss(source, path->subject, PF_FRAME_RATE, path->frame_rate, "fps");
    for (guint i = 0; i < budgets_ms->len; i++) {
        PfDecimal budget = pf_decimal(g_array_index(budgets_ms, double, i), '_');

        measure_or_miss(source, path->subject,
                        pf_arena_printf(source->arena, "over_%sms", budget.text),
                        path->over_budget[i], "%");
    }
}

static void measure_path(PfSource *source, const PfLatencyPath *path)
{
    const PfLatencyProfile *profile = pf_latency_profile(source);

    pf_measure(source, path->subject, "", "count", path->latency.count, "count");
    if (profile->log->tells_failures) {
        pf_measure(source, path->subject, "", "errors", path->failures, "count");
        measure_or_miss(source, path->subject, PF_ERROR_RATE, path->error_rate, "%");
    }
    for (guint i = 0; i < profile->metrics->len; i++) {
        const PfLatencyMetric *metric = &g_array_index(profile->metrics, PfLatencyMetric, i);

        if (metric->is_measured)
            measure_or_miss(source, path->subject, metric->name, path->figures_ms[i], "ms");
    }
    if (profile->log->traffic->is_pipeline)
        measure_frames(source, path, profile->log->budgets_ms);
    if (!isnan(path->body_ms)) {
        pf_measure(source, path->subject, "", "tail_count", path->tail_count, "count");
        pf_measure(source, path->subject, "", "tail_excess", path->tail_ms - path->body_ms, "ms");
    }
    measure_stages(source, path);
}

static void measure_tally(PfSource *source, const PfStageTally *tally)
{
    const char *context = tally->to != NULL ? "edge" : "operator";
    const char *subject = tally->to != NULL
                              ? pf_arena_printf(source->arena, "%s -> %s", tally->from, tally->to)
                              : tally->from;

    if (tally->count == 0)
        return;
    pf_measure(source, subject, context, "count", tally->count, "count");
    pf_measure(source, subject, context, "mean", tally->mean_ms, "ms");
    pf_measure(source, subject, context, "max", tally->max_ns / PF_NS_PER_MS, "ms");
}

void pf_latency_measure(PfSource *source)
{
    const PfLatencyProfile *profile = pf_latency_profile(source);
    const GArray *counts = profile->log->counts;

    pf_measure(source, PF_WHOLE_SOURCE, "", "files", source->files->len, "count");
    for (guint i = 0; i < counts->len; i++) {
        const PfLogCount *count = &g_array_index(counts, PfLogCount, i);

        pf_measure(source, PF_WHOLE_SOURCE, "", count->metric, count->count, "count");
    }
    if (profile->log->traffic->is_pipeline)
        pf_measure(source, PF_WHOLE_SOURCE, "", "negative_edges", profile->negative_edges, "count");
    pf_measure(source, PF_WHOLE_SOURCE, "", "clock_steps", profile->clock_steps, "count");
    for (guint i = 0; i < profile->paths->len; i++)
        measure_path(source, profile->paths->pdata[i]);
    for (guint i = 0; i < profile->graph->len; i++)
        measure_tally(source, profile->graph->pdata[i]);
}
