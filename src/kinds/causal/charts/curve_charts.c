#include "kinds/causal/charts/curve_charts.h"

#include "kinds/causal/analysis/ranking.h"
#include "report/plot.h"

#define GRID_COLUMNS 3
#define WIDE_PLOT_HEIGHT 150
#define MOST_SERIES 6

static const struct {
    PfCausalSort order;
    const char *facet;
    const char *label;
} sort_menu[] = {
    {PF_SORT_IMPACT, "by-impact", "Impact"},
    {PF_SORT_MAX_SPEEDUP, "by-max", "Max speedup"},
    {PF_SORT_MIN_SPEEDUP, "by-min", "Min speedup"},
    {PF_SORT_AREA, "by-area", "Area"},
    {PF_SORT_CONFIDENCE, "by-confidence", "Confidence"},
};

void pf_causal_add_curve_controls(PfBlock *section)
{
    pf_section_add_control(section, PF_CONTROL_FILTER, "subject", "Lines or functions");
    pf_section_add_control(section, PF_CONTROL_FILTER, "point", "Progress points");
    pf_section_add_control(section, PF_CONTROL_MINIMUM, "points", "Minimum points");
    for (size_t i = 0; i < G_N_ELEMENTS(sort_menu); i++)
        pf_section_add_control(section, PF_CONTROL_SORT_UP, sort_menu[i].facet, sort_menu[i].label);
    pf_section_add_control(section, PF_CONTROL_SORT_UP, "subject", "Name");
}

static void add_series(PfPlot *plot, const PfCausalView *view, const PfCurve *curve)
{
    const char *context = pf_causal_brief_name(view, curve->context);
    PfSeries *series = pf_plot_add_series(plot, context, pf_causal_context_colour(view, curve),
                                          PF_SERIES_LINE | PF_SERIES_MARKERS);

    for (size_t i = 0; i < curve->level_count; i++) {
        const PfSpeedupLevel *level = &curve->levels[i];
        PfPoint *point = pf_series_add(series, level->level, level->speedup);

        point->low = level->speedup - level->standard_error;
        point->high = level->speedup + level->standard_error;
        point->outer_low = level->speedup - level->spread;
        point->outer_high = level->speedup + level->spread;
        point->tooltip = pf_arena_printf(view->arena, "%s at %d%%: %s", context, level->level,
                                         pf_signed_quantity(level->speedup, "%").text);
    }
}

static void add_baseline_series(PfPlot *plot, const PfCausalView *view, const PfCurve *curve)
{
    const PfCurve *before = curve->in_baseline;
    if (before == NULL)
        return;

    PfSeries *series = pf_plot_add_series(plot, NULL, pf_causal_context_colour(view, curve),
                                          PF_SERIES_LINE | PF_SERIES_DASHED | PF_SERIES_THIN);
    series->description = view->source->baseline->name;
    for (size_t i = 0; i < before->level_count; i++)
        pf_series_add(series, before->levels[i].level, before->levels[i].speedup);
}

static PfBlock *add_subject_chart(const PfCausalView *view, const PfSubject *subject, PfBlock *grid)
{
    PfPlot *plot = pf_plot_new(view->arena, pf_causal_short_name(view, subject->name));
    PfBlock *block = pf_add_chart(grid, &plot->chart);

    plot->chart.tooltip = subject->name;
    plot->x.title = pf_causal_is_line(subject->name) ? "Line Speedup" : "Function Speedup";
    plot->y.title = "Program Speedup";
    plot->x.unit = plot->y.unit = "%";
    plot->x.min = 0;
    plot->x.max = PF_HIGHEST_LEVEL;
    plot->y.min = view->analysis->y_min;
    plot->y.max = view->analysis->y_max;
    plot->y.includes_zero = TRUE;
    plot->height = grid->columns < GRID_COLUMNS ? WIDE_PLOT_HEIGHT : 0;
    plot->hides_legend = !view->has_several_contexts;

    pf_causal_add_subject_facets(&block->facets, view, subject);
    for (size_t i = 0; i < G_N_ELEMENTS(sort_menu); i++)
        pf_facets_add_number(&block->facets, sort_menu[i].facet,
                             pf_subject_rank_key(subject, sort_menu[i].order));
    for (guint i = 0; i < MIN(subject->curves->len, MOST_SERIES); i++) {
        add_baseline_series(plot, view, subject->curves->pdata[i]);
        add_series(plot, view, subject->curves->pdata[i]);
        pf_causal_add_curve_facets(&block->facets, view, subject->curves->pdata[i]);
    }
    if (subject->curves->len > MOST_SERIES) {
        plot->chart.caption = pf_text_new(view->arena);
        pf_text_append_shown(plot->chart.caption, MOST_SERIES, subject->curves->len,
                             "progress points");
    }
    return block;
}

static gboolean has_effect(const PfSubject *subject)
{
    for (guint i = 0; i < subject->curves->len; i++) {
        if (((const PfCurve *)subject->curves->pdata[i])->effect != PF_EFFECT_UNCLEAR)
            return TRUE;
    }
    return FALSE;
}

static size_t count_effects(const GPtrArray *subjects)
{
    size_t count = 0;

    for (guint i = 0; i < subjects->len; i++)
        count += has_effect(subjects->pdata[i]);
    return count;
}

/* Returns: (transfer container): @count of @subjects, in their order, preferring those with a clear
 * effect: a noisy baseline can give a flat curve the first rank. */
static GPtrArray *prefer_effects(const GPtrArray *subjects, size_t count)
{
    GPtrArray *chosen = g_ptr_array_new();
    size_t room_for_unclear = count - MIN(count, count_effects(subjects));

    for (guint i = 0; i < subjects->len && chosen->len < count; i++) {
        if (has_effect(subjects->pdata[i])) {
            g_ptr_array_add(chosen, subjects->pdata[i]);
        } else if (room_for_unclear > 0) {
            g_ptr_array_add(chosen, subjects->pdata[i]);
            room_for_unclear--;
        }
    }
    return chosen;
}

void pf_causal_add_curve_charts(const PfCausalView *view, PfBlock *parent)
{
    const GPtrArray *ranked = view->analysis->ranked;
    g_autoptr(GPtrArray) drawn = prefer_effects(ranked, view->top);
    size_t shown = drawn->len;
    PfBlock *grid = pf_add_grid(parent, shown == 4 ? 2 : MIN(shown, GRID_COLUMNS));

    /* Flat curves all look alike, so paper gets unclear ones only to fill a row. */
    size_t rows_on_paper = MAX(1, (count_effects(drawn) + grid->columns - 1) / grid->columns);
    g_autoptr(GPtrArray) printed = prefer_effects(drawn, rows_on_paper * grid->columns);

    for (size_t i = 0; i < shown; i++)
        add_subject_chart(view, drawn->pdata[i], grid)->page_only =
            !g_ptr_array_find(printed, drawn->pdata[i], NULL);
    grid->title = pf_arena_printf(view->arena, "Program speedup against %s speedup", view->noun);
    grid->text =
        pf_text(view->arena,
                "Rising is worth optimising, flat has no effect, falling is contention. Bars are "
                "one standard error; faint whiskers are the spread of single experiments.");
    if (!view->has_several_contexts)
        pf_text_append(grid->text, " Measured at `%s`.",
                       pf_causal_brief_name(
                           view, ((const PfCurve *)view->analysis->curves->pdata[0])->context));
    if (view->source->baseline != NULL)
        pf_text_append(grid->text, " Dashed lines are %s.", view->source->baseline->name);
    if (printed->len < ranked->len)
        pf_text_append(grid->text, " The most telling of %s %ss, in order of %s.",
                       pf_count(ranked->len).text, view->noun,
                       pf_settings_text(view->source->settings, "sort"));
}
