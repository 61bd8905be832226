#include "report/change_forest.h"

#include <math.h>

static void add_change_row(PfBars *chart, const PfCheck *check)
{
    PfArena *arena = chart->chart.arena;
    PfBar *row = pf_bars_add(chart, pf_check_shown_subject(check));

    row->group =
        pf_arena_printf(arena, "%s against %s", check->source->name, pf_check_against(check));
    row->detail = pf_check_shown_metric(check, arena);
    row->tooltip = pf_arena_printf(arena, "%s, %s: %s to %s", check->subject, row->detail,
                                   pf_quantity(check->before, check->unit).text,
                                   pf_quantity(check->after, check->unit).text);
    row->estimate = check->change;
    row->low = check->change_low;
    row->high = check->change_high;
    row->colour = row->remark_colour = pf_check_colour(check);
    row->figure = pf_arena_copy(arena, pf_check_change(check).text);
    if (isnan(check->change) && check->before == 0)
        row->figure = check->after == 0 ? "both 0" : "from 0";
    row->remark = pf_check_word(check);
}

PfBars *pf_change_forest(PfArena *arena, const char *title, const GPtrArray *checks, size_t top)
{
    PfBars *chart = pf_bars_new(arena, title);
    g_autoptr(GHashTable) drawn_sources = g_hash_table_new(NULL, NULL);
    size_t shown = MIN(checks->len, top);

    for (size_t i = 0; i < shown; i++) {
        const PfSource *source = ((const PfCheck *)checks->pdata[i])->source;
        if (!g_hash_table_add(drawn_sources, (gpointer)source))
            continue;
        for (size_t j = i; j < shown; j++) {
            if (((const PfCheck *)checks->pdata[j])->source == source)
                add_change_row(chart, checks->pdata[j]);
        }
    }
    chart->axis.title = "Change";
    chart->axis.unit = "%";
    chart->axis.includes_zero = TRUE;
    chart->chart.caption = pf_text(
        arena, "Each change with its 95%% interval. A regression needs both evidence and size.");
    pf_text_append_shown(chart->chart.caption, shown, checks->len, "checks");
    return chart;
}

void pf_change_forest_add_mean(PfBars *forest, const char *metric, size_t count, double change)
{
    PfArena *arena = forest->chart.arena;
    const PfBar *last = forest->rows->pdata[forest->rows->len - 1];
    PfBar *row = pf_bars_add(forest, "Geometric mean");

    row->group = last->group;
    row->detail = pf_arena_printf(arena, "%s of all %s", metric, pf_count((double)count).text);
    row->estimate = change;
    row->colour = PF_COLOUR_INK;
    row->figure = pf_arena_copy(arena, pf_signed_percent(change).text);
}
