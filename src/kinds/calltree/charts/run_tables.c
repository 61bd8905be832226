#include "kinds/calltree/charts/run_tables.h"

#include "stats/ranking.h"

#include <math.h>

#define MOST_RUNS 8U
#define MOST_COLUMNS 4U
#define MOST_NAMED 8U
#define MOST_METADATA_ROWS 80U
#define LONGEST_VALUE 24

/* Returns: the value of @item (nullable) for people: a date is spelt out. */
static const char *show_metadata(const PfCallView *view, const PfMetadata *item)
{
    if (item == NULL)
        return "–";

    const char *date = item->is_date ? pf_call_view_date(view, item->number) : NULL;
    return date != NULL ? date : pf_call_view_text(view, item->text, PF_LONGEST_IN_TOOLTIP);
}

/* Returns: how much the metadata @name deserves a column, from 0 to 1. What identifies a run or its
 * setup comes first, and then what has few values and so is likely a setting. */
static double interest(const GPtrArray *profiles, const char *name)
{
    const PfMetadata *item = NULL;
    g_autoptr(GHashTable) values = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < profiles->len; i++) {
        const PfCallProfile *profile = profiles->pdata[i];

        item = item != NULL ? item : pf_call_run_metadata(profile->run, name);
        g_hash_table_add(values, (gpointer)pf_call_run_text(profile->run, name));
    }
    if (item == NULL || g_hash_table_size(values) < 2 || pf_metadata_is_bookkeeping(item) ||
        item->role == PF_METADATA_REPEATED)
        return 0;
    return item->role == PF_METADATA_IDENTITY || item->role == PF_METADATA_CONDITION ||
                   item->role == PF_METADATA_PROBLEM
               ? 1
               : 1.0 / g_hash_table_size(values);
}

/* Returns: (transfer container): the names of the metadata that differs, most telling first. */
static GPtrArray *list_differences(const GPtrArray *profiles)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    GPtrArray *differences = g_ptr_array_new();

    for (guint i = 0; i < profiles->len; i++) {
        const GArray *metadata = ((const PfCallProfile *)profiles->pdata[i])->run->metadata;

        for (guint j = 0; j < metadata->len; j++) {
            gpointer name = (gpointer)g_array_index(metadata, PfMetadata, j).name;
            if (g_hash_table_add(seen, name))
                g_ptr_array_add(names, name);
        }
    }

    g_autofree double *scores = g_new0(double, names->len);
    for (guint i = 0; i < names->len; i++)
        scores[i] = interest(profiles, names->pdata[i]);

    g_autoptr(GArray) highest = pf_highest(scores, names->len, 0, names->len);
    for (guint i = 0; i < highest->len; i++)
        g_ptr_array_add(differences, names->pdata[pf_index_at(highest, i)]);
    return differences;
}

static void add_run_row(const PfCallView *view, PfTable *table, const PfCallProfile *profile,
                        const char *owner, const GPtrArray *names)
{
    PfTableRow *row = pf_table_add_row(table);
    const char *id = pf_call_view_text(view, profile->run->id, LONGEST_VALUE);

    pf_cell_name(row, owner != NULL ? pf_arena_printf(view->arena, "%s: %s", owner, id) : id,
                 profile->run->id)
        ->strong = g_ptr_array_find(view->analysis->tonight, profile, NULL);
    if (profile->column != NULL)
        pf_cell_quantity(row, profile->total / profile->unit_factor, profile->column->metric.unit);
    else
        pf_cell_text(row, "");
    pf_cell_quantity(row, profile->samples, "count");
    pf_cell_quantity(row, view->is_sampled && profile->ranks == 1 ? NAN : profile->ranks, "count");
    for (guint i = 0; i < MIN(names->len, MOST_COLUMNS); i++) {
        const char *value =
            show_metadata(view, pf_call_run_metadata(profile->run, names->pdata[i]));

        pf_cell_name(row, pf_call_view_text(view, value, LONGEST_VALUE), value);
    }
}

static PfText *describe_table(const PfCallView *view, guint shown, const GPtrArray *names)
{
    PfText *text = pf_text(view->arena, "Newest first; tonight's are bold");

    for (guint i = MOST_COLUMNS; i < MIN(names->len, MOST_COLUMNS + MOST_NAMED); i++)
        pf_text_append(text, "%s`%s`", i == MOST_COLUMNS ? ". They also differ in " : ", ",
                       pf_call_view_text(view, names->pdata[i], LONGEST_VALUE));
    if (names->len > MOST_COLUMNS + MOST_NAMED)
        pf_text_append(text, " and %u more", names->len - MOST_COLUMNS - MOST_NAMED);
    pf_text_append(text, ".");
    pf_text_append_shown(text, shown, view->analysis->profiles->len, "runs");
    return text;
}

void pf_calltree_add_run_table(const PfCallView *view, PfBlock *parent)
{
    const GPtrArray *all = view->analysis->profiles;
    const PfSource *baseline = view->source->baseline;
    g_autoptr(GPtrArray) profiles = g_ptr_array_new();
    guint own = MIN(all->len, MIN(view->top, MOST_RUNS));

    for (guint i = 1; i <= own; i++)
        g_ptr_array_add(profiles, all->pdata[all->len - i]);
    if (baseline != NULL)
        g_ptr_array_add(profiles, (gpointer)pf_call_analysis_of(baseline)->newest);
    if (profiles->len < 2)
        return;

    g_autoptr(GPtrArray) names = list_differences(profiles);
    PfTable *table = pf_table_new(
        view->arena, names->len > 0 ? "The runs, and the metadata that differs" : "The runs");
    pf_table_add_column(table, PF_COLUMN_NAME, "Run");
    pf_table_add_column(table, PF_COLUMN_NUMBER, "Total");
    pf_table_add_column(table, PF_COLUMN_NUMBER, "Samples");
    pf_table_add_column(table, PF_COLUMN_NUMBER, "Ranks");
    for (guint i = 0; i < MIN(names->len, MOST_COLUMNS); i++)
        pf_table_add_column(table, PF_COLUMN_NAME,
                            pf_call_view_text(view, names->pdata[i], LONGEST_VALUE));
    for (guint i = 0; i < profiles->len; i++)
        add_run_row(view, table, profiles->pdata[i],
                    i >= own && baseline != NULL ? baseline->name : NULL, names);
    table->caption = describe_table(view, own, names);
    pf_table_drop_empty_columns(table);
    pf_add_table(parent, table);
}

void pf_calltree_add_metadata(const PfCallView *view, PfBlock *parent)
{
    const GArray *metadata = view->analysis->newest->run->metadata;
    PfTable *table = pf_table_new(view->arena, NULL);
    guint count = 0;

    pf_table_add_column(table, PF_COLUMN_NAME, "Name");
    pf_table_add_column(table, PF_COLUMN_TEXT, "Value");
    for (guint i = 0; i < metadata->len; i++) {
        const PfMetadata *item = &g_array_index(metadata, PfMetadata, i);

        if (pf_metadata_is_bookkeeping(item) || ++count > MOST_METADATA_ROWS)
            continue;

        PfTableRow *row = pf_table_add_row(table);
        pf_cell_name(row, pf_call_view_text(view, item->name, PF_LONGEST_IN_TOOLTIP), NULL);
        pf_cell_text(row, show_metadata(view, item));
    }
    if (count == 0)
        return;
    if (count > MOST_METADATA_ROWS) {
        table->caption = pf_text(view->arena, "By name.");
        pf_text_append_shown(table->caption, MOST_METADATA_ROWS, count, "items");
    }

    PfBlock *fold = pf_add_page_fold(parent, "Metadata of the newest run");
    pf_add_table(fold, table);
}
