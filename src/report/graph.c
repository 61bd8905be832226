#include "report/graph.h"

PfGraph *pf_graph_new(PfArena *arena, const char *title)
{
    PfGraph *self = pf_arena_new0(arena, PfGraph);

    pf_chart_init(&self->chart, arena, PF_CHART_GRAPH, title);
    self->nodes = pf_arena_list(arena);
    self->edges = pf_arena_list(arena);
    return self;
}

PfGraphNode *pf_graph_add_node(PfGraph *self, const char *label)
{
    PfGraphNode *node = pf_arena_new0(self->chart.arena, PfGraphNode);

    node->index = self->nodes->len;
    node->label = pf_arena_copy(self->chart.arena, label);
    g_ptr_array_add(self->nodes, node);
    return node;
}

PfGraphEdge *pf_graph_add_edge(PfGraph *self, const PfGraphNode *from, const PfGraphNode *to)
{
    PfGraphEdge *edge = pf_arena_new0(self->chart.arena, PfGraphEdge);

    edge->from = from;
    edge->to = to;
    g_ptr_array_add(self->edges, edge);
    return edge;
}
