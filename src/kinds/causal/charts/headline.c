#include "kinds/causal/charts/headline.h"

#include "kinds/causal/charts/coverage.h"
#include "report/pieces.h"

/* Gains are quoted for a subject that gets this many percent faster. */
#define QUOTED_SPEEDUP 10

#define WIDE_CARD_ROWS 6
#define NARROW_CARD_ROWS 3

static PfForest new_forest(const PfCausalView *view, const char *title)
{
    PfForestAxis axis = {
        .title = pf_arena_printf(view->arena, "Program speedup per 1%% of %s speedup", view->noun),
        .unit = "%",
        .spell = pf_slope_figure,
        .plausible = 1,
    };

    return pf_forest_new(view->arena, title, axis);
}

static PfBar *add_forest_row(const PfForest *forest, const PfCausalView *view, const PfCurve *curve)
{
    PfBar *row = pf_causal_add_curve_row(forest, view, curve, curve->slope.estimate,
                                         pf_effect_colour(curve->effect));

    row->remark = pf_effect_word(curve->effect);
    row->remark_colour = row->colour;
    return row;
}

static PfFigure quoted_gain(double slope)
{
    return pf_quantity(QUOTED_SPEEDUP * slope, "%");
}

static void append_best_gain(PfText *text, const PfCausalView *view)
{
    const PfCurve *best = view->by_promise->pdata[0];

    pf_text_append(text, "A %d%% faster `%s` %s *%s*", QUOTED_SPEEDUP,
                   pf_causal_brief_name(view, best->subject->name),
                   best->type == PF_PERIOD_OF_LATENCY ? "cuts latency by"
                                                      : "speeds the program up by",
                   quoted_gain(best->slope.estimate.value).text);
    pf_text_append_interval(text, best->slope.estimate, quoted_gain);
    pf_text_append(text, ".");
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

static void append_contention(PfText *text, const PfCausalView *view)
{
    if (view->contending == 0)
        return;

    const PfCurve *worst = view->by_promise->pdata[view->by_promise->len - 1];
    pf_text_append(text, " A %d%% faster `%s` %s %s, a sign of contention.", QUOTED_SPEEDUP,
                   pf_causal_brief_name(view, worst->subject->name),
                   worst->type == PF_PERIOD_OF_LATENCY ? "raises latency by"
                                                       : "slows the program down by",
                   quoted_gain(-worst->slope.estimate.value).text);
}

void pf_causal_fill_card(const PfPresentation *presentation, const PfCausalView *view)
{
    size_t room = presentation->card_is_wide ? WIDE_CARD_ROWS : NARROW_CARD_ROWS;
    size_t count = view->analysis->ranked->len;
    const char *title = "Surest gain first";
    PfForest forest =
        new_forest(view, count <= room ? title
                                       : pf_arena_printf(view->arena, "%s: %zu of %s %ss", title,
                                                         room, pf_count(count).text, view->noun));
    g_autoptr(GHashTable) subjects = g_hash_table_new(NULL, NULL);

    append_headline(presentation->card->text, view);
    if (view->helping == 0)
        append_contention(presentation->card->text, view);
    for (guint i = 0; i < view->by_promise->len && forest.bars->rows->len < room; i++) {
        const PfCurve *curve = view->by_promise->pdata[i];
        if (!g_hash_table_add(subjects, (gpointer)curve->subject))
            continue;

        PfBar *row = add_forest_row(&forest, view, curve);
        row->detail = presentation->card_is_wide ? row->detail : NULL;
    }
    if (count > 0)
        presentation->card->chart = pf_forest_finish(&forest);
}

static void add_forest(const PfCausalView *view, PfBlock *parent)
{
    const GPtrArray *curves = view->by_promise;
    size_t shown = MIN(curves->len, view->top);
    size_t from_the_end =
        MIN(view->contending, MAX(shown / 4, shown - MIN(shown, curves->len - view->contending)));
    PfForest forest = new_forest(
        view, pf_arena_printf(view->arena, "Which %ss are worth optimising", view->noun));

    for (size_t i = 0; i < shown; i++)
        add_forest_row(&forest, view,
                       curves->pdata[i < shown - from_the_end ? i : curves->len - shown + i]);

    PfChart *chart = pf_forest_finish(&forest);
    chart->caption =
        pf_text(view->arena, "Slope of each curve with its 95%% interval, surest gain first.");
    if (curves->len > 1)
        pf_text_append(chart->caption, " One flat curve in 20 clears zero by chance, so among "
                                       "several a curve must clear it by more to count.");
    pf_text_append_shown(chart->caption, shown, curves->len, "curves");
    pf_add_chart(parent, chart);
}

void pf_causal_add_conclusion(const PfCausalView *view, PfBlock *parent)
{
    PfText *text = pf_begin_paragraph(parent);

    append_headline(text, view);
    if (view->helping == 0 && view->contending < view->by_promise->len)
        pf_text_append(text, " A longer profile, or more runs, would narrow the intervals.");
    else if (view->helping > 0 && view->by_promise->len > 1)
        pf_text_append(text, " Of %s curves, %zu clearly rise%s.",
                       pf_count(view->by_promise->len).text, view->helping,
                       view->helping == 1 ? "s" : "");
    append_contention(text, view);
    add_forest(view, parent);
}
