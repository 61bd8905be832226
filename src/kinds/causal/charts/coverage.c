#include "kinds/causal/charts/coverage.h"

#include "base/words.h"
#include "report/heat_map.h"
#include "stats/moments.h"

#include <string.h>

#define MOST_MAP_ROWS 8
#define MOST_HOT_ROWS 5
#define LEAST_HOT_SHARE 1.0

static const struct {
    const char *of_subject;
    const char *of_source;
    const char *mend;
} reasons[] = {
    [PF_REACHED_NOTHING] =
        {"never chosen for an experiment", "no experiment was completed",
         "An experiment ends only after a progress point is reached: put one (COZ_PROGRESS, "
         "ROCPROFSYS_CAUSAL_PROGRESS) in the main loop or profile end to end, build with debug "
         "information, and run for longer."},
    [PF_REACHED_FILTER] = {"removed by the job's filters",
                           "the job's filters remove every experiment",
                           "Widen or remove the keys experiments, progress-points and speedups."},
    [PF_REACHED_EXPERIMENT] =
        {"no progress point was reached", "no progress point was reached during any experiment",
         "Move the progress point to where the program passes often, such as its main loop."},
    [PF_REACHED_VISITS] =
        {"no 0% experiment to compare with", "nothing has a 0% experiment to compare with",
         "Profile for longer or add runs, and include 0 if you fix the speedup levels."},
    [PF_REACHED_BASELINE] = {"too few visits in its 0% experiments",
                             "the 0% experiments saw too few visits",
                             "Profile for longer, use a progress point that is reached more often, "
                             "or lower min-visits."},
    [PF_REACHED_LEVELS] = {"too few levels with enough visits",
                           "nothing was measured at enough speedup levels",
                           "Profile for longer or add runs, narrow the profiler's scope to fewer "
                           "files, or lower min-points."},
};

/* The subject that got furthest shows what the profile lacks. */
static PfReach furthest_reach(const PfCausalView *view)
{
    PfReach furthest = PF_REACHED_NOTHING;

    for (size_t i = 0; i < view->analysis->subject_count; i++)
        furthest = MAX(furthest, view->analysis->subjects[i].reach);
    g_assert(furthest < PF_REACHED_CURVE);
    return furthest;
}

const char *pf_causal_missing_curve_reason(const PfCausalView *view)
{
    if (view->profile->experiments->len == 0 && view->profile->discarded > 0)
        return "every experiment was discarded, for a duration of 0 or less or for timing Coz's "
               "own code";
    return reasons[furthest_reach(view)].of_source;
}

void pf_causal_add_missing_curve_note(const PfCausalView *view, PfBlock *parent)
{
    PfText *text =
        pf_text(view->arena, "There is nothing to plot because %s. *In the next run:* %s",
                pf_causal_missing_curve_reason(view), reasons[furthest_reach(view)].mend);

    pf_add_note(parent, PF_COLOUR_WARNING, "No curve", text);
}

static int compare_experiment_counts(gconstpointer a, gconstpointer b)
{
    return pf_order((*(PfSubject *const *)b)->counts->experiments,
                    (*(PfSubject *const *)a)->counts->experiments);
}

static GPtrArray *most_tried_first(const PfCausalAnalysis *analysis)
{
    GPtrArray *tried = g_ptr_array_new();

    for (size_t i = 0; i < analysis->subject_count; i++) {
        if (analysis->subjects[i].counts->experiments > 0)
            g_ptr_array_add(tried, &analysis->subjects[i]);
    }
    g_ptr_array_sort(tried, compare_experiment_counts);
    return tried;
}

typedef struct {
    guint of_row[MOST_MAP_ROWS][PF_HIGHEST_LEVEL + 1];
    int levels[PF_HIGHEST_LEVEL + 1]; /* those that were tried */
    size_t level_count;
} Tally;

static void tally_experiments(Tally *tally, const PfCausalProfile *profile, const GPtrArray *rows,
                              size_t row_count)
{
    gboolean is_tried[PF_HIGHEST_LEVEL + 1] = {TRUE};

    for (guint i = 0; i < profile->experiments->len; i++) {
        const PfExperiment *experiment = &g_array_index(profile->experiments, PfExperiment, i);

        is_tried[experiment->level] = TRUE;
        for (size_t row = 0; row < row_count; row++)
            tally->of_row[row][experiment->level] +=
                ((const PfSubject *)rows->pdata[row])->place == experiment->subject;
    }
    for (int level = 0; level <= PF_HIGHEST_LEVEL; level++) {
        if (is_tried[level])
            tally->levels[tally->level_count++] = level;
    }
}

static void add_map(const PfCausalView *view, PfBlock *parent)
{
    g_autoptr(GPtrArray) tried = most_tried_first(view->analysis);
    size_t row_count = MIN(tried->len, MIN(view->top, MOST_MAP_ROWS));
    Tally tally = {0};

    tally_experiments(&tally, view->profile, tried, row_count);

    PfHeatMap *map = pf_heat_map_new(view->arena, "Coverage: experiments at each level", row_count,
                                     tally.level_count);
    map->column_title = "Speedup level (%)";
    map->value_title = "Experiments";
    map->unit = "count";
    for (size_t column = 0; column < tally.level_count; column++)
        map->columns[column].label = pf_arena_printf(view->arena, "%d", tally.levels[column]);
    for (size_t row = 0; row < row_count; row++) {
        const PfSubject *subject = tried->pdata[row];

        map->rows[row] = (PfHeatLabel){pf_causal_short_name(view, subject->name), subject->name};
        for (size_t column = 0; column < tally.level_count; column++) {
            guint count = tally.of_row[row][tally.levels[column]];
            if (count > 0)
                *pf_heat_map_cell(map, row, column) =
                    (PfHeatCell){count, pf_arena_printf(view->arena, "%u", count)};
        }
    }

    map->chart.caption = pf_text(view->arena, "Faint or empty cells need a longer profile.");
    if (row_count < tried->len)
        pf_text_append(map->chart.caption, " The %zu most tried of %s %ss.", row_count,
                       pf_count(tried->len).text, view->noun);
    if (view->profile->discarded > 0)
        pf_text_append(
            map->chart.caption,
            " Discarded: %u experiment%s with no positive duration or in Coz's own code.",
            view->profile->discarded, pf_plural(view->profile->discarded));
    pf_add_chart(parent, &map->chart);
}

typedef struct {
    const PfSubject *subject;
    double share;
} HotSubject;

static int compare_shares(gconstpointer a, gconstpointer b)
{
    return pf_order(((const HotSubject *)b)->share, ((const HotSubject *)a)->share);
}

static void add_hot_without_curve(const PfCausalView *view, PfBlock *parent)
{
    gboolean is_line_mode = strcmp(view->noun, "line") == 0;
    g_autoptr(GArray) hot = g_array_new(FALSE, FALSE, sizeof(HotSubject));

    for (size_t i = 0; i < view->analysis->subject_count; i++) {
        const PfSubject *subject = &view->analysis->subjects[i];
        HotSubject entry = {subject, pf_subject_sample_share(subject, view->analysis)};

        if (subject->curves == NULL && entry.share >= LEAST_HOT_SHARE &&
            pf_causal_is_line(subject->name) == is_line_mode)
            g_array_append_val(hot, entry);
    }
    if (hot->len == 0)
        return;
    g_array_sort(hot, compare_shares);

    PfTable *table = pf_table_new(
        view->arena, pf_arena_printf(view->arena, "Hot %ss without a curve", view->noun));
    pf_table_add_column(table, PF_COLUMN_NAME, is_line_mode ? "Line" : "Function");
    pf_table_add_column(table, PF_COLUMN_NUMBER, "Share of samples");
    pf_table_add_column(table, PF_COLUMN_NUMBER, "Experiments");
    pf_table_add_column(table, PF_COLUMN_TEXT, "Why");
    for (guint i = 0; i < MIN(hot->len, MOST_HOT_ROWS); i++) {
        const HotSubject *entry = &g_array_index(hot, HotSubject, i);
        PfTableRow *row = pf_table_add_row(table);

        pf_cell_name(row, pf_causal_short_name(view, entry->subject->name), entry->subject->name);
        pf_cell_quantity(row, entry->share, "%");
        pf_cell_quantity(row, entry->subject->counts->experiments, "count");
        pf_cell_text(row, reasons[entry->subject->reach].of_subject);
    }
    table->caption = pf_text(view->arena,
                             "The profile says nothing about these. A curve needs %zu levels with "
                             "at least %zu visit%s each.",
                             view->analysis->min_points, view->analysis->min_visits,
                             pf_plural(view->analysis->min_visits));
    if (hot->len > MOST_HOT_ROWS)
        pf_text_append(table->caption, " The hottest %d of %u.", MOST_HOT_ROWS, hot->len);
    pf_add_table(parent, table);
}

void pf_causal_add_coverage(const PfCausalView *view, PfBlock *parent)
{
    if (view->profile->experiments->len == 0)
        return;
    add_map(view, parent);
    add_hot_without_curve(view, parent);
}
