#include "kinds/overhead/analysis/averages.h"

static const PfGroup *group_at(gconstpointer element)
{
    return *(const PfGroup *const *)element;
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

static int worst_first(gconstpointer a, gconstpointer b)
{
    return pf_order(((const PfParty *)b)->slowdown, ((const PfParty *)a)->slowdown);
}

static void estimate_cost(PfCost *cost)
{
    PfRatios ratios = {0};

    g_ptr_array_sort(cost->groups, most_overhead_first);
    for (guint i = 0; i < cost->groups->len; i++) {
        const PfGroup *group = cost->groups->pdata[i];

        pf_ratios_add(&ratios, &group->duration, &group->overhead.reference->duration);
    }
    cost->ratio = pf_ratios_estimate(&ratios);
}

static void add_costs(PfCampaignFigures *figures, PfArena *arena, gboolean takes_co_runs)
{
    g_autoptr(PfNames) collectors = pf_names_new();

    for (guint i = 0; i < figures->groups->len; i++) {
        PfGroup *group = figures->groups->pdata[i];
        if (isnan(group->overhead.ratio.value) || !(takes_co_runs || pf_group_is_solo(group)))
            continue;

        guint id = pf_names_add(collectors, group->collector->name);
        if (id == figures->costs->len) {
            PfCost *cost = pf_arena_new0(arena, PfCost);

            *cost = (PfCost){.collector = group->collector, .groups = pf_arena_list(arena)};
            g_ptr_array_add(figures->costs, cost);
        }
        g_ptr_array_add(((PfCost *)figures->costs->pdata[id])->groups, group);
    }
    for (guint i = 0; i < figures->costs->len; i++)
        estimate_cost(figures->costs->pdata[i]);
    g_ptr_array_sort(figures->costs, costliest_first);
}

static GArray *rank_parties(const GPtrArray *co_runs, PfArena *arena, gboolean as_aggressors)
{
    g_autoptr(PfNames) names = pf_names_new();
    GArray *parties = pf_arena_array(arena, sizeof(PfParty));

    for (guint i = 0; i < co_runs->len; i++) {
        const PfGroup *group = co_runs->pdata[i];
        if (!group->is_pair)
            continue;

        const char *name = as_aggressors ? group->partners : group->benchmark;
        guint id = pf_names_add(names, name);
        if (id == parties->len)
            g_array_append_vals(parties, &(PfParty){.name = name, .slowdown = 1}, 1);

        PfParty *party = &g_array_index(parties, PfParty, id);
        party->slowdown *= pow(group->slowdown.ratio.value / party->slowdown, 1.0 / ++party->pairs);
    }
    g_array_sort(parties, worst_first);
    return parties;
}

void pf_campaign_average(PfCampaignFigures *figures, PfArena *arena)
{
    figures->costs = pf_arena_list(arena);
    add_costs(figures, arena, FALSE);
    if (figures->costs->len == 0)
        add_costs(figures, arena, TRUE);

    figures->co_runs = pf_arena_list(arena);
    for (guint i = 0; i < figures->groups->len; i++) {
        if (((const PfGroup *)figures->groups->pdata[i])->leads_co_run)
            g_ptr_array_add(figures->co_runs, figures->groups->pdata[i]);
    }
    g_ptr_array_sort(figures->co_runs, most_slowed_first);
    figures->victims = rank_parties(figures->co_runs, arena, FALSE);
    figures->aggressors = rank_parties(figures->co_runs, arena, TRUE);
}
