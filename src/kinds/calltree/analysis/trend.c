#include "kinds/calltree/analysis/trend.h"

#include "kinds/calltree/analysis/likeness.h"
#include "kinds/calltree/analysis/regions.h"
#include "stats/levels.h"
#include "stats/median.h"
#include "stats/moments.h"

#include <math.h>

/* Steps are looked for in so many of the newest nights, and kept from this ratio on. */
#define MOST_SEARCHED_NIGHTS 120U
#define LEAST_STEP 0.03

/* So many of the newest setups are tried for a scaling curve. */
#define MOST_SETUPS 32U

static GArray *list_points(const PfCallIndex *index, const GPtrArray *profiles,
                           const GArray *regions)
{
    g_autofree guint *columns = g_new(guint, index->region_count + 1);
    GArray *points = g_array_new(FALSE, FALSE, sizeof(PfTrendPoint));

    for (guint region = 0; region < index->region_count; region++)
        columns[region] = PF_TREND_REST;
    for (guint i = 0; i < MIN(regions->len, PF_FOLLOWED_REGIONS); i++)
        columns[g_array_index(regions, PfRegion, i).number] = i;
    for (guint i = 0; i < profiles->len; i++) {
        const PfCallProfile *profile = profiles->pdata[i];
        PfTrendPoint point = {.profile = profile, .values[PF_TREND_TOTAL] = profile->total};

        for (guint node = 0; node < profile->run->node_count; node++)
            point.values[columns[profile->regions[node]]] += profile->exclusive[node];
        g_array_append_val(points, point);
    }
    return points;
}

GArray *pf_trend_by_run(const PfCallAnalysis *analysis, const GArray *regions)
{
    return list_points(analysis->index, analysis->alike, regions);
}

static gboolean are_repeats(const PfCallProfile *a, const PfCallProfile *b)
{
    return a->night == b->night && a->ranks == b->ranks;
}

/* Returns: (transfer full): one point for each stretch of repeats. */
static GArray *merge_repeats(const GArray *points)
{
    GArray *merged = g_array_new(FALSE, FALSE, sizeof(PfTrendPoint));
    g_autofree double *values = g_new(double, points->len + 1);

    for (guint first = 0, end = 0; first < points->len; first = end) {
        while (end < points->len && are_repeats(pf_trend_point(points, first)->profile,
                                                pf_trend_point(points, end)->profile))
            end++;

        PfTrendPoint point = {.profile = pf_trend_point(points, end - 1)->profile};
        for (guint column = 0; column < PF_TREND_COLUMNS; column++) {
            for (guint i = first; i < end; i++)
                values[i - first] = pf_trend_point(points, i)->values[column];
            point.values[column] = pf_median(values, end - first);
        }
        g_array_append_val(merged, point);
    }
    return merged;
}

static void find_step(const PfTrendPoint *nights, guint count, guint column, GArray *steps)
{
    g_autofree double *values = g_new(double, count);

    for (guint i = 0; i < count; i++)
        values[i] = nights[i].values[column];

    g_auto(PfLevels) found = pf_find_levels(values, count, 0, log(PF_TREND_COLUMNS));
    if (found.levels->len < 2)
        return;

    const PfLevel *after = &g_array_index(found.levels, PfLevel, found.levels->len - 1);
    PfTrendStep step = {.column = column,
                        .last_before = nights[after->start - 1].profile,
                        .first_after = nights[after->start].profile,
                        .before = after[-1].value,
                        .after = after->value};
    if (fabs(step.after - step.before) >= LEAST_STEP * fabs(step.before))
        g_array_append_val(steps, step);
}

GArray *pf_trend_steps(const GArray *by_run)
{
    g_autoptr(GArray) nights = merge_repeats(by_run);
    guint count = MIN(nights->len, MOST_SEARCHED_NIGHTS);
    GArray *steps = g_array_new(FALSE, FALSE, sizeof(PfTrendStep));

    for (guint column = 0; count >= PF_LEAST_RUNS && column < PF_TREND_COLUMNS; column++)
        find_step(pf_trend_point(nights, nights->len - count), count, column, steps);
    return steps;
}

typedef struct {
    GPtrArray *runs;   /* of each rank count's newest night */
    GHashTable *first; /* a rank count -> its newest run */
} Setup;

static void free_setup(gpointer data)
{
    Setup *setup = data;

    g_ptr_array_unref(setup->runs);
    g_hash_table_unref(setup->first);
    g_free(setup);
}

/* Returns: (nullable): that of @profile among @setups, to which it is added if there is room. */
static Setup *find_setup(GPtrArray *setups, const PfCallProfile *profile)
{
    for (guint i = 0; i < setups->len; i++) {
        Setup *setup = setups->pdata[i];

        if (pf_scaling_difference(setup->runs->pdata[0], profile) == NULL)
            return setup;
    }
    if (setups->len == MOST_SETUPS)
        return NULL;

    Setup *setup = g_new(Setup, 1);
    *setup = (Setup){.runs = g_ptr_array_new(),
                     .first = g_hash_table_new(g_double_hash, g_double_equal)};
    g_ptr_array_add(setups, setup);
    return setup;
}

static void add_to_setup(Setup *setup, PfCallProfile *profile)
{
    const PfCallProfile *newest = g_hash_table_lookup(setup->first, &profile->ranks);

    if (newest == NULL)
        g_hash_table_insert(setup->first, &profile->ranks, profile);
    if (newest == NULL || are_repeats(newest, profile))
        g_ptr_array_add(setup->runs, profile);
}

static int compare_rank_counts(gconstpointer a, gconstpointer b)
{
    return pf_order((*(PfCallProfile *const *)a)->ranks, (*(PfCallProfile *const *)b)->ranks);
}

static gboolean has_one_rank_count(const PfCallAnalysis *analysis)
{
    for (guint i = 0; i < analysis->profiles->len; i++) {
        if (pf_profile_at(analysis->profiles, i)->ranks != analysis->newest->ranks)
            return FALSE;
    }
    return TRUE;
}

GArray *pf_trend_by_rank_count(const PfCallAnalysis *analysis, const GArray *regions)
{
    g_autoptr(GPtrArray) setups = g_ptr_array_new_with_free_func(free_setup);
    const Setup *best = NULL;

    if (has_one_rank_count(analysis))
        return g_array_new(FALSE, FALSE, sizeof(PfTrendPoint));
    for (guint i = analysis->profiles->len; i > 0; i--) {
        PfCallProfile *profile = analysis->profiles->pdata[i - 1];
        Setup *setup = profile->column != NULL ? find_setup(setups, profile) : NULL;

        if (setup != NULL)
            add_to_setup(setup, profile);
    }
    for (guint i = 0; i < setups->len; i++) {
        const Setup *setup = setups->pdata[i];

        if (best == NULL || g_hash_table_size(setup->first) > g_hash_table_size(best->first))
            best = setup;
    }
    if (best == NULL)
        return g_array_new(FALSE, FALSE, sizeof(PfTrendPoint));
    g_ptr_array_sort(best->runs, compare_rank_counts);

    g_autoptr(GArray) points = list_points(analysis->index, best->runs, regions);
    return merge_repeats(points);
}
