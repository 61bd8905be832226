#include "kinds/causal/charts/headline.h"

#include "base/words.h"
#include "kinds/causal/charts/coverage.h"
#include "report/bars.h"
#include "stats/moments.h"

#include <math.h>

/* Gains are quoted for a subject that gets this many percent faster. */
#define QUOTED_SPEEDUP 10

/* An interval is cut off this far beyond the estimates, so that one wild fit cannot squash all. */
#define FOREST_MARGIN 0.6

#define WIDE_CARD_ROWS 12
#define NARROW_CARD_ROWS 3

static PfBars *new_forest(PfArena *arena, const char *title, const char *noun)
{
    PfBars *forest = pf_bars_new(arena, title);

    forest->axis.title = pf_arena_printf(arena, "Program speedup per 1%% of %s speedup", noun);
    forest->axis.unit = "%";
    forest->axis.includes_zero = TRUE;
    return forest;
}

static PfBar *add_forest_row(PfBars *forest, const PfCausalView *view, const PfCurve *curve)
{
    const PfLineFit *fit = &curve->fit;
    PfBar *row = pf_bars_add(forest, pf_causal_short_name(view, curve->subject->name));

    row->detail = view->has_several_contexts ? pf_causal_short_name(view, curve->context) : NULL;
    row->tooltip = pf_arena_printf(view->arena, "%s, at %s: slope %s (%s to %s)",
                                   curve->subject->name, curve->context, pf_number(fit->slope).text,
                                   pf_number(fit->slope_low).text, pf_number(fit->slope_high).text);
    row->estimate = fit->slope;
    row->low = fit->slope_low;
    row->high = fit->slope_high;
    row->colour = row->remark_colour = pf_effect_colour(curve->effect);
    row->figure = pf_arena_copy(view->arena, pf_fixed(fit->slope, 3).text);
    row->remark = pf_effect_word(curve->effect);
    return row;
}

/* An unclear slope beyond 1 is a fit to noise, and is marked at the edge. */
static void limit_forest_axis(PfBars *forest)
{
    double lowest = 0;
    double highest = 0;

    for (guint i = 0; i < forest->rows->len; i++) {
        const PfBar *row = forest->rows->pdata[i];
        double estimate =
            row->low > 0 || row->high < 0 ? row->estimate : CLAMP(row->estimate, -1, 1);

        lowest = fmin(lowest, estimate);
        highest = fmax(highest, estimate);
    }
    for (guint i = 0; i < forest->rows->len; i++) {
        const PfBar *row = forest->rows->pdata[i];

        if (fmin(row->low, row->estimate) < lowest - FOREST_MARGIN)
            forest->axis.min = lowest - FOREST_MARGIN;
        if (fmax(row->high, row->estimate) > highest + FOREST_MARGIN)
            forest->axis.max = highest + FOREST_MARGIN;
    }
}

static void append_best_gain(PfText *text, const PfCausalView *view)
{
    const PfCurve *best = view->by_promise->pdata[0];
    const PfLineFit *fit = &best->fit;

    pf_text_append(text, "A %d%% faster `%s` %s *%s* (95%% interval %s to %s).", QUOTED_SPEEDUP,
                   pf_causal_brief_name(view, best->subject->name),
                   best->type == PF_PERIOD_OF_LATENCY ? "cuts latency by"
                                                      : "speeds the program up by",
                   pf_quantity(QUOTED_SPEEDUP * fit->slope, "%").text,
                   pf_number(QUOTED_SPEEDUP * fit->slope_low).text,
                   pf_number(QUOTED_SPEEDUP * fit->slope_high).text);
}

static void append_headline(PfText *text, const PfCausalView *view)
{
    if (view->helping > 0)
        append_best_gain(text, view);
    else if (view->by_promise->len > 0)
        pf_text_append(text, "No %s clearly speeds the program up.", view->noun);
    else
        pf_text_append(text, "No curve: %s.", pf_causal_missing_curve_reason(view));
}

static void add_card_rows(PfBars *forest, const PfCausalView *view, size_t room, gboolean is_wide)
{
    /* Beside other sources only the gains are drawn; alone, a few others give them a scale. */
    size_t count = view->by_promise->len;

    g_autoptr(GHashTable) subjects = g_hash_table_new(NULL, NULL);

    for (size_t i = 0; i < count && g_hash_table_size(subjects) < room; i++) {
        const PfCurve *curve = view->by_promise->pdata[i];
        if (!g_hash_table_add(subjects, (gpointer)curve->subject))
            continue;

        PfBar *row = add_forest_row(forest, view, curve);
        row->detail = is_wide ? row->detail : NULL;
    }
}

void pf_causal_fill_card(const PfPresentation *presentation, const PfCausalView *view)
{
    gboolean is_wide = presentation->card_is_wide;
    PfBars *forest = new_forest(
        presentation->arena, view->helping > 0 ? "Most worth optimising" : "The nearest to a gain",
        view->noun);

    append_headline(presentation->card->text, view);
    add_card_rows(forest, view, is_wide ? WIDE_CARD_ROWS / 2 : NARROW_CARD_ROWS, is_wide);
    limit_forest_axis(forest);
    if (forest->rows->len > 0)
        presentation->card->chart = &forest->chart;
}

static void add_forest(const PfCausalView *view, PfBlock *parent)
{
    const GPtrArray *curves = view->by_promise;
    size_t shown = MIN(curves->len, view->top);
    size_t from_the_end =
        MIN(view->contending, MAX(shown / 4, shown - MIN(shown, curves->len - view->contending)));
    PfBars *forest = new_forest(
        view->arena, pf_arena_printf(view->arena, "Which %ss are worth optimising", view->noun),
        view->noun);

    for (size_t i = 0; i < shown; i++)
        add_forest_row(forest, view,
                       curves->pdata[i < shown - from_the_end ? i : curves->len - shown + i]);
    limit_forest_axis(forest);
    forest->chart.caption =
        pf_text(view->arena, "Slope of each curve with its 95%% interval, surest gain first. About "
                             "1 flat curve in 20 clears zero by chance.");
    if (shown < curves->len)
        pf_text_append(forest->chart.caption, " %zu of %s curves are shown.", shown,
                       pf_count(curves->len).text);
    pf_add_chart(parent, &forest->chart);
}

void pf_causal_add_conclusion(const PfCausalView *view, PfBlock *parent)
{
    PfText *text = pf_add_paragraph(parent, "%s", "")->text;
    const PfCurve *best = view->by_promise->pdata[0];
    const PfCurve *worst = view->by_promise->pdata[view->by_promise->len - 1];

    append_headline(text, view);
    if (view->helping > 0)
        pf_text_append(text, " Of %s curve%s, %zu clearly rise%s.",
                       pf_count(view->by_promise->len).text, pf_plural(view->by_promise->len),
                       view->helping, view->helping == 1 ? "s" : "");
    else if (isnan(best->fit.slope_se))
        pf_text_append(text, " A verdict needs at least three speedup levels; profile with more.");
    else
        pf_text_append(text, " A longer profile would narrow the intervals.");
    if (view->contending > 0)
        pf_text_append(text, " Speeding up `%s` slows the program down, a sign of contention.",
                       pf_causal_brief_name(view, worst->subject->name));
    add_forest(view, parent);
}
