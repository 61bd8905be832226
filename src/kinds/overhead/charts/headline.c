#include "kinds/overhead/charts/headline.h"

#include "base/words.h"
#include "kinds/overhead/charts/forest.h"

#include <math.h>

#define WIDE_CARD_ROWS 8
#define NARROW_CARD_ROWS 3
#define MOST_NAMED_COLLECTORS 4

/* Returns: the costliest collector whose cost is not noise; if there is none, the costliest. */
static const PfCost *telling_cost(const PfOverheadView *view)
{
    for (guint i = 0; i < view->costs->len; i++) {
        const PfCost *cost = view->costs->pdata[i];

        if (cost->ratio.value > 1 && !pf_ratio_is_noise(cost->ratio))
            return cost;
    }
    return view->costs->pdata[0];
}

static const PfGroup *telling_co_run(const PfOverheadView *view)
{
    for (guint i = 0; i < view->co_runs->len; i++) {
        const PfGroup *group = view->co_runs->pdata[i];

        if (group->slowdown.ratio.value > 1 && !pf_ratio_is_noise(group->slowdown.ratio))
            return group;
    }
    return view->co_runs->pdata[0];
}

static void append_interval(PfText *text, PfEstimate ratio, PfRatioSpelling spell)
{
    if (!isnan(ratio.low))
        pf_text_append(text, " (95%% interval %s to %s)", spell(ratio.low).text,
                       spell(ratio.high).text);
}

static void append_cost(PfText *text, const PfOverheadView *view)
{
    const PfCost *cost = telling_cost(view);
    const char *figure = pf_arena_copy(view->arena, pf_ratio_in_percent(cost->ratio.value).text);

    if (cost->ratio.value <= 1)
        pf_text_append(text, "*No collector made the runs longer*");
    else if (pf_ratio_is_noise(cost->ratio))
        pf_text_append(text,
                       "*No collector's cost stands out from the noise*; the highest is `%s` at %s",
                       cost->collector, figure);
    else if (cost == view->costs->pdata[0])
        pf_text_append(text, "`%s` costs %s*%s* run time", cost->collector,
                       view->costs->len > 1 ? "most: " : "", figure);
    else
        pf_text_append(text, "The highest cost beyond noise is that of `%s`: *%s* run time",
                       cost->collector, figure);
    if (cost->ratio.value > 1 && cost->groups->len > 1)
        pf_text_append(text, " on average");
    if (cost->ratio.value > 1)
        append_interval(text, cost->ratio, pf_ratio_in_percent);

    pf_text_append(text, ". ");
}

static void append_co_run(PfText *text, const PfOverheadView *view)
{
    const PfGroup *group = telling_co_run(view);
    PfEstimate ratio = group->slowdown.ratio;

    if (ratio.value <= 1 || pf_ratio_is_noise(ratio)) {
        pf_text_append(text, "No benchmark is %sslower beside another. ",
                       ratio.value <= 1 ? "" : "clearly ");
        return;
    }
    pf_text_append(text, "`%s` takes *%s* as long beside `%s` as alone", group->benchmark,
                   pf_ratio_as_factor(ratio.value).text, group->partners);
    append_interval(text, ratio, pf_ratio_as_factor);
    pf_text_append(text, ". ");
}

static void append_inventory(PfText *text, const PfOverheadView *view)
{
    guint benchmarks = pf_names_count(view->benchmarks);

    if (benchmarks == 0)
        pf_text_append(text, "The job's keys select no run. ");
    else
        pf_text_append(text,
                       "%s run%s of %s benchmark%s. There is no overhead to give: that needs timed "
                       "runs both under `%s` and under another collector. ",
                       pf_count(view->runs).text, pf_plural(view->runs), pf_count(benchmarks).text,
                       pf_plural(benchmarks), PF_BASELINE_COLLECTOR);
}

static void append_failures(PfText *text, const PfOverheadView *view)
{
    if (view->failed_runs > 0)
        pf_text_append(text, "*%s run%s failed.* ", pf_count(view->failed_runs).text,
                       pf_plural(view->failed_runs));
}

static void append_answers(PfText *text, const PfOverheadView *view)
{
    append_failures(text, view);
    if (view->costs->len > 0)
        append_cost(text, view);
    if (view->co_runs->len > 0)
        append_co_run(text, view);
    if (!pf_overhead_view_has_ratios(view))
        append_inventory(text, view);
    else if (view->most_replicates == 1)
        pf_text_append(text, "With one iteration, noise cannot be ruled out. ");
}

static PfForest card_forest(const PfOverheadView *view, size_t room)
{
    if (view->costs->len > 0) {
        PfForest forest = pf_forest_new(view, PF_FOREST_OVERHEAD, "What each collector costs");

        for (guint i = 0; i < MIN(view->costs->len, room); i++)
            pf_forest_add_cost(&forest, view->costs->pdata[i]);
        return forest;
    }
    if (view->co_runs->len > 0) {
        PfForest forest = pf_forest_new(view, PF_FOREST_SLOWDOWN, "The most slowed co-runs");

        for (guint i = 0; i < MIN(view->co_runs->len, room); i++)
            pf_forest_add_group(&forest, view->co_runs->pdata[i],
                                pf_group_label(view, view->co_runs->pdata[i]));
        return forest;
    }

    PfForest forest = pf_forest_new(view, PF_FOREST_DURATION, "How long the benchmarks take");
    for (guint i = 0; i < view->by_benchmark->len && forest.bars->rows->len < room; i++) {
        const PfGroup *group = pf_plainest_group(view->by_benchmark->pdata[i]);

        if (group != NULL)
            pf_forest_add_group(&forest, group, pf_group_label(view, group));
    }
    return forest;
}

void pf_overhead_fill_card(const PfPresentation *presentation, const PfOverheadView *first)
{
    PfBlock *card = presentation->card;
    PfOverheadView view = *first;
    size_t room = presentation->card_is_wide ? WIDE_CARD_ROWS : NARROW_CARD_ROWS;

    if (!presentation->card_is_wide)
        view.baseline = NULL;
    append_answers(card->text, &view);

    PfForest forest = card_forest(&view, view.baseline != NULL ? room / 2 : room);
    for (guint i = 0; i < forest.bars->rows->len; i++) {
        PfBar *row = forest.bars->rows->pdata[i];

        g_array_set_size(row->replicates, 0);
        if (!presentation->card_is_wide)
            row->remark = row->detail = NULL;
    }
    if (forest.bars->rows->len > 0)
        card->chart = pf_forest_finish(&forest, NULL);
}

static void append_noisy_collectors(PfText *text, const PfOverheadView *view)
{
    g_autoptr(PfNames) noisy = pf_names_new();

    for (guint i = 0; i < view->costs->len; i++) {
        const PfCost *cost = view->costs->pdata[i];

        if (pf_ratio_is_noise(cost->ratio))
            pf_names_add(noisy, cost->collector);
    }
    if (pf_names_count(noisy) == 0 || pf_names_count(noisy) == view->costs->len)
        return;
    pf_text_append(text, "The cost of ");
    pf_text_append_names(text, noisy, MOST_NAMED_COLLECTORS);
    pf_text_append(text, " is within noise.");
}

void pf_overhead_add_conclusion(const PfOverheadView *view, PfBlock *parent)
{
    PfText *text = pf_add_paragraph(parent, "%s", "")->text;

    append_answers(text, view);
    if (view->costs->len > 0 && pf_collector_rounds_up(telling_cost(view)->collector))
        pf_text_append(
            text,
            "Utilization rounds its durations up to whole seconds, which is part of its figure. ");
    append_noisy_collectors(text, view);
}
