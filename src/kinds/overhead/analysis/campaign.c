#include "kinds/overhead/analysis/campaign.h"

#include "kinds/overhead/analysis/columns.h"

#include <math.h>
#include <string.h>

static guint hash_group(gconstpointer pointer)
{
    const PfGroup *group = pointer;

    return (g_str_hash(group->benchmark) * 31 + g_str_hash(group->set)) * 31 +
           g_str_hash(group->collector);
}

static gboolean is_same_group(gconstpointer a, gconstpointer b)
{
    const PfGroup *one = a;
    const PfGroup *other = b;

    return g_str_equal(one->benchmark, other->benchmark) && g_str_equal(one->set, other->set) &&
           g_str_equal(one->collector, other->collector);
}

PfCampaign *pf_campaign_new(PfArena *arena)
{
    PfCampaign *self = pf_arena_new0(arena, PfCampaign);

    self->arena = arena;
    self->runs = pf_arena_list(arena);
    self->groups = pf_arena_list(arena);
    self->by_key = pf_arena_own(arena, g_hash_table_new(hash_group, is_same_group),
                                (GDestroyNotify)g_hash_table_unref);
    return self;
}

const PfGroup *pf_campaign_find(const PfCampaign *self, const char *benchmark, const char *set,
                                const char *collector)
{
    PfGroup key = {.benchmark = benchmark, .set = set, .collector = collector};

    return g_hash_table_lookup(self->by_key, &key);
}

gboolean pf_group_is_solo(const PfGroup *self)
{
    return g_str_equal(self->set, PF_SOLO);
}

gboolean pf_group_is_unmonitored(const PfGroup *self)
{
    return g_str_equal(self->collector, PF_BASELINE_COLLECTOR);
}

gboolean pf_group_counts_events(const PfGroup *self)
{
    return g_str_has_prefix(self->collector, "PerfCollector");
}

/* A benchmark's own name may hold a colon, so it is cut out whole. */
static const char *partners_of(PfArena *arena, const PfMantisRun *run)
{
    g_autofree char *members = g_strconcat(":", run->set, ":", NULL);
    g_autofree char *member = g_strconcat(":", run->benchmark, ":", NULL);
    char *found = strstr(members, member);

    if (found != NULL && strlen(members) > strlen(member))
        memmove(found + 1, found + strlen(member), strlen(found + strlen(member)) + 1);
    members[strlen(members) - 1] = '\0';
    return pf_arena_copy(arena, members + 1);
}

static PfGroup *group_of(PfCampaign *self, const PfMantisRun *run)
{
    PfGroup *group = (PfGroup *)pf_campaign_find(self, run->benchmark, run->set, run->collector);
    if (group != NULL)
        return group;

    group = pf_arena_new0(self->arena, PfGroup);
    group->benchmark = run->benchmark;
    group->set = run->set;
    group->collector = run->collector;
    group->context = pf_arena_printf(self->arena, "%s/%s", run->set, run->collector);
    group->partners = pf_group_is_solo(group) ? NULL : partners_of(self->arena, run);
    group->runs = pf_arena_list(self->arena);
    group->durations = pf_arena_array(self->arena, sizeof(double));
    g_hash_table_add(self->by_key, group);
    g_ptr_array_add(self->groups, group);
    return group;
}

static int compare_replicates(gconstpointer a, gconstpointer b)
{
    const PfMantisRun *one = *(PfMantisRun *const *)a;
    const PfMantisRun *other = *(PfMantisRun *const *)b;

    return one->file != other->file ? pf_order(one->file, other->file)
                                    : pf_order(one->iteration, other->iteration);
}

/* Two instances of one benchmark ran together, so they are one replicate. */
static void average_durations(PfGroup *group)
{
    PfAverager averager = {.kept = group->durations};

    g_ptr_array_sort(group->runs, compare_replicates);

    gpointer *runs = group->runs->pdata;
    for (guint i = 0; i < group->runs->len; i++) {
        PfMantisRun *run = runs[i];

        group->replicate_count += i == 0 || compare_replicates(&runs[i - 1], &runs[i]) != 0;
        run->replicate = group->replicate_count - 1;
        pf_averager_add(&averager, run->replicate, run->duration_s);
    }
    group->duration = pf_averager_finish(&averager);
}

static PfRatioToReference compare(const PfGroup *group, const PfGroup *reference)
{
    PfRatios ratios = {0};

    if (reference == group)
        reference = NULL;
    if (reference != NULL && group->duration.count > 0 && reference->duration.count > 0)
        pf_ratios_add(&ratios, &group->duration, &reference->duration);
    return (PfRatioToReference){reference, pf_ratios_estimate(&ratios)};
}

static void compare_with_references(const PfCampaign *self, PfGroup *group)
{
    const PfGroup *unmonitored =
        pf_campaign_find(self, group->benchmark, group->set, PF_BASELINE_COLLECTOR);

    group->overhead =
        compare(group, g_str_equal(group->collector, PF_UNKNOWN_COLLECTOR) ? NULL : unmonitored);
    group->slowdown =
        compare(group, pf_campaign_find(self, group->benchmark, PF_SOLO, group->collector));
}

static void choose_co_run_leaders(const PfCampaign *self)
{
    g_autoptr(GHashTable) led = g_hash_table_new_full(hash_group, is_same_group, g_free, NULL);

    for (guint i = 0; i < self->groups->len; i++) {
        PfGroup *group = self->groups->pdata[i];
        const PfGroup *unmonitored =
            pf_campaign_find(self, group->benchmark, group->set, PF_BASELINE_COLLECTOR);
        PfGroup key = {.benchmark = group->benchmark, .set = group->set, .collector = ""};

        if (unmonitored != NULL && !isnan(unmonitored->slowdown.ratio.value))
            group->leads_co_run = group == unmonitored;
        else if (!isnan(group->slowdown.ratio.value))
            group->leads_co_run = g_hash_table_add(led, g_memdup2(&key, sizeof key));
    }
}

void pf_campaign_analyse(PfCampaign *self)
{
    for (guint i = 0; i < self->runs->len; i++) {
        PfMantisRun *run = self->runs->pdata[i];
        PfGroup *group = group_of(self, run);

        if (run->duration_s <= 0)
            group->failed_runs++;
        else
            g_ptr_array_add(group->runs, run);
    }
    for (guint i = 0; i < self->groups->len; i++) {
        average_durations(self->groups->pdata[i]);
        pf_group_analyse_columns(self->groups->pdata[i], self->arena);
    }
    for (guint i = 0; i < self->groups->len; i++)
        compare_with_references(self, self->groups->pdata[i]);
    choose_co_run_leaders(self);
}

GArray *pf_group_replicate_ratios(const PfGroup *self, const PfRatioToReference *comparison)
{
    GArray *ratios = g_array_new(FALSE, FALSE, sizeof(double));
    const GArray *reference = comparison->reference ? comparison->reference->durations : NULL;

    for (guint i = 0; reference != NULL && i < MIN(self->durations->len, reference->len); i++) {
        double ratio =
            g_array_index(self->durations, double, i) / g_array_index(reference, double, i);

        g_array_append_val(ratios, ratio);
    }
    return ratios;
}
