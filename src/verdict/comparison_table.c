#include "verdict/comparison_table.h"

#include "report/pieces.h"
#include "verdict/headline.h"

#include <math.h>

static gboolean has_several_sources(const GPtrArray *checks)
{
    for (guint i = 1; i < checks->len; i++) {
        if (((const PfCheck *)checks->pdata[i])->source !=
            ((const PfCheck *)checks->pdata[0])->source)
            return TRUE;
    }
    return FALSE;
}

static const char *describe_interval(const PfCheck *check, PfArena *arena)
{
    if (!isfinite(check->change_low))
        return "";
    return pf_arena_printf(arena, "%s to %s", pf_fixed(check->change_low, 1).text,
                           pf_fixed(check->change_high, 1).text);
}

static void add_row(PfTable *table, const PfCheck *check, gboolean names_source)
{
    PfTableRow *row = pf_table_add_row(table);

    pf_cell_name(row, names_source ? check->source->name : "", NULL);
    pf_cell_name(row, pf_check_shown_subject(check), NULL);
    pf_cell_text(row, pf_check_shown_metric(check, table->arena));
    pf_cell_quantity(row, check->before, check->unit);
    pf_cell_quantity(row, check->after, check->unit);
    pf_cell_coloured_change(row, check);
    pf_cell_text(row, describe_interval(check, table->arena));
    pf_cell_verdict(row, check);
    pf_cell_name(row, check->is_told && pf_check_blames_other(check) ? check->shown_culprit : "",
                 NULL);
}

PfTable *pf_comparison_table(const PfReport *report, size_t most_calm)
{
    static const PfColumn columns[] = {
        {"Source", PF_COLUMN_NAME},         {"Subject", PF_COLUMN_NAME},
        {"Metric", PF_COLUMN_TEXT},         {"Before", PF_COLUMN_NUMBER},
        {"After", PF_COLUMN_NUMBER},        {"Change", PF_COLUMN_NUMBER},
        {"95% interval", PF_COLUMN_NUMBER}, {"Verdict", PF_COLUMN_TEXT},
        {"Culprit", PF_COLUMN_NAME},        {NULL},
    };
    PfTable *table = pf_table_new(report->document->arena, NULL);
    gboolean names_source = has_several_sources(report->checks);
    size_t calm = 0;

    pf_table_add_columns(table, columns);
    for (guint i = 0; i < report->checks->len; i++) {
        const PfCheck *check = report->checks->pdata[i];

        if (!check->is_echo && (check->is_told || ++calm <= most_calm))
            add_row(table, check, names_source);
    }
    pf_table_drop_empty_columns(table);
    if (table->rows->len < report->checks->len) {
        table->caption = pf_text_new(table->arena);
        pf_text_append_shown(table->caption, table->rows->len, report->checks->len, "checks");
    }
    return table;
}

size_t pf_runs_to_settle(const PfReport *report)
{
    size_t most = 0;

    for (guint i = 0; i < report->checks->len; i++) {
        const PfCheck *check = report->checks->pdata[i];

        if (pf_check_is_unproven(check))
            most = MAX(most, check->runs_needed);
    }
    return most;
}
