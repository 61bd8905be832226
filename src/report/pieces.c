#include "report/pieces.h"

#include "stats/ranking.h"
#include "stats/thinning.h"

#define WIDEST_LINEAR_RATIO 20

PfText *pf_begin_paragraph(PfBlock *parent)
{
    return pf_add_paragraph(parent, "%s", "")->text;
}

void pf_text_append_names(PfText *text, const PfNames *names, size_t most)
{
    size_t count = pf_names_count(names);
    size_t named = count <= most + 1 ? count : most;

    for (size_t i = 0; i < named; i++) {
        const char *joint = i + 1 == count ? " and " : ", ";

        pf_text_append(text, "%s`%s`", i == 0 ? "" : joint, pf_names_get(names, i));
    }
    if (named < count)
        pf_text_append(text, " and %s more", pf_count(count - named).text);
}

void pf_facts_add_count(PfBlock *facts, double count, const char *singular, const char *plural)
{
    pf_facts_add(facts, count == 1 ? singular : plural, pf_count(count).text);
}

void pf_table_add_columns(PfTable *table, const PfColumn *columns)
{
    for (const PfColumn *column = columns; column->title != NULL; column++)
        pf_table_add_column(table, column->type, column->title);
}

static PfCell *add_change(PfTableRow *row, const PfCheck *check)
{
    return check != NULL ? pf_cell_figure(row, check->change, pf_check_change(check))
                         : pf_cell_text(row, "");
}

static PfColour colour_of(const PfCheck *check)
{
    return check != NULL ? pf_check_colour(check) : PF_COLOUR_NONE;
}

void pf_cell_change(PfTableRow *row, const PfCheck *check)
{
    add_change(row, check);
}

void pf_cell_verdict(PfTableRow *row, const PfCheck *check)
{
    pf_cell_text(row, check != NULL ? pf_check_word(check) : "")->colour = colour_of(check);
}

void pf_cell_coloured_change(PfTableRow *row, const PfCheck *check)
{
    add_change(row, check)->colour = colour_of(check);
}

void pf_series_add_in_order(PfSeries *series, const GArray *values, size_t stretches)
{
    g_autoptr(GArray) kept =
        pf_thin((const double *)values->data, sizeof(double), values->len, stretches);

    for (guint i = 0; i < kept->len; i++)
        pf_series_add(series, pf_index_at(kept, i) + 1,
                      g_array_index(values, double, pf_index_at(kept, i)));
}

gboolean pf_spans_decades(double least, double most)
{
    return least > 0 && most > WIDEST_LINEAR_RATIO * least;
}
