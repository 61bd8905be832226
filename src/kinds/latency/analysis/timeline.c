#include "kinds/latency/analysis/timeline.h"

#include "stats/moments.h"
#include "stats/ranking.h"
#include "stats/thinning.h"

#include <math.h>

#define NS_PER_S 1e9

/* About as many as a chart has pixel columns. */
#define STRETCHES 300

#define LEAST_WHOLE_SECONDS 60

static int compare_moments(gconstpointer a, gconstpointer b)
{
    return pf_order(((const PfMoment *)a)->time, ((const PfMoment *)b)->time);
}

/* A trip's time is that of its end, where its record is written. @origin is the file's first. */
static double time_of(const PfLatencyTimeline *timeline, const PfLatencySample *origin,
                      const PfLatencySample *sample)
{
    if (!timeline->has_times)
        return (double)(sample - origin + 1);
    return (sample->trip->start_ns - origin->trip->start_ns + sample->latency_ns) / NS_PER_S;
}

/* Trips on another clock than @origin's have no place on its axis. */
static void add_extremes(const PfLatencyTimeline *timeline, const PfLatencySample *origin,
                         const PfLatencySample *first, const PfLatencySample *end)
{
    if (first == end)
        return;

    g_autoptr(GArray) kept = pf_thin(&first->latency_ns, sizeof *first, end - first, STRETCHES);
    for (guint i = 0; i < kept->len; i++) {
        const PfLatencySample *sample = first + pf_index_at(kept, i);
        PfMoment moment = {
            .time = time_of(timeline, origin, sample),
            .latency_ms = sample->latency_ns / PF_NS_PER_MS,
        };

        if (sample->trip->clock == origin->trip->clock && isfinite(moment.time))
            g_array_append_val(timeline->moments, moment);
    }
}

static void trace_file(PfLatencyPath *path, const PfSamples *samples, const PfFileSpan *span)
{
    const PfLatencySample *origin = samples->all + span->first;
    const PfLatencySample *end = samples->all + span->end;
    const PfLatencySample *kept = samples->all + span->first_sample;
    const PfLatencySample *kept_end = kept + span->sample_count;

    if (path->timelines->len == PF_MOST_TIMELINES)
        return;
    for (guint i = 0; i < path->timelines->len; i++) {
        if (g_array_index(path->timelines, PfLatencyTimeline, i).file == span->file)
            return;
    }

    /* Times in whole seconds pile a short run up in a few places. */
    double length_ns = fabs(end[-1].trip->start_ns - origin->trip->start_ns);
    gboolean is_coarse = fmod(round(length_ns / PF_NS_PER_MS), 1000) == 0 &&
                         end - origin > length_ns / NS_PER_S + 1 &&
                         length_ns < LEAST_WHOLE_SECONDS * NS_PER_S;
    PfLatencyTimeline timeline = {
        .file = span->file,
        .has_times = isfinite(length_ns) && !is_coarse,
        .moments = pf_arena_array(path->arena, sizeof(PfMoment)),
    };

    timeline.kept_from = time_of(&timeline, origin, kept);
    timeline.kept_to = time_of(&timeline, origin, kept_end - 1);
    add_extremes(&timeline, origin, origin, kept);
    add_extremes(&timeline, origin, kept, kept_end);
    add_extremes(&timeline, origin, kept_end, end);
    g_array_sort(timeline.moments, compare_moments);
    g_array_append_val(path->timelines, timeline);
}

void pf_trace_timelines(PfLatencyPath *path, const PfSamples *samples)
{
    const PfFileSpan *spans = (const PfFileSpan *)samples->spans->data;

    for (guint i = 0; i < path->worst->len; i++) {
        const PfFileSpan *span = spans;

        while (span->file != g_array_index(path->worst, PfWorstSample, i).file)
            span++;
        trace_file(path, samples, span);
    }
    for (guint i = 0; i < samples->spans->len; i++)
        trace_file(path, samples, &spans[i]);
}
