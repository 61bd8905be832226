#include "kinds/calltree/analysis/choice.h"

#include "kinds/calltree/analysis/regions.h"
#include "stats/ranking.h"

#include <math.h>

#define MOST_JUDGED_PATHS 30
#define MOST_OFFERED_PATHS 400

/* Higher, because each earlier night may have had other large paths. */
#define MOST_PATHS_EVER_JUDGED 300

/* A sampled path is judged once it has so many samples in each run, and in all of tonight's. With
 * fewer, chance alone makes large changes. */
#define LEAST_SAMPLES_IN_A_RUN 10
#define LEAST_SAMPLES_IN_ALL 50

/* A sampled path whose one callee has this share of it says nothing that the callee does not. */
#define ECHOING_SHARE 0.99

static double least_judged_share(const PfCallAnalysis *analysis)
{
    double samples =
        fmax(LEAST_SAMPLES_IN_A_RUN, LEAST_SAMPLES_IN_ALL / (double)analysis->tonight->len);

    return fmax(PF_JUDGED_SHARE, samples / analysis->samples);
}

static double *tonights_shares(const PfCallAnalysis *analysis)
{
    const PfCallSide *side = analysis->compared_side;
    double *shares = g_new0(double, analysis->index->path_count);
    /* Beside many threads, what the main one does is a small part of the total. */
    double whole = analysis->sums_threads && !analysis->compares_shares
                       ? fmin(analysis->elapsed, side->total)
                       : side->total;

    for (guint path = 1; whole > 0 && path < analysis->index->path_count; path++)
        shares[path] = side->inclusive[path] / whole;
    return shares;
}

/* Returns: (transfer full): by path, its highest share in any of @runs. */
static double *peak_shares(const PfCallIndex *index, const GPtrArray *runs)
{
    double *shares = g_new0(double, index->path_count);

    for (guint i = 0; i < runs->len; i++) {
        const PfCallProfile *profile = runs->pdata[i];
        double factor = 1 / (profile->sums_threads ? profile->elapsed : profile->total);

        for (guint node = 0; profile->total > 0 && node < profile->run->node_count; node++) {
            double *share = &shares[profile->paths[node]];

            *share = MAX(*share, profile->inclusive[node] * factor);
        }
    }
    return shares;
}

/* Raises the choice of up to @limit paths with @least_share. Where there are too many, those that
 * only pass their time on to one callee go first. */
static void choose(const PfCallAnalysis *analysis, const double *shares, double least_share,
                   size_t limit, PfChoice choice, PfChoice *choices)
{
    const PfCallIndex *index = analysis->index;
    gboolean skips_echoes = analysis->newest->run->is_sampled && choice == PF_CHOICE_JUDGED;
    g_autofree double *largest_child = g_new0(double, index->path_count);
    g_autofree double *scores = g_new0(double, index->path_count);

    for (guint path = index->path_count - 1; path != PF_EMPTY_PATH; path--) {
        guint parent = pf_paths_parent(index->paths, path);
        double share = shares[path];

        if (index->path_nodes[path]->stands_for_caller)
            continue;
        largest_child[parent] = MAX(largest_child[parent], share);
        if (share >= least_share && !(skips_echoes && largest_child[path] >= ECHOING_SHARE * share))
            scores[path] = share + MAX(0, share - largest_child[path]) / PF_JUDGED_SHARE;
    }

    g_autoptr(GArray) highest = pf_highest(scores, index->path_count, 0, limit);
    for (guint i = 0; i < highest->len; i++)
        choices[pf_index_at(highest, i)] = MAX(choices[pf_index_at(highest, i)], choice);
}

PfChoice *pf_choose_paths(const PfCallAnalysis *analysis, const GPtrArray *runs,
                          gboolean is_tonight)
{
    const PfCallIndex *index = analysis->index;
    PfChoice *choices = g_new0(PfChoice, index->path_count);
    g_autofree double *tonight = tonights_shares(analysis);
    g_autofree double *peaks = peak_shares(index, is_tonight ? analysis->alike : runs);
    double least = least_judged_share(analysis);

    choose(analysis, tonight, least, MOST_JUDGED_PATHS, PF_CHOICE_JUDGED, choices);
    choose(analysis, peaks, least, MOST_PATHS_EVER_JUDGED,
           is_tonight ? PF_CHOICE_OFFERED : PF_CHOICE_JUDGED, choices);
    if (is_tonight)
        choose(analysis, tonight, 0, MOST_OFFERED_PATHS, PF_CHOICE_OFFERED, choices);
    return choices;
}

/* A function is judged where no one path would show its change: it is called from many places. */
PfChoice *pf_choose_functions(const PfCallAnalysis *analysis, gboolean is_tonight)
{
    const PfCallIndex *index = analysis->index;
    PfChoice *choices = g_new0(PfChoice, index->region_count + 1);
    g_autofree double *heaviest_path = g_new0(double, index->region_count + 1);
    const GArray *functions = analysis->top_regions;
    double least = least_judged_share(analysis) * analysis->side->total;

    for (guint path = 1; path < index->path_count; path++) {
        double *heaviest = &heaviest_path[index->path_regions[path]];

        *heaviest = MAX(*heaviest, analysis->side->exclusive[path]);
    }
    for (guint i = 0; i < functions->len; i++) {
        const PfRegion *function = &g_array_index(functions, PfRegion, i);
        const PfCallNode *node = index->region_nodes[function->number];
        gboolean is_judged = function->exclusive >= least &&
                             heaviest_path[function->number] < fmax(least, function->exclusive / 2);

        if (!node->stands_for_caller && !node->is_process && (is_judged || is_tonight))
            choices[function->number] = is_judged ? PF_CHOICE_JUDGED : PF_CHOICE_OFFERED;
    }
    return choices;
}
