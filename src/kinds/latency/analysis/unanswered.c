#include "kinds/latency/analysis/unanswered.h"

#include <math.h>

/* The requests in flight are counted at so many instants, spread evenly over a file. */
#define INSTANTS 2048

/* Where fewer connections are kept, a new one is no sign of anything. */
#define LEAST_TELLING_KEPT_SHARE 0.8

typedef struct {
    double part, whole;
} Share;

/* Until the first response, there is no connection to keep. */
static void add_kept_connections(Share *share, const PfLatencySample *samples, size_t count)
{
    double first_response_ns = NAN;

    for (size_t i = 0; i < count; i++)
        first_response_ns =
            fmin(first_response_ns, samples[i].trip->start_ns + samples[i].latency_ns);
    for (size_t i = 0; i < count; i++) {
        if (samples[i].trip->start_ns < first_response_ns)
            continue;
        share->part += !samples[i].trip->opened_connection;
        share->whole++;
    }
}

static size_t next_instant(double ns, double step_ns)
{
    return (size_t)MIN(ceil(ns / step_ns), INSTANTS);
}

/* Fills @in_flight. Returns: FALSE if the times of the @samples cannot tell. */
static gboolean count_in_flight(const PfLatencySample *samples, size_t count, double tick_ns,
                                int in_flight[INSTANTS + 1])
{
    double first_ns = INFINITY;
    double last_ns = -INFINITY;

    for (size_t i = 0; i < count; i++) {
        if (!isfinite(samples[i].trip->start_ns))
            return FALSE;
        first_ns = MIN(first_ns, samples[i].trip->start_ns);
        last_ns = MAX(last_ns, samples[i].trip->start_ns + samples[i].latency_ns);
    }

    double step_ns = (last_ns - first_ns) / (INSTANTS - 1);
    if (!(step_ns > 0 && isfinite(step_ns)))
        return FALSE;
    for (size_t i = 0; i < count; i++) {
        double start_ns = samples[i].trip->start_ns - first_ns;

        in_flight[next_instant(start_ns, step_ns)]++;
        in_flight[next_instant(start_ns + MAX(samples[i].latency_ns - tick_ns, 0), step_ns)]--;
    }
    for (size_t i = 1; i < INSTANTS; i++)
        in_flight[i] += in_flight[i - 1];
    return TRUE;
}

/* Clients that have sent their last request are not away. So at each instant, they are as many as
 * are in flight together at any later one. */
static void add_busy_clients(Share *share, const PfLatencySample *samples, size_t count,
                             double tick_ns)
{
    int in_flight[INSTANTS + 1] = {0};
    int clients = 0;

    if (!count_in_flight(samples, count, tick_ns, in_flight))
        return;
    for (size_t i = INSTANTS; i-- > 0;) {
        clients = MAX(clients, in_flight[i]);
        share->part += in_flight[i];
        share->whole += clients;
    }
}

static void add_run(PfWatched *series, Share share)
{
    if (share.whole > 0)
        pf_watched_add_replicate(series, 100 * share.part / share.whole, NULL, 0);
}

void pf_watch_for_unanswered(PfLatencyPath *path, const PfSamples *samples, double resolution_ns)
{
    PfWatched *kept = pf_watch_loss_hint(path->arena, path->watched, path->subject,
                                         "connection_reuse", "requests on a kept connection");
    PfWatched *busy = pf_watch_loss_hint(path->arena, path->watched, path->subject, "answered_time",
                                         "clients' time in answered requests");
    gboolean tells_overlaps = !pf_is_within_few_ticks(path->latency.mean_ms, resolution_ns);

    path->hides_unanswered = TRUE;
    for (guint i = 0; i < samples->runs->len; i++) {
        const PfRunSpan *run = &g_array_index(samples->runs, PfRunSpan, i);
        Share connections = {0};
        Share clients = {0};

        for (const PfFileSpan *span = run->spans; span < run->spans + run->span_count; span++) {
            const PfLatencySample *first = samples->all + span->first_sample;

            add_kept_connections(&connections, first, span->sample_count);
            if (tells_overlaps)
                add_busy_clients(&clients, first, span->sample_count, resolution_ns);
        }
        path->hides_unanswered &= connections.part < LEAST_TELLING_KEPT_SHARE * connections.whole;
        add_run(kept, connections);
        add_run(busy, clients);
    }
}
