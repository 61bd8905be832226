#include "kinds/causal/charts/curve_tables.h"

#define MOST_TABLE_ROWS 100
#define MOST_LEVEL_ROWS 260

static PfTable *new_curve_table(const PfCausalView *view, const char *title)
{
    PfTable *table = pf_table_new(view->arena, title);

    pf_table_add_column(table, PF_COLUMN_NAME,
                        g_str_equal(view->noun, "line") ? "Line" : "Function");
    if (view->has_several_contexts)
        pf_table_add_column(table, PF_COLUMN_NAME, "Progress point");
    return table;
}

static PfTableRow *add_curve_row(PfTable *table, const PfCausalView *view, const PfCurve *curve)
{
    PfTableRow *row = pf_table_add_row(table);

    pf_causal_add_subject_facets(&row->facets, view, curve->subject);
    pf_causal_add_curve_facets(&row->facets, view, curve);
    pf_cell_name(row, pf_causal_short_name(view, curve->subject->name), curve->subject->name);
    if (view->has_several_contexts)
        pf_cell_name(row, pf_causal_short_name(view, curve->context), curve->context)->swatch =
            pf_causal_context_colour(view, curve);
    return row;
}

static void add_with_error(PfTableRow *row, double value, double error)
{
    pf_cell_text(row, pf_arena_printf(row->arena, "%s ± %s", pf_fixed(value, 1).text,
                                      pf_fixed(error, 1).text))
        ->value = value;
}

static PfTable *tabulate_curves(const PfCausalView *view, const char *title, size_t first,
                                size_t end)
{
    static const char *const figures[] = {"Slope",      "R²",         "Max speedup",
                                          "Impact sum", "Impact avg", "Points"};
    PfTable *table = new_curve_table(view, title);

    pf_table_add_column(table, PF_COLUMN_TEXT, "Effect");

    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
        pf_table_add_column(table, PF_COLUMN_NUMBER, figures[i]);
    for (size_t i = first; i < end; i++) {
        const PfCurve *curve = view->analysis->curves->pdata[i];
        PfTableRow *row = add_curve_row(table, view, curve);

        pf_cell_text(row, pf_effect_word(curve->effect))->colour = pf_effect_colour(curve->effect);
        pf_cell_figure(row, curve->slope.estimate.value,
                       pf_slope_figure(curve->slope.estimate.value));
        pf_cell_figure(row, curve->slope.r_squared, pf_fixed(curve->slope.r_squared, 2));
        pf_cell_quantity(row, curve->max_speedup, "%");
        pf_cell_quantity(row, curve->impact_sum, NULL);
        add_with_error(row, curve->impact_avg, curve->impact_err);
        pf_cell_quantity(row, curve->level_count, "count");
    }
    return table;
}

static void add_level_rows(PfTable *table, const PfCausalView *view, const PfCurve *curve)
{
    for (size_t i = 0; i < curve->level_count; i++) {
        const PfSpeedupLevel *level = &curve->levels[i];
        PfTableRow *row = add_curve_row(table, view, curve);

        pf_cell_text(row, pf_arena_printf(view->arena, "%d%%", level->level))->value = level->level;
        add_with_error(row, level->speedup, level->spread);
        pf_cell_figure(row, level->standard_error, pf_fixed(level->standard_error, 2));
        pf_cell_quantity(row, level->period_ns, "ns");
        pf_cell_quantity(row, level->experiments, "count");
        pf_cell_quantity(row, level->visits, "count");
    }
}

static PfTable *tabulate_levels(const PfCausalView *view)
{
    static const char *const figures[] = {"Level",  "Speedup ± spread (%)", "Std. error",
                                          "Period", "Experiments",          "Visits"};
    const GPtrArray *curves = view->analysis->curves;
    PfTable *table = new_curve_table(view, NULL);
    size_t listed = 0;

    for (size_t i = 0; i < G_N_ELEMENTS(figures); i++)
        pf_table_add_column(table, PF_COLUMN_NUMBER, figures[i]);
    while (listed < MIN(curves->len, view->top) && table->rows->len < MOST_LEVEL_ROWS)
        add_level_rows(table, view, curves->pdata[listed++]);
    table->caption = pf_text(view->arena, "Every experiment counts here, in whatever phase.");
    pf_text_append_shown(table->caption, listed, curves->len, "curves");
    return table;
}

void pf_causal_add_curve_tables(const PfCausalView *view, PfBlock *parent)
{
    size_t count = view->analysis->curves->len;
    size_t shown = MIN(count, view->top);
    size_t folded_end = MIN(count, MAX(shown, MOST_TABLE_ROWS));
    PfTable *table = tabulate_curves(view, "The curves in figures", 0, shown);

    table->caption = pf_text(view->arena, "Impact is the area under the curve in %%²: its sum, and "
                                          "the mean and spread of its steps.");
    pf_text_append(table->caption, " In order of %s.",
                   pf_settings_text(view->source->settings, "sort"));
    pf_text_append_shown(table->caption, shown, count, "curves");
    pf_add_table(parent, table);
    if (folded_end > shown)
        pf_add_table(pf_add_page_fold(parent, pf_arena_printf(view->arena, "The next %zu curves",
                                                              folded_end - shown)),
                     tabulate_curves(view, NULL, shown, folded_end));
    pf_add_table(pf_add_page_fold(parent, "Speedup at each level"), tabulate_levels(view));
}
