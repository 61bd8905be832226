#include "output/pdf/findings.h"

#include "output/pdf/prose.h"

#include <math.h>

#define BLOCK_SPACE 14.0
#define BAR_WIDTH 3.0
#define INSET 14.0
#define PADDING 2.0
#define HEAD_SPACE 5.0
#define FACT_SPACE 3.0
#define LABEL_WIDTH 54.0
#define COLUMN_GAP 16.0
#define MOST_HEADLINE_LINES 3
#define MOST_FACT_LINES 5
#define CODE_PADDING 8.0

static const PfProseStyle word_style = {.font = {10.5, TRUE}, .leading = 15};
static const PfProseStyle headline_style = {
    .font = {14.5, FALSE}, .leading = 20, .colour = PF_COLOUR_INK};
static const PfProseStyle fact_style = {
    .font = {11, FALSE}, .leading = 15.5, .colour = PF_COLOUR_INK};
static const PfProseStyle label_style = {
    .font = {10.5, TRUE}, .leading = 15.5, .colour = PF_COLOUR_MUTED};

/* Returns: the height of the word and the headline. */
static double set_head(PfFlow *flow, PfLineBox *line_box, const PfBlock *finding)
{
    const double width = PF_CONTENT_WIDTH - INSET;
    PfProseStyle style = word_style;
    double y = PADDING;

    style.colour = finding->colour;
    y += pf_prose_set(pf_prose_new_elided(flow, finding->title, style, width), line_box, INSET, y);
    y += pf_prose_set(pf_prose_limit(pf_prose_new(flow, finding->text, headline_style, width),
                                     MOST_HEADLINE_LINES),
                      line_box, INSET, y);
    return y + HEAD_SPACE;
}

/* Returns: where the facts end. */
static double set_facts(PfFlow *flow, PfLineBox *line_box, const PfBlock *finding, double y,
                        double right)
{
    const double x = INSET + LABEL_WIDTH;

    for (guint i = 0; i < finding->items->len; i++) {
        const PfItem *fact = finding->items->pdata[i];
        PfProse *text = pf_prose_new(flow, fact->text, fact_style, right - x);

        pf_prose_set(pf_prose_new_elided(flow, fact->tag, label_style, LABEL_WIDTH), line_box,
                     INSET, y);
        y += pf_prose_set(pf_prose_limit(text, MOST_FACT_LINES), line_box, x, y) + FACT_SPACE;
    }
    if (!pf_flow_reaches(flow, finding->link))
        return y;
    pf_set_reference(line_box, fact_style, x, y, "Details", finding->link);
    pf_line_box_link(line_box, (PfPageBox){x, y, right - x, fact_style.leading}, finding->link);
    return y + fact_style.leading;
}

/* Returns: where the chart ends. */
static double set_chart(PfFlow *flow, PfLineBox *line_box, const PfChart *chart, double y)
{
    const double x = PF_CONTENT_WIDTH - PF_FINDING_CHART_WIDTH;
    const PfScene *scene = pf_scene_cache_get(flow->scenes, chart, PF_FINDING_CHART_WIDTH);

    y += pf_prose_set(pf_prose_new_elided(flow, chart->title, label_style, PF_FINDING_CHART_WIDTH),
                      line_box, x, y);

    PfPageBox box = {x, y, scene->width, scene->height};
    pf_line_box_add(line_box, (PfMark){.type = PF_MARK_SCENE, .box = box, .scene = scene});
    return y + box.height;
}

void pf_flow_finding(PfFlow *flow, const PfBlock *finding)
{
    double right =
        PF_CONTENT_WIDTH - (finding->chart != NULL ? PF_FINDING_CHART_WIDTH + COLUMN_GAP : 0);

    pf_flow_space(flow, BLOCK_SPACE);

    PfLineBox *line_box = pf_flow_add(flow);
    double top = set_head(flow, line_box, finding);
    double bottom = set_facts(flow, line_box, finding, top, right);
    if (finding->chart != NULL)
        bottom = fmax(bottom, set_chart(flow, line_box, finding->chart, top));
    line_box->height = bottom + PADDING;
    pf_line_box_fill(line_box, (PfPageBox){0, 0, BAR_WIDTH, line_box->height}, finding->colour, 1,
                     0);
    pf_flow_space(flow, BLOCK_SPACE);
}

void pf_flow_code(PfFlow *flow, const PfBlock *code)
{
    g_auto(GStrv) lines = g_strsplit(code->title, "\n", -1);
    double y = CODE_PADDING;

    pf_flow_space(flow, PF_TEXT_SPACE);

    PfLineBox *line_box = pf_flow_add(flow);
    for (char **line = lines; *line != NULL; line++) {
        PfProse *prose =
            pf_prose_new_plain(flow, *line, fact_style, PF_CONTENT_WIDTH - 2 * CODE_PADDING);
        double height = pf_prose_set(prose, line_box, CODE_PADDING, y);

        /* An empty line takes its room too. */
        y += MAX(height, fact_style.leading);
    }
    line_box->height = y + CODE_PADDING;
    pf_line_box_fill(line_box, (PfPageBox){0, 0, PF_CONTENT_WIDTH, line_box->height},
                     PF_COLOUR_PANEL, 1, 0);
    pf_flow_space(flow, PF_TEXT_SPACE);
}
