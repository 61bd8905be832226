#include "chart/graph_rows.h"

#include "stats/moments.h"

#include <math.h>

#define SWEEPS 8

/* An edge that only passes through a row pulls this hard, against 1 for a node. */
#define PASSING_PULL 0.15

typedef enum {
    UNSEEN,
    OPEN,
    DONE,
} Visit;

/* Depth first. An edge to a node that is still open closes a cycle, and will point upwards.
 * Nodes are appended to @finished after all that follow them. */
static void visit(const PfGraph *graph, guint node, Visit *visits, gboolean *is_upward,
                  GArray *finished)
{
    visits[node] = OPEN;
    for (guint i = 0; i < graph->edges->len; i++) {
        const PfGraphEdge *edge = graph->edges->pdata[i];

        if (edge->from->index != node)
            continue;
        is_upward[i] = visits[edge->to->index] == OPEN;
        if (visits[edge->to->index] == UNSEEN)
            visit(graph, edge->to->index, visits, is_upward, finished);
    }
    visits[node] = DONE;
    g_array_append_val(finished, node);
}

/* Returns: (transfer full): each node's row, below those of all that lead to it. */
static guint *rank_nodes(const PfGraph *graph)
{
    guint *rows = g_new0(guint, graph->nodes->len + 1);
    g_autofree Visit *visits = g_new0(Visit, graph->nodes->len + 1);
    g_autofree gboolean *is_upward = g_new0(gboolean, graph->edges->len + 1);
    g_autoptr(GArray) finished = g_array_new(FALSE, FALSE, sizeof(guint));

    for (guint node = 0; node < graph->nodes->len; node++) {
        if (visits[node] == UNSEEN)
            visit(graph, node, visits, is_upward, finished);
    }
    for (guint i = finished->len; i > 0; i--) {
        guint node = g_array_index(finished, guint, i - 1);

        for (guint j = 0; j < graph->edges->len; j++) {
            const PfGraphEdge *edge = graph->edges->pdata[j];

            if (edge->from->index == node && !is_upward[j])
                rows[edge->to->index] = MAX(rows[edge->to->index], rows[node] + 2);
        }
    }
    return rows;
}

static PfSlot *add_slot(PfGraphRows *self, PfArena *arena, guint row)
{
    PfSlot *slot = pf_arena_new0(arena, PfSlot);

    while (self->rows->len <= row)
        g_ptr_array_add(self->rows, pf_arena_list(arena));

    GPtrArray *slots = self->rows->pdata[row];
    slot->row = row;
    slot->x = slots->len;
    slot->above = pf_arena_list(arena);
    slot->below = pf_arena_list(arena);
    g_ptr_array_add(slots, slot);
    return slot;
}

static void extend_route(GPtrArray *route, PfSlot *next)
{
    PfSlot *last = route->pdata[route->len - 1];
    gboolean descends = next->row > last->row;

    g_ptr_array_add(descends ? last->below : last->above, next);
    g_ptr_array_add(descends ? next->above : next->below, last);
    g_ptr_array_add(route, next);
}

/* An edge from a node to itself dips into the row below. */
static GPtrArray *route_edge(PfGraphRows *self, PfArena *arena, const PfGraphEdge *edge,
                             PfSlot *from, PfSlot *to)
{
    GPtrArray *route = pf_arena_list(arena);
    int step = to->row >= from->row ? 1 : -1;

    g_ptr_array_add(route, from);
    if (from == to)
        extend_route(route, add_slot(self, arena, from->row + 1));
    for (guint row = from->row + step; from != to && row != to->row; row += step)
        extend_route(route, add_slot(self, arena, row));
    extend_route(route, to);

    /* Odd positions are between the rows of nodes. */
    ((PfSlot *)route->pdata[((route->len - 2) / 2) | 1])->label = edge->label;
    return route;
}

static double pull_of(const PfSlot *slot)
{
    gboolean joins_nodes = slot->above->len > 0 && slot->below->len > 0 &&
                           ((const PfSlot *)slot->above->pdata[0])->node != NULL &&
                           ((const PfSlot *)slot->below->pdata[0])->node != NULL;

    return slot->node != NULL || joins_nodes ? 1 : PASSING_PULL;
}

static double wanted_x(const PfSlot *slot, gboolean looks_up)
{
    const GPtrArray *neighbours = looks_up ? slot->above : slot->below;
    double sum = 0;
    double pull = 0;

    for (guint i = 0; i < neighbours->len; i++) {
        const PfSlot *neighbour = neighbours->pdata[i];

        sum += pull_of(neighbour) * neighbour->x;
        pull += pull_of(neighbour);
    }
    return pull > 0 ? sum / pull : slot->x;
}

static int compare_slots(gconstpointer a, gconstpointer b)
{
    return pf_order((*(const PfSlot *const *)a)->x, (*(const PfSlot *const *)b)->x);
}

static GPtrArray *swept_row(const PfGraphRows *self, guint step, gboolean descends)
{
    return self->rows->pdata[descends ? step : self->rows->len - 1 - step];
}

static void order_row(GPtrArray *row, gboolean descends)
{
    for (guint i = 0; i < row->len; i++)
        ((PfSlot *)row->pdata[i])->x = wanted_x(row->pdata[i], descends);
    g_ptr_array_sort(row, compare_slots);
    for (guint i = 0; i < row->len; i++)
        ((PfSlot *)row->pdata[i])->x = i - (row->len - 1) / 2.0;
}

PfGraphRows pf_graph_rows(PfArena *arena, const PfGraph *graph)
{
    PfGraphRows self = {pf_arena_list(arena), pf_arena_list(arena)};
    g_autofree guint *rows = rank_nodes(graph);
    g_autoptr(GPtrArray) slots = g_ptr_array_new();

    for (guint i = 0; i < graph->nodes->len; i++) {
        PfSlot *slot = add_slot(&self, arena, rows[i]);

        slot->node = graph->nodes->pdata[i];
        g_ptr_array_add(slots, slot);
    }
    for (guint i = 0; i < graph->edges->len; i++) {
        const PfGraphEdge *edge = graph->edges->pdata[i];

        g_ptr_array_add(self.routes, route_edge(&self, arena, edge, slots->pdata[edge->from->index],
                                                slots->pdata[edge->to->index]));
    }
    for (int sweep = 0; sweep <= SWEEPS; sweep++) {
        for (guint step = 0; step < self.rows->len; step++)
            order_row(swept_row(&self, step, sweep % 2 == 0), sweep % 2 == 0);
    }
    return self;
}

/* Neighbours that would overlap, and so move as one. */
typedef struct {
    guint first;
    double pull;
    double shift; /* from where they would be if the row were packed to the left */
} Cluster;

/* Moves the slots as near to their wishes as their order allows, by pooling adjacent violators. */
static void place_row(const GPtrArray *row, gboolean looks_up, double width, double gap)
{
    g_autofree Cluster *clusters = g_new(Cluster, row->len);
    guint count = 0;
    double packed = -gap;

    for (guint i = 0; i < row->len; i++) {
        PfSlot *slot = row->pdata[i];
        double wish = wanted_x(slot, looks_up);

        slot->x = packed + gap + slot->width / 2;
        packed += gap + slot->width;

        Cluster cluster = {i, pull_of(slot), wish - slot->x};
        while (count > 0 && clusters[count - 1].shift > cluster.shift) {
            Cluster left = clusters[--count];
            double pull = left.pull + cluster.pull;

            cluster = (Cluster){left.first, pull,
                                (left.pull * left.shift + cluster.pull * cluster.shift) / pull};
        }
        clusters[count++] = cluster;
    }
    for (guint i = row->len; i > 0 && count > 0; i--) {
        ((PfSlot *)row->pdata[i - 1])->x +=
            fmax(0, fmin(clusters[count - 1].shift, width - packed));
        if (clusters[count - 1].first == i - 1)
            count--;
    }
}

static void centre(const PfGraphRows *self, double width)
{
    double left = width;
    double right = 0;

    for (guint i = 0; i < self->rows->len; i++) {
        const GPtrArray *row = self->rows->pdata[i];
        const PfSlot *first = row->pdata[0];
        const PfSlot *last = row->pdata[row->len - 1];

        left = fmin(left, first->x - first->width / 2);
        right = fmax(right, last->x + last->width / 2);
    }
    for (guint i = 0; i < self->rows->len; i++) {
        const GPtrArray *row = self->rows->pdata[i];

        for (guint j = 0; j < row->len; j++)
            ((PfSlot *)row->pdata[j])->x += (width - left - right) / 2;
    }
}

void pf_graph_rows_place(const PfGraphRows *self, double width, double margin, double gap)
{
    for (guint i = 0; i < self->rows->len; i++) {
        const GPtrArray *row = self->rows->pdata[i];

        for (guint j = 0; j < row->len; j++)
            ((PfSlot *)row->pdata[j])->x = width / 2;
    }
    for (int sweep = 0; sweep <= SWEEPS; sweep++) {
        for (guint step = 0; step < self->rows->len; step++)
            place_row(swept_row(self, step, sweep % 2 == 0), sweep % 2 == 0, width - 2 * margin,
                      gap);
    }
    centre(self, width);
}
