#include "kinds/calltree/analysis/across_runs.h"

#include "stats/median.h"
#include "stats/moments.h"

#include <math.h>

static guint measured_nodes(const PfCallProfile *profile)
{
    return profile->column != NULL ? profile->run->node_count : 0;
}

PfPathValues pf_path_values(const PfCallAnalysis *analysis, const GPtrArray *profiles)
{
    guint count = pf_paths_count(analysis->paths);
    PfPathValues self = {.starts = g_new0(guint, count + 1)};

    for (guint i = 0; i < profiles->len; i++) {
        const PfCallProfile *profile = profiles->pdata[i];

        for (guint node = 0; node < measured_nodes(profile); node++)
            self.starts[profile->paths[node] + 1]++;
    }
    for (guint path = 0; path < count; path++)
        self.starts[path + 1] += self.starts[path];

    g_autofree guint *next = g_memdup2(self.starts, count * sizeof *next);
    self.inclusive = g_new(double, self.starts[count] + 1);
    self.nights = g_new(guint, self.starts[count] + 1);
    self.exclusive = g_new(double, self.starts[count] + 1);
    for (guint i = 0; i < profiles->len; i++) {
        const PfCallProfile *profile = profiles->pdata[i];

        for (guint node = 0; node < measured_nodes(profile); node++) {
            guint place = next[profile->paths[node]]++;

            self.inclusive[place] = profile->inclusive[node];
            self.nights[place] = profile->night;
            self.exclusive[place] = profile->exclusive[node];
        }
    }
    return self;
}

void pf_path_values_clear(PfPathValues *self)
{
    g_free(self->starts);
    g_free(self->nights);
    g_free(self->inclusive);
    g_free(self->exclusive);
}

static double median_total(const GPtrArray *profiles)
{
    g_autofree double *totals = g_new(double, profiles->len);

    for (guint i = 0; i < profiles->len; i++)
        totals[i] = ((const PfCallProfile *)profiles->pdata[i])->total;
    return pf_median(totals, profiles->len);
}

PfTypicalRun *pf_typical_run(PfArena *arena, const PfCallAnalysis *analysis,
                             const GPtrArray *profiles)
{
    guint count = pf_paths_count(analysis->paths);
    g_auto(PfPathValues) values = pf_path_values(analysis, profiles);
    PfTypicalRun *self = pf_arena_new0(arena, PfTypicalRun);

    self->runs = profiles->len;
    self->total = median_total(profiles);
    self->inclusive = pf_arena_own(arena, g_new(double, count), g_free);
    self->exclusive = pf_arena_own(arena, g_new(double, count), g_free);
    self->spread = pf_arena_own(arena, g_new(double, count), g_free);
    self->counts = pf_arena_own(arena, g_new(guint, count), g_free);
    for (guint path = 0; path < count; path++) {
        guint start = values.starts[path];
        guint runs = values.starts[path + 1] - start;
        PfMoments moments = pf_moments_of(values.exclusive + start, runs);

        self->counts[path] = runs;
        self->spread[path] = sqrt(pf_sample_variance(&moments));
        self->inclusive[path] = pf_median(values.inclusive + start, runs);
        self->exclusive[path] = pf_median(values.exclusive + start, runs);
    }
    return self;
}

PfTypicalRun *pf_typical_of_newest(PfArena *arena, const PfCallAnalysis *analysis)
{
    g_autoptr(GPtrArray) profiles = g_ptr_array_new();

    if (analysis->newest->column != NULL)
        g_ptr_array_add(profiles, (gpointer)analysis->newest);
    return pf_typical_run(arena, analysis, profiles);
}
