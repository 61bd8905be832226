#include "kinds/calltree/analysis/remarks.h"

#include "base/words.h"
#include "kinds/calltree/analysis/across_runs.h"
#include "kinds/calltree/analysis/likeness.h"

#include <math.h>
#include <string.h>

#define MOST_NAMED_DIFFERENCES 4U

/* A setting is worth a word if the totals on its two sides are this many times apart. */
#define TELLING_RATIO 1.1

/* Of the total: a region that only some of tonight's runs have is missed from this share on. */
#define MISSED_SHARE 0.05

static void tell_missing_metric(PfSource *source, const PfCallAnalysis *analysis)
{
    const PfCallProfile *example = NULL;
    size_t count = 0;

    for (guint i = 0; i < analysis->profiles->len; i++) {
        if (pf_profile_at(analysis->profiles, i)->column == NULL) {
            example = analysis->profiles->pdata[i];
            count++;
        }
    }
    if (analysis->metric == NULL)
        (source->has_reference ? pf_source_unjudged : pf_source_warn)(
            source,
            "%s holds no time or other cost to weigh a tree by; record one, or set \"metric\"",
            analysis->newest->run->id);
    else if (example != NULL)
        pf_source_warn(source, "\"%s\" is missing from %zu run%s, such as %s",
                       analysis->metric->shown, count, pf_plural(count), example->run->id);
}

static void add_name(GPtrArray *names, const char *name)
{
    if (name != NULL && names->len < MOST_NAMED_DIFFERENCES &&
        !g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
        g_ptr_array_add(names, (gpointer)name);
}

/* Some of tonight's runs go unjudged if they are unlike, and all if every earlier one is. */
static void tell_other_setups(PfSource *source, const PfCallAnalysis *analysis)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    gboolean hinders = pf_source_compares_earlier_runs(source) && analysis->earlier->len == 0;

    for (guint i = 0; i < analysis->profiles->len; i++) {
        const PfCallProfile *profile = analysis->profiles->pdata[i];
        const char *setup = pf_setup_difference(profile, analysis->newest);
        gboolean has_other_ranks = profile->ranks != analysis->newest->ranks;

        add_name(names, setup);
        add_name(names, has_other_ranks ? "rank count" : NULL);
        hinders |= (setup != NULL || has_other_ranks) && profile->night == 0;
    }
    if (names->len == 0)
        return;
    g_ptr_array_add(names, NULL);

    g_autofree char *list = g_strjoinv(" and ", (char **)names->pdata);
    (hinders && source->has_reference ? pf_source_unjudged : pf_source_warn)(
        source,
        "its runs differ in %s, so only those like the newest are compared; \"split-by\" or "
        "\"where\" separates them",
        list);
}

/* A setting is named like one, or keeps its value from run to run or from night to night, where a
 * result or a build number does not. @others are the runs without the newest one's value. */
static gboolean looks_like_setting(const GPtrArray *others, const char *name)
{
    const PfCallProfile *last = others->pdata[others->len - 1];
    const char *value = pf_call_run_text(last->run, name);

    if (pf_is_thread_count(name))
        return TRUE;

    for (guint i = 0; value[0] != '\0' && i + 1 < others->len; i++) {
        const PfCallProfile *profile = others->pdata[i];

        if (strcmp(pf_call_run_text(profile->run, name), value) == 0 &&
            (profile->night != last->night || last->night == 0))
            return TRUE;
    }
    return FALSE;
}

/* Returns: whether the total moved with @item, within tonight's runs or since the last night. */
static gboolean moves_total(const GPtrArray *runs, const PfMetadata *item)
{
    g_autoptr(GPtrArray) same = g_ptr_array_new();
    g_autoptr(GPtrArray) others = g_ptr_array_new();

    for (guint i = 0; i < runs->len; i++) {
        PfCallProfile *profile = runs->pdata[i];
        gboolean agrees = strcmp(pf_call_run_text(profile->run, item->name), item->text) == 0;

        g_ptr_array_add(agrees ? same : others, profile);
    }
    if (others->len == 0 || pf_profile_at(others, others->len - 1)->night > 1)
        return FALSE;

    double ratio = PF_MEDIAN_OF_RUNS(same, total) / PF_MEDIAN_OF_RUNS(others, total);
    return fmax(ratio, 1 / ratio) >= TELLING_RATIO && looks_like_setting(others, item->name);
}

/* Programs name their own metadata, so a reader cannot know every size by its name. */
static void tell_other_settings(PfSource *source, const PfCallAnalysis *analysis)
{
    const GArray *metadata = analysis->newest->run->metadata;
    g_autoptr(GPtrArray) runs = g_ptr_array_copy(analysis->earlier, NULL, NULL);

    g_ptr_array_extend(runs, analysis->tonight, NULL, NULL);
    for (guint i = 0; i < metadata->len; i++) {
        const PfMetadata *item = &g_array_index(metadata, PfMetadata, i);

        if (item->role == PF_METADATA_PLAIN && !item->is_date && !isnan(item->number) &&
            moves_total(runs, item)) {
            pf_source_warn(source,
                           "its runs differ in %s, and their totals with it; if that is a setting, "
                           "\"split-by\" or \"where\" separates them",
                           item->name);
            return;
        }
    }
}

/* The median hides a run that stopped early. */
static void tell_missing_regions(PfSource *source, const PfCallAnalysis *analysis)
{
    const PfCallSide *side = analysis->side;
    g_autofree double *usual = NULL;

    for (guint path = 1; path < analysis->index->path_count; path++) {
        if (side->counts[path] == side->run_count || !pf_call_side_has(side, path))
            continue;
        if (usual == NULL)
            usual =
                pf_median_by_path(analysis->index, analysis->tonight, pf_inclusive_figure, NULL);
        if (usual[path] >= MISSED_SHARE * side->total) {
            pf_source_warn(source, "%s is missing from %u of its %u newest runs",
                           analysis->index->labels[path], side->run_count - side->counts[path],
                           side->run_count);
            return;
        }
    }
}

void pf_tell_unlike_runs(PfSource *source, const PfCallAnalysis *analysis)
{
    tell_missing_metric(source, analysis);
    tell_other_setups(source, analysis);
    tell_other_settings(source, analysis);
    if (!analysis->newest->run->is_sampled)
        tell_missing_regions(source, analysis);
}

void pf_add_run_conditions(PfSource *source, const PfCallAnalysis *analysis)
{
    const GArray *metadata = analysis->newest->run->metadata;

    pf_source_add_condition(source, "rank count",
                            pf_arena_printf(source->arena, "%.0f", analysis->newest->ranks));
    if (analysis->metric != NULL && pf_call_metric_is_time(analysis->metric))
        pf_source_add_condition(source, "metric", pf_call_metric_noun(analysis->metric));
    if (analysis->newest->run->is_sampled)
        pf_source_add_condition(source, "\"fixed-length\"",
                                analysis->compares_shares ? "yes" : "no");
    for (guint i = 0; i < metadata->len; i++) {
        const PfMetadata *item = &g_array_index(metadata, PfMetadata, i);

        if (item->role == PF_METADATA_CONDITION || item->role == PF_METADATA_PROBLEM)
            pf_source_add_condition(source, item->name, item->text);
    }
}
