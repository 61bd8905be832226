#include "kinds/latency/charts/tables.h"

#include "kinds/latency/charts/curves.h"
#include "stats/median.h"
#include "stats/moments.h"

#include <math.h>

#define SHAKY_MARK "†"
#define MOST_PERCENTILES 5
#define MOST_BUDGETS 3
#define PAPER_ROWS_PER_TOP 2
#define PAGE_ROWS 300

typedef struct {
    const PfLatencyView *view;
    GArray *percentiles, *budgets_ms; /* double */
    PfUnitScale scale;
    PfTable *statistics, *tails;
    size_t side_count;
    gboolean has_shaky, has_several_runs;
    gboolean is_under_path; /* a row above names the path */
} Tables;

static void include(GArray *set, double value)
{
    if (!g_array_binary_search(set, &value, pf_compare_doubles, NULL)) {
        g_array_append_val(set, value);
        g_array_sort(set, pf_compare_doubles);
    }
}

/* Sources may ask for different columns; all get the highest percentiles and the lowest budgets. */
static void choose_columns(Tables *self)
{
    for (guint i = 0; i < self->view->sources->len; i++) {
        const PfLatencyProfile *profile = pf_latency_profile(self->view->sources->pdata[i]);

        for (guint j = 0; j < profile->metrics->len; j++) {
            const PfLatencyMetric *metric = &g_array_index(profile->metrics, PfLatencyMetric, j);
            double percent = metric->statistic.percent;

            if (metric->is_measured && percent > 0 && percent < 100)
                include(self->percentiles, percent);
        }
        for (guint j = 0; j < profile->log->budgets_ms->len; j++)
            include(self->budgets_ms, g_array_index(profile->log->budgets_ms, double, j));
    }
    if (self->percentiles->len > MOST_PERCENTILES)
        g_array_remove_range(self->percentiles, 0, self->percentiles->len - MOST_PERCENTILES);
    g_array_set_size(self->budgets_ms, MIN(self->budgets_ms->len, MOST_BUDGETS));
}

static void add_number_column(PfTable *table, const char *before, double number, const char *after)
{
    g_autofree char *title = g_strconcat(before, pf_decimal(number, '.').text, after, NULL);

    pf_table_add_column(table, PF_COLUMN_NUMBER, title);
}

static void start_tables(Tables *self)
{
    static const char *const central[] = {"Min", "Median", "Mean", "Std dev"};
    PfArena *arena = self->view->arena;
    gboolean has_several = self->view->sources->len > 1;
    gboolean is_pipeline = self->view->traffic->is_pipeline;
    const char *first_column =
        pf_arena_printf(arena, "%s%s", self->view->subject_title, has_several ? " and source" : "");

    self->statistics = pf_table_new(
        arena, pf_arena_printf(arena, "%s (%s)", is_pipeline ? "End-to-end latency" : "Latency",
                               self->scale.unit));
    pf_table_add_column(self->statistics, PF_COLUMN_TEXT, first_column);
    pf_table_add_column(self->statistics, PF_COLUMN_NUMBER, is_pipeline ? "Samples" : "Count");
    for (size_t i = 0; i < G_N_ELEMENTS(central); i++)
        pf_table_add_column(self->statistics, PF_COLUMN_NUMBER, central[i]);
    for (guint i = 0; i < self->percentiles->len; i++)
        add_number_column(self->statistics, "p", g_array_index(self->percentiles, double, i), "");
    pf_table_add_column(self->statistics, PF_COLUMN_NUMBER, "Max");

    self->tails =
        pf_table_new(arena, is_pipeline ? "Frame budget, and the shape and cause of the tail"
                                        : "Errors, and the shape and cause of the tail");
    pf_table_add_column(self->tails, PF_COLUMN_TEXT, first_column);
    pf_table_add_column(self->tails, PF_COLUMN_NUMBER, "Frames/s");
    pf_table_add_column(self->tails, PF_COLUMN_NUMBER, "Errors");
    pf_table_add_column(self->tails, PF_COLUMN_NUMBER, "Error rate");
    for (guint i = 0; i < self->budgets_ms->len; i++)
        add_number_column(self->tails, "> ", g_array_index(self->budgets_ms, double, i), " ms");
    pf_table_add_column(self->tails, PF_COLUMN_NUMBER, "Flatness");
    pf_table_add_column(self->tails, PF_COLUMN_NUMBER, "Tail");
    pf_table_add_column(self->tails, PF_COLUMN_NAME, "Main cause");
    pf_table_add_column(self->tails, PF_COLUMN_NUMBER, "Share");
    self->statistics->keeps_order = self->tails->keeps_order = has_several;
}

static void fill_up(const PfTable *table, PfTableRow *row)
{
    while (row->cells->len < table->columns->len)
        pf_cell_text(row, "");
}

static void add_path_row(PfTable *table, const PfPathGroup *path_group)
{
    PfTableRow *row = pf_table_add_row(table);

    pf_facets_add(&row->facets, "path", path_group->subject);
    pf_cell_name(row, path_group->name, path_group->subject)->strong = TRUE;
    fill_up(table, row);
}

static PfTableRow *start_row(const Tables *self, PfTable *table, const PfSourcePath *side)
{
    PfTableRow *row = pf_table_add_row(table);

    pf_facets_add(&row->facets, "path", side->path->subject);
    pf_facets_add(&row->facets, "source", side->source->name);
    if (self->view->sources->len > 1) {
        PfCell *cell = pf_cell_text(
            row, self->is_under_path
                     ? side->source->name
                     : pf_arena_printf(row->arena, "%s: %s", side->source->name, side->name));

        cell->indent = self->is_under_path ? 1 : 0;
        cell->swatch = side->colour;
    } else {
        pf_cell_name(row, side->name, side->path->subject);
    }
    return row;
}

static PfCell *add_statistic(const Tables *self, PfTableRow *row, const PfSourcePath *side,
                             PfStatistic statistic)
{
    double value = self->scale.factor * pf_figure_ms(side->profile, side->path, statistic);

    return pf_cell_figure(row, value, pf_number(value));
}

static void add_statistics_row(Tables *self, const PfSourcePath *side)
{
    static const PfStatisticType central[] = {PF_STATISTIC_MIN, PF_STATISTIC_MEDIAN,
                                              PF_STATISTIC_MEAN, PF_STATISTIC_STDDEV};
    PfTableRow *row = start_row(self, self->statistics, side);

    self->has_several_runs |= side->path->runs->len > 1;
    pf_cell_quantity(row, side->path->latency.count, "count");
    for (size_t i = 0; i < G_N_ELEMENTS(central); i++)
        add_statistic(self, row, side, (PfStatistic){.type = central[i]});
    for (guint i = 0; i < self->percentiles->len; i++) {
        double percent = g_array_index(self->percentiles, double, i);
        PfCell *cell = add_statistic(
            self, row, side, (PfStatistic){.type = PF_STATISTIC_PERCENTILE, .percent = percent});

        if (!isnan(cell->value) && pf_percentile_is_shaky(&side->path->latency, percent)) {
            cell->text = pf_arena_printf(row->arena, SHAKY_MARK "%s", cell->text);
            cell->colour = PF_COLOUR_MUTED;
            self->has_shaky = TRUE;
        }
    }
    add_statistic(self, row, side, (PfStatistic){.type = PF_STATISTIC_MAX});
}

static double over_budget(const PfSourcePath *side, double budget_ms)
{
    const GArray *own = side->profile->log->budgets_ms;

    for (guint i = 0; i < own->len; i++) {
        if (g_array_index(own, double, i) == budget_ms)
            return side->path->over_budget[i];
    }
    return NAN;
}

static void add_cause(const Tables *self, PfTableRow *row, const PfLatencyPath *path)
{
    const PfStage *culprit = path->culprit;

    if (path->latency.count == 0)
        pf_cell_text(row,
                     pf_arena_printf(row->arena, "Not enough %ss", self->view->traffic->sample))
            ->colour = PF_COLOUR_MUTED;
    else if (culprit == NULL)
        pf_cell_text(row, path->stages->len > 1 ? "no tail" : "")->colour = PF_COLOUR_MUTED;
    else if (culprit->to == NULL)
        pf_cell_name(row, culprit->from, NULL);
    else
        pf_cell_name(row, pf_arena_printf(row->arena, "wait before %s", culprit->to),
                     culprit->label);
    pf_cell_quantity(row, culprit != NULL ? culprit->tail_share : NAN, "%");
}

static void add_tails_row(const Tables *self, const PfSourcePath *side)
{
    static const PfStatistic shapes[] = {{.type = PF_STATISTIC_FLATNESS},
                                         {.type = PF_STATISTIC_TAIL}};
    const PfLatencyPath *path = side->path;
    PfTableRow *row = start_row(self, self->tails, side);

    pf_cell_figure(row, path->frame_rate, pf_number(path->frame_rate));
    pf_cell_quantity(row, isnan(path->error_rate) ? NAN : path->failures, "count");
    pf_cell_quantity(row, path->error_rate, "%");
    for (guint i = 0; i < self->budgets_ms->len; i++)
        pf_cell_quantity(row, over_budget(side, g_array_index(self->budgets_ms, double, i)), "%");
    for (size_t i = 0; i < G_N_ELEMENTS(shapes); i++)
        pf_cell_quantity(row, pf_figure_ms(side->profile, path, shapes[i]), "ms");
    add_cause(self, row, path);
}

static void add_rows(Tables *self, size_t most_paths, size_t most_sides)
{
    const GPtrArray *path_groups = self->view->path_groups;

    for (guint i = 0; i < MIN(path_groups->len, most_paths) && self->side_count < most_sides; i++) {
        const PfPathGroup *path_group = path_groups->pdata[i];

        self->is_under_path = path_group->sides->len > 1;
        if (self->is_under_path) {
            add_path_row(self->statistics, path_group);
            add_path_row(self->tails, path_group);
        }
        for (guint j = 0; j < path_group->sides->len && self->side_count < most_sides; j++) {
            add_statistics_row(self, path_group->sides->pdata[j]);
            add_tails_row(self, path_group->sides->pdata[j]);
            self->side_count++;
        }
    }
}

static size_t count_sides(const PfLatencyView *view)
{
    size_t count = 0;

    for (guint i = 0; i < view->path_groups->len; i++)
        count += ((const PfPathGroup *)view->path_groups->pdata[i])->sides->len;
    return count;
}

static void add_captions(const Tables *self)
{
    const PfLatencyView *view = self->view;
    PfText *caption = pf_text(view->arena, "%s",
                              self->has_several_runs ? "All runs of a source together."
                                                     : "Percentiles are not interpolated.");

    if (self->has_shaky)
        pf_text_append(caption, " " SHAKY_MARK " Too few %ss: under %d lie above this percentile.",
                       view->traffic->sample, PF_SAMPLES_FOR_TRUST);
    pf_text_append_shown(caption, self->side_count, count_sides(view), "rows");
    self->statistics->caption = caption;
    self->tails->caption =
        pf_text(view->arena, "%sFlatness is p90 − p10; tail is max − p95.",
                view->traffic->is_pipeline
                    ? "Frames per second and instance at the path's end; samples over budget. "
                    : "");
}

/* That of the middle path's median: in the slowest one's unit, the others could be rows of zeros.
 */
static PfUnitScale choose_unit(const PfLatencyView *view)
{
    g_autofree double *medians_ms = g_new(double, view->path_groups->len);
    size_t count = 0;

    for (guint i = 0; i < MIN(view->path_groups->len, view->top); i++) {
        const PfSourcePath *side =
            ((const PfPathGroup *)view->path_groups->pdata[i])->sides->pdata[0];

        medians_ms[count] =
            pf_figure_ms(side->profile, side->path, (PfStatistic){.type = PF_STATISTIC_MEDIAN});
        count += !isnan(medians_ms[count]);
    }
    return pf_unit_scale(pf_median(medians_ms, count), "ms");
}

/* Returns: whether every path of every source has its row. */
static gboolean add_tables(const PfLatencyView *view, PfBlock *parent, size_t most_paths,
                           size_t most_sides)
{
    Tables self = {
        .view = view,
        .percentiles = pf_arena_array(view->arena, sizeof(double)),
        .budgets_ms = pf_arena_array(view->arena, sizeof(double)),
        .scale = choose_unit(view),
    };

    choose_columns(&self);
    start_tables(&self);
    add_rows(&self, most_paths, most_sides);
    add_captions(&self);
    pf_table_drop_empty_columns(self.tails);
    pf_add_table(parent, self.statistics);
    if (view->leads->len > 0)
        pf_add_table(parent, self.tails);
    return self.side_count == count_sides(view);
}

const char *pf_latency_add_tables(const PfLatencyView *view, PfBlock *parent)
{
    guint first = parent->children->len;

    if (!add_tables(view, parent, view->top, PAPER_ROWS_PER_TOP * view->top)) {
        PfBlock *fold = pf_add_page_fold(parent, "The same tables, with more rows");

        add_tables(view, fold, PAGE_ROWS, PAGE_ROWS);
    }
    return pf_block_anchor(parent->children->pdata[first], "latency statistics");
}
