#include "kinds/overhead/charts/group_table.h"

#include "kinds/overhead/charts/ratio_text.h"

/* The sources share them. */
#define MOST_LISTED_GROUPS 400

static void add_table_columns(const PfOverheadView *view, PfTable *table)
{
    pf_table_add_column(table, PF_COLUMN_NAME, "Benchmark");
    if (pf_names_count(view->sets) > 1)
        pf_table_add_column(table, PF_COLUMN_NAME, "Beside");
    pf_table_add_column(table, PF_COLUMN_NAME, "Collector");
    pf_table_add_column(table, PF_COLUMN_NUMBER, "Runs");
    pf_table_add_column(table, PF_COLUMN_NUMBER, "Duration");
    if (view->figures->costs->len > 0) {
        pf_table_add_column(table, PF_COLUMN_NUMBER, "Overhead");
        if (view->most_replicates > 1)
            pf_table_add_column(table, PF_COLUMN_NUMBER, "95% interval");
        pf_table_add_column(table, PF_COLUMN_NUMBER, "Speedup");
    }
    if (view->figures->co_runs->len > 0)
        pf_table_add_column(table, PF_COLUMN_NUMBER, "Against solo");
    if (view->is_judged)
        pf_table_add_column(table, PF_COLUMN_TEXT, "Verdict");
}

static void add_table_row(const PfOverheadView *view, PfTable *table, const PfGroup *group)
{
    PfTableRow *row = pf_table_add_row(table);

    pf_facets_add(&row->facets, PF_FACET_BENCHMARK, group->benchmark);
    pf_cell_name(row, group->benchmark, NULL)->swatch = pf_overhead_colour(view, group->benchmark);
    if (pf_names_count(view->sets) > 1)
        pf_cell_name(row, group->partners != NULL ? group->partners : "", NULL);
    pf_cell_name(row, group->collector->name, NULL);

    PfCell *runs = pf_cell_quantity(row, group->runs->len, "count");
    if (group->failed_runs > 0) {
        runs->text =
            pf_arena_printf(view->arena, "%s (%zu failed)", runs->text, group->failed_runs);
        runs->colour = PF_COLOUR_WARNING;
    }
    pf_cell_quantity(row, pf_mean_or_nan(&group->duration), "s");
    if (view->figures->costs->len > 0) {
        double speedup = 1 / group->overhead.ratio.value;

        pf_cell_ratio(row, group->overhead.ratio, pf_ratio_in_percent);
        if (view->most_replicates > 1)
            pf_cell_interval(row, group->overhead.ratio, pf_ratio_in_percent);
        pf_cell_figure(row, speedup, pf_fixed(speedup, 3));
    }
    if (view->figures->co_runs->len > 0)
        pf_cell_ratio(row, group->slowdown.ratio, pf_ratio_as_factor);
    if (view->is_judged) {
        PfCell *verdict = pf_cell_text(row, pf_group_verdict(view, group));

        verdict->colour =
            pf_group_check(group) != NULL ? pf_check_colour(pf_group_check(group)) : PF_COLOUR_NONE;
    }
}

/* Returns: lower for the groups that a table with too little room lists first. */
static int priority_of(const PfGroup *group)
{
    if (pf_group_is_told(group))
        return -1;
    if (pf_group_is_solo(group))
        return 0;
    return group->leads_co_run || group->is_unmonitored ? 1 : 2;
}

static int by_priority(gconstpointer a, gconstpointer b)
{
    return priority_of(*(const PfGroup *const *)a) - priority_of(*(const PfGroup *const *)b);
}

void pf_overhead_add_group_table(const PfOverheadView *view, PfBlock *parent)
{
    g_autoptr(GPtrArray) groups = g_ptr_array_new();
    size_t count = view->figures->groups->len;
    size_t shown = MIN(count, MOST_LISTED_GROUPS / view->shares);
    const char *title = "Every benchmark, set and collector in figures";
    PfTable *table = pf_table_new(view->arena, count > PF_MOST_PRINTED_GROUPS ? NULL : title);

    for (guint i = 0; i < view->by_benchmark->len; i++)
        g_ptr_array_extend(groups, view->by_benchmark->pdata[i], NULL, NULL);
    if (count > PF_MOST_PRINTED_GROUPS) {
        g_ptr_array_sort(groups, by_priority);
        parent = pf_add_page_fold(parent, title);
    }
    add_table_columns(view, table);
    for (size_t i = 0; i < shown; i++)
        add_table_row(view, table, groups->pdata[i]);
    table->caption = pf_text(view->arena, "Means over the iterations.");
    if (view->figures->costs->len > 0)
        pf_text_append(table->caption, " Speedup is the duration under %s divided by this one.",
                       view->reference);
    if (view->most_replicates > 1)
        pf_text_append(table->caption, " Bold figures are beyond noise.");
    if (view->is_judged)
        pf_text_append(table->caption, " Verdicts compare medians.");
    pf_text_append_shown(table->caption, shown, count, "rows");
    pf_add_table(parent, table);
}
