#include "kinds/latency/analysis/rates.h"

#include "kinds/latency/analysis/run_noise.h"

#include <math.h>

#define NS_PER_S 1e9

/* Threads log a little out of order. A longer step back in time is the clock's. */
#define LONGEST_DISORDER_NS 1e9

typedef struct {
    double frames, seconds; /* the intervals between frames at the path's end, and their length */
} Intervals;

static gboolean are_one_frame(const PfTrip *a, const PfTrip *b, double window_ns)
{
    return a->may_repeat && a->start_ns == b->start_ns &&
           fabs(a->latency_ns - b->latency_ns) <= window_ns;
}

static void add_intervals(Intervals *sum, const PfLatencySample *samples, size_t count,
                          double window_ns)
{
    size_t frames = 0;
    double total_ns = 0;

    for (size_t i = 1; i < count; i++) {
        const PfTrip *earlier = samples[i - 1].trip;
        const PfTrip *later = samples[i].trip;
        double ns =
            (later->start_ns - earlier->start_ns) + (later->latency_ns - earlier->latency_ns);

        if (earlier->clock != later->clock || ns < -LONGEST_DISORDER_NS)
            continue;
        frames += !are_one_frame(earlier, later, window_ns);
        total_ns += ns;
    }
    if (total_ns > 0) {
        sum->frames += frames;
        sum->seconds += total_ns / NS_PER_S;
    }
}

static double rate_of(Intervals intervals)
{
    return intervals.frames > 0 ? intervals.frames / intervals.seconds : NAN;
}

static void watch_frame_rate(PfLatencyPath *path, const PfSamples *samples, double window_ns)
{
    PfWatched *watched =
        pf_watch(path->arena, path->watched, path->subject, "", PF_FRAME_RATE, NAN, "fps");
    Intervals all = {0};

    for (guint i = 0; i < samples->runs->len; i++) {
        const PfRunSpan *run = &g_array_index(samples->runs, PfRunSpan, i);
        Intervals own = {0};

        for (const PfFileSpan *span = run->spans; span < run->spans + run->span_count; span++)
            add_intervals(&own, samples->all + span->first_sample, span->sample_count, window_ns);
        pf_watched_add_replicate(watched, rate_of(own), NULL, 0);
        all.frames += own.frames;
        all.seconds += own.seconds;
    }
    watched->value = path->frame_rate = rate_of(all);
    watched->shown_metric = "frame rate";
    watched->rule = PF_WATCH_ON_REQUEST;
    watched->lower_is_worse = TRUE;
}

static size_t count_failures(const PfSamples *samples, const PfRunSpan *run)
{
    size_t failures = 0;

    for (const PfFileSpan *span = run->spans; span < run->spans + run->span_count; span++) {
        for (size_t i = 0; i < span->sample_count; i++)
            failures += samples->all[span->first_sample + i].trip->has_failed;
    }
    return failures;
}

/* Blocks are of no use here: they would excuse a service that dies late in a run. */
static void watch_error_rate(PfLatencyPath *path)
{
    path->error_rate = path->latency.count > 0 ? 100.0 * path->failures / path->latency.count : NAN;

    PfWatched *watched = pf_watch(path->arena, path->watched, path->subject, "", PF_ERROR_RATE,
                                  path->error_rate, "%");
    watched->shown_metric = "error rate";
    watched->counts_events = TRUE;
    watched->origin = -PF_NEGLIGIBLE_ERROR_RATE;
    for (guint i = 0; i < path->runs->len; i++) {
        const PfRunCount *run = &g_array_index(path->runs, PfRunCount, i);
        PfReplicate replicate = {
            .value = 100.0 * run->failures / run->count,
            .variance = pf_error_rate_variance(run->failures, run->count, path->runs->len),
        };

        g_array_append_val(watched->replicates, replicate);
    }
}

void pf_count_rates(PfLatencyPath *path, const PfSamples *samples, const PfLatencyLog *log)
{
    for (guint i = 0; i < samples->runs->len; i++) {
        const PfRunSpan *run = &g_array_index(samples->runs, PfRunSpan, i);
        PfRunCount count = {
            .run = run->spans->run,
            .count = run->sample_count,
            .failures = log->tells_failures ? count_failures(samples, run) : 0,
        };

        g_array_append_val(path->runs, count);
        path->failures += count.failures;
    }
    path->frame_rate = path->error_rate = NAN;
    if (log->traffic->is_pipeline)
        watch_frame_rate(path, samples, log->repeat_window_ns);
    if (log->tells_failures)
        watch_error_rate(path);
}
