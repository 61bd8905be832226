#include "kinds/calltree/charts/tree_tables.h"

#include "kinds/calltree/analysis/across_runs.h"
#include "kinds/calltree/charts/outline.h"
#include "stats/ranking.h"

#include <math.h>

#define PAPER_ROWS_PER_TOP 2
#define PAPER_DEPTH 14
#define PAPER_SHARE 0.01

/* Of all sources together. */
#define PAGE_ROWS 240
#define PAGE_DEPTH 26

#define MOST_STORED_COLUMNS 8U
#define MOST_LABEL_COLUMNS 3U

static guint path_at(const GArray *outline, guint row)
{
    return g_array_index(outline, PfOutlineRow, row).path;
}

static double *tonights_medians(const PfCallView *view, PfNodeFigure figure, gconstpointer data)
{
    return pf_median_by_path(view->index, view->analysis->tonight, figure, data);
}

static void add_tree_row(const PfCallView *view, PfTable *table, const PfOutlineRow *outlined)
{
    guint path = outlined->path;
    double percent = pf_call_view_percent(view, view->side->inclusive[path]);
    PfTableRow *row = pf_table_add_row(table);
    PfCell *name = pf_cell_name(row, pf_outline_label(view, outlined), NULL);

    name->indent = outlined->depth;
    name->strong = view->is_hot[path];
    pf_cell_quantity(row, view->side->inclusive[path], view->unit);
    pf_cell_figure(row, percent, pf_fixed(percent, 1))->bar = CLAMP(percent / 100, 0, 1);
    pf_cell_quantity(row, view->side->exclusive[path], view->unit);
}

static void add_stored_columns(const PfCallView *view, PfTable *table, const GArray *outline,
                               guint limit)
{
    const PfCallProfile *newest = view->analysis->newest;
    const GArray *columns = newest->run->columns;

    for (guint i = 0; i < columns->len && limit > 0; i++) {
        const PfCallColumn *column = &g_array_index(columns, PfCallColumn, i);
        const PfCallMetric *metric = &column->metric;
        if (column->stored == NULL || (column == newest->column && !newest->is_summary))
            continue;

        g_autofree double *values = tonights_medians(view, pf_stored_figure, metric);
        limit--;
        pf_table_add_column(table, PF_COLUMN_NUMBER,
                            pf_call_view_text(view, metric->shown, PF_LONGEST_IN_SENTENCE));
        for (guint row = 0; row < outline->len; row++) {
            double value = values[path_at(outline, row)];
            gboolean is_count = metric->unit[0] == '\0' && value == trunc(value);

            pf_cell_quantity(table->rows->pdata[row], value, is_count ? "count" : metric->unit);
        }
    }
}

/* Text has no median, so these are the newest run's. */
static void add_label_columns(const PfCallView *view, PfTable *table, const GArray *outline)
{
    const PfCallProfile *newest = view->analysis->newest;
    if (newest->run->labels == NULL)
        return;

    g_autofree const char **names = pf_settings_all(view->source->settings, "attribute");
    size_t width = g_strv_length((char **)names);
    for (size_t i = 0; i < MIN(width, MOST_LABEL_COLUMNS); i++) {
        g_autofree const char **labels = g_new0(const char *, view->index->path_count);

        for (guint node = 0; node < newest->run->node_count; node++)
            labels[newest->paths[node]] = newest->run->labels[node * width + i];
        pf_table_add_column(table, PF_COLUMN_NAME, names[i]);
        for (guint row = 0; row < outline->len; row++) {
            const char *label = labels[path_at(outline, row)];

            pf_cell_name(table->rows->pdata[row],
                         pf_call_view_text(view, label != NULL ? label : "", PF_LONGEST_IN_TOOLTIP),
                         NULL);
        }
    }
}

static PfTable *new_tree_table(const PfCallView *view, const char *title, PfOutlineLimits limits,
                               guint stored_columns)
{
    g_autoptr(GArray) outline = pf_outline(view, limits);
    PfTable *table = pf_table_new(view->arena, title);

    table->keeps_order = TRUE;
    pf_table_add_column(table, PF_COLUMN_NAME, "Call path");
    pf_table_add_column(table, PF_COLUMN_NUMBER, "Inclusive");
    pf_table_add_column(table, PF_COLUMN_NUMBER, "% of total");
    pf_table_add_column(table, PF_COLUMN_NUMBER, "Exclusive");
    for (guint i = 0; i < outline->len; i++)
        add_tree_row(view, table, &g_array_index(outline, PfOutlineRow, i));
    add_stored_columns(view, table, outline, stored_columns);
    add_label_columns(view, table, outline);

    table->caption = pf_text(view->arena, "The hot path is bold.");
    pf_text_append_shown(table->caption, outline->len, view->side->path_count, "paths");
    return table;
}

static const PfCallTimes *times_of(const PfCallProfile *profile, guint node)
{
    const PfCallTimes *times = profile->run->call_times;

    return times != NULL && times[node].count > 0 ? &times[node] : NULL;
}

static double call_count(const PfCallProfile *profile, guint node,
                         G_GNUC_UNUSED gconstpointer unused)
{
    return times_of(profile, node) != NULL ? times_of(profile, node)->count : NAN;
}

/* @offset points to that of a double in PfCallTimes. */
static double call_time(const PfCallProfile *profile, guint node, gconstpointer offset)
{
    const PfCallTimes *times = times_of(profile, node);

    return times != NULL ? G_STRUCT_MEMBER(double, times, *(const size_t *)offset) : NAN;
}

static void add_time_column(const PfCallView *view, PfTable *table, const GArray *paths,
                            const char *title, size_t offset)
{
    g_autofree double *times = tonights_medians(view, call_time, &offset);

    pf_table_add_column(table, PF_COLUMN_NUMBER, title);
    for (guint row = 0; row < paths->len; row++)
        pf_cell_quantity(table->rows->pdata[row], times[pf_index_at(paths, row)], "ns");
}

static void add_call_times(const PfCallView *view, PfBlock *parent)
{
    g_autofree double *counts = tonights_medians(view, call_count, NULL);
    g_autofree double *scores = g_new0(double, view->index->path_count);

    for (guint path = 1; path < view->index->path_count; path++)
        scores[path] = counts[path] > 1 ? view->side->inclusive[path] : 0;

    g_autoptr(GArray) paths = pf_highest(scores, view->index->path_count, 0, view->top);
    if (paths->len == 0)
        return;

    PfTable *table = pf_table_new(view->arena, "How long single calls take");
    table->caption = pf_text(view->arena, "From the trace's begin and end events, on all ranks.");
    pf_table_add_column(table, PF_COLUMN_NAME, "Region");
    pf_table_add_column(table, PF_COLUMN_NUMBER, "Calls");
    for (guint i = 0; i < paths->len; i++) {
        guint path = pf_index_at(paths, i);
        PfTableRow *row = pf_table_add_row(table);

        pf_cell_name(row, pf_call_view_label(view, path), pf_call_view_subject(view, path));
        pf_cell_quantity(row, counts[path], "count");
    }
    add_time_column(view, table, paths, "Median", offsetof(PfCallTimes, median));
    add_time_column(view, table, paths, "p95", offsetof(PfCallTimes, p95));
    add_time_column(view, table, paths, "Longest", offsetof(PfCallTimes, longest));
    pf_add_table(parent, table);
}

void pf_calltree_add_tree_tables(const PfCallView *view, PfBlock *parent)
{
    PfOutlineLimits on_paper = {
        .rows = PAPER_ROWS_PER_TOP * view->top, .depth = PAPER_DEPTH, .least_share = PAPER_SHARE};
    PfOutlineLimits on_page = {.rows = PAGE_ROWS / view->share, .depth = PAGE_DEPTH};

    if (view->side->path_count <= on_paper.rows)
        on_paper.least_share = 0;
    pf_add_table(parent, new_tree_table(view, "The call tree", on_paper, 0));

    PfBlock *fold = pf_add_page_fold(parent, "More of the tree, with the profile's own metrics");
    pf_add_table(fold, new_tree_table(view, NULL, on_page, MOST_STORED_COLUMNS));
    if (view->analysis->newest->run->call_times != NULL)
        add_call_times(view, parent);
}
