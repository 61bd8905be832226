#include "kinds/overhead/analysis/campaign.h"

#include "base/owned.h"
#include "kinds/overhead/analysis/averager.h"
#include "kinds/overhead/analysis/averages.h"
#include "kinds/overhead/analysis/columns.h"
#include "kinds/overhead/analysis/flaws.h"
#include "stats/median.h"

#include <math.h>
#include <string.h>

static guint hash_group(gconstpointer pointer)
{
    const PfGroup *group = pointer;

    return (g_str_hash(group->benchmark) * 31 + g_str_hash(group->set)) * 31 +
           g_str_hash(group->collector->name);
}

static gboolean is_same_group(gconstpointer a, gconstpointer b)
{
    const PfGroup *one = a;
    const PfGroup *other = b;

    return g_str_equal(one->benchmark, other->benchmark) && g_str_equal(one->set, other->set) &&
           g_str_equal(one->collector->name, other->collector->name);
}

const PfGroup *pf_campaign_find(const PfCampaignFigures *self, const char *benchmark,
                                const char *set, const char *collector)
{
    PfGroup key = {
        .benchmark = benchmark, .set = set, .collector = &(PfCollector){.name = collector}};

    return g_hash_table_lookup(self->by_key, &key);
}

gboolean pf_group_is_solo(const PfGroup *self)
{
    return g_str_equal(self->set, PF_SOLO);
}

/* A benchmark's own name may hold a colon, so it is cut out whole. */
static const char *partners_of(PfArena *arena, const PfTimedRun *run)
{
    g_autofree char *members = g_strconcat(":", run->set, ":", NULL);
    g_autofree char *member = g_strconcat(":", run->benchmark, ":", NULL);
    char *found = strstr(members, member);

    if (found != NULL && strlen(members) > strlen(member))
        memmove(found + 1, found + strlen(member), strlen(found + strlen(member)) + 1);
    members[strlen(members) - 1] = '\0';
    return pf_arena_copy(arena, members + 1);
}

static PfGroup *group_of(const PfCampaign *campaign, PfArena *arena, const PfTimedRun *run)
{
    PfCampaignFigures *figures = campaign->figures;
    PfGroup *group =
        (PfGroup *)pf_campaign_find(figures, run->benchmark, run->set, run->collector.name);
    if (group != NULL)
        return group;

    group = pf_arena_new0(arena, PfGroup);
    *group = (PfGroup){
        .benchmark = run->benchmark,
        .set = run->set,
        .collector = &run->collector,
        .is_unmonitored = g_str_equal(run->collector.name, campaign->reference),
        .context = pf_arena_printf(arena, "%s/%s", run->set, run->collector.name),
        .partners = g_str_equal(run->set, PF_SOLO) ? NULL : partners_of(arena, run),
        .runs = pf_arena_list(arena),
        .durations = pf_arena_array(arena, sizeof(double)),
    };
    g_hash_table_add(figures->by_key, group);
    g_ptr_array_add(figures->groups, group);
    return group;
}

/* Returns: how many times the benchmark of @group is in its set. */
static guint count_instances(const PfGroup *group)
{
    g_autofree char *others =
        g_strconcat(":", group->partners != NULL ? group->partners : "", ":", NULL);
    g_autofree char *member = g_strconcat(":", group->benchmark, ":", NULL);
    guint count = 1;

    for (const char *at = strstr(others, member); at != NULL; at = strstr(at + 1, member))
        count++;
    return count;
}

/* A run without an iteration gets one beyond any that a file can state. @seen counts, for each
 * group, such runs in the current file. */
static void number_run(PfTimedRun *run, const PfGroup *group, GHashTable *seen)
{
    guint earlier = GPOINTER_TO_UINT(g_hash_table_lookup(seen, group));

    run->iteration = (gint64)G_MAXUINT32 + earlier / count_instances(group);
    g_hash_table_insert(seen, (gpointer)group, GUINT_TO_POINTER(earlier + 1));
}

static void form_groups(const PfCampaign *campaign, PfArena *arena)
{
    g_autoptr(GHashTable) unnumbered = g_hash_table_new(NULL, NULL);
    guint file = 0;

    for (guint i = 0; i < campaign->runs->len; i++) {
        PfTimedRun *run = campaign->runs->pdata[i];
        PfGroup *group = group_of(campaign, arena, run);

        if (run->file != file)
            g_hash_table_remove_all(unnumbered);
        file = run->file;
        if (run->iteration == PF_NO_ITERATION)
            number_run(run, group, unnumbered);
        if (run->has_failed) {
            group->failed_runs++;
            campaign->figures->failed_runs++;
        } else {
            g_ptr_array_add(group->runs, run);
        }
    }
}

static int compare_replicates(gconstpointer a, gconstpointer b)
{
    const PfTimedRun *one = *(PfTimedRun *const *)a;
    const PfTimedRun *other = *(PfTimedRun *const *)b;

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
        PfTimedRun *run = runs[i];

        group->replicate_count += i == 0 || compare_replicates(&runs[i - 1], &runs[i]) != 0;
        run->replicate = group->replicate_count - 1;
        pf_averager_add(&averager, run->replicate, run->duration_s);
    }
    group->duration = pf_averager_finish(&averager);
    group->has_warm_up = pf_has_warm_up(group->durations);

    g_autoptr(GArray) durations = g_array_copy(group->durations);
    group->median_s = pf_median((double *)durations->data, durations->len);
}

/* Replicates are paired in their order. If the reference has more or fewer, that says nothing of
 * which ran together, and each is set against its median. */
static GArray *replicate_ratios(PfArena *arena, const PfGroup *group, const PfGroup *reference)
{
    GArray *ratios = pf_arena_array(arena, sizeof(double));
    gboolean is_paired = group->durations->len == reference->durations->len;

    for (guint i = 0; i < group->durations->len; i++) {
        double ratio =
            g_array_index(group->durations, double, i) /
            (is_paired ? g_array_index(reference->durations, double, i) : reference->median_s);

        g_array_append_val(ratios, ratio);
    }
    return ratios;
}

static PfRatioToReference compare(PfArena *arena, const PfGroup *group, const PfGroup *reference)
{
    PfRatioToReference comparison = {.ratio = PF_NO_ESTIMATE};
    PfRatios ratios = {0};

    if (reference == NULL || reference == group)
        return comparison;
    comparison.reference = reference;
    if (group->duration.count > 0 && reference->duration.count > 0) {
        pf_ratios_add(&ratios, &group->duration, &reference->duration);
        comparison.ratio = pf_ratios_estimate(&ratios);
        comparison.replicates = replicate_ratios(arena, group, reference);
    }
    return comparison;
}

static const PfGroup *unmonitored_twin(const PfCampaign *campaign, const PfGroup *group)
{
    return pf_campaign_find(campaign->figures, group->benchmark, group->set, campaign->reference);
}

static void compare_with_references(const PfCampaign *campaign, PfArena *arena, PfGroup *group)
{
    group->overhead = compare(
        arena, group, group->collector->is_unknown ? NULL : unmonitored_twin(campaign, group));
    group->slowdown = compare(
        arena, group,
        pf_campaign_find(campaign->figures, group->benchmark, PF_SOLO, group->collector->name));
}

static void choose_co_run_leaders(const PfCampaign *campaign)
{
    static const PfCollector any = {.name = ""};
    g_autoptr(GHashTable) led = g_hash_table_new_full(hash_group, is_same_group, g_free, NULL);

    for (guint i = 0; i < campaign->figures->groups->len; i++) {
        PfGroup *group = campaign->figures->groups->pdata[i];
        const PfGroup *unmonitored = unmonitored_twin(campaign, group);
        PfGroup key = {.benchmark = group->benchmark, .set = group->set, .collector = &any};

        if (unmonitored != NULL && !isnan(unmonitored->slowdown.ratio.value))
            group->leads_co_run = group == unmonitored;
        else if (!isnan(group->slowdown.ratio.value))
            group->leads_co_run = g_hash_table_add(led, g_memdup2(&key, sizeof key));
    }
}

/* A benchmark's own name may hold a colon. */
static void find_pairs(const GPtrArray *groups)
{
    g_autoptr(GHashTable) benchmarks = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < groups->len; i++)
        g_hash_table_add(benchmarks, (gpointer)((const PfGroup *)groups->pdata[i])->benchmark);
    for (guint i = 0; i < groups->len; i++) {
        PfGroup *group = groups->pdata[i];

        group->is_pair =
            group->partners != NULL && (strchr(group->partners, ':') == NULL ||
                                        g_hash_table_contains(benchmarks, group->partners));
    }
}

void pf_campaign_analyse(PfCampaign *campaign, PfArena *arena)
{
    PfCampaignFigures *figures = campaign->figures = pf_arena_new0(arena, PfCampaignFigures);

    figures->groups = pf_arena_list(arena);
    figures->by_key = pf_arena_own(arena, g_hash_table_new(hash_group, is_same_group),
                                   (GDestroyNotify)g_hash_table_unref);
    form_groups(campaign, arena);
    for (guint i = 0; i < figures->groups->len; i++) {
        average_durations(figures->groups->pdata[i]);
        pf_group_analyse_columns(figures->groups->pdata[i], arena);
    }
    for (guint i = 0; i < figures->groups->len; i++)
        compare_with_references(campaign, arena, figures->groups->pdata[i]);
    find_pairs(figures->groups);
    choose_co_run_leaders(campaign);
    pf_campaign_average(figures, arena);
    figures->losing_collectors = pf_arena_names(arena);
    figures->lost_runs = pf_count_lost_runs(campaign->runs, figures->losing_collectors);
}
