#include "kinds/calltree/charts/hot_spots.h"

#include "base/names.h"
#include "kinds/calltree/charts/flames.h"
#include "kinds/calltree/charts/outline.h"
#include "stats/ranking.h"

#include <math.h>
#include <string.h>

#define PAPER_ROWS_PER_TOP 2
#define PAPER_DEPTH 14
#define PAPER_SHARE 0.01

/* Of all sources together. */
#define PAGE_ROWS 240
#define PAGE_DEPTH 26

#define MOST_GPU_BARS 6U
#define MOST_STORED_COLUMNS 8U
#define MOST_LABEL_COLUMNS 3U

void pf_calltree_tell_hot_spot(const PfCallView *view, PfText *text)
{
    if (view->regions->len == 0)
        return;

    const PfRegion *region = pf_call_view_region(view, 0);
    pf_text_append(text, "The costliest region is `%s`, with *%s* of the %s (%s of %s).",
                   pf_abridged(view->arena, region->name, PF_LONGEST_IN_SENTENCE),
                   pf_quantity(pf_call_view_percent(view, region->exclusive), "%").text, view->noun,
                   pf_quantity(region->exclusive, view->unit).text,
                   pf_quantity(view->newest->total, view->unit).text);
}

PfBars *pf_calltree_region_bars(const PfCallView *view, size_t rows)
{
    PfArena *arena = view->arena;
    PfBars *bars = pf_bars_new(arena, "The costliest regions");

    bars->axis.title = pf_arena_printf(arena, "Exclusive %s", view->noun);
    bars->axis.unit = view->unit;
    bars->axis.includes_zero = TRUE;
    for (guint i = 0; i < MIN(view->regions->len, rows); i++) {
        const PfRegion *region = pf_call_view_region(view, i);
        PfBar *bar = pf_bars_add(bars, pf_abridged(arena, region->name, PF_LONGEST_IN_TOOLTIP));

        pf_bar_add_segment(bar, region->exclusive,
                           region->colour != PF_COLOUR_NONE ? region->colour : PF_COLOUR_FAINT);
        if (region->path_count > 1)
            bar->detail = pf_arena_printf(arena, "%s%s paths", region->is_gpu ? "GPU, " : "",
                                          pf_count(region->path_count).text);
        else if (region->is_gpu)
            bar->detail = "GPU";
        bar->figure = pf_arena_printf(
            arena, "%s%%", pf_fixed(pf_call_view_percent(view, region->exclusive), 1).text);
        bar->tooltip = pf_arena_printf(arena, "%s: %s", bar->label,
                                       pf_quantity(region->exclusive, view->unit).text);
    }
    return bars;
}

static void mark_values_before(const PfCallView *view, PfBars *bars)
{
    const GArray *changes = view->changes->paths;

    for (guint i = 0; i < changes->len; i++) {
        const PfPathChange *change = &g_array_index(changes, PfPathChange, i);
        const char *name = pf_paths_name(change->analysis->paths, change->path);

        if (isnan(change->before) || (change->is_rare && isnan(change->after)))
            continue;
        for (guint row = 0; row < bars->rows->len; row++) {
            PfBar *bar = bars->rows->pdata[row];

            if (strcmp(pf_call_view_region(view, row)->name, name) == 0) {
                bar->estimate = change->before + (isnan(bar->estimate) ? 0 : bar->estimate);
                bar->colour = PF_COLOUR_INK;
            }
        }
    }
    pf_text_append(bars->chart.caption, " Dots are %s.", view->changes->against);
}

static void add_region_bars(const PfCallView *view, PfBlock *parent)
{
    PfBars *bars = pf_calltree_region_bars(view, view->top);

    bars->chart.caption = pf_text(view->arena, "Without callees, summed over all paths.");
    if (view->changes != NULL)
        mark_values_before(view, bars);
    if (bars->rows->len < view->region_count)
        pf_text_append(bars->chart.caption, " The top %u of %s are shown.", bars->rows->len,
                       pf_count(view->region_count).text);
    if (bars->rows->len > 1)
        pf_add_chart(parent, &bars->chart);
}

/* Returns: (nullable): the run's GPU time, unless that already weighs the tree. */
static const PfCallColumn *find_gpu_column(const PfCallProfile *profile)
{
    for (guint i = 0; i < profile->run->columns->len; i++) {
        const PfCallColumn *column = &g_array_index(profile->run->columns, PfCallColumn, i);

        if (column->stored != NULL && column->metric.combine == PF_COMBINE_SUM &&
            !column->metric.is_inclusive && pf_call_metric_is_gpu_time(&column->metric))
            return pf_call_metric_is_gpu_time(&profile->column->metric) ? NULL : column;
    }
    return NULL;
}

static void add_gpu_bars(const PfCallView *view, PfBlock *parent)
{
    const PfCallRun *run = view->newest->run;
    const PfCallColumn *column = find_gpu_column(view->newest);
    if (column == NULL)
        return;

    g_autoptr(PfNames) names = pf_names_new();
    g_autofree double *sums = g_new0(double, run->node_count);
    for (guint node = 0; node < run->node_count; node++) {
        if (run->nodes[node].is_gpu && !isnan(column->stored[node]))
            sums[pf_names_add(names, run->nodes[node].name)] += column->stored[node];
    }

    g_autoptr(GArray) highest =
        pf_highest(sums, pf_names_count(names), 0, MIN(view->top, MOST_GPU_BARS));
    PfBars *bars = pf_bars_new(view->arena, "The costliest GPU kernels and copies");
    bars->axis.title = "GPU time";
    bars->axis.unit = column->metric.unit;
    bars->axis.includes_zero = TRUE;
    bars->chart.caption =
        pf_text(view->arena, "The job key `metric = %s` weighs the whole tree by this.",
                column->metric.shown);
    for (guint i = 0; i < highest->len; i++) {
        guint id = pf_index_at(highest, i);
        PfBar *bar = pf_bars_add(
            bars, pf_abridged(view->arena, pf_names_get(names, id), PF_LONGEST_IN_TOOLTIP));

        pf_bar_add_segment(bar, sums[id], PF_COLOUR_MUTED);
        bar->figure = pf_arena_copy(view->arena, pf_quantity(sums[id], column->metric.unit).text);
    }
    if (highest->len > 0)
        pf_add_chart(parent, &bars->chart);
}

static void add_tree_row(const PfCallView *view, PfTable *table, const PfOutlineRow *outlined)
{
    const PfCallProfile *profile = view->newest;
    guint node = outlined->node;
    double percent = pf_call_view_percent(view, profile->inclusive[node]);
    PfTableRow *row = pf_table_add_row(table);
    PfCell *name = pf_cell_name(row, pf_outline_label(view, outlined), NULL);

    name->indent = outlined->depth;
    name->strong = view->is_hot[node];
    pf_cell_quantity(row, profile->inclusive[node], view->unit);
    pf_cell_figure(row, percent, pf_fixed(percent, 1))->bar = CLAMP(percent / 100, 0, 1);
    pf_cell_quantity(row, profile->exclusive[node], view->unit);
}

static void add_stored_columns(const PfCallView *view, PfTable *table, const GArray *outline,
                               guint limit)
{
    const GArray *columns = view->newest->run->columns;

    for (guint i = 0; i < columns->len && limit > 0; i++) {
        const PfCallColumn *column = &g_array_index(columns, PfCallColumn, i);

        if (column->stored == NULL || (column == view->newest->column && !view->newest->is_summary))
            continue;
        limit--;
        pf_table_add_column(table, PF_COLUMN_NUMBER,
                            pf_abridged(view->arena, column->metric.shown, PF_LONGEST_IN_SENTENCE));
        for (guint row = 0; row < outline->len; row++) {
            double value = column->stored[g_array_index(outline, PfOutlineRow, row).node];
            gboolean is_count = column->metric.unit[0] == '\0' && value == trunc(value);

            pf_cell_quantity(table->rows->pdata[row], value,
                             is_count ? "count" : column->metric.unit);
        }
    }
}

static void add_label_columns(const PfCallView *view, PfTable *table, const GArray *outline)
{
    g_autofree const char **names = pf_settings_all(view->source->settings, "attribute");
    const char *const *labels = view->newest->run->labels;
    size_t width = g_strv_length((char **)names);

    for (size_t i = 0; i < MIN(width, MOST_LABEL_COLUMNS); i++) {
        pf_table_add_column(table, PF_COLUMN_NAME, names[i]);
        for (guint row = 0; row < outline->len; row++) {
            guint node = g_array_index(outline, PfOutlineRow, row).node;
            const char *label = labels != NULL ? labels[node * width + i] : NULL;

            pf_cell_name(
                table->rows->pdata[row],
                pf_abridged(view->arena, label != NULL ? label : "", PF_LONGEST_IN_TOOLTIP), NULL);
        }
    }
}

static PfTable *new_tree_table(const PfCallView *view, const char *title, PfOutlineLimits limits,
                               guint stored_columns)
{
    g_autoptr(GArray) outline = pf_outline(view, limits);
    PfTable *table = pf_table_new(view->arena, title);
    guint paths = view->newest->run->node_count;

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
    if (outline->len < paths)
        pf_text_append(table->caption, " The %u heaviest of %s paths; measurements.csv has all.",
                       outline->len, pf_count(paths).text);
    return table;
}

static void add_tree_tables(const PfCallView *view, PfBlock *parent)
{
    PfOutlineLimits on_paper = {PAPER_ROWS_PER_TOP * view->top, PAPER_DEPTH, PAPER_SHARE};
    PfOutlineLimits on_page = {PAGE_ROWS / view->share, PAGE_DEPTH, 0};

    if (view->newest->run->node_count <= on_paper.rows)
        on_paper.least_share = 0;
    pf_add_table(parent, new_tree_table(view, "The call tree", on_paper, 0));

    PfBlock *fold = pf_add_page_fold(parent, "More of the tree, with the profile's own metrics");
    pf_add_table(fold, new_tree_table(view, NULL, on_page, MOST_STORED_COLUMNS));
}

static void add_call_times(const PfCallView *view, PfBlock *parent)
{
    static const char *const titles[] = {"Calls", "Median", "p95", "Longest"};
    const PfCallRun *run = view->newest->run;
    g_autofree double *scores = g_new0(double, run->node_count);

    for (guint node = 0; node < run->node_count; node++)
        scores[node] = run->call_times[node].count > 1 ? view->newest->inclusive[node] : 0;

    g_autoptr(GArray) nodes = pf_highest(scores, run->node_count, 0, view->top);
    if (nodes->len == 0)
        return;

    PfTable *table = pf_table_new(view->arena, "How long single calls take");
    table->caption = pf_text(view->arena, "From the trace's begin and end events, on all ranks.");
    pf_table_add_column(table, PF_COLUMN_NAME, "Region");
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++)
        pf_table_add_column(table, PF_COLUMN_NUMBER, titles[i]);
    for (guint i = 0; i < nodes->len; i++) {
        const PfCallTimes *times = &run->call_times[pf_index_at(nodes, i)];
        guint path = view->newest->paths[pf_index_at(nodes, i)];
        PfTableRow *row = pf_table_add_row(table);

        pf_cell_name(row, pf_brief_path(view->arena, view->analysis, path),
                     pf_whole_path(view->arena, view->analysis, path));
        pf_cell_quantity(row, times->count, "count");
        pf_cell_quantity(row, times->median, "ns");
        pf_cell_quantity(row, times->p95, "ns");
        pf_cell_quantity(row, times->longest, "ns");
    }
    pf_add_table(parent, table);
}

void pf_calltree_add_hot_spots(const PfCallView *view, PfBlock *parent)
{
    pf_calltree_add_flame(view, parent);
    add_region_bars(view, parent);
    add_gpu_bars(view, parent);
    add_tree_tables(view, parent);
    if (view->newest->run->call_times != NULL)
        add_call_times(view, parent);
}
