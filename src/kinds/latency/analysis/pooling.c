#include "kinds/latency/analysis/pooling.h"

#include "kinds/latency/analysis/sort.h"
#include "stats/moments.h"

#include <math.h>

#define BLOCKS 8
#define LEAST_BLOCK_SAMPLES 2

typedef struct {
    PfLatencyPath *path;
    const PfSamples *samples;
    const GArray *metrics;
    double *pooled, *scratch;
    size_t count;         /* pooled so far */
    double *block_values; /* BLOCKS for each metric */
} Pool;

static int compare_runs(gconstpointer a, gconstpointer b)
{
    return pf_order(((const PfFileSpan *)a)->run, ((const PfFileSpan *)b)->run);
}

static double evaluate(const Pool *self, guint metric, const PfDistribution *distribution)
{
    return pf_statistic_ms(distribution,
                           g_array_index(self->metrics, PfLatencyMetric, metric).statistic);
}

static PfDistribution sort_from(const Pool *self, size_t start)
{
    pf_radix_sort(self->pooled + start, self->scratch, self->count - start);
    return pf_distribution_of(self->pooled + start, self->count - start);
}

static double frame_rate_of(const PfFileSpan *spans, size_t span_count)
{
    double frames = 0;
    double seconds = 0;

    for (size_t i = 0; i < span_count; i++) {
        frames += spans[i].frames;
        seconds += spans[i].frame_seconds;
    }
    return frames > 0 ? frames / seconds : NAN;
}

/* Instances ran together, so a block takes the same stretch of each. */
static void pool_block(Pool *self, const PfFileSpan *spans, size_t span_count, size_t block,
                       size_t block_count)
{
    size_t start = self->count;

    for (const PfFileSpan *span = spans; span < spans + span_count; span++) {
        const PfTrip *const *trips = self->samples->trips + span->first_sample;
        size_t end = span->sample_count * (block + 1) / block_count;

        for (size_t i = span->sample_count * block / block_count; i < end; i++)
            self->pooled[self->count++] = trips[i]->latency_ns;
    }

    PfDistribution distribution = sort_from(self, start);
    for (guint i = 0; i < self->metrics->len; i++)
        self->block_values[i * BLOCKS + block] = evaluate(self, i, &distribution);
}

static PfDistribution pool_run(Pool *self, const PfFileSpan *spans, size_t span_count)
{
    GPtrArray *watched = self->path->watched;
    size_t start = self->count;
    size_t block_count = 1;

    for (size_t i = 0; i < span_count; i++) {
        if (spans[i].sample_count >= BLOCKS * LEAST_BLOCK_SAMPLES)
            block_count = BLOCKS;
    }
    for (size_t block = 0; block < block_count; block++)
        pool_block(self, spans, span_count, block, block_count);

    PfDistribution distribution = sort_from(self, start);
    for (guint i = 0; i < self->metrics->len; i++)
        pf_watched_add_replicate(watched->pdata[i], evaluate(self, i, &distribution),
                                 &self->block_values[i * BLOCKS], block_count);
    pf_watched_add_replicate(watched->pdata[self->metrics->len], frame_rate_of(spans, span_count),
                             NULL, 0);
    return distribution;
}

static PfDistribution pool_runs(Pool *self)
{
    g_autoptr(GArray) by_run = g_array_copy(self->samples->spans);
    PfDistribution last_run = pf_distribution_of(NULL, 0);

    g_array_sort(by_run, compare_runs);

    const PfFileSpan *spans = (const PfFileSpan *)by_run->data;
    for (guint first = 0, end = 0; first < by_run->len; first = end) {
        while (end < by_run->len && spans[end].run == spans[first].run)
            end++;
        last_run = pool_run(self, spans + first, end - first);
    }
    return last_run.count == self->count ? last_run : sort_from(self, 0);
}

void pf_pool_samples(PfLatencyPath *path, const PfSamples *samples, const PfLatencyProfile *profile)
{
    const GArray *metrics = profile->metrics;
    double *pooled = pf_arena_own(path->arena, g_new(double, samples->count), g_free);
    g_autofree double *scratch = g_new(double, samples->count);
    g_autofree double *block_values = g_new(double, (size_t)BLOCKS * metrics->len);
    Pool pool = {path, samples, metrics, pooled, scratch, 0, block_values};

    for (guint i = 0; i < metrics->len; i++)
        pf_watch(path->arena, path->watched, path->subject, "",
                 g_array_index(metrics, PfLatencyMetric, i).name, NAN, "ms");
    path->frame_rate = frame_rate_of((const PfFileSpan *)samples->spans->data, samples->spans->len);
    pf_watch(path->arena, path->watched, path->subject, "", "frame_rate", path->frame_rate, "fps");

    path->latency = pool_runs(&pool);
    for (guint i = 0; i < metrics->len; i++)
        ((PfWatched *)path->watched->pdata[i])->value = evaluate(&pool, i, &path->latency);
}
