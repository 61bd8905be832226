#include "kinds/causal/analysis/watch.h"

#include "kinds/causal/analysis/curve.h"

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

static void add_run(PfWatched *watched, const PfObservation *observations, size_t count)
{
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
    if (all.visits < pf_settings_number(source->settings, "min-visits") || all.period_ns <= 0)
        return;

    const char *name = pf_causal_context(source->model, observations, source->arena);
    PfWatched *watched =
        pf_watch(source->arena, source->watched, name, "", "period", all.period_ns, "ns");
    watched->must_persist = all.visits >= VISITS_TO_PERSIST;
    pf_measure(source, name, "", "period", all.period_ns, "ns");

    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && observations[end].run == observations[first].run)
            end++;
        add_run(watched, observations + first, end - first);
    }
}

void pf_causal_watch(PfSource *source)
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
}
