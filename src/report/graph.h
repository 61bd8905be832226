/* Boxes joined by arrows, flowing from top to bottom. There may be cycles. It is meant for a few
 * dozen nodes: the caller chooses which. */
#pragma once

#include "report/chart.h"

typedef struct {
    guint index; /* its position among the nodes */
    const char *label;
    const char *detail;  /* (nullable): muted, beside or below the label */
    const char *tooltip; /* (nullable) */
    double weight;       /* from 0 to 1: how deeply it is shaded */
    gboolean is_marked;  /* the one thing to look at */
} PfGraphNode;

typedef struct {
    const PfGraphNode *from, *to;
    const char *label;   /* (nullable): left out where there is no room */
    const char *tooltip; /* (nullable) */
    gboolean is_marked;
} PfGraphEdge;

typedef struct {
    PfChart chart;
    GPtrArray *nodes; /* PfGraphNode; a cycle is entered at its earliest node */
    GPtrArray *edges; /* PfGraphEdge */
} PfGraph;

PfGraph *pf_graph_new(PfArena *arena, const char *title);
PfGraphNode *pf_graph_add_node(PfGraph *self, const char *label);
PfGraphEdge *pf_graph_add_edge(PfGraph *self, const PfGraphNode *from, const PfGraphNode *to);
