#include "kinds/causal/charts/coverage.h"

#include "base/words.h"
#include "report/heat_map.h"
#include "stats/ranking.h"

#include <string.h>

#define MOST_MAP_ROWS 8
#define MOST_HOT_ROWS 5
#define LEAST_HOT_SHARE 1.0

static const struct {
    const char *of_subject;
    const char *of_source;
    const char *mend;
} reasons[] = {
    [PF_REACHED_NOTHING] = {"never chosen for an experiment", "no experiment was completed",
                            "An experiment ends only after a progress point is reached: put one in "
                            "the main loop or profile end to end, build with debug "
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
                           "files, or lower min-visits or min-points."},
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
        return "every experiment was discarded, for a duration of 0 or less or for timing the "
               "profiler's own code";
    return reasons[furthest_reach(view)].of_source;
}

void pf_causal_add_missing_curve_note(const PfCausalView *view, PfBlock *parent)
{
    PfText *text =
        pf_text(view->arena, "There is nothing to plot because %s. *In the next run:* %s",
                pf_causal_missing_curve_reason(view), reasons[furthest_reach(view)].mend);

    if (furthest_reach(view) == PF_REACHED_NOTHING)
        pf_text_append(text, " A progress point is written `%s`.",
                       view->profile->profiler->progress_marker);
    pf_add_note(parent, PF_COLOUR_WARNING, "No curve", text);
}

/* Returns: (transfer full): the places of the most tried subjects; @tried counts them all. */
static GArray *most_tried(const PfCausalView *view, size_t *tried)
{
    const PfCausalAnalysis *analysis = view->analysis;
    g_autofree double *counts = g_new(double, analysis->subject_count);

    for (size_t i = 0; i < analysis->subject_count; i++) {
        counts[i] = analysis->subjects[i].counts->experiments;
        *tried += counts[i] > 0;
    }
    return pf_highest(counts, analysis->subject_count, 0, MIN(view->top, MOST_MAP_ROWS));
}

typedef struct {
    guint of_row[MOST_MAP_ROWS][PF_HIGHEST_LEVEL + 1];
    int levels[PF_HIGHEST_LEVEL + 1]; /* those that were tried */
    size_t level_count;
} Tally;

static void tally_experiments(Tally *tally, const PfCausalProfile *profile, const GArray *rows)
{
    gboolean is_tried[PF_HIGHEST_LEVEL + 1] = {TRUE};

    for (guint i = 0; i < profile->experiments->len; i++) {
        const PfExperiment *experiment = &g_array_index(profile->experiments, PfExperiment, i);

        is_tried[experiment->level] = TRUE;
        for (guint row = 0; row < rows->len; row++)
            tally->of_row[row][experiment->level] += pf_index_at(rows, row) == experiment->subject;
    }
    for (int level = 0; level <= PF_HIGHEST_LEVEL; level++) {
        if (is_tried[level])
            tally->levels[tally->level_count++] = level;
    }
}

static void add_map(const PfCausalView *view, PfBlock *parent)
{
    size_t tried = 0;
    g_autoptr(GArray) rows = most_tried(view, &tried);
    size_t row_count = rows->len;
    Tally tally = {0};

    tally_experiments(&tally, view->profile, rows);

    PfHeatMap *map = pf_heat_map_new(view->arena, "Coverage: experiments at each level", row_count,
                                     tally.level_count);
    map->column_title = "Speedup level (%)";
    map->value_title = "Experiments";
    map->unit = "count";
    for (size_t column = 0; column < tally.level_count; column++)
        map->columns[column].label = pf_arena_printf(view->arena, "%d", tally.levels[column]);
    for (size_t row = 0; row < row_count; row++) {
        const PfSubject *subject = &view->analysis->subjects[pf_index_at(rows, row)];

        map->rows[row] = (PfHeatLabel){pf_causal_short_name(view, subject->name), subject->name};
        for (size_t column = 0; column < tally.level_count; column++) {
            guint count = tally.of_row[row][tally.levels[column]];
            if (count > 0)
                *pf_heat_map_cell(map, row, column) =
                    (PfHeatCell){count, pf_arena_printf(view->arena, "%u", count)};
        }
    }

    map->chart.caption = pf_text(view->arena, "Faint or empty cells need a longer profile.");
    pf_text_append_shown(map->chart.caption, row_count, tried,
                         pf_arena_printf(view->arena, "%ss", view->noun));
    if (view->profile->discarded > 0)
        pf_text_append(
            map->chart.caption,
            " Discarded: %u experiment%s with no positive duration or in the profiler's own code.",
            view->profile->discarded, pf_plural(view->profile->discarded));
    pf_add_chart(parent, &map->chart);
}

static void add_hot_without_curve(const PfCausalView *view, PfBlock *parent)
{
    gboolean is_line_mode = strcmp(view->noun, "line") == 0;
    const PfSubject *subjects = view->analysis->subjects;
    g_autofree double *shares = g_new0(double, view->analysis->subject_count);
    size_t count = 0;

    for (size_t i = 0; i < view->analysis->subject_count; i++) {
        if (subjects[i].curves == NULL && subjects[i].sample_share >= LEAST_HOT_SHARE &&
            pf_causal_is_line(subjects[i].name) == is_line_mode) {
            shares[i] = subjects[i].sample_share;
            count++;
        }
    }
    if (count == 0)
        return;

    g_autoptr(GArray) hot = pf_highest(shares, view->analysis->subject_count, 0, MOST_HOT_ROWS);
    PfTable *table = pf_table_new(
        view->arena, pf_arena_printf(view->arena, "Hot %ss without a curve", view->noun));
    pf_table_add_column(table, PF_COLUMN_NAME, is_line_mode ? "Line" : "Function");
    pf_table_add_column(table, PF_COLUMN_NUMBER, "Share of samples");
    pf_table_add_column(table, PF_COLUMN_NUMBER, "Experiments");
    pf_table_add_column(table, PF_COLUMN_TEXT, "Why");
    for (guint i = 0; i < hot->len; i++) {
        const PfSubject *subject = &subjects[pf_index_at(hot, i)];
        PfTableRow *row = pf_table_add_row(table);

        pf_cell_name(row, pf_causal_short_name(view, subject->name), subject->name);
        pf_cell_quantity(row, subject->sample_share, "%");
        pf_cell_quantity(row, subject->counts->experiments, "count");
        pf_cell_text(row, reasons[subject->reach].of_subject);
    }
    table->caption = pf_text(view->arena,
                             "The profile says nothing about these. A curve needs %zu levels with "
                             "at least %zu visit%s each.",
                             view->analysis->min_points, view->analysis->min_visits,
                             pf_plural(view->analysis->min_visits));
    pf_text_append_shown(table->caption, hot->len, count, is_line_mode ? "lines" : "functions");
    pf_add_table(parent, table);
}

void pf_causal_add_coverage(const PfCausalView *view, PfBlock *parent)
{
    if (view->profile->experiments->len == 0)
        return;
    add_map(view, parent);
    add_hot_without_curve(view, parent);
}
