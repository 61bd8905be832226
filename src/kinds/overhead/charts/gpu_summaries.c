/* Where GPU time went, from the summaries of a trace. */
#include "kinds/overhead/charts/parts.h"
#include "report/bars.h"

#include <math.h>
#include <string.h>

#define MOST_ENTRIES 15

/* The sources share this many rows; a chart's title and axis count as some more. */
#define MOST_PRINTED_ROWS 40
#define MOST_ROWS 350
#define ROWS_AROUND_A_CHART 4

typedef struct {
    const PfGroup *group;
    const PfGroupSummary *summary;
} Subject;

/* Each figure's axis title and unit, in the order in which they are preferred for the bars. */
static const char *const figure_names[PF_SUMMARY_FIGURE_COUNT][2] = {
    [PF_TIME_PERCENT] = {"Share of the time", "%"},
    [PF_TOTAL_TIME_NS] = {"Total time", "ns"},
    [PF_TOTAL_SIZE_MB] = {"Total size", "MB"},
    [PF_CALLS] = {"Calls", "count"},
};

static int solo_then_best_known_first(gconstpointer a, gconstpointer b)
{
    const Subject *one = a;
    const Subject *other = b;
    int by_set = pf_group_is_solo(other->group) - pf_group_is_solo(one->group);

    return by_set != 0 ? by_set : pf_order(one->summary->rank, other->summary->rank);
}

/* Returns: the first figure that is above 0 in some entry; PF_SUMMARY_FIGURE_COUNT if none is. */
static PfSummaryFigure charted_figure(const GArray *entries)
{
    for (PfSummaryFigure figure = 0; figure < PF_SUMMARY_FIGURE_COUNT; figure++) {
        for (guint i = 0; i < entries->len; i++) {
            if (g_array_index(entries, PfSummaryEntry, i).figures[figure] > 0)
                return figure;
        }
    }
    return PF_SUMMARY_FIGURE_COUNT;
}

static int largest_first(gconstpointer a, gconstpointer b, gpointer data)
{
    PfSummaryFigure figure = *(const PfSummaryFigure *)data;

    return pf_order(-((const PfSummaryEntry *)a)->figures[figure],
                    -((const PfSummaryEntry *)b)->figures[figure]);
}

/* Returns: a kernel's @name without its "void" and its parameters. */
static const char *short_name(PfArena *arena, const char *name)
{
    size_t length = strlen(name);
    int depth = 0;

    if (!g_str_has_suffix(name, ")"))
        return name;
    do {
        length--;
        depth += (name[length] == ')') - (name[length] == '(');
    } while (depth > 0 && length > 0);

    size_t skipped = g_str_has_prefix(name, "void ") ? strlen("void ") : 0;
    return length > skipped
               ? pf_arena_printf(arena, "%.*s", (int)(length - skipped), name + skipped)
               : name;
}

static PfBar *add_row(PfBars *bars, const PfSummaryEntry *entry, PfSummaryFigure figure,
                      PfColour colour)
{
    PfArena *arena = bars->chart.arena;
    PfBar *row = pf_bars_add(bars, short_name(arena, entry->name));
    double value = entry->figures[figure];
    double calls = entry->figures[PF_CALLS];
    double time_ns = entry->figures[PF_TOTAL_TIME_NS];
    g_autoptr(GString) remark = g_string_new(NULL);

    pf_bar_add_segment(row, value, colour);
    row->figure = figure == PF_TIME_PERCENT
                      ? pf_arena_printf(arena, "%s%%", pf_fixed(value, 1).text)
                      : pf_arena_copy(arena, pf_quantity(value, bars->axis.unit).text);
    row->tooltip = pf_arena_printf(arena, "%.500s: %s", entry->name, row->figure);
    if (!isnan(time_ns) && figure != PF_TOTAL_TIME_NS)
        g_string_append_printf(remark, "%s%s", pf_quantity(time_ns, "ns").text,
                               isnan(calls) ? "" : " in ");
    if (!isnan(calls) && figure != PF_CALLS)
        g_string_append_printf(remark, "%s call%s", pf_count(calls).text,
                               round(calls) == 1 ? "" : "s");
    row->remark = remark->len > 0 ? pf_arena_copy(arena, remark->str) : NULL;
    row->remark_colour = PF_COLOUR_MUTED;
    return row;
}

/* Adds one row for the @entries from @first on. */
static void add_others(PfBars *bars, const GArray *entries, guint first, PfSummaryFigure figure)
{
    PfSummaryEntry others = g_array_index(entries, PfSummaryEntry, first);

    others.name =
        pf_arena_printf(bars->chart.arena, "%s others", pf_count(entries->len - first).text);
    for (guint i = first + 1; i < entries->len; i++) {
        for (int j = 0; j < PF_SUMMARY_FIGURE_COUNT; j++) {
            double value = g_array_index(entries, PfSummaryEntry, i).figures[j];

            others.figures[j] += isnan(value) ? 0 : value;
        }
    }
    if (!isnan(others.figures[figure]))
        add_row(bars, &others, figure, PF_COLOUR_FAINT);
}

static double baseline_figure(const PfOverheadView *view, const Subject *subject, const char *name,
                              PfSummaryFigure figure)
{
    const PfGroup *before = pf_baseline_group(view, subject->group);

    for (guint i = 0; before != NULL && i < before->summaries->len; i++) {
        const PfGroupSummary *summary = before->summaries->pdata[i];
        gboolean is_twin = g_str_equal(summary->column, subject->summary->column);

        for (guint j = 0; is_twin && j < summary->entries->len; j++) {
            const PfSummaryEntry *entry = &g_array_index(summary->entries, PfSummaryEntry, j);

            if (g_str_equal(entry->name, name))
                return entry->figures[figure];
        }
    }
    return NAN;
}

static PfBars *summary_chart(const PfOverheadView *view, const Subject *subject)
{
    PfSummaryFigure figure = charted_figure(subject->summary->entries);
    g_autoptr(GArray) entries = g_array_copy(subject->summary->entries);
    const char *topic = subject->summary->topic;
    PfBars *bars =
        pf_bars_new(view->arena, pf_arena_printf(view->arena, "%s: %s",
                                                 pf_group_label(view, subject->group), topic));
    guint named = 0;

    bars->axis.title = figure_names[figure][0];
    bars->axis.unit = figure_names[figure][1];
    bars->axis.includes_zero = TRUE;
    g_array_sort_with_data(entries, largest_first, &figure);
    for (; named < MIN(entries->len, MOST_ENTRIES); named++) {
        const PfSummaryEntry *entry = &g_array_index(entries, PfSummaryEntry, named);

        if (!(entry->figures[figure] > 0))
            break;

        PfBar *row =
            add_row(bars, entry, figure, pf_overhead_colour(view, subject->group->benchmark));
        row->estimate = baseline_figure(view, subject, entry->name, figure);
        row->colour = PF_COLOUR_INK;
    }
    if (named + 1 == entries->len &&
        !isnan(g_array_index(entries, PfSummaryEntry, named).figures[figure]))
        add_row(bars, &g_array_index(entries, PfSummaryEntry, named), figure, PF_COLOUR_FAINT);
    else if (named < entries->len)
        add_others(bars, entries, named, figure);
    return bars;
}

/* Returns: (transfer full): the Subjects that have something to draw, in the order shown. */
static GArray *list_subjects(const PfOverheadView *view)
{
    GArray *subjects = g_array_new(FALSE, FALSE, sizeof(Subject));

    for (guint i = 0; i < view->figures->groups->len; i++) {
        const PfGroup *group = view->figures->groups->pdata[i];

        for (guint j = 0; j < group->summaries->len; j++) {
            const PfGroupSummary *summary = group->summaries->pdata[j];
            Subject subject = {.group = group, .summary = summary};

            if (charted_figure(summary->entries) < PF_SUMMARY_FIGURE_COUNT)
                g_array_append_val(subjects, subject);
        }
    }
    g_array_sort(subjects, solo_then_best_known_first);
    return subjects;
}

void pf_overhead_add_gpu_summaries(const PfOverheadView *view, PfBlock *parent)
{
    g_autoptr(GArray) subjects = list_subjects(view);
    if (subjects->len == 0)
        return;

    pf_overhead_add_heading(view, parent, "Where GPU time goes", NULL);

    PfText *text =
        pf_add_paragraph(parent, "The largest entries of each summary of the trace, per run.")
            ->text;
    PfBlock *fold = NULL;
    size_t rows = 0;
    guint drawn = 0;
    for (; drawn < subjects->len && rows < MOST_ROWS / view->shares; drawn++) {
        const Subject *subject = &g_array_index(subjects, Subject, drawn);
        PfBars *bars = summary_chart(view, subject);
        gboolean follows_solo =
            drawn > 0 && !pf_group_is_solo(subject->group) && pf_group_is_solo(subject[-1].group);

        if (fold == NULL && (follows_solo || rows >= MOST_PRINTED_ROWS / view->shares))
            fold = pf_add_page_fold(parent, "More summaries");
        rows += bars->rows->len + ROWS_AROUND_A_CHART;
        pf_facets_add(&pf_add_chart(fold != NULL ? fold : parent, &bars->chart)->facets,
                      PF_FACET_BENCHMARK, subject->group->benchmark);
    }
    if (view->baseline != NULL)
        pf_text_append(text, " Dots are %s.", view->baseline->source->name);
    if (fold != NULL)
        pf_text_append(text, " Of %s summaries, the PDF has %u and the HTML page %u.",
                       pf_count(subjects->len).text, drawn - fold->children->len, drawn);
}
