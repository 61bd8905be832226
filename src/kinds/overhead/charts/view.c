#include "kinds/overhead/charts/view.h"

#include "base/owned.h"

#include <math.h>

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

static void index_groups(PfOverheadView *self)
{
    list_of(self->arena, self->sets, self->by_set, PF_SOLO);
    for (guint i = 0; i < self->figures->groups->len; i++) {
        PfGroup *group = self->figures->groups->pdata[i];

        g_ptr_array_add(
            list_of(self->arena, self->benchmarks, self->by_benchmark, group->benchmark), group);
        g_ptr_array_add(list_of(self->arena, self->sets, self->by_set, group->set), group);
        pf_names_add(self->collectors, group->collector->name);
        pf_overhead_colour(self, group->benchmark);
        self->is_judged |= pf_group_check(group) != NULL;
        self->runs += group->runs->len;
        self->most_replicates = MAX(self->most_replicates, group->replicate_count);
    }
    for (guint i = 0; i < self->by_benchmark->len; i++)
        g_ptr_array_sort(self->by_benchmark->pdata[i], solo_first);
}

static PfOverheadView *new_view(const PfPresentation *presentation, const PfSource *source)
{
    PfArena *arena = presentation->arena;
    const PfCampaign *campaign = source->model;
    PfOverheadView *self = pf_arena_new0(arena, PfOverheadView);

    *self = (PfOverheadView){
        .document = presentation->document,
        .arena = arena,
        .top = presentation->top,
        .source = source,
        .figures = campaign->figures,
        .reference = campaign->reference,
        .benchmarks = pf_arena_names(arena),
        .collectors = pf_arena_names(arena),
        .sets = pf_arena_names(arena),
        .by_benchmark = pf_arena_list(arena),
        .by_set = pf_arena_list(arena),
    };
    index_groups(self);
    return self;
}

PfOverheadView *pf_overhead_view_new(const PfPresentation *presentation, const PfSource *source)
{
    PfOverheadView *self = new_view(presentation, source);

    if (source->baseline != NULL)
        self->baseline = new_view(presentation, source->baseline);
    return self;
}

gboolean pf_overhead_view_has_ratios(const PfOverheadView *self)
{
    return self->figures->costs->len > 0 || self->figures->co_runs->len > 0;
}

PfColour pf_overhead_colour(const PfOverheadView *self, const char *benchmark)
{
    return pf_document_colour(self->document, "benchmark", benchmark);
}

const PfGroup *pf_baseline_group(const PfOverheadView *self, const PfGroup *group)
{
    if (self->baseline == NULL)
        return NULL;
    return pf_campaign_find(self->baseline->figures, group->benchmark, group->set,
                            group->collector->name);
}

static gboolean is_plainer(const PfGroup *group, const PfGroup *other)
{
    if (pf_group_is_solo(group) != pf_group_is_solo(other))
        return pf_group_is_solo(group);
    if (group->is_unmonitored != other->is_unmonitored)
        return group->is_unmonitored;
    return group->duration.mean < other->duration.mean;
}

const PfGroup *pf_plainest_group(const GPtrArray *groups)
{
    const PfGroup *plainest = NULL;

    for (guint i = 0; i < groups->len; i++) {
        const PfGroup *group = groups->pdata[i];

        if (group->duration.count > 0 && (plainest == NULL || is_plainer(group, plainest)))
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

const PfCheck *pf_group_check(const PfGroup *group)
{
    const PfCheck *check = group->watched != NULL ? group->watched->check : NULL;

    return check != NULL && pf_check_has_substance(check) ? check : NULL;
}

gboolean pf_group_is_told(const PfGroup *group)
{
    return pf_group_check(group) != NULL && pf_group_check(group)->is_told;
}

static int most_telling_first(gconstpointer a, gconstpointer b)
{
    int by_verdict = pf_group_is_told(group_at(b)) - pf_group_is_told(group_at(a));

    return by_verdict != 0 ? by_verdict
                           : pf_order(group_at(b)->duration.mean, group_at(a)->duration.mean);
}

GPtrArray *pf_telling_benchmarks(const PfOverheadView *self)
{
    GPtrArray *groups = g_ptr_array_new();

    for (guint i = 0; i < self->by_benchmark->len; i++) {
        const PfGroup *plainest = pf_plainest_group(self->by_benchmark->pdata[i]);

        if (plainest != NULL)
            g_ptr_array_add(groups, (gpointer)plainest);
    }
    g_ptr_array_sort(groups, most_telling_first);
    return groups;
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

const char *pf_group_verdict(const PfOverheadView *self, const PfGroup *group)
{
    const PfCheck *check = pf_group_check(group);

    if (check == NULL)
        return "";
    if (isnan(check->change))
        return pf_check_word(check);
    return pf_arena_printf(self->arena, "%s, %s", pf_check_change(check).text,
                           pf_check_word(check));
}
