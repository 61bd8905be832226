#include "kinds/latency/analysis/timeline.h"

#include "stats/moments.h"

#define NS_PER_S 1e9

/* About as many as a chart has pixel columns. */
#define STRETCHES 300

static int compare_moments(gconstpointer a, gconstpointer b)
{
    return pf_order(((const PfMoment *)a)->seconds, ((const PfMoment *)b)->seconds);
}

/* Time runs at the leaf, where the records are written. */
static double seconds_after(const PfTrip *origin, const PfTrip *trip)
{
    return (trip->start_ns - origin->start_ns + trip->latency_ns) / NS_PER_S;
}

/* Trips on another clock than @origin's have no place on its axis. */
static void add_moment(GArray *moments, const PfTrip *origin, const PfTrip *trip)
{
    PfMoment moment = {seconds_after(origin, trip), trip->latency_ns / PF_NS_PER_MS};

    if (trip->is_json == origin->is_json)
        g_array_append_val(moments, moment);
}

static void add_extremes(GArray *moments, const PfTrip *const *trips, size_t first, size_t end,
                         const PfTrip *origin)
{
    size_t stretches = MIN(end - first, STRETCHES);

    for (size_t stretch = 0; stretch < stretches; stretch++) {
        size_t from = first + (end - first) * stretch / stretches;
        size_t to = first + (end - first) * (stretch + 1) / stretches;
        const PfTrip *fastest = trips[from];
        const PfTrip *slowest = trips[from];

        for (size_t i = from + 1; i < to; i++) {
            if (trips[i]->latency_ns < fastest->latency_ns)
                fastest = trips[i];
            if (trips[i]->latency_ns > slowest->latency_ns)
                slowest = trips[i];
        }
        add_moment(moments, origin, fastest);
        if (slowest != fastest)
            add_moment(moments, origin, slowest);
    }
}

static void trace_file(PfLatencyPath *path, const PfSamples *samples, const PfFileSpan *span)
{
    const PfTrip *const *trips = samples->trips;
    const PfTrip *origin = trips[span->first];
    size_t samples_end = span->first_sample + span->sample_count;

    if (path->timelines->len == PF_MOST_TIMELINES)
        return;
    for (guint i = 0; i < path->timelines->len; i++) {
        if (g_array_index(path->timelines, PfLatencyTimeline, i).file == span->file)
            return;
    }

    PfLatencyTimeline timeline = {span->file, pf_arena_array(path->arena, sizeof(PfMoment)),
                                  seconds_after(origin, trips[span->first_sample]),
                                  seconds_after(origin, trips[samples_end - 1])};
    add_extremes(timeline.moments, trips, span->first, span->first_sample, origin);
    add_extremes(timeline.moments, trips, span->first_sample, samples_end, origin);
    add_extremes(timeline.moments, trips, samples_end, span->end, origin);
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
