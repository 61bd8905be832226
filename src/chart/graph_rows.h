/* Arranges a graph in rows, after Sugiyama. Nodes take the even rows; an edge has a slot in every
 * row that it crosses, so it never runs through a node or a label. */
#pragma once

#include "report/graph.h"

typedef struct {
    const PfGraphNode *node; /* (nullable) */
    const char *label;       /* (nullable): of an edge, in one of its slots */
    guint row;
    double x, width;          /* x is the middle */
    GPtrArray *above, *below; /* PfSlot: the neighbours, once for each edge */
} PfSlot;

typedef struct {
    GPtrArray *rows; /* each a GPtrArray of PfSlot, from the left */
    /* For each edge, a GPtrArray of PfSlot from its start to its end; a cycle's runs upwards. */
    GPtrArray *routes;
} PfGraphRows;

/* Orders the rows so that few edges cross. @arena owns the result. */
PfGraphRows pf_graph_rows(PfArena *arena, const PfGraph *graph);

/* Sets each slot's x, near its neighbours'. A row's widths and @gaps must fit into @width,
 * less a @margin on either side. */
void pf_graph_rows_place(const PfGraphRows *self, double width, double margin, double gap);
