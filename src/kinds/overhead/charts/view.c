#include "kinds/overhead/charts/view.h"

#include <math.h>

PfNames *pf_arena_names(PfArena *arena)
{
    return pf_arena_own(arena, pf_names_new(), (GDestroyNotify)pf_names_free);
}

/* Returns: the list in @lists that belongs to @name. */
static GPtrArray *list_of(PfArena *arena, PfNames *names, GPtrArray *lists, const char *name)
{
    guint id = pf_names_add(names, name);

    if (id == lists->len)
        g_ptr_array_add(lists, pf_arena_list(arena));
    return lists->pdata[id];
}

static const PfGroup *group_at(gconstpointer element)
{
    return *(const PfGroup *const *)element;
}

static int solo_first(gconstpointer a, gconstpointer b)
{
    return pf_group_is_solo(group_at(b)) - pf_group_is_solo(group_at(a));
}

static int most_overhead_first(gconstpointer a, gconstpointer b)
{
    return pf_order(group_at(b)->overhead.ratio.value, group_at(a)->overhead.ratio.value);
}

static int most_slowed_first(gconstpointer a, gconstpointer b)
{
    return pf_order(group_at(b)->slowdown.ratio.value, group_at(a)->slowdown.ratio.value);
}

static int costliest_first(gconstpointer a, gconstpointer b)
{
    return pf_order((*(const PfCost *const *)b)->ratio.value,
                    (*(const PfCost *const *)a)->ratio.value);
}

static void index_groups(PfOverheadView *self)
{
    list_of(self->arena, self->sets, self->by_set, PF_SOLO);
    for (guint i = 0; i < self->campaign->groups->len; i++) {
        PfGroup *group = self->campaign->groups->pdata[i];

        g_ptr_array_add(
            list_of(self->arena, self->benchmarks, self->by_benchmark, group->benchmark), group);
        g_ptr_array_add(list_of(self->arena, self->sets, self->by_set, group->set), group);
        pf_names_add(self->collectors, group->collector);
        pf_benchmark_colour(self, group->benchmark);
        if (group->leads_co_run)
            g_ptr_array_add(self->co_runs, group);
        self->runs += group->runs->len;
        self->failed_runs += group->failed_runs;
        self->most_replicates = MAX(self->most_replicates, group->replicate_count);
    }
    for (guint i = 0; i < self->by_benchmark->len; i++)
        g_ptr_array_sort(self->by_benchmark->pdata[i], solo_first);
    g_ptr_array_sort(self->co_runs, most_slowed_first);
}

static void add_costs(PfOverheadView *self, const GPtrArray *groups)
{
    g_autoptr(PfNames) collectors = pf_names_new();
    g_autoptr(GPtrArray) lists = g_ptr_array_new();

    for (guint i = 0; i < groups->len; i++) {
        PfGroup *group = groups->pdata[i];

        if (!isnan(group->overhead.ratio.value))
            g_ptr_array_add(list_of(self->arena, collectors, lists, group->collector), group);
    }
    for (guint i = 0; i < lists->len; i++) {
        PfCost *cost = pf_arena_new0(self->arena, PfCost);
        PfRatios ratios = {0};

        cost->groups = lists->pdata[i];
        g_ptr_array_sort(cost->groups, most_overhead_first);
        for (guint j = 0; j < cost->groups->len; j++) {
            const PfGroup *group = cost->groups->pdata[j];

            cost->collector = group->collector;
            pf_ratios_add(&ratios, &group->duration, &group->overhead.reference->duration);
        }
        cost->ratio = pf_ratios_estimate(&ratios);
        g_ptr_array_add(self->costs, cost);
    }
    g_ptr_array_sort(self->costs, costliest_first);
}

static PfOverheadView *new_view(const PfPresentation *presentation, const PfSource *source)
{
    PfArena *arena = presentation->arena;
    PfOverheadView *self = pf_arena_new0(arena, PfOverheadView);

    *self = (PfOverheadView){
        .document = presentation->document,
        .arena = arena,
        .top = presentation->top,
        .source = source,
        .campaign = source->model,
        .benchmarks = pf_arena_names(arena),
        .collectors = pf_arena_names(arena),
        .sets = pf_arena_names(arena),
        .by_benchmark = pf_arena_list(arena),
        .by_set = pf_arena_list(arena),
        .costs = pf_arena_list(arena),
        .co_runs = pf_arena_list(arena),
    };
    index_groups(self);
    add_costs(self, self->by_set->pdata[0]);
    if (self->costs->len == 0)
        add_costs(self, self->campaign->groups);
    return self;
}

PfOverheadView *pf_overhead_view_new(const PfPresentation *presentation, const PfSource *source)
{
    PfOverheadView *self = new_view(presentation, source);

    if (source->baseline != NULL && source->baseline->failure == NULL)
        self->baseline = new_view(presentation, source->baseline);
    return self;
}

gboolean pf_overhead_view_has_ratios(const PfOverheadView *self)
{
    return self->costs->len > 0 || self->co_runs->len > 0;
}

PfColour pf_benchmark_colour(const PfOverheadView *self, const char *benchmark)
{
    return pf_document_colour(self->document, "benchmark", benchmark);
}

const PfGroup *pf_baseline_group(const PfOverheadView *self, const PfGroup *group)
{
    if (self->baseline == NULL)
        return NULL;
    return pf_campaign_find(self->baseline->campaign, group->benchmark, group->set,
                            group->collector);
}

const PfGroup *pf_plainest_group(const GPtrArray *groups)
{
    const PfGroup *plainest = NULL;

    for (guint i = 0; i < groups->len; i++) {
        const PfGroup *group = groups->pdata[i];

        if (group->duration.count == 0)
            continue;
        if (plainest == NULL ||
            (pf_group_is_unmonitored(group) && g_str_equal(group->set, plainest->set)))
            plainest = group;
    }
    return plainest;
}

const char *pf_group_label(const PfOverheadView *self, const PfGroup *group)
{
    if (group->partners == NULL)
        return group->benchmark;
    return pf_arena_printf(self->arena, "%s beside %s", group->benchmark, group->partners);
}

gboolean pf_collector_rounds_up(const char *collector)
{
    return g_str_equal(collector, "Utilization");
}

void pf_overhead_add_heading(const PfOverheadView *self, PfBlock *parent, const char *title,
                             const char *const *metrics)
{
    const char *anchor = pf_add_heading(parent, self->level, title)->anchor;

    for (guint i = 0; metrics != NULL && i < self->source->watched->len; i++) {
        PfWatched *watched = self->source->watched->pdata[i];

        if (g_strv_contains(metrics, watched->metric))
            watched->anchor = anchor;
    }
}

void pf_text_append_names(PfText *text, const PfNames *names, size_t most)
{
    size_t count = pf_names_count(names);
    size_t named = count <= most + 1 ? count : most;

    for (size_t i = 0; i < named; i++) {
        const char *joint = i + 1 == count ? " and " : ", ";

        pf_text_append(text, "%s`%s`", i == 0 ? "" : joint, pf_names_get(names, i));
    }
    if (named < count)
        pf_text_append(text, " and %s more", pf_count(count - named).text);
}
