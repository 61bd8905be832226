#include "kinds/latency/charts/stage_charts.h"

#include "kinds/latency/analysis/naming.h"
#include "report/bars.h"
#include "stats/ranking.h"

#include <math.h>

#define MOST_COLOURED_STAGES 8
#define MOST_SEPARATE_STAGES 41
#define SOURCE_COLOURS_AVOIDED 2
#define WAIT_COLOUR PF_COLOUR_FAINT
#define OTHERS_COLOUR PF_COLOUR_MUTED

typedef struct {
    const PfLatencyView *view;
    PfBars *bars;
    GHashTable *colours; /* the name of an operator or span -> its own PfColour */
    gboolean has_others, has_waits;
} Stack;

/* The stages that take longest in @path's tail get colours of their own, and a legend entry. */
static void choose_colours(Stack *self, const PfLatencyPath *path)
{
    const PfLatencyView *view = self->view;
    const GPtrArray *stages = path->stages;
    g_autofree double *tails_ms = g_new(double, stages->len);
    /* Each kind of request has stages of its own, and a shared palette would soon repeat. */
    const char *family = view->traffic->is_pipeline ? view->traffic->stage : path->subject;

    for (guint i = 0; i < stages->len; i++) {
        const PfStage *stage = stages->pdata[i];

        tails_ms[i] = stage->to == NULL ? stage->tail_ms : -INFINITY;
    }

    g_autoptr(GArray) longest = pf_highest(tails_ms, stages->len, -INFINITY, MOST_COLOURED_STAGES);
    for (guint i = 0; i < longest->len; i++)
        g_hash_table_add(self->colours,
                         (gpointer)((const PfStage *)stages->pdata[pf_index_at(longest, i)])->from);
    for (guint i = 0; i < stages->len; i++) {
        const PfStage *stage = stages->pdata[i];
        if (stage->to != NULL || !g_hash_table_contains(self->colours, stage->from))
            continue;

        /* Past the first sources' colours, which the charts around this one use. */
        PfColour colour = pf_document_colour(view->presentation->document, family, stage->from) +
                          (view->sources->len > 1 ? SOURCE_COLOURS_AVOIDED : 0);
        g_hash_table_insert(self->colours, (gpointer)stage->from, GUINT_TO_POINTER(colour));
        pf_chart_add_legend(&self->bars->chart, stage->from, colour);
    }
}

static PfColour colour_of(Stack *self, const PfStage *stage)
{
    PfColour own = GPOINTER_TO_UINT(g_hash_table_lookup(self->colours, stage->from));

    if (stage->to != NULL) {
        self->has_waits = TRUE;
        return WAIT_COLOUR;
    }
    self->has_others |= own == PF_COLOUR_NONE;
    return own != PF_COLOUR_NONE ? own : OTHERS_COLOUR;
}

static void add_stack(Stack *self, const PfSourcePath *side, gboolean of_tail)
{
    const PfLatencyPath *path = side->path;
    PfArena *arena = self->view->arena;
    PfBar *bar = pf_bars_add(self->bars, of_tail ? "Tail" : "Body");
    gboolean pools_the_rest = path->stages->len > MOST_SEPARATE_STAGES;
    double waiting_ms = 0;
    double others_ms = 0;

    bar->group = self->view->sources->len > 1 ? side->source->name : NULL;
    bar->figure =
        pf_arena_copy(arena, pf_quantity(of_tail ? path->tail_ms : path->body_ms, "ms").text);
    for (guint i = 0; i < path->stages->len; i++) {
        const PfStage *stage = path->stages->pdata[i];
        PfColour colour = colour_of(self, stage);
        double ms = of_tail ? stage->tail_ms : stage->body_ms;

        if (pools_the_rest && colour < PF_COLOUR_SERIES) {
            *(stage->to != NULL ? &waiting_ms : &others_ms) += ms;
            continue;
        }

        PfSegment *segment = pf_bar_add_segment(bar, ms, colour);
        segment->label = pf_arena_copy(arena, pf_quantity(ms, "ms").text);
        segment->tooltip =
            pf_arena_printf(arena, "%s: %s", pf_stage_name(arena, stage), segment->label);
    }
    if (pools_the_rest) {
        pf_bar_add_segment(bar, others_ms, OTHERS_COLOUR);
        pf_bar_add_segment(bar, waiting_ms, WAIT_COLOUR);
    }
}

void pf_add_stage_bars(const PfLatencyView *view, PfBlock *parent, const GPtrArray *sides)
{
    g_autoptr(GPtrArray) foremost = pf_choose_sides(sides, 1);
    const PfLatencyPath *path = ((const PfSourcePath *)foremost->pdata[0])->path;
    if (path->stages->len < 2)
        return;

    g_autoptr(GHashTable) colours = g_hash_table_new(g_str_hash, g_str_equal);
    Stack self = {
        .view = view,
        .bars = pf_bars_new(view->arena, "Who causes the tail"),
        .colours = colours,
    };
    self.bars->axis.title =
        pf_arena_printf(view->arena, "Mean time in each %s",
                        view->traffic->is_pipeline ? "stage" : view->traffic->stage);
    self.bars->axis.unit = "ms";
    self.bars->axis.includes_zero = TRUE;
    self.bars->chart.caption =
        pf_text(view->arena,
                "The tail is the %ss from p%d up, the body the rest. What grows from one to the "
                "other is the cause.",
                view->traffic->sample, PF_TAIL_PERCENTILE);
    choose_colours(&self, path);
    for (guint i = 0; i < sides->len; i++) {
        const PfSourcePath *side = sides->pdata[i];

        if (!isnan(side->path->body_ms))
            add_stack(&self, side, FALSE);
        add_stack(&self, side, TRUE);
    }
    if (self.has_others)
        pf_chart_add_legend(&self.bars->chart,
                            pf_arena_printf(view->arena, "other %ss", view->traffic->stage),
                            OTHERS_COLOUR);
    if (self.has_waits)
        pf_chart_add_legend(&self.bars->chart, "waiting", WAIT_COLOUR);
    pf_add_chart(parent, &self.bars->chart);
}
