#include "kinds/causal/analysis/watch.h"

#include "kinds/causal/analysis/analysis.h"
#include "kinds/causal/analysis/strays.h"

#define BLOCKS_OF_A_RUN 8

/* A point with fewer visits may well be missed on another night. */
#define VISITS_TO_PERSIST 100

static int compare_series(gconstpointer a, gconstpointer b)
{
    const PfObservation *left = a;
    const PfObservation *right = b;

    if (left->point != right->point)
        return left->point < right->point ? -1 : 1;
    return (int)left->type - (int)right->type;
}

/* One fast stray would hide any slowdown of its run. A slow one stays in, or a run could pass
 * by getting slower. */
static void add_run(PfWatched *watched, const PfObservation *all, size_t all_count)
{
    PfUsualExperiment usual = pf_usual_experiment(all, all_count);
    g_autofree PfObservation *observations = g_new(PfObservation, all_count);
    size_t count = 0;

    for (size_t i = 0; i < all_count; i++) {
        if (!pf_is_fast_stray(&all[i], &usual))
            observations[count++] = all[i];
    }

    size_t block_count = MIN(count, BLOCKS_OF_A_RUN);
    double blocks[BLOCKS_OF_A_RUN];

    for (size_t i = 0; i < block_count; i++) {
        size_t first = i * count / block_count;
        blocks[i] =
            pf_speedup_level_pool(observations + first, (i + 1) * count / block_count - first)
                .period_ns;
    }
    pf_watched_add_replicate(watched, pf_speedup_level_pool(observations, count).period_ns, blocks,
                             block_count);
}

static void watch_series(PfSource *source, const PfObservation *observations, size_t count)
{
    PfSpeedupLevel all = pf_speedup_level_pool(observations, count);
    if (all.visits < pf_causal_min_visits(source, observations->point) || all.period_ns <= 0)
        return;

    const char *name = pf_causal_context(source->model, observations, source->arena);
    PfWatched *watched =
        pf_watch(source->arena, source->watched, name, "", "period", all.period_ns, "ns");
    watched->must_persist = all.visits >= VISITS_TO_PERSIST;
    watched->sets_pace = TRUE;

    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && observations[end].run == observations[first].run)
            end++;
        add_run(watched, observations + first, end - first);
    }
}

void pf_causal_watch_periods(PfSource *source)
{
    const GArray *all = ((const PfCausalProfile *)source->model)->observations;
    g_autoptr(GArray) at_zero = g_array_new(FALSE, FALSE, sizeof(PfObservation));

    for (guint i = 0; i < all->len; i++) {
        if (g_array_index(all, PfObservation, i).level == 0)
            g_array_append_val(at_zero, g_array_index(all, PfObservation, i));
    }
    g_array_sort(at_zero, compare_series);

    const PfObservation *observations = (const PfObservation *)at_zero->data;
    for (size_t first = 0, end = 0; first < at_zero->len; first = end) {
        while (end < at_zero->len && compare_series(&observations[end], &observations[first]) == 0)
            end++;
        watch_series(source, observations + first, end - first);
    }
    pf_watched_settle(source->watched);
    for (guint i = 0; i < source->watched->len; i++) {
        const PfWatched *watched = source->watched->pdata[i];

        if (!watched->counts_work)
            pf_measure(source, watched->subject, "", "period", watched->value, "ns");
    }
}

void pf_causal_watch_visits(PfSource *source)
{
    const PfCausalProfile *profile = source->model;
    g_autofree double *visits = g_new0(double, profile->runs + 1);
    PfWatched *work = pf_watch_work(source->arena, source->watched, "", "", "visits");

    for (guint i = 0; i < profile->observations->len; i++) {
        const PfObservation *observation = &g_array_index(profile->observations, PfObservation, i);

        if (observation->type != PF_PERIOD_OF_LATENCY)
            visits[observation->run] += observation->visits;
    }
    for (guint run = 1; run <= profile->runs; run++)
        pf_watched_add_replicate(work, visits[run], NULL, 0);
}
