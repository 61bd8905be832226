/* Text stands in the rows and edges bend only between them, so the two never meet. */
#include "chart/graph_rows.h"
#include "chart/layouts.h"
#include "chart/marks.h"

#include <math.h>

#define SLOT_GAP 12.0
#define NODE_PADDING 8.0
#define NODE_RADIUS 5.0
#define DETAIL_GAP 10.0
#define TEXT_PITCH 14.0
#define ONE_LINE_NODE 24.0
#define PORT_PITCH 12.0
#define ARROW_LENGTH 6.0
#define LEAST_BEND 7.0 /* between rows; more where edges run far sideways */
#define MOST_BEND 30.0
#define BEND_PER_PIXEL 0.12
#define EDGE_MARGIN 1.5
#define TOP_MARGIN 5.5
#define PALEST_SHADE 0.05
#define DEEPEST_SHADE 0.32
#define NARROWING 0.95

typedef struct {
    PfScene *scene;
    PfGraphRows rows;
    gboolean has_one_line_nodes;
    double gap;
    double *tops; /* of the rows */
} Layout;

static double width_of(const Layout *self, PfFont font, const char *text)
{
    return text != NULL ? ceil(pf_scene_measure(self->scene, font, text)) : 0;
}

static PfFont label_font(const PfGraphNode *node)
{
    return (PfFont){PF_FONT_LABEL.size, node->is_marked};
}

static double natural_width(const Layout *self, const PfSlot *slot)
{
    if (slot->node == NULL)
        return width_of(self, PF_FONT_SMALL, slot->label);

    double label = width_of(self, label_font(slot->node), slot->node->label);
    double detail = width_of(self, PF_FONT_SMALL, slot->node->detail);
    if (self->has_one_line_nodes && detail > 0)
        return 2 * NODE_PADDING + label + DETAIL_GAP + detail;
    return 2 * NODE_PADDING + fmax(label, detail);
}

/* Returns: the width of @row if no slot is wider than @limit; an edge's label is all or nothing. */
static double size_row(const Layout *self, const GPtrArray *row, double limit)
{
    double total = -self->gap;

    for (guint i = 0; i < row->len; i++) {
        PfSlot *slot = row->pdata[i];

        slot->width = natural_width(self, slot);
        if (slot->width > limit)
            slot->width = slot->node != NULL ? limit : 0;
        total += slot->width + self->gap;
    }
    return total;
}

static void size_slots(Layout *self, double width)
{
    const GPtrArray *rows = self->rows.rows;

    self->gap = SLOT_GAP;
    for (guint i = 0; i < rows->len; i++)
        self->gap = fmin(self->gap, width / ((const GPtrArray *)rows->pdata[i])->len / 4);

    gboolean fits = self->has_one_line_nodes = TRUE;
    for (guint i = 0; i < rows->len; i += 2)
        fits = fits && size_row(self, rows->pdata[i], INFINITY) <= width;
    self->has_one_line_nodes = fits;

    for (guint i = 0; i < rows->len; i++) {
        double limit = width;

        while (size_row(self, rows->pdata[i], limit) > width)
            limit *= NARROWING;
    }
}

static double row_height(const Layout *self, guint row)
{
    if (row % 2 == 1)
        return TEXT_PITCH;
    return self->has_one_line_nodes ? ONE_LINE_NODE : ONE_LINE_NODE + TEXT_PITCH;
}

/* Edges meet a node side by side, in the order of the slots at their other ends. */
static double port_x(const PfSlot *slot, const PfSlot *other)
{
    const GPtrArray *neighbours = other->row > slot->row ? slot->below : slot->above;
    double pitch = fmin(PORT_PITCH, slot->width / (neighbours->len + 1));
    double reach = fmax(0, slot->width / 2 - NODE_PADDING);
    guint to_the_left = 0;

    if (slot->node == NULL)
        return slot->x;
    for (guint i = 0; i < neighbours->len; i++)
        to_the_left += ((const PfSlot *)neighbours->pdata[i])->x < other->x;

    double leftmost = slot->x - reach + to_the_left * pitch;
    double rightmost = slot->x + reach - (neighbours->len - 1 - to_the_left) * pitch;
    return fmin(fmax(other->x, leftmost), fmax(leftmost, rightmost));
}

static double bend_below(const GPtrArray *row)
{
    double sideways = 0;

    for (guint i = 0; i < row->len; i++) {
        const PfSlot *slot = row->pdata[i];

        for (guint j = 0; j < slot->below->len; j++) {
            const PfSlot *next = slot->below->pdata[j];

            sideways = fmax(sideways, fabs(port_x(slot, next) - port_x(next, slot)));
        }
    }
    return round(fmin(MOST_BEND, LEAST_BEND + BEND_PER_PIXEL * sideways));
}

static void stack_rows(Layout *self)
{
    const GPtrArray *rows = self->rows.rows;
    double y = TOP_MARGIN;

    self->tops = pf_arena_own(self->scene->arena, g_new0(double, rows->len + 1), g_free);
    for (guint i = 0; i < rows->len; i++) {
        self->tops[i] = y;
        y += row_height(self, i);
        if (i + 1 < rows->len)
            y += bend_below(rows->pdata[i]) + ARROW_LENGTH / 2;
    }
    self->scene->height = ceil(y + EDGE_MARGIN);
}

/* Returns: where the edge between @slot and @other meets @slot. */
static PfPosition port(const Layout *self, const PfSlot *slot, const PfSlot *other)
{
    double top = self->tops[slot->row];

    return (PfPosition){port_x(slot, other),
                        other->row > slot->row ? top + row_height(self, slot->row) : top};
}

static gboolean shows_label(const PfSlot *slot)
{
    return slot->node == NULL && slot->width > 0;
}

static void trace_step(const Layout *self, const GPtrArray *route, guint step, PfPosition *end)
{
    const PfSlot *from = route->pdata[step];
    const PfSlot *to = route->pdata[step + 1];
    PfPosition start = port(self, from, to);

    *end = port(self, to, from);
    if (route->pdata[0] == route->pdata[route->len - 1]) {
        double side = step == 0 ? -PORT_PITCH / 2 : PORT_PITCH / 2;

        start.x += side;
        end->x += side;
    }
    if (from->node != NULL || shows_label(from))
        pf_scene_move_to(self->scene, start.x, start.y);
    else
        pf_scene_line_to(self->scene, start.x, start.y);

    double stop = end->y - (to->node != NULL ? copysign(ARROW_LENGTH - 1, end->y - start.y) : 0);
    double middle = (start.y + stop) / 2;
    pf_scene_curve_to(self->scene, (PfPosition){start.x, middle}, (PfPosition){end->x, middle},
                      (PfPosition){end->x, stop});
}

static void draw_edge(const Layout *self, const PfGraphEdge *edge, const GPtrArray *route)
{
    PfColour colour = edge->is_marked ? PF_COLOUR_ACCENT : PF_COLOUR_MUTED;
    PfTextStyle style = {PF_FONT_SMALL, colour, PF_ANCHOR_MIDDLE};
    const PfSlot *last = route->pdata[route->len - 1];
    const PfSlot *before_last = route->pdata[route->len - 2];
    PfPosition tip = {0};

    pf_scene_begin_group(self->scene, NULL, NULL);
    pf_scene_tooltip(self->scene, edge->tooltip);
    pf_scene_path(self->scene, pf_stroke(colour, edge->is_marked ? 2 : 1));
    for (guint step = 0; step + 1 < route->len; step++)
        trace_step(self, route, step, &tip);
    pf_draw_arrow_head(self->scene, pf_fill(colour), tip,
                       (PfPosition){0, last->row > before_last->row ? 1 : -1}, ARROW_LENGTH);
    for (guint i = 0; i < route->len; i++) {
        const PfSlot *slot = route->pdata[i];

        if (shows_label(slot))
            pf_scene_text(self->scene, style, slot->x, self->tops[slot->row] + TEXT_PITCH / 2,
                          slot->label);
    }
    pf_scene_end_group(self->scene);
}

static void write_in_node(const Layout *self, const PfGraphNode *node, PfBox box)
{
    PfTextStyle label = {label_font(node), PF_COLOUR_INK, PF_ANCHOR_MIDDLE};
    PfTextStyle detail = {PF_FONT_SMALL, PF_COLOUR_INK, PF_ANCHOR_MIDDLE};
    double room = box.right - box.left - 2 * NODE_PADDING + 1;
    double x = (box.left + box.right) / 2;
    double y = (box.top + box.bottom) / 2;

    if (room < 2 * NODE_PADDING && room < width_of(self, label.font, node->label))
        return;
    if (node->detail == NULL) {
        pf_scene_fitted_text(self->scene, label, x, y, node->label, room);
    } else if (self->has_one_line_nodes) {
        label.anchor = PF_ANCHOR_START;
        detail.anchor = PF_ANCHOR_END;
        pf_scene_text(self->scene, label, box.left + NODE_PADDING, y, node->label);
        pf_scene_text(self->scene, detail, box.right - NODE_PADDING, y, node->detail);
    } else {
        pf_scene_fitted_text(self->scene, label, x, y - TEXT_PITCH / 2, node->label, room);
        if (width_of(self, detail.font, node->detail) <= room + NODE_PADDING)
            pf_scene_text(self->scene, detail, x, y + TEXT_PITCH / 2, node->detail);
    }
}

static void draw_node(const Layout *self, const PfSlot *slot)
{
    const PfGraphNode *node = slot->node;
    double top = self->tops[slot->row];
    PfBox box = {slot->x - slot->width / 2, top, slot->x + slot->width / 2,
                 top + row_height(self, slot->row)};
    double radius = fmin(NODE_RADIUS, slot->width / 2);
    double shade = PALEST_SHADE + (DEEPEST_SHADE - PALEST_SHADE) * fmin(1, fmax(0, node->weight));

    pf_scene_begin_group(self->scene, NULL, NULL);
    pf_scene_tooltip(self->scene, node->tooltip);
    pf_scene_rectangle(self->scene, pf_tint(PF_COLOUR_ACCENT, shade), box, radius);
    pf_scene_rectangle(self->scene,
                       node->is_marked ? pf_stroke(PF_COLOUR_ACCENT, 2)
                                       : pf_stroke(PF_COLOUR_FAINT, 1),
                       box, radius);
    write_in_node(self, node, box);
    pf_scene_end_group(self->scene);
}

void pf_lay_out_graph(PfScene *scene, const PfChart *chart)
{
    const PfGraph *graph = (const PfGraph *)chart;
    Layout self = {scene, pf_graph_rows(scene->arena, graph)};

    size_slots(&self, scene->width - 2 * EDGE_MARGIN);
    pf_graph_rows_place(&self.rows, scene->width, EDGE_MARGIN, self.gap);
    stack_rows(&self);
    for (guint i = 0; i < graph->edges->len; i++)
        draw_edge(&self, graph->edges->pdata[i], self.rows.routes->pdata[i]);
    for (guint i = 0; i < self.rows.rows->len; i++) {
        const GPtrArray *row = self.rows.rows->pdata[i];

        for (guint j = 0; j < row->len; j++) {
            if (((const PfSlot *)row->pdata[j])->node != NULL)
                draw_node(&self, row->pdata[j]);
        }
    }
}
