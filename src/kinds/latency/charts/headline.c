#include "kinds/latency/charts/headline.h"

#include "base/words.h"

#include "kinds/latency/charts/path_charts.h"

#include <math.h>

#define MOST_TOLD_SOURCES 6
#define FEW_SAMPLES 500
#define WIDE_CARD_HEIGHT 150
#define NARROW_CARD_HEIGHT 70
#define NARROW_CARD_CURVES 2

/* With a smaller share of the tail than this percentage, a stage is only the largest of several. */
#define DOMINANT_SHARE 50

static PfFigure in_ms(double value)
{
    return pf_quantity(value, "ms");
}

static void append_size(PfText *text, const PfSourcePath *side)
{
    const PfDistribution *latency = &side->path->latency;
    double median = pf_statistic_ms(latency, (PfStatistic){PF_STATISTIC_MEDIAN});

    pf_text_append(text, "p%d of `%s` is *%s*", PF_HEADLINE_PERCENTILE, side->name,
                   in_ms(pf_headline_ms(side->path)).text);
    if (side->before != NULL)
        pf_text_append(text, " (%s in %s)", in_ms(pf_headline_ms(side->before)).text,
                       side->source->baseline->name);
    pf_text_append(text, " and the median %s.", in_ms(median).text);
}

static void append_cause(PfText *text, const PfLatencyPath *path, gboolean in_full)
{
    const PfStage *culprit = pf_tail_culprit(path);

    if (culprit == NULL)
        return;
    pf_text_append(text, "%s",
                   culprit->tail_share >= DOMINANT_SHARE ? " The tail comes mostly from "
                                                         : " The tail has several causes, led by ");
    if (culprit->to == NULL)
        pf_text_append(text, "`%s`", culprit->from);
    else
        pf_text_append(text, "waiting between `%s` and `%s`", culprit->from, culprit->to);
    pf_text_append(text, " (*%s%%* of its excess)", pf_fixed(culprit->tail_share, 0).text);
    if (in_full)
        pf_text_append(text, ", which takes %s in the tail and %s otherwise",
                       in_ms(culprit->tail_ms).text, in_ms(culprit->body_ms).text);
    pf_text_append(text, ".");
}

static void append_lack(PfText *text, const PfSource *source)
{
    const PfLatencyProfile *profile = source->model;
    size_t longest = 0;

    for (guint i = 0; i < profile->paths->len; i++)
        longest = MAX(longest, ((const PfLatencyPath *)profile->paths->pdata[i])->longest_file);
    pf_text_append(text,
                   "Not enough samples: no path has more than %zu record%s in a file, and "
                   "`skip-first` and `discard-last` drop %zu.",
                   longest, pf_plural(longest), profile->skip_first + profile->discard_last);
}

static void name_source(PfText *text, const PfLatencyView *view, const PfSource *source)
{
    if (view->sources->len > 1)
        pf_text_append(text, "*%s:* ", source->name);
}

static const PfPathGroup *path_group_of(const PfLatencyView *view, const PfSourcePath *side)
{
    for (guint i = 0;; i++) {
        const PfPathGroup *path_group = view->path_groups->pdata[i];

        if (g_ptr_array_find(path_group->sides, side, NULL))
            return path_group;
    }
}

void pf_latency_fill_card(const PfLatencyView *view)
{
    PfBlock *card = view->presentation->card;
    gboolean is_wide = view->presentation->card_is_wide;
    const PfSourcePath *side = view->leads->len > 0 ? view->leads->pdata[0] : NULL;

    if (side == NULL || side->source != view->sources->pdata[0]) {
        append_lack(card->text, view->sources->pdata[0]);
        return;
    }
    append_size(card->text, side);
    append_cause(card->text, side->path, FALSE);

    g_autoptr(GPtrArray) sides = pf_choose_sides(path_group_of(view, side)->sides,
                                                 is_wide ? PF_MOST_OVERLAID : NARROW_CARD_CURVES);
    PfPlot *plot = pf_tail_plot(view, sides);
    plot->height = is_wide ? WIDE_CARD_HEIGHT : NARROW_CARD_HEIGHT;
    plot->chart.caption = is_wide ? plot->chart.caption : NULL;
    card->chart = &plot->chart;
}

static PfText *add_sentence(const PfLatencyView *view, PfBlock *parent, const PfSource *source)
{
    PfBlock *paragraph = pf_add_paragraph(parent, "%s", "");

    pf_facets_add(&paragraph->facets, "source", source->name);
    name_source(paragraph->text, view, source);
    return paragraph->text;
}

static gboolean has_samples(const PfSource *source)
{
    return ((const PfLatencyProfile *)source->model)->graph->len > 0;
}

static void add_conclusion(const PfLatencyView *view, PfBlock *parent, const PfSourcePath *side)
{
    PfText *text = add_sentence(view, parent, side->source);
    size_t count = side->path->latency.count;

    append_size(text, side);
    append_cause(text, side->path, TRUE);
    if (count < FEW_SAMPLES)
        pf_text_append(text, " With %s sample%s, p%d is only a rough figure.", pf_count(count).text,
                       pf_plural(count), PF_HEADLINE_PERCENTILE);
}

static gboolean blames_a_wait(const GPtrArray *sides)
{
    for (guint i = 0; i < sides->len; i++) {
        const PfStage *culprit = pf_tail_culprit(((const PfSourcePath *)sides->pdata[i])->path);

        if (culprit != NULL && culprit->to != NULL)
            return TRUE;
    }
    return FALSE;
}

void pf_latency_add_conclusions(const PfLatencyView *view, PfBlock *parent)
{
    g_autoptr(GPtrArray) leads = pf_choose_sides(view->leads, MOST_TOLD_SOURCES);
    size_t told = leads->len;

    for (guint i = 0; i < leads->len; i++) {
        if (((const PfSourcePath *)leads->pdata[i])->before != NULL)
            add_conclusion(view, parent, leads->pdata[i]);
    }
    for (guint i = 0; i < leads->len; i++) {
        if (((const PfSourcePath *)leads->pdata[i])->before == NULL)
            add_conclusion(view, parent, leads->pdata[i]);
    }
    for (guint i = 0; i < view->sources->len && told < MOST_TOLD_SOURCES; i++) {
        const PfSource *source = view->sources->pdata[i];

        if (!has_samples(source)) {
            append_lack(add_sentence(view, parent, source), source);
            told++;
        }
    }
    if (blames_a_wait(leads))
        pf_add_paragraph(parent, "A message waits because of the scheduler or other work: the "
                                 "cause need not be the operator on either side.");
    if (told < view->sources->len)
        pf_add_paragraph(parent, "These are %zu of %s sources; measurements.csv has them all.",
                         told, pf_count(view->sources->len).text);
}
