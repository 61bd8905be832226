#include "kinds/latency/charts/pipeline_charts.h"

#include "kinds/latency/charts/curves.h"
#include "kinds/latency/charts/path_charts.h"
#include "report/graph.h"
#include "report/pieces.h"

#include <math.h>

#define LEAST_NODE_LIMIT 4
#define MOST_NODES 60
#define SPARE_NODES 2
#define EDGES_PER_NODE 2

/* A graph of this many paths or fewer is slim enough for half the page. */
#define SLIM_GRAPH_PATHS 2
#define CDF_HEIGHT_PER_HOP 36
#define LEAST_CDF_HEIGHT 130
#define MOST_CDF_HEIGHT 240

typedef struct {
    PfGraph *graph;
    GHashTable *nodes; /* operator's name -> PfGraphNode */
    size_t most_nodes;
    size_t operator_count, edge_count; /* drawn or not */
} Drawing;

/* Returns: (transfer container): the source's PfSourcePaths with samples, @lead first. */
static GPtrArray *rank_paths(const PfLatencyView *view, const PfSourcePath *lead)
{
    GPtrArray *ranked = g_ptr_array_new();

    g_ptr_array_add(ranked, (gpointer)lead);
    for (guint i = 0; i < view->path_groups->len; i++) {
        const GPtrArray *sides = ((const PfPathGroup *)view->path_groups->pdata[i])->sides;

        for (guint j = 0; j < sides->len; j++) {
            PfSourcePath *side = sides->pdata[j];

            if (side->source == lead->source && side != lead && side->path->latency.count > 0)
                g_ptr_array_add(ranked, side);
        }
    }
    return ranked;
}

/* Only the first path may be drawn in part. */
static void add_nodes(Drawing *self, const PfLatencyPath *path)
{
    size_t needed = self->graph->nodes->len;

    for (size_t i = 0; i < path->hop_count; i++)
        needed += !g_hash_table_contains(self->nodes, path->names[i]);
    if (needed > self->most_nodes && self->graph->nodes->len > 0)
        return;
    for (size_t i = 0; i < path->hop_count && self->graph->nodes->len < self->most_nodes; i++) {
        if (!g_hash_table_contains(self->nodes, path->names[i]))
            g_hash_table_insert(self->nodes, (gpointer)path->names[i],
                                pf_graph_add_node(self->graph, path->names[i]));
    }
}

static const char *describe_times(PfArena *arena, const PfStageTally *tally)
{
    if (tally->count == 0)
        return "not timed";

    double max_ms = tally->max_ns / PF_NS_PER_MS;
    PfUnitScale scale = pf_unit_scale(tally->mean_ms, "ms");
    gboolean shares_unit = g_str_equal(scale.unit, pf_unit_scale(max_ms, "ms").unit);
    PfFigure mean =
        shares_unit ? pf_number(scale.factor * tally->mean_ms) : pf_quantity(tally->mean_ms, "ms");
    return pf_arena_printf(arena, "%s / %s", mean.text, pf_quantity(max_ms, "ms").text);
}

static gboolean is_stage(const PfStageTally *tally, const PfStage *stage)
{
    return stage != NULL && g_str_equal(tally->from, stage->from) &&
           g_strcmp0(tally->to, stage->to) == 0;
}

static void add_tally(Drawing *self, const PfStageTally *tally, const PfStage *culprit,
                      double longest_ms)
{
    PfArena *arena = self->graph->chart.arena;
    PfGraphNode *from = g_hash_table_lookup(self->nodes, tally->from);
    const PfGraphNode *to = tally->to != NULL ? g_hash_table_lookup(self->nodes, tally->to) : NULL;

    *(tally->to == NULL ? &self->operator_count : &self->edge_count) += 1;
    if (from != NULL && tally->to == NULL) {
        from->detail = describe_times(arena, tally);
        from->tooltip = pf_arena_printf(arena, "%s: %s over %s occurrences", tally->from,
                                        from->detail, pf_count(tally->count).text);
        from->weight = tally->mean_ms / longest_ms;
        from->is_marked = is_stage(tally, culprit);
    } else if (from != NULL && to != NULL &&
               self->graph->edges->len < EDGES_PER_NODE * self->most_nodes) {
        PfGraphEdge *edge = pf_graph_add_edge(self->graph, from, to);

        edge->label = describe_times(arena, tally);
        edge->tooltip = pf_arena_printf(arena, "%s → %s: %s over %s occurrences", tally->from,
                                        tally->to, edge->label, pf_count(tally->count).text);
        edge->is_marked = is_stage(tally, culprit);
    }
}

static const char *title_for(const PfLatencyView *view, const PfSourcePath *lead, const char *title)
{
    if (view->sources->len == 1)
        return title;
    return pf_arena_printf(view->arena, "%s in %s", title, lead->source->name);
}

static PfGraph *draw_graph(const PfLatencyView *view, const GPtrArray *ranked)
{
    const PfSourcePath *lead = ranked->pdata[0];
    const GPtrArray *tallies = lead->profile->graph;
    const PfStage *culprit = lead->path->culprit;
    g_autoptr(GHashTable) nodes = g_hash_table_new(g_str_hash, g_str_equal);
    Drawing self = {
        .graph = pf_graph_new(view->arena, title_for(view, lead, "Operators and edges")),
        .nodes = nodes,
        .most_nodes = CLAMP(view->top + SPARE_NODES, LEAST_NODE_LIMIT, MOST_NODES),
    };
    double longest_ms = 0;

    for (guint i = 0; i < ranked->len; i++)
        add_nodes(&self, ((const PfSourcePath *)ranked->pdata[i])->path);
    for (guint i = 0; i < tallies->len; i++) {
        if (((const PfStageTally *)tallies->pdata[i])->to == NULL)
            longest_ms = fmax(longest_ms, ((const PfStageTally *)tallies->pdata[i])->mean_ms);
    }
    for (guint i = 0; i < tallies->len; i++)
        add_tally(&self, tallies->pdata[i], culprit, longest_ms);

    PfText *caption =
        pf_text(view->arena, "Mean / maximum. Deeper is slower; bold causes the tail.");
    pf_text_append_shown(caption, self.graph->nodes->len, self.operator_count, "operators");
    pf_text_append_shown(caption, self.graph->edges->len, self.edge_count, "edges");
    self.graph->chart.caption = caption;
    return self.graph;
}

static gboolean spans_decades(const GPtrArray *sides, size_t count)
{
    double lowest = INFINITY;
    double highest = 0;

    for (size_t i = 0; i < count; i++) {
        const PfSourcePath *side = sides->pdata[i];

        lowest = fmin(lowest, pf_figure_ms(side->profile, side->path,
                                           (PfStatistic){.type = PF_STATISTIC_MIN}));
        highest = fmax(highest, pf_figure_ms(side->profile, side->path,
                                             (PfStatistic){.type = PF_STATISTIC_MAX}));
    }
    return pf_spans_decades(lowest, highest);
}

static PfPlot *draw_cdfs(const PfLatencyView *view, const GPtrArray *ranked)
{
    const PfSourcePath *lead = ranked->pdata[0];
    const char *title = pf_arena_printf(view->arena, "CDF of every %s", view->traffic->subject);
    PfPlot *plot = pf_cdf_plot_new(view->arena, title_for(view, lead, title));
    size_t drawn = MIN(ranked->len, view->top);

    for (size_t i = 0; i < drawn; i++) {
        const PfSourcePath *side = ranked->pdata[i];

        pf_cdf_plot_add(plot, &side->path->latency, side->name,
                        pf_document_colour(view->presentation->document, "path", side->name));
    }
    pf_mark_budgets(&plot->x, lead->profile, TRUE);
    pf_name_cdf_axes(view, plot);
    plot->chart.caption =
        pf_text(view->arena, "%s",
                view->traffic->is_pipeline ? "Paths that wait for each other may coincide."
                                           : "Further left is faster; steeper is steadier.");
    /* Unlike a pipeline's paths, requests differ by orders of magnitude. */
    if (!view->traffic->is_pipeline && spans_decades(ranked, drawn))
        plot->x.scale = PF_SCALE_LOG;
    pf_text_append_shown(plot->chart.caption, drawn, ranked->len,
                         pf_arena_printf(view->arena, "%ss", view->traffic->subject));
    return plot;
}

void pf_add_pipeline_charts(const PfLatencyView *view, PfBlock *parent, const PfSourcePath *lead)
{
    g_autoptr(GPtrArray) ranked = rank_paths(view, lead);
    gboolean is_paired = view->traffic->is_pipeline && ranked->len == SLIM_GRAPH_PATHS;
    PfBlock *group = is_paired ? pf_add_grid(parent, 2) : pf_add_group(parent, NULL);

    pf_facets_add(&group->facets, "source", lead->source->name);
    if (view->traffic->is_pipeline)
        pf_add_chart(group, &draw_graph(view, ranked)->chart);
    if (ranked->len == 1)
        return;

    PfPlot *cdfs = draw_cdfs(view, ranked);
    cdfs->height = LEAST_CDF_HEIGHT;
    if (is_paired)
        cdfs->height =
            CLAMP(CDF_HEIGHT_PER_HOP * lead->path->hop_count, LEAST_CDF_HEIGHT, MOST_CDF_HEIGHT);
    pf_add_chart(group, &cdfs->chart);
}
