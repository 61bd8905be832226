#include "kinds/latency/charts/headline.h"

#include "base/words.h"
#include "kinds/latency/charts/path_charts.h"
#include "report/pieces.h"

#include <math.h>

#define FEW_SAMPLES 500
#define WIDE_CARD_HEIGHT 150
#define NARROW_CARD_HEIGHT 70
#define NARROW_CARD_CURVES 2

/* With a smaller share of the tail than this percentage, a stage is only the largest of several. */
#define DOMINANT_SHARE 50

/* With fewer samples the tail is the slowest alone, and no cause is claimed for it. */
#define LEAST_TAIL_SAMPLES 2

static const PfStatistic median = {.type = PF_STATISTIC_MEDIAN};

static PfFigure in_ms(double value)
{
    return pf_quantity(value, "ms");
}

static gboolean has_one_sample(const PfSourcePath *side)
{
    return side->path->latency.count == 1;
}

/* These are the figures that are judged, so that page one agrees with itself. */
static void append_size(PfText *text, const PfSourcePath *side)
{
    const PfLatencyPath *path = side->path;
    const char *sample = side->profile->log->traffic->sample;
    const PfWatched *headline = pf_series_of(side->profile, path, pf_headline_statistic());
    const PfCheck *check = headline->check;
    gboolean is_whole = g_str_equal(path->subject, PF_WHOLE_SOURCE);

    if (path->runs->len > 1)
        pf_text_append(text, "In a typical run, ");
    if (has_one_sample(side) && is_whole)
        pf_text_append(text, "The only %s took", sample);
    else if (has_one_sample(side))
        pf_text_append(text, "The only %s of `%s` took", sample, side->name);
    else if (is_whole)
        pf_text_append(text, "p%d of all %ss is", PF_HEADLINE_PERCENTILE, sample);
    else
        pf_text_append(text, "p%d of `%s` is", PF_HEADLINE_PERCENTILE, side->name);
    pf_text_append(text, " *%s*", in_ms(headline->value).text);
    if (check != NULL && check->reference == PF_AGAINST_BASELINE && !isnan(check->before))
        pf_text_append(text, " (%s in %s)", in_ms(check->before).text, pf_check_against(check));
    if (!has_one_sample(side))
        pf_text_append(text, " and the median %s",
                       in_ms(pf_series_of(side->profile, path, median)->value).text);
    pf_text_append(text, ".");
}

static void append_cause(PfText *text, const PfLatencyPath *path, gboolean in_full)
{
    const PfStage *culprit = path->culprit;

    if (culprit == NULL || path->tail_count < LEAST_TAIL_SAMPLES)
        return;
    pf_text_append(text, "%s",
                   culprit->tail_share >= DOMINANT_SHARE ? " The tail comes mostly from "
                                                         : " The tail has several causes, led by ");
    if (culprit->to == NULL)
        pf_text_append(text, "`%s`", culprit->from);
    else
        pf_text_append(text, "waiting between `%s` and `%s`", culprit->from, culprit->to);
    /* A stage can gain more than the whole where others lose. */
    if (round(culprit->tail_share) > 100)
        pf_text_append(text, " (*all* of its excess)");
    else
        pf_text_append(text, " (*%s%%* of its excess)", pf_fixed(culprit->tail_share, 0).text);
    if (in_full)
        pf_text_append(text, ", which takes %s in the tail and %s otherwise",
                       in_ms(culprit->tail_ms).text, in_ms(culprit->body_ms).text);
    pf_text_append(text, ".");
}

static void append_failures(PfText *text, const PfLatencyProfile *profile)
{
    if (profile->failures > 0)
        pf_text_append(text, " *%s* of the source's %s request%s failed.",
                       pf_count(profile->failures).text, pf_count(profile->sample_count).text,
                       pf_plural(profile->sample_count));
}

static void append_roughness(PfText *text, const PfSourcePath *side)
{
    size_t count = side->path->latency.count;

    if (count < FEW_SAMPLES && !has_one_sample(side))
        pf_text_append(text, " With %s %ss, p%d is only a rough figure.", pf_count(count).text,
                       side->profile->log->traffic->sample, PF_HEADLINE_PERCENTILE);
}

static void append_lack(PfText *text, const PfSource *source)
{
    const PfLatencyProfile *profile = pf_latency_profile(source);
    const PfTraffic *traffic = profile->log->traffic;
    size_t longest = 0;

    for (guint i = 0; i < profile->paths->len; i++)
        longest = MAX(longest, ((const PfLatencyPath *)profile->paths->pdata[i])->longest_file);
    if (profile->clock_steps > 0)
        pf_text_append(text, "Not enough %ss: the clock ran backwards in every one.",
                       traffic->sample);
    else
        pf_text_append(text,
                       "Not enough %ss: no %s has more than %zu record%s in a file, and "
                       "`skip-first` and `discard-last` drop %zu.",
                       traffic->sample, traffic->subject, longest, pf_plural(longest),
                       profile->skip_first + profile->discard_last);
}

/* Returns: (nullable): NULL if @source has no samples. */
static const PfSourcePath *lead_of(const PfLatencyView *view, const PfSource *source)
{
    for (guint i = 0; i < view->leads->len; i++) {
        if (((const PfSourcePath *)view->leads->pdata[i])->source == source)
            return view->leads->pdata[i];
    }
    return NULL;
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
    const PfSourcePath *side = lead_of(view, view->sources->pdata[0]);

    if (side == NULL) {
        append_lack(card->text, view->sources->pdata[0]);
        return;
    }
    append_size(card->text, side);
    append_cause(card->text, side->path, FALSE);
    append_failures(card->text, side->profile);
    if (pf_percentile_rank(side->path->latency.count, PF_HEADLINE_PERCENTILE) + 1 ==
        side->path->latency.count)
        append_roughness(card->text, side);
    if (has_one_sample(side))
        return;

    g_autoptr(GPtrArray) sides = pf_choose_sides(path_group_of(view, side)->sides,
                                                 is_wide ? PF_MOST_OVERLAID : NARROW_CARD_CURVES);
    PfPlot *plot = pf_tail_plot(view, sides);
    plot->height = is_wide ? WIDE_CARD_HEIGHT : NARROW_CARD_HEIGHT;
    plot->chart.caption = is_wide ? plot->chart.caption : NULL;
    card->chart = &plot->chart;
}

static void add_conclusion(const PfLatencyView *view, PfBlock *parent, const PfSource *source)
{
    const PfSourcePath *side = lead_of(view, source);
    PfBlock *paragraph = pf_add_paragraph(parent, "%s", "");

    pf_facets_add(&paragraph->facets, "source", source->name);
    if (view->presentation->sources->len > 1)
        pf_text_append(paragraph->text, "*%s:* ", source->name);
    if (side == NULL) {
        append_lack(paragraph->text, source);
        return;
    }
    append_size(paragraph->text, side);
    append_cause(paragraph->text, side->path, TRUE);
    append_failures(paragraph->text, side->profile);
    append_roughness(paragraph->text, side);
}

static gboolean blames_a_wait(const GPtrArray *sides)
{
    for (guint i = 0; i < sides->len; i++) {
        const PfStage *culprit = ((const PfSourcePath *)sides->pdata[i])->path->culprit;

        if (culprit != NULL && culprit->to != NULL)
            return TRUE;
    }
    return FALSE;
}

void pf_latency_add_conclusions(const PfLatencyView *view, PfBlock *parent)
{
    for (size_t i = 0; i < view->presentation->drawn; i++) {
        const PfSource *source = view->presentation->sources->pdata[i];

        if (g_ptr_array_find(view->sources, source, NULL))
            add_conclusion(view, parent, source);
    }
    if (blames_a_wait(view->leads))
        pf_add_paragraph(parent, "A message waits because of the scheduler or other work: the "
                                 "cause need not be the operator on either side.");
}

const PfColumn pf_latency_overview_columns[] = {
    {"Led by", PF_COLUMN_NAME},       {"Runs", PF_COLUMN_NUMBER},
    {"Median", PF_COLUMN_NUMBER},     {"p" G_STRINGIFY(PF_HEADLINE_PERCENTILE), PF_COLUMN_NUMBER},
    {"Its change", PF_COLUMN_NUMBER}, {NULL},
};

void pf_latency_fill_overview_row(gpointer source, PfTableRow *row)
{
    const PfLatencyProfile *profile = pf_latency_profile(source);
    const PfLatencyPath *lead = pf_lead_path(source);

    if (lead == NULL) {
        for (const PfColumn *column = pf_latency_overview_columns; column->title != NULL; column++)
            pf_cell_text(row, "");
        return;
    }

    const PfWatched *headline = pf_series_of(profile, lead, pf_headline_statistic());
    pf_cell_name(row, headline->shown_subject, lead->subject);
    pf_cell_quantity(row, lead->runs->len, "count");
    pf_cell_quantity(row, pf_series_of(profile, lead, median)->value, "ms");
    pf_cell_quantity(row, headline->value, "ms")->strong = TRUE;
    pf_cell_coloured_change(row, headline->check);
}
