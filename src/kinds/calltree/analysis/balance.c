#include "kinds/calltree/analysis/balance.h"

#include "kinds/calltree/analysis/across_runs.h"
#include "stats/median.h"
#include "stats/ranking.h"

#include <math.h>

/* A caller is left out if one of its callees has this share of its excess. */
#define INHERITED_SHARE 0.35

/* Of the total: the least excess worth listing, and the least work of a root that is more than a
 * frame around the program. */
#define LISTED_SHARE 0.001
#define WORKING_ROOT_SHARE 0.02

static double lowest_rank(const PfCallProfile *profile, guint node,
                          G_GNUC_UNUSED gconstpointer unused)
{
    return profile->rank_min != NULL ? profile->rank_min[node] : NAN;
}

static double highest_rank(const PfCallProfile *profile, guint node,
                           G_GNUC_UNUSED gconstpointer unused)
{
    return profile->rank_max != NULL ? profile->rank_max[node] : NAN;
}

static double *score_paths(const PfCallAnalysis *analysis, const double *highest)
{
    const PfCallSide *side = analysis->side;
    double *scores = g_new0(double, analysis->index->path_count);

    for (guint path = 1; path < analysis->index->path_count; path++) {
        guint parent = pf_paths_parent(analysis->index->paths, path);
        if (!pf_call_side_has(side, path))
            continue;

        gboolean is_mere_root = side->inclusive[parent] >= side->total &&
                                side->exclusive[parent] < WORKING_ROOT_SHARE * side->total;
        scores[path] = highest[path] - side->inclusive[path];
        if (is_mere_root ||
            scores[path] >= INHERITED_SHARE * (highest[parent] - side->inclusive[parent]))
            scores[parent] = 0;
    }
    return scores;
}

GArray *pf_find_uneven_paths(const PfCallAnalysis *analysis, size_t limit)
{
    const PfCallIndex *index = analysis->index;
    GArray *uneven = g_array_new(FALSE, FALSE, sizeof(PfUnevenPath));
    if (analysis->newest->ranks <= 1)
        return uneven;

    g_autofree double *lowest = pf_median_by_path(index, analysis->tonight, lowest_rank, NULL);
    g_autofree double *highest = pf_median_by_path(index, analysis->tonight, highest_rank, NULL);
    g_autofree double *scores = score_paths(analysis, highest);
    g_autoptr(GArray) paths =
        pf_highest(scores, index->path_count, LISTED_SHARE * analysis->side->total, limit);

    for (guint i = 0; i < paths->len; i++) {
        guint path = pf_index_at(paths, i);
        PfUnevenPath entry = {.path = path,
                              .lowest = fmin(lowest[path], analysis->side->inclusive[path]),
                              .mean = analysis->side->inclusive[path],
                              .highest = highest[path]};

        g_array_append_val(uneven, entry);
    }
    return uneven;
}

/* Puts the run's value of each cell in @values, @stride apart. @rows is by path, from 1. */
static void list_run(const PfCallProfile *profile, const guint *rows, double *values, size_t stride)
{
    const PfCallRun *run = profile->run;
    g_autofree double *inclusive = g_new(double, run->node_count);
    g_autofree double *exclusive = g_new(double, run->node_count);

    for (guint position = 0; position < run->ranks->len; position++) {
        pf_call_profile_on_rank(profile, position, inclusive, exclusive);
        for (guint node = 0; node < run->node_count; node++) {
            size_t row = rows[profile->paths[node]];

            if (row > 0)
                values[((row - 1) * run->ranks->len + position) * stride] = exclusive[node];
        }
    }
}

double *pf_values_by_rank(const PfCallAnalysis *analysis, const GArray *paths)
{
    size_t ranks = analysis->newest->run->ranks->len;
    size_t cells = paths->len * ranks;
    size_t stride = analysis->tonight->len;
    size_t runs = 0;
    g_autofree guint *rows = g_new0(guint, analysis->index->path_count);
    g_autofree double *values = g_new0(double, cells *stride + 1);
    double *medians = g_new(double, cells + 1);

    for (guint row = 0; row < paths->len; row++)
        rows[pf_index_at(paths, row)] = row + 1;
    for (guint i = 0; i < analysis->tonight->len; i++) {
        const PfCallProfile *profile = analysis->tonight->pdata[i];

        if (profile->run->ranks->len == ranks)
            list_run(profile, rows, values + runs++, stride);
    }
    for (size_t cell = 0; cell < cells; cell++)
        medians[cell] = pf_median(values + cell * stride, runs);
    return medians;
}
