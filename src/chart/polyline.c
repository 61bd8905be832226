#include "chart/polyline.h"

#include <math.h>

/* In pixels: too little to see. */
#define TOLERANCE 0.2
/* Each new end of a segment is checked against all the points that it skips. */
#define MOST_SKIPPED 32

typedef struct {
    guint first, last, highest, lowest;
} Column;

/* Returns: the column that starts at @first, which is no gap. */
static Column read_column(const PfPosition *points, guint count, guint first)
{
    Column column = {first, first, first, first};
    double left = floor(points[first].x);

    for (guint i = first + 1; i < count; i++) {
        if (isnan(points[i].y))
            continue;
        if (floor(points[i].x) != left)
            break;
        column.last = i;
        if (points[i].y < points[column.highest].y)
            column.highest = i;
        if (points[i].y > points[column.lowest].y)
            column.lowest = i;
    }
    return column;
}

static gboolean are_adjacent(PfPosition a, PfPosition b)
{
    return !isnan(a.y) && !isnan(b.y) && fabs(floor(a.x) - floor(b.x)) <= 1;
}

static void append_column(GArray *thinned, const PfPosition *points, guint count, Column column)
{
    guint kept[] = {column.first, MIN(column.highest, column.lowest),
                    MAX(column.highest, column.lowest), column.last};

    if (column.first > 0 && are_adjacent(points[column.first - 1], points[column.first]))
        kept[0] = kept[1];
    if (column.last + 1 < count && are_adjacent(points[column.last], points[column.last + 1]))
        kept[3] = kept[2];
    for (size_t i = 0; i < G_N_ELEMENTS(kept); i++) {
        if (i == 0 || kept[i] != kept[i - 1])
            g_array_append_val(thinned, points[kept[i]]);
    }
}

GArray *pf_polyline_thin(const GArray *line)
{
    const PfPosition *points = (const PfPosition *)line->data;
    GArray *thinned = g_array_new(FALSE, FALSE, sizeof(PfPosition));

    for (guint i = 0; i < line->len; i++) {
        if (!isnan(points[i].y)) {
            Column column = read_column(points, line->len, i);

            append_column(thinned, points, line->len, column);
            i = column.last;
        } else if (i > 0 && !isnan(points[i - 1].y)) {
            g_array_append_val(thinned, points[i]);
        }
    }
    return thinned;
}

/* Returns: FALSE if any of the three is a gap. */
static gboolean lies_on_segment(PfPosition point, PfPosition from, PfPosition to)
{
    double dx = to.x - from.x;
    double dy = to.y - from.y;
    double along = ((point.x - from.x) * dx + (point.y - from.y) * dy) / (dx * dx + dy * dy);
    double nearest = CLAMP(along, 0, 1);
    double off_x = from.x + nearest * dx - point.x;
    double off_y = from.y + nearest * dy - point.y;

    return off_x * off_x + off_y * off_y <= TOLERANCE * TOLERANCE;
}

static gboolean can_join(const PfPosition *points, guint from, guint to)
{
    for (guint i = from + 1; i < to; i++) {
        if (!lies_on_segment(points[i], points[from], points[to]))
            return FALSE;
    }
    return to - from - 1 <= MOST_SKIPPED;
}

GArray *pf_polyline_simplify(const GArray *line)
{
    const PfPosition *points = (const PfPosition *)line->data;
    GArray *simplified = g_array_new(FALSE, FALSE, sizeof(PfPosition));
    guint last_kept = 0;

    for (guint i = 0; i < line->len; i++) {
        if (i == 0 || i + 1 == line->len || !can_join(points, last_kept, i + 1)) {
            g_array_append_val(simplified, points[i]);
            last_kept = i;
        }
    }
    return simplified;
}

GArray *pf_polyline_steps(const GArray *line)
{
    const PfPosition *points = (const PfPosition *)line->data;
    GArray *stepped = g_array_sized_new(FALSE, FALSE, sizeof(PfPosition), 2 * line->len);

    for (guint i = 0; i < line->len; i++) {
        if (i > 0 && !isnan(points[i - 1].y) && points[i - 1].y != points[i].y) {
            PfPosition corner = {points[i].x, points[i - 1].y};

            g_array_append_val(stepped, corner);
        }
        g_array_append_val(stepped, points[i]);
    }
    return stepped;
}

/* Liang and Barsky's method: each side narrows the share of the segment that is inside. */
gboolean pf_clip_segment(PfPosition *from, PfPosition *to, PfBox box)
{
    PfPosition start = *from;
    double dx = to->x - start.x;
    double dy = to->y - start.y;
    const double towards[] = {-dx, dx, -dy, dy};
    const double room[] = {start.x - box.left, box.right - start.x, start.y - box.top,
                           box.bottom - start.y};
    double enters = 0;
    double leaves = 1;

    for (size_t side = 0; side < G_N_ELEMENTS(room); side++) {
        if (towards[side] < 0)
            enters = fmax(enters, room[side] / towards[side]);
        else if (towards[side] > 0)
            leaves = fmin(leaves, room[side] / towards[side]);
        else if (room[side] < 0)
            return FALSE;
    }
    if (enters > leaves)
        return FALSE;
    if (enters > 0)
        *from = (PfPosition){start.x + enters * dx, start.y + enters * dy};
    if (leaves < 1)
        *to = (PfPosition){start.x + leaves * dx, start.y + leaves * dy};
    return TRUE;
}
