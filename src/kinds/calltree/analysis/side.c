#include "kinds/calltree/analysis/side.h"

#include "kinds/calltree/analysis/across_runs.h"

#include <math.h>

/* Of the total: in a large tree, a path below it cannot be the culprit. */
#define LEAST_BLAMED_SHARE 0.0002

double pf_side_factor(const PfCallProfile *profile, gboolean as_shares)
{
    return as_shares ? 100 / profile->total : 1;
}

static double inclusive_share(const PfCallProfile *profile, guint node,
                              G_GNUC_UNUSED gconstpointer unused)
{
    return profile->inclusive[node] * pf_side_factor(profile, TRUE);
}

static double exclusive_share(const PfCallProfile *profile, guint node,
                              G_GNUC_UNUSED gconstpointer unused)
{
    return profile->exclusive[node] * pf_side_factor(profile, TRUE);
}

static double *find_own_values(const PfCallIndex *index, const double *exclusive)
{
    double *own = g_memdup2(exclusive, index->path_count * sizeof *own);

    for (guint path = index->path_count - 1; path != PF_EMPTY_PATH; path--) {
        guint parent = pf_paths_parent(index->paths, path);

        if (index->path_nodes[path]->stands_for_caller && parent != PF_EMPTY_PATH) {
            own[parent] += own[path];
            own[path] = 0;
        }
    }
    return own;
}

static guint count_paths(const PfCallSide *self, const PfCallIndex *index,
                         const GPtrArray *profiles)
{
    guint count = profiles->len > 0 ? (guint)PF_MEDIAN_OF_RUNS(profiles, slight_paths) : 0;

    for (guint path = 1; path < index->path_count; path++)
        count += pf_call_side_has(self, path);
    return count;
}

PfCallSide *pf_call_side_new(PfArena *arena, const PfCallIndex *index, const GPtrArray *profiles,
                             gboolean as_shares)
{
    PfCallSide *self = pf_arena_new0(arena, PfCallSide);
    guint runs = MAX(profiles->len, 1);
    g_auto(PfAcrossRuns) inclusive = pf_across_runs(
        index, profiles, PF_BY_PATH, as_shares ? inclusive_share : pf_inclusive_figure, NULL);
    g_auto(PfAcrossRuns) exclusive = pf_across_runs(
        index, profiles, PF_BY_PATH, as_shares ? exclusive_share : pf_exclusive_figure, NULL);

    self->run_count = profiles->len;
    self->total = PF_MEDIAN_OF_RUNS(profiles, total);
    if (as_shares)
        self->total = self->total > 0 ? 100 : NAN;
    self->inclusive = pf_arena_own(arena, pf_across_runs_medians(&inclusive, runs), g_free);
    self->exclusive = pf_arena_own(arena, pf_across_runs_medians(&exclusive, runs), g_free);
    self->own = pf_arena_own(arena, find_own_values(index, self->exclusive), g_free);
    self->counts = pf_arena_own(arena, g_steal_pointer(&inclusive.counts), g_free);
    self->inclusive[PF_EMPTY_PATH] = self->total;
    self->path_count = count_paths(self, index, profiles);
    return self;
}

gboolean pf_call_side_has(const PfCallSide *self, guint path)
{
    return self->counts[path] > 0 && 2 * self->counts[path] >= self->run_count;
}

PfCallBreakdown pf_call_breakdown(PfArena *arena, PfArena *scratch, const PfCallIndex *index,
                                  const PfCallSide *side)
{
    PfCallBreakdown self = {
        .starts = pf_arena_own(scratch, g_new0(guint, index->path_count), g_free),
        .lengths = pf_arena_own(scratch, g_new0(guint, index->path_count), g_free),
    };
    GArray *parts = pf_arena_array(arena, sizeof(PfPart));
    double least =
        index->path_count > PF_MOST_PATHS_IN_FULL ? LEAST_BLAMED_SHARE * side->total : -INFINITY;

    for (guint i = 0; i + 1 < index->path_count; i++) {
        guint path = index->order[i];
        PfPart part = {.name = index->subjects[path],
                       .shown = index->labels[path],
                       .value = side->own[path],
                       .location = index->path_nodes[path]->location};

        self.starts[path] = parts->len;
        self.lengths[path] = pf_call_side_has(side, path) && side->inclusive[path] >= least;
        if (self.lengths[path] > 0)
            g_array_append_val(parts, part);
    }
    for (guint path = index->path_count - 1; path != PF_EMPTY_PATH; path--)
        self.lengths[pf_paths_parent(index->paths, path)] += self.lengths[path];
    self.least_kept = fmax(least, 0);
    self.parts = (const PfPart *)parts->data;
    return self;
}
