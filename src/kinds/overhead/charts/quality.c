/* What a reader should know before trusting the figures. */
#include "base/words.h"
#include "kinds/overhead/charts/parts.h"
#include "report/pieces.h"

#include <math.h>

#define MOST_NAMES 4

typedef gboolean (*GroupTest)(const PfGroup *group);

static gboolean has_failed_runs(const PfGroup *group)
{
    return group->failed_runs > 0;
}

static gboolean lacks_durations(const PfGroup *group)
{
    return group->runs->len > 0 && group->duration.count == 0;
}

static gboolean has_one_replicate(const PfGroup *group)
{
    return group->duration.count == 1;
}

static gboolean lacks_unmonitored_runs(const PfGroup *group)
{
    return group->duration.count > 0 && !group->is_unmonitored && !group->collector->is_unknown &&
           isnan(group->overhead.ratio.value);
}

static gboolean lacks_solo_runs(const PfGroup *group)
{
    return group->duration.count > 0 && !pf_group_is_solo(group) &&
           isnan(group->slowdown.ratio.value);
}

static gboolean has_warm_up(const PfGroup *group)
{
    return group->has_warm_up;
}

static gboolean rounds_up(const PfGroup *group)
{
    return group->collector->rounds_up && !isnan(group->overhead.ratio.value);
}

static void add_item(PfBlock *list, const char *tag, PfColour colour, PfText *text)
{
    PfItem *item = pf_list_add(list, text);

    item->tag = tag;
    item->colour = colour;
}

/* Each names as much of a group as a remark holds for. */
typedef const char *(*GroupName)(const PfOverheadView *view, const PfGroup *group);

static const char *whole_name(const PfOverheadView *view, const PfGroup *group)
{
    const char *label = pf_group_label(view, group);

    return pf_names_count(view->collectors) == 1
               ? label
               : pf_arena_printf(view->arena, "%s under %s", label, group->collector->name);
}

static const char *collector_name(G_GNUC_UNUSED const PfOverheadView *view, const PfGroup *group)
{
    return group->collector->name;
}

static const struct {
    GroupTest applies;
    GroupName name;
    const char *tag;
    PfColour colour;
    const char *opening, *closing; /* around the names */
} group_remarks[] = {
    {has_failed_runs, whole_name, "Failed", PF_COLOUR_WARNING, "Runs failed, and are left out, for",
     ". A collector that monitors may not notice a failure, so that benchmark's other runs are "
     "suspect too."},
    {has_warm_up, whole_name, "Warm-up", PF_COLOUR_WARNING,
     "The first iteration lies far from the others for", ". It is still counted."},
    {has_one_replicate, whole_name, "One iteration", PF_COLOUR_WARNING,
     "An interval is missing for", ". It needs two iterations."},
    {lacks_durations, whole_name, "No duration", PF_COLOUR_MUTED, "Durations are missing for", "."},
    {lacks_unmonitored_runs, pf_group_label, "No overhead", PF_COLOUR_MUTED,
     "A timed run without monitoring is missing for", "."},
    {lacks_solo_runs, whole_name, "No slowdown", PF_COLOUR_MUTED,
     "A timed solo run under the same collector is missing for", "."},
    {rounds_up, collector_name, "Rounded", PF_COLOUR_MUTED,
     "Polling once a second adds up to a second to the durations under", "."},
};

static void add_group_remarks(const PfOverheadView *view, PfBlock *list)
{
    const GPtrArray *groups = view->figures->groups;

    for (size_t i = 0; i < G_N_ELEMENTS(group_remarks); i++) {
        g_autoptr(PfNames) names = pf_names_new();
        guint count = 0;

        for (guint j = 0; j < groups->len; j++) {
            if (group_remarks[i].applies(groups->pdata[j])) {
                pf_names_add(names, group_remarks[i].name(view, groups->pdata[j]));
                count++;
            }
        }
        if (count == 0)
            continue;

        PfText *text = pf_text(view->arena, "%s ", group_remarks[i].opening);
        if (count == groups->len && pf_names_count(names) > 2)
            pf_text_append(text, "every benchmark");
        else
            pf_text_append_names(text, names, MOST_NAMES);
        pf_text_append(text, "%s", group_remarks[i].closing);
        add_item(list, group_remarks[i].tag, group_remarks[i].colour, text);
    }
}

static void add_empty_counters(const PfOverheadView *view, PfBlock *list)
{
    g_autoptr(PfNames) columns = pf_names_new();

    for (guint i = 0; i < view->figures->groups->len; i++) {
        const PfGroup *group = view->figures->groups->pdata[i];

        for (guint j = 0; j < group->series->len; j++) {
            const PfGroupSeries *series = group->series->pdata[j];

            if (series->samples == 0)
                pf_names_add(columns, series->column);
        }
    }
    if (pf_names_count(columns) == 0)
        return;

    PfText *text = pf_text_new(view->arena);
    pf_text_append_names(text, columns, MOST_NAMES);
    pf_text_append(text, " gave only missing samples, as a counter does that the machine lacks.");
    add_item(list, "No samples", PF_COLOUR_WARNING, text);
}

static void add_lost_runs(const PfOverheadView *view, PfBlock *list)
{
    size_t lost = view->figures->lost_runs;
    if (lost == 0)
        return;

    PfText *text = pf_text(view->arena, "%s run%s %s absent under ", pf_count(lost).text,
                           pf_plural(lost), lost == 1 ? "is" : "are");
    pf_text_append_names(text, view->figures->losing_collectors, MOST_NAMES);
    pf_text_append(text, ". A collector that meets an error writes no row.");
    add_item(list, "Lost rows", PF_COLOUR_WARNING, text);
}

void pf_overhead_add_quality(const PfOverheadView *view, PfBlock *parent)
{
    if (view->figures->groups->len == 0)
        return;
    pf_overhead_add_heading(view, parent, "Data quality", (const char *[]){PF_RUNS_METRIC, NULL});

    PfBlock *list = pf_add_list(parent);
    add_group_remarks(view, list);
    add_lost_runs(view, list);
    add_empty_counters(view, list);
    if (list->items->len == 0)
        pf_list_add(list,
                    pf_text(view->arena,
                            "No run failed, no row is missing and no first iteration stands out."));
}
