#include "kinds/latency/analysis/pooling.h"

#include "kinds/latency/analysis/rates.h"
#include "kinds/latency/analysis/run_noise.h"
#include "kinds/latency/analysis/sort.h"
#include "kinds/latency/analysis/unanswered.h"
#include "stats/moments.h"

#include <math.h>

#define BLOCKS 8
#define LEAST_BLOCK_SAMPLES 2

typedef struct {
    PfLatencyPath *path;
    const PfSamples *samples;
    const GArray *metrics;
    double resolution_ms;
    double *pooled, *scratch;
    size_t count;         /* pooled so far */
    double *block_values; /* BLOCKS for each metric */
} Pool;

static PfStatistic statistic_at(const Pool *self, guint metric)
{
    return g_array_index(self->metrics, PfLatencyMetric, metric).statistic;
}

static PfDistribution sort_from(const Pool *self, size_t start)
{
    pf_radix_sort(self->pooled + start, self->scratch, self->count - start);
    return pf_distribution_of(self->pooled + start, self->count - start);
}

/* Instances ran together, so a block takes the same stretch of each. */
static void pool_block(Pool *self, const PfRunSpan *run, size_t block, size_t block_count)
{
    size_t start = self->count;

    for (const PfFileSpan *span = run->spans; span < run->spans + run->span_count; span++) {
        const PfLatencySample *samples = self->samples->all + span->first_sample;
        size_t end = span->sample_count * (block + 1) / block_count;

        for (size_t i = span->sample_count * block / block_count; i < end; i++)
            self->pooled[self->count++] = samples[i].latency_ns;
    }

    PfDistribution distribution = sort_from(self, start);
    for (guint i = 0; i < self->metrics->len; i++)
        self->block_values[i * BLOCKS + block] =
            pf_statistic_ms(&distribution, statistic_at(self, i));
}

static void add_replicate(const Pool *self, guint metric, const PfDistribution *run,
                          size_t block_count)
{
    PfStatistic statistic = statistic_at(self, metric);
    PfMoments blocks = pf_moments_of(&self->block_values[metric * BLOCKS], block_count);
    PfReplicate replicate = {
        .value = pf_statistic_ms(run, statistic),
        .variance = block_count > 1 ? pf_sample_variance(&blocks) / block_count
                                    : pf_short_run_variance(run, statistic),
    };

    if (statistic.type == PF_STATISTIC_PERCENTILE)
        replicate.variance =
            fmax(replicate.variance,
                 pf_percentile_variance(run, statistic.percent, self->samples->runs->len));
    /* A rounded percentile can stand still for a whole run, and yet tip over in the next. */
    if (statistic.type != PF_STATISTIC_MEAN)
        replicate.variance += pow(self->resolution_ms, 2) / 12;
    g_array_append_val(((PfWatched *)self->path->watched->pdata[metric])->replicates, replicate);
}

static PfDistribution pool_run(Pool *self, PfRunSpan *run)
{
    size_t start = self->count;
    size_t block_count = 1;

    for (size_t i = 0; i < run->span_count; i++) {
        if (run->spans[i].sample_count >= BLOCKS * LEAST_BLOCK_SAMPLES)
            block_count = BLOCKS;
    }
    for (size_t block = 0; block < block_count; block++)
        pool_block(self, run, block, block_count);

    PfDistribution distribution = sort_from(self, start);
    for (guint i = 0; i < self->metrics->len; i++)
        add_replicate(self, i, &distribution, block_count);
    run->tail_from_ns = pf_tail_start_ns(&distribution);
    return distribution;
}

static PfDistribution pool_runs(Pool *self, GArray *runs)
{
    PfDistribution last_run = pf_distribution_of(NULL, 0);

    for (guint i = 0; i < runs->len; i++)
        last_run = pool_run(self, &g_array_index(runs, PfRunSpan, i));
    return runs->len > 1 ? sort_from(self, 0) : last_run;
}

static void set_figures(PfLatencyPath *path, const PfLatencyProfile *profile)
{
    const GArray *metrics = profile->metrics;
    const GArray *budgets_ms = profile->log->budgets_ms;

    path->figures_ms = pf_arena_own(path->arena, g_new(double, metrics->len), g_free);
    for (guint i = 0; i < metrics->len; i++) {
        path->figures_ms[i] =
            pf_statistic_ms(&path->latency, g_array_index(metrics, PfLatencyMetric, i).statistic);
        ((PfWatched *)path->watched->pdata[i])->value = path->figures_ms[i];
    }
    path->over_budget = pf_arena_own(path->arena, g_new(double, budgets_ms->len), g_free);
    for (guint i = 0; i < budgets_ms->len; i++)
        path->over_budget[i] =
            pf_percent_over(&path->latency, g_array_index(budgets_ms, double, i));
}

void pf_pool_samples(PfLatencyPath *path, PfSamples *samples, const PfLatencyProfile *profile)
{
    const GArray *metrics = profile->metrics;
    g_autofree double *scratch = g_new(double, samples->count);
    g_autofree double *block_values = g_new(double, (size_t)BLOCKS * metrics->len);
    Pool pool = {
        .path = path,
        .samples = samples,
        .metrics = metrics,
        .resolution_ms = profile->log->resolution_ns / PF_NS_PER_MS,
        .pooled = pf_arena_own(path->arena, g_new(double, samples->count), g_free),
        .scratch = scratch,
        .block_values = block_values,
    };

    for (guint i = 0; i < metrics->len; i++)
        pf_watch(path->arena, path->watched, path->subject, "",
                 g_array_index(metrics, PfLatencyMetric, i).name, NAN, "ms");
    path->latency = pool_runs(&pool, samples->runs);
    set_figures(path, profile);
    pf_count_rates(path, samples, profile->log);
    if (profile->log->omits_unanswered)
        pf_watch_for_unanswered(path, samples, profile->log->resolution_ns);
}
