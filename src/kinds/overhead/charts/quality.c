/* What a reader should know before trusting the figures. */
#include "base/words.h"
#include "kinds/overhead/charts/parts.h"
#include "stats/student.h"

#include <math.h>

#define MOST_NAMES 4

/* A first iteration stands out if it is this far from the mean of the others, as a share of it, and
 * would lie that far by chance with at most this probability. */
#define WARM_UP_SHARE 0.1
#define WARM_UP_TAIL 0.001
#define LEAST_WARM_UP_REPLICATES 4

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
    return group->duration.count > 0 && !pf_group_is_unmonitored(group) &&
           !g_str_equal(group->collector, PF_UNKNOWN_COLLECTOR) &&
           isnan(group->overhead.ratio.value);
}

static gboolean lacks_solo_runs(const PfGroup *group)
{
    return group->duration.count > 0 && !pf_group_is_solo(group) &&
           isnan(group->slowdown.ratio.value);
}

static gboolean has_warm_up(const PfGroup *group)
{
    if (group->durations->len < LEAST_WARM_UP_REPLICATES)
        return FALSE;

    const double *durations = &g_array_index(group->durations, double, 0);
    PfMoments rest = pf_moments_of(durations + 1, group->durations->len - 1);
    double distance = fabs(durations[0] - rest.mean);
    double spread = sqrt(pf_sample_variance(&rest) * (1 + 1.0 / rest.count));
    return distance > WARM_UP_SHARE * rest.mean &&
           distance > spread * pf_student_critical(WARM_UP_TAIL, rest.count - 1);
}

static gboolean rounds_up(const PfGroup *group)
{
    return pf_collector_rounds_up(group->collector) && !isnan(group->overhead.ratio.value);
}

static void add_item(PfBlock *list, const char *tag, PfColour colour, PfText *text)
{
    PfItem *item = pf_list_add(list, text);

    item->tag = tag;
    item->colour = colour;
}

static const struct {
    GroupTest applies;
    const char *tag;
    PfColour colour;
    const char *opening, *closing; /* around the names of the benchmarks */
} group_remarks[] = {
    {has_failed_runs, "Failed", PF_COLOUR_BAD, "Runs failed, and are left out, for",
     ". Only TTCCollector reports failure reliably, so the runs under other collectors are suspect "
     "too."},
    {has_warm_up, "Warm-up", PF_COLOUR_WARNING, "The first iteration lies far from the others for",
     ". It is still counted."},
    {has_one_replicate, "One iteration", PF_COLOUR_WARNING,
     "There are durations without an interval for", ". An interval needs two iterations."},
    {lacks_durations, "No duration", PF_COLOUR_MUTED, "There are runs without a duration for", "."},
    {lacks_unmonitored_runs, "No overhead", PF_COLOUR_MUTED,
     "A TTCCollector run to compare with is missing for", "."},
    {lacks_solo_runs, "No slowdown", PF_COLOUR_MUTED,
     "A solo run under the same collector is missing for", "."},
    {rounds_up, "Rounded", PF_COLOUR_MUTED,
     "Utilization polls once a second, which adds up to a second to its durations of", "."},
};

static void add_group_remarks(const PfOverheadView *view, PfBlock *list)
{
    for (size_t i = 0; i < G_N_ELEMENTS(group_remarks); i++) {
        g_autoptr(PfNames) benchmarks = pf_names_new();

        for (guint j = 0; j < view->campaign->groups->len; j++) {
            const PfGroup *group = view->campaign->groups->pdata[j];

            if (group_remarks[i].applies(group))
                pf_names_add(benchmarks, group->benchmark);
        }
        if (pf_names_count(benchmarks) == 0)
            continue;

        PfText *text = pf_text(view->arena, "%s ", group_remarks[i].opening);
        if (pf_names_count(benchmarks) > 2 &&
            pf_names_count(benchmarks) == pf_names_count(view->benchmarks))
            pf_text_append(text, "all benchmarks");
        else
            pf_text_append_names(text, benchmarks, MOST_NAMES);
        pf_text_append(text, "%s", group_remarks[i].closing);
        add_item(list, group_remarks[i].tag, group_remarks[i].colour, text);
    }
}

static void add_empty_counters(const PfOverheadView *view, PfBlock *list)
{
    g_autoptr(PfNames) columns = pf_names_new();

    for (guint i = 0; i < view->campaign->groups->len; i++) {
        const PfGroup *group = view->campaign->groups->pdata[i];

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
    pf_text_append(
        text, " gave only missing samples, as perf does for a counter that the machine lacks.");
    add_item(list, "No samples", PF_COLOUR_WARNING, text);
}

/* Within a file, each benchmark of each set runs in each iteration under each collector. Adds to
 * @lacking the collectors that fall short of that. Returns: by how many runs. */
static size_t count_lost_runs(PfMantisRun *const *runs, size_t count, PfNames *lacking)
{
    g_autoptr(PfNames) occasions = pf_names_new();
    g_autoptr(PfNames) collectors = pf_names_new();
    g_autoptr(PfNames) attendances = pf_names_new();
    g_autofree guint *attended = g_new0(guint, count);
    g_autoptr(GString) key = g_string_new(NULL);

    for (size_t i = 0; i < count; i++) {
        guint collector = pf_names_add(collectors, runs[i]->collector);
        guint known = pf_names_count(attendances);

        g_string_printf(key, "%s\n%s\n%d", runs[i]->benchmark, runs[i]->set,
                        (int)runs[i]->iteration);
        g_string_printf(key, "%u %u", pf_names_add(occasions, key->str), collector);
        attended[collector] += pf_names_add(attendances, key->str) == known;
    }
    for (guint i = 0; i < pf_names_count(collectors); i++) {
        if (attended[i] < pf_names_count(occasions))
            pf_names_add(lacking, pf_names_get(collectors, i));
    }
    return (size_t)pf_names_count(occasions) * pf_names_count(collectors) -
           pf_names_count(attendances);
}

static void add_lost_runs(const PfOverheadView *view, PfBlock *list)
{
    PfMantisRun *const *runs = (PfMantisRun *const *)view->campaign->runs->pdata;
    g_autoptr(PfNames) lacking = pf_names_new();
    size_t lost = 0;

    for (size_t first = 0, end = 0; first < view->campaign->runs->len; first = end) {
        while (end < view->campaign->runs->len && runs[end]->file == runs[first]->file)
            end++;
        lost += count_lost_runs(runs + first, end - first, lacking);
    }
    if (lost == 0)
        return;

    PfText *text = pf_text(view->arena, "%s run%s %s absent under ", pf_count(lost).text,
                           pf_plural(lost), lost == 1 ? "is" : "are");
    pf_text_append_names(text, lacking, MOST_NAMES);
    pf_text_append(text, ". A collector that meets an error writes no row.");
    add_item(list, "Lost rows", PF_COLOUR_WARNING, text);
}

void pf_overhead_add_quality(const PfOverheadView *view, PfBlock *parent)
{
    if (view->campaign->groups->len == 0)
        return;
    pf_overhead_add_heading(view, parent, "Data quality", NULL);

    PfBlock *list = pf_add_list(parent);
    add_group_remarks(view, list);
    add_lost_runs(view, list);
    add_empty_counters(view, list);
    if (list->items->len == 0)
        pf_list_add(list,
                    pf_text(view->arena,
                            "No run failed, no row is missing and no first iteration stands out."));
}
