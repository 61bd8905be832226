#include "kinds/causal/charts/changes.h"

#include "report/check.h"
#include "report/forest.h"
#include "report/pieces.h"
#include "stats/ranking.h"

static void add_period_row(PfTable *table, const PfCausalView *view, const PfCheck *check)
{
    PfTableRow *row = pf_table_add_row(table);

    pf_cell_name(row, pf_causal_short_name(view, check->subject), check->subject);
    pf_cell_name(row, pf_check_against(check), NULL);
    pf_cell_quantity(row, check->before, check->unit);
    pf_cell_quantity(row, check->after, check->unit);
    pf_cell_change(row, check);
    pf_cell_verdict(row, check);
}

void pf_causal_add_periods(const PfCausalView *view, PfBlock *parent)
{
    static const PfColumn columns[] = {
        {"Progress point", PF_COLUMN_NAME},
        {"Against", PF_COLUMN_NAME},
        {"Before", PF_COLUMN_NUMBER},
        {"Now", PF_COLUMN_NUMBER},
        {"Change", PF_COLUMN_NUMBER},
        {"Verdict", PF_COLUMN_TEXT},
        {NULL},
    };
    const GPtrArray *checks = view->source->checks;
    PfTable *table = pf_table_new(view->arena, "Time per visit with nothing sped up");
    size_t count = 0;

    pf_table_add_columns(table, columns);
    for (guint i = 0; i < checks->len; i++) {
        const PfCheck *check = checks->pdata[i];
        const PfWatched *watched = check->watched;

        if (watched != NULL && watched->check == check && !watched->counts_work &&
            !isnan(check->before) && count++ < view->top)
            add_period_row(table, view, check);
    }
    table->caption = pf_text(view->arena, "From the 0%% experiments: the median of the runs.");
    pf_text_append_shown(table->caption, table->rows->len, count, "progress points");
    if (count > 0)
        pf_add_table(parent, table);
}

static void add_slope_row(const PfForest *forest, const PfCausalView *view, const PfCurve *curve)
{
    gboolean is_clear = pf_estimate_direction(curve->slope_change, 0) != 0;
    PfBar *row = pf_causal_add_curve_row(forest, view, curve, curve->slope_change,
                                         is_clear ? PF_COLOUR_ACCENT : PF_COLOUR_MUTED);

    row->figure = pf_arena_printf(view->arena, "%s → %s",
                                  pf_fixed(curve->in_baseline->slope.estimate.value, 2).text,
                                  pf_fixed(curve->slope.estimate.value, 2).text);
}

void pf_causal_add_slope_changes(const PfCausalView *view, PfBlock *parent)
{
    const GPtrArray *curves = view->by_promise;
    g_autofree double *clarity = g_new(double, curves->len);
    size_t shared = 0;

    for (guint i = 0; i < curves->len; i++) {
        PfEstimate change = ((const PfCurve *)curves->pdata[i])->slope_change;

        clarity[i] =
            isnan(change.value) ? -1 : fmax(0, fabs(change.value) / (change.high - change.low));
        shared += !isnan(change.value);
    }
    if (shared == 0)
        return;

    g_autoptr(GArray) clearest = pf_highest(clarity, curves->len, -1, view->top);
    PfForest forest = pf_forest_new(
        view->arena,
        pf_arena_printf(view->arena, "Slopes against %s", view->source->baseline->name),
        (PfForestAxis){.title = "Difference in slope", .spell = pf_slope_figure, .plausible = 1});
    for (guint i = 0; i < clearest->len; i++)
        add_slope_row(&forest, view, curves->pdata[pf_index_at(clearest, i)]);

    PfChart *chart = pf_forest_finish(&forest);
    chart->caption =
        pf_text(view->arena, "With 95%% intervals, clearest first. It only informs: mending one "
                             "bottleneck raises the other slopes.");
    pf_text_append_shown(chart->caption, clearest->len, shared, "shared curves");
    pf_add_chart(parent, chart);
}
