#include "kinds/overhead/charts/column_choice.h"

#include "base/owned.h"

#include <math.h>

typedef struct {
    const char *name;
    guint collector; /* the first that recorded it */
    guint position;  /* in the table's order */
    guint turn;      /* how many of the collector's columns come before it */
    double min, max;
} Column;

static void note_series(GArray *columns, PfNames *names, const PfGroupSeries *series,
                        guint collector)
{
    guint id = pf_names_add(names, series->column);

    if (id == columns->len) {
        Column added = {series->column, collector, id, .min = NAN, .max = NAN};
        g_array_append_val(columns, added);
    }

    Column *column = &g_array_index(columns, Column, id);
    column->min = fmin(column->min, series->min);
    column->max = fmax(column->max, series->max);
}

/* Returns: (transfer full): the Columns that have a valid sample. */
static GArray *list_columns(const PfOverheadView *view)
{
    g_autoptr(PfNames) names = pf_names_new();
    GArray *columns = g_array_new(FALSE, FALSE, sizeof(Column));

    for (guint i = 0; i < view->figures->groups->len; i++) {
        const PfGroup *group = view->figures->groups->pdata[i];
        guint collector = pf_names_add(view->collectors, group->collector->name);

        for (guint j = 0; j < group->series->len; j++) {
            const PfGroupSeries *series = group->series->pdata[j];

            if (series->samples > 0)
                note_series(columns, names, series, collector);
        }
    }
    return columns;
}

static int by_turn(gconstpointer a, gconstpointer b)
{
    return pf_order(((const Column *)a)->turn, ((const Column *)b)->turn);
}

static int by_position(gconstpointer a, gconstpointer b)
{
    return pf_order(((const Column *)a)->position, ((const Column *)b)->position);
}

PfColumnChoice pf_choose_columns(const PfOverheadView *view, size_t most)
{
    PfColumnChoice choice = {pf_arena_list(view->arena), pf_arena_names(view->arena),
                             pf_arena_names(view->arena)};
    gboolean keeps_constant = pf_settings_has(view->source->settings, "metric");
    g_autoptr(GArray) columns = list_columns(view);
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Column));
    g_autofree guint *turns = g_new0(guint, pf_names_count(view->collectors));

    for (guint i = 0; i < columns->len; i++) {
        Column column = g_array_index(columns, Column, i);

        if (column.min == column.max && !keeps_constant) {
            pf_names_add(choice.constant, column.name);
        } else {
            column.turn = turns[column.collector]++;
            g_array_append_val(candidates, column);
        }
    }
    g_array_sort(candidates, by_turn);
    for (size_t i = most; i < candidates->len; i++)
        pf_names_add(choice.crowded_out, g_array_index(candidates, Column, i).name);
    g_array_set_size(candidates, MIN(candidates->len, most));
    g_array_sort(candidates, by_position);
    for (guint i = 0; i < candidates->len; i++)
        g_ptr_array_add(choice.charted, (gpointer)g_array_index(candidates, Column, i).name);
    return choice;
}
