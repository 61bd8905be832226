#include "kinds/overhead/charts/headline.h"

#include "base/words.h"
#include "kinds/overhead/charts/group_forest.h"
#include "report/pieces.h"

#define WIDE_CARD_ROWS 8
#define NARROW_CARD_ROWS 3
#define MOST_NAMED_COLLECTORS 4

/* Returns: the costliest collector whose cost is not noise; if there is none, the costliest. */
static const PfCost *telling_cost(const PfOverheadView *view)
{
    for (guint i = 0; i < view->figures->costs->len; i++) {
        const PfCost *cost = view->figures->costs->pdata[i];

        if (cost->ratio.value > 1 && !pf_estimate_includes(cost->ratio, 1))
            return cost;
    }
    return view->figures->costs->pdata[0];
}

static const PfGroup *telling_co_run(const PfOverheadView *view)
{
    for (guint i = 0; i < view->figures->co_runs->len; i++) {
        const PfGroup *group = view->figures->co_runs->pdata[i];

        if (group->slowdown.ratio.value > 1 && !pf_estimate_includes(group->slowdown.ratio, 1))
            return group;
    }
    return view->figures->co_runs->pdata[0];
}

static void append_cost(PfText *text, const PfOverheadView *view)
{
    const PfCost *cost = telling_cost(view);
    const char *figure = pf_arena_copy(view->arena, pf_ratio_in_percent(cost->ratio.value).text);

    if (cost->ratio.value <= 1)
        pf_text_append(text, "*No collector made the runs longer*");
    else if (pf_estimate_includes(cost->ratio, 1))
        pf_text_append(text,
                       "*No collector's cost stands out from the noise*; the highest is `%s` at %s",
                       cost->collector->name, figure);
    else if (cost == view->figures->costs->pdata[0])
        pf_text_append(text, "`%s` costs %s*%s* run time", cost->collector->name,
                       view->figures->costs->len > 1 ? "most: " : "", figure);
    else
        pf_text_append(text, "The highest cost beyond noise is that of `%s`: *%s* run time",
                       cost->collector->name, figure);
    if (cost->ratio.value > 1 && cost->groups->len > 1)
        pf_text_append(text, " on average");
    if (cost->ratio.value > 1)
        pf_text_append_interval(text, cost->ratio, pf_ratio_in_percent);
    if (cost->ratio.value > 1 && cost->collector->rounds_up)
        pf_text_append(text, ", which includes its rounding up to whole seconds");
    pf_text_append(text, ". ");
}

static void append_co_run(PfText *text, const PfOverheadView *view)
{
    const PfGroup *group = telling_co_run(view);
    PfEstimate ratio = group->slowdown.ratio;

    if (ratio.value <= 1 || pf_estimate_includes(ratio, 1)) {
        pf_text_append(text, "No benchmark is %sslower beside another. ",
                       ratio.value <= 1 ? "" : "clearly ");
        return;
    }
    pf_text_append(text, "`%s` takes *%s* as long beside `%s` as alone", group->benchmark,
                   pf_ratio_as_factor(ratio.value).text, group->partners);
    pf_text_append_interval(text, ratio, pf_ratio_as_factor);
    pf_text_append(text, ". ");
}

static void append_inventory(PfText *text, const PfOverheadView *view)
{
    guint benchmarks = pf_names_count(view->benchmarks);

    if (benchmarks == 0) {
        pf_text_append(text, "The job's keys select no run. ");
        return;
    }
    pf_text_append(text, "%s run%s of %s benchmark%s%s. ", pf_count(view->runs).text,
                   pf_plural(view->runs), pf_count(benchmarks).text, pf_plural(benchmarks),
                   view->figures->failed_runs > 0 ? " did not" : "");
    pf_text_append(text,
                   "There is no overhead to give: that needs timed runs both under `%s` and under "
                   "another collector. ",
                   view->reference);
    if (pf_names_count(view->sets) > 1)
        pf_text_append(text, "A slowdown beside others needs a timed solo run. ");
}

static void append_failures(PfText *text, const PfOverheadView *view)
{
    if (view->figures->failed_runs > 0)
        pf_text_append(text, "*%s run%s failed.* ", pf_count(view->figures->failed_runs).text,
                       pf_plural(view->figures->failed_runs));
}

static void append_answers(PfText *text, const PfOverheadView *view)
{
    append_failures(text, view);
    if (view->figures->costs->len > 0)
        append_cost(text, view);
    if (view->figures->co_runs->len > 0)
        append_co_run(text, view);
    if (!pf_overhead_view_has_ratios(view))
        append_inventory(text, view);
    else if (view->most_replicates == 1)
        pf_text_append(text, "With one iteration, noise cannot be ruled out. ");
}

static PfGroupForest groups_forest(const PfOverheadView *view, PfGroupForestType type,
                                   const char *title, const GPtrArray *groups, size_t room)
{
    PfGroupForest forest = pf_group_forest_new(view, type, title);

    for (guint i = 0; i < MIN(groups->len, room); i++)
        pf_group_forest_add_labelled(&forest, groups->pdata[i]);
    pf_group_forest_count(&forest, room, groups->len);
    return forest;
}

static PfGroupForest card_forest(const PfOverheadView *view, size_t room)
{
    const GPtrArray *costs = view->figures->costs;
    const GPtrArray *co_runs = view->figures->co_runs;

    if (costs->len > 0) {
        PfGroupForest forest = pf_group_forest_new(view, PF_FOREST_OVERHEAD,
                                                   costs->len > room ? "The costliest collectors"
                                                                     : "What each collector costs");

        for (guint i = 0; i < MIN(costs->len, room); i++)
            pf_group_forest_add_cost(&forest, costs->pdata[i]);
        pf_group_forest_count(&forest, room, costs->len);
        return forest;
    }
    if (co_runs->len > 0)
        return groups_forest(view, PF_FOREST_SLOWDOWN, "The most slowed co-runs", co_runs, room);

    g_autoptr(GPtrArray) benchmarks = pf_telling_benchmarks(view);
    gboolean is_by_length = benchmarks->len > room && !pf_group_is_told(benchmarks->pdata[0]);
    return groups_forest(view, PF_FOREST_DURATION,
                         is_by_length ? "The longest benchmarks" : "How long the benchmarks take",
                         benchmarks, room);
}

void pf_overhead_fill_card(const PfPresentation *presentation, const PfOverheadView *first)
{
    PfBlock *card = presentation->card;
    PfOverheadView view = *first;
    size_t room = presentation->card_is_wide ? WIDE_CARD_ROWS : NARROW_CARD_ROWS;

    if (!presentation->card_is_wide)
        view.baseline = NULL;
    append_answers(card->text, &view);

    PfGroupForest forest = card_forest(&view, view.baseline != NULL ? room / 2 : room);
    for (guint i = 0; i < forest.plot.bars->rows->len; i++) {
        PfBar *row = forest.plot.bars->rows->pdata[i];

        g_array_set_size(row->replicates, 0);
        if (!presentation->card_is_wide)
            row->remark = row->detail = NULL;
    }
    if (forest.plot.bars->rows->len > 0)
        card->chart = pf_group_forest_finish(&forest, NULL);
}

static void append_noisy_collectors(PfText *text, const PfOverheadView *view)
{
    g_autoptr(PfNames) noisy = pf_names_new();

    for (guint i = 0; i < view->figures->costs->len; i++) {
        const PfCost *cost = view->figures->costs->pdata[i];

        if (pf_estimate_includes(cost->ratio, 1))
            pf_names_add(noisy, cost->collector->name);
    }
    if (pf_names_count(noisy) == 0 || pf_names_count(noisy) == view->figures->costs->len)
        return;
    pf_text_append(text, "The cost of ");
    pf_text_append_names(text, noisy, MOST_NAMED_COLLECTORS);
    pf_text_append(text, " is within noise.");
}

void pf_overhead_add_conclusion(const PfOverheadView *view, PfBlock *parent)
{
    PfText *text = pf_begin_paragraph(parent);

    append_answers(text, view);
    append_noisy_collectors(text, view);
}
