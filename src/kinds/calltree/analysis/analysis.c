#include "kinds/calltree/analysis/analysis.h"

#include "base/parallel.h"
#include "kinds/calltree/analysis/across_runs.h"
#include "kinds/calltree/analysis/likeness.h"
#include "kinds/calltree/analysis/main_metric.h"
#include "kinds/calltree/analysis/measurements.h"
#include "kinds/calltree/analysis/regions.h"
#include "kinds/calltree/analysis/remarks.h"
#include "kinds/calltree/analysis/watch.h"
#include "kinds/calltree/collection.h"
#include "report/nights.h"

/* So many regions are ranked; a job's `top` shows no more. */
#define MOST_TOP_REGIONS 200U
/* Where no check gives a reference, tonight is described against at most so many earlier runs. */
#define MOST_EARLIER_RUNS 20U

const PfCallAnalysis *pf_call_analysis_of(const PfSource *source)
{
    return ((const PfCollection *)source->model)->analysis;
}

const char *pf_compared_unit(const PfCallAnalysis *self)
{
    return self->compares_shares ? "%" : self->metric->unit;
}

static void free_profile(gpointer profile)
{
    pf_call_profile_clear(profile);
    g_free(profile);
}

static gboolean weigh_run(size_t index, gpointer data, G_GNUC_UNUSED GError **error)
{
    const PfCallAnalysis *self = data;
    PfCallProfile *profile = self->profiles->pdata[index];

    pf_call_profile_init(profile, profile->run, self->metric);
    return TRUE;
}

/* Returns: (transfer full): the PfDatedRun of each of @runs, which are put in the same order. */
static GArray *sort_runs(PfSource *source, GPtrArray *runs)
{
    GArray *dated = g_array_new(FALSE, FALSE, sizeof(PfDatedRun));

    for (guint i = 0; i < runs->len; i++) {
        PfCallRun *run = runs->pdata[i];
        PfDatedRun entry = {.id = run->id,
                            .file = run->file,
                            .launched_s = run->launched_s,
                            .commit = run->commit,
                            .data = run};

        g_array_append_val(dated, entry);
    }
    pf_sort_into_nights(source, dated);
    for (guint i = 0; i < runs->len; i++)
        runs->pdata[i] = g_array_index(dated, PfDatedRun, i).data;
    return dated;
}

static void add_profiles(PfCallAnalysis *self, PfArena *arena, const GArray *runs)
{
    for (guint i = 0; i < runs->len; i++) {
        PfCallProfile *profile = pf_arena_own(arena, g_new0(PfCallProfile, 1), free_profile);

        profile->run = g_array_index(runs, PfDatedRun, i).data;
        g_ptr_array_add(self->profiles, profile);
        self->newest = profile;
    }
    pf_parallel_for(runs->len, weigh_run, self, NULL);
    for (guint i = 0; i < runs->len; i++)
        ((PfCallProfile *)self->profiles->pdata[i])->night =
            g_array_index(runs, PfDatedRun, i).night;
}

static void form_sides(PfCallAnalysis *self, PfSource *source)
{
    PfArena *arena = source->arena;

    for (guint i = 0; i < self->alike->len; i++) {
        PfCallProfile *profile = self->alike->pdata[i];

        source->earlier_nights = MAX(source->earlier_nights, profile->night);
        self->sums_threads |= profile->sums_threads;
        if (profile->night == 0) {
            g_ptr_array_add(self->tonight, profile);
            g_hash_table_add(source->tonight_contexts, (gpointer)profile->run->id);
        }
    }
    g_hash_table_add(source->tonight_contexts, (gpointer)self->newest->run->id);

    guint before = self->alike->len - self->tonight->len;
    for (guint i = before - MIN(before, MOST_EARLIER_RUNS); i < before; i++)
        g_ptr_array_add(self->earlier, self->alike->pdata[i]);

    self->elapsed = PF_MEDIAN_OF_RUNS(self->tonight, elapsed);
    self->outside = PF_MEDIAN_OF_RUNS(self->tonight, outside);
    self->samples = PF_MEDIAN_OF_RUNS(self->tonight, samples);
    self->compares_shares = self->newest->run->is_fixed_length;
    self->side = pf_call_side_new(arena, self->index, self->tonight, FALSE);
    self->top_regions = pf_top_regions(arena, self, MOST_TOP_REGIONS, &self->region_count);
    self->compared_side = self->compares_shares
                              ? pf_call_side_new(arena, self->index, self->tonight, TRUE)
                              : self->side;
}

gboolean pf_calltree_analyse(PfSource *source, GError **error)
{
    PfCollection *collection = source->model;
    PfArena *arena = source->arena;
    PfCallAnalysis *self = pf_arena_new0(arena, PfCallAnalysis);
    g_autoptr(GArray) dated = sort_runs(source, collection->runs);

    if (!pf_choose_main_metric(collection->runs, pf_settings_text(source->settings, "metric"),
                               &self->metric, error))
        return FALSE;

    self->profiles = pf_arena_list(arena);
    self->tonight = pf_arena_list(arena);
    self->earlier = pf_arena_list(arena);
    add_profiles(self, arena, dated);
    self->index = pf_call_index_new(arena, self->profiles, source->name, error);
    if (self->index == NULL)
        return FALSE;
    self->alike = pf_list_alike_runs(arena, self->profiles);
    form_sides(self, source);

    collection->analysis = self;
    pf_tell_unlike_runs(source, self);
    pf_add_run_conditions(source, self);
    pf_calltree_measure(source, self);
    pf_calltree_watch_nights(source, 0, 0, source->watched);
    return TRUE;
}
