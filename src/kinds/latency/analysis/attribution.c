#include "kinds/latency/analysis/attribution.h"

#include "base/names.h"

#include <math.h>

typedef struct {
    PfLatencyPath *path;
    const PfSamples *samples;
    size_t positions;
    guint *stage_at;      /* a cycle may have one stage at several positions */
    double *tail_sums_ns; /* for each position */
    double tail_from_ns, worst_from_ns;
    size_t worst[PF_WORST_SAMPLES]; /* indices of trips, slowest first */
    size_t worst_count;
} Attribution;

static double or_zero(double value)
{
    return isnan(value) ? 0 : value;
}

static void list_stages(Attribution *self)
{
    PfLatencyPath *path = self->path;
    g_autoptr(PfNames) labels = pf_names_new();

    for (size_t i = 0; i < self->positions; i++) {
        const char *from = path->names[i / 2];
        const char *to = i % 2 == 1 ? path->names[i / 2 + 1] : NULL;
        PfHopTally tally = {from, to, .max_ns = -INFINITY};
        g_autofree char *label = to != NULL ? g_strconcat("edge ", from, " -> ", to, NULL)
                                            : g_strconcat("operator ", from, NULL);

        g_array_append_val(path->tallies, tally);
        self->stage_at[i] = pf_names_add(labels, label);
        if (self->stage_at[i] == path->stages->len) {
            PfStage *stage = pf_arena_new0(path->arena, PfStage);

            *stage = (PfStage){pf_arena_copy(path->arena, label), from, to};
            g_ptr_array_add(path->stages, stage);
        }
    }
}

static void rank_among_worst(Attribution *self, size_t index)
{
    const PfTrip *const *trips = self->samples->trips;
    size_t place = self->worst_count;

    for (; place > 0 && trips[self->worst[place - 1]]->latency_ns < trips[index]->latency_ns;
         place--) {
        if (place < PF_WORST_SAMPLES)
            self->worst[place] = self->worst[place - 1];
    }
    if (place < PF_WORST_SAMPLES)
        self->worst[place] = index;
    self->worst_count = MIN(self->worst_count + 1, PF_WORST_SAMPLES);
}

static void add_to_tail(Attribution *self, size_t index)
{
    for (size_t i = 0; i < self->positions; i++)
        self->tail_sums_ns[i] += or_zero(self->samples->trips[index]->stages_ns[i]);
    self->path->tail_count++;
}

static void add_file(Attribution *self, const PfFileSpan *span)
{
    PfLatencyPath *path = self->path;
    PfHopTally *tallies = (PfHopTally *)path->tallies->data;

    for (size_t index = span->first_sample; index < span->first_sample + span->sample_count;
         index++) {
        const PfTrip *trip = self->samples->trips[index];

        for (size_t i = 0; i < self->positions; i++) {
            double ns = trip->stages_ns[i];

            if (isnan(ns))
                continue;
            tallies[i].count++;
            tallies[i].sum_ns += ns;
            tallies[i].max_ns = MAX(tallies[i].max_ns, ns);
            if (ns < 0 && tallies[i].to != NULL)
                path->negative_edges++;
        }
        if (trip->latency_ns >= self->tail_from_ns)
            add_to_tail(self, index);
        if (trip->latency_ns >= self->worst_from_ns)
            rank_among_worst(self, index);
    }
}

static double mean_ms_of(double sum_ns, size_t count)
{
    return count == 0 ? NAN : sum_ns / count / PF_NS_PER_MS;
}

static void share_out(const Attribution *self)
{
    PfLatencyPath *path = self->path;
    size_t body_count = path->latency.count - path->tail_count;
    g_autofree double *sums_ns = g_new0(double, path->stages->len);
    g_autofree double *tail_sums_ns = g_new0(double, path->stages->len);
    double total_ns = 0;
    double tail_total_ns = 0;

    for (size_t i = 0; i < self->positions; i++) {
        double sum_ns = g_array_index(path->tallies, PfHopTally, i).sum_ns;

        sums_ns[self->stage_at[i]] += sum_ns;
        tail_sums_ns[self->stage_at[i]] += self->tail_sums_ns[i];
        total_ns += sum_ns;
        tail_total_ns += self->tail_sums_ns[i];
    }
    path->tail_ms = mean_ms_of(tail_total_ns, path->tail_count);
    path->body_ms = mean_ms_of(total_ns - tail_total_ns, body_count);
    for (guint i = 0; i < path->stages->len; i++) {
        PfStage *stage = path->stages->pdata[i];

        stage->mean_ms = mean_ms_of(sums_ns[i], path->latency.count);
        stage->tail_ms = mean_ms_of(tail_sums_ns[i], path->tail_count);
        stage->body_ms = mean_ms_of(sums_ns[i] - tail_sums_ns[i], body_count);
        stage->tail_share =
            100 * (stage->tail_ms - stage->body_ms) / (path->tail_ms - path->body_ms);
    }
}

static PfWorstSample describe_sample(const Attribution *self, size_t index)
{
    const GPtrArray *stages = self->path->stages;
    const PfTrip *trip = self->samples->trips[index];
    const PfStretch *stretch = pf_samples_locate(self->samples, index);
    PfWorstSample sample = {stretch->file, stretch->lines_before + trip->line,
                            trip->latency_ns / PF_NS_PER_MS};
    g_autofree double *times_ms = g_new0(double, stages->len);
    double largest_excess = -INFINITY;

    for (size_t i = 0; i < self->positions; i++)
        times_ms[self->stage_at[i]] += or_zero(trip->stages_ns[i]) / PF_NS_PER_MS;
    for (guint i = 0; i < stages->len; i++) {
        const PfStage *stage = stages->pdata[i];
        double excess = times_ms[i] - (isnan(stage->body_ms) ? stage->mean_ms : stage->body_ms);

        if (excess > largest_excess) {
            largest_excess = excess;
            sample.stage = stage;
            sample.stage_ms = times_ms[i];
        }
    }
    return sample;
}

void pf_attribute_latency(PfLatencyPath *path, const PfSamples *samples)
{
    size_t positions = pf_stage_count(path->hop_count);
    g_autofree guint *stage_at = g_new(guint, positions);
    g_autofree double *tail_sums_ns = g_new0(double, positions);
    size_t tail_rank = pf_percentile_rank(path->latency.count, PF_TAIL_PERCENTILE);
    size_t worst_rank = path->latency.count - MIN(path->latency.count, PF_WORST_SAMPLES);
    Attribution self = {
        path,
        samples,
        positions,
        stage_at,
        tail_sums_ns,
        .tail_from_ns = path->latency.sorted_ns[tail_rank],
        .worst_from_ns = path->latency.sorted_ns[worst_rank],
    };

    list_stages(&self);
    for (guint i = 0; i < samples->spans->len; i++)
        add_file(&self, &g_array_index(samples->spans, PfFileSpan, i));
    share_out(&self);
    for (size_t i = 0; i < self.worst_count; i++) {
        PfWorstSample sample = describe_sample(&self, self.worst[i]);

        g_array_append_val(path->worst, sample);
    }
}
