#include "chart/placer.h"

#include <math.h>

#define CELL_SIZE 2.0
#define POINT_GAP 7.0
#define GUIDE_GAP 4.0
#define TEXT_MARGIN 3.0
#define NEIGHBOUR_GAP 14.0
#define HALF_HEIGHT_EM 0.55
#define WIDEST_LABEL 190.0
#define SHORTENED_LABEL 120.0
#define GUIDE_POSITIONS 5
#define BACKING_OPACITY 0.8

/* What a cell holds; text outranks a mark. */
typedef enum {
    HOLDS_NOTHING,
    HOLDS_MARK,
    HOLDS_TEXT,
} Content;

struct PfPlacer {
    PfScene *scene;
    PfBox bounds;
    int columns, rows;
    guint8 *cells;
};

typedef struct {
    int first_column, last_column, first_row, last_row;
} Cells;

PfPlacer *pf_placer_new(PfScene *scene, PfBox bounds)
{
    PfPlacer *self = pf_arena_new0(scene->arena, PfPlacer);

    self->scene = scene;
    self->bounds = bounds;
    self->columns = (int)(fmax(bounds.right - bounds.left, 0) / CELL_SIZE) + 1;
    self->rows = (int)(fmax(bounds.bottom - bounds.top, 0) / CELL_SIZE) + 1;
    self->cells = pf_arena_own(scene->arena, g_malloc0_n(self->rows, self->columns), g_free);
    return self;
}

static int cell_index(double offset, int count)
{
    return (int)CLAMP(offset / CELL_SIZE, 0, count - 1);
}

static Cells cells_under(const PfPlacer *self, PfBox box)
{
    return (Cells){cell_index(box.left - self->bounds.left, self->columns),
                   cell_index(box.right - self->bounds.left, self->columns),
                   cell_index(box.top - self->bounds.top, self->rows),
                   cell_index(box.bottom - self->bounds.top, self->rows)};
}

static void occupy(PfPlacer *self, PfBox box, Content content)
{
    Cells cells = cells_under(self, box);

    for (int row = cells.first_row; row <= cells.last_row; row++) {
        guint8 *line = &self->cells[row * self->columns];

        for (int column = cells.first_column; column <= cells.last_column; column++)
            line[column] = MAX(line[column], content);
    }
}

static gboolean is_within_bounds(const PfPlacer *self, PfBox box)
{
    return box.left >= self->bounds.left && box.right <= self->bounds.right &&
           box.top >= self->bounds.top && box.bottom <= self->bounds.bottom;
}

static gboolean is_clear(const PfPlacer *self, PfBox box, Content tolerated)
{
    Cells cells = cells_under(self, box);

    for (int row = cells.first_row; row <= cells.last_row; row++) {
        for (int column = cells.first_column; column <= cells.last_column; column++) {
            if (self->cells[row * self->columns + column] > tolerated)
                return FALSE;
        }
    }
    return TRUE;
}

void pf_placer_avoid_box(PfPlacer *self, PfBox box)
{
    occupy(self, box, HOLDS_MARK);
}

void pf_placer_avoid_line(PfPlacer *self, PfPosition from, PfPosition to)
{
    int steps = (int)(fmax(fabs(to.x - from.x), fabs(to.y - from.y)) / CELL_SIZE) + 1;

    for (int i = 0; i <= steps; i++) {
        double x = from.x + (to.x - from.x) * i / steps;
        double y = from.y + (to.y - from.y) * i / steps;

        occupy(self, (PfBox){x, y, x, y}, HOLDS_MARK);
    }
}

static PfBox box_of(PfTextStyle style, PfPosition start, double width)
{
    double half_height = HALF_HEIGHT_EM * style.font.size;

    return (PfBox){start.x, start.y - half_height, start.x + width, start.y + half_height};
}

static PfBox widen(PfBox box, double left, double right)
{
    return (PfBox){box.left - left, box.top, box.right + right, box.bottom};
}

/* Writes @text, @width wide, from @start if there is room. Returns: whether there was. */
static gboolean try_text(PfPlacer *self, PfTextStyle style, PfPosition start, const char *text,
                         double width, Content tolerated)
{
    PfBox box = box_of(style, start, width);

    if (!is_within_bounds(self, box) || !is_clear(self, box, tolerated))
        return FALSE;
    if (!is_clear(self, box, HOLDS_NOTHING))
        pf_scene_rectangle(self->scene, pf_tint(PF_COLOUR_PAPER, BACKING_OPACITY), box, 2);
    style.anchor = PF_ANCHOR_START;
    pf_scene_fitted_text(self->scene, style, start.x, start.y, text, width);
    occupy(self, widen(box, TEXT_MARGIN, TEXT_MARGIN), HOLDS_TEXT);
    return TRUE;
}

/* With no line to its point, a label must be well away from any other. */
static gboolean try_beside(PfPlacer *self, PfTextStyle style, PfPosition point, const char *text,
                           double width)
{
    for (int on_left = 0; on_left <= 1; on_left++) {
        PfPosition start = {point.x + (on_left ? -POINT_GAP - width : POINT_GAP), point.y};
        PfBox around = widen(box_of(style, start, width), on_left ? NEIGHBOUR_GAP : 0,
                             on_left ? 0 : NEIGHBOUR_GAP);

        around.top -= TEXT_MARGIN;
        around.bottom += TEXT_MARGIN;
        if (is_clear(self, around, HOLDS_NOTHING) &&
            try_text(self, style, start, text, width, HOLDS_NOTHING))
            return TRUE;
    }
    return FALSE;
}

/* Tries the label at @offset from @point, with a short line between them. */
static gboolean try_with_leader(PfPlacer *self, PfTextStyle style, PfPosition point,
                                PfPosition offset, const char *text, double width)
{
    double share = POINT_GAP / hypot(offset.x, offset.y);
    PfPosition from = {point.x + share * offset.x, point.y + share * offset.y};
    PfPosition to = {point.x + offset.x, point.y + offset.y};
    PfPosition start = {to.x + (offset.x < 0 ? -width - 2 : 2), to.y + copysign(2, offset.y)};

    if (offset.x == 0) {
        start.x = CLAMP(to.x - width / 2, self->bounds.left, floor(self->bounds.right - width));
        start.y = to.y + copysign(HALF_HEIGHT_EM * style.font.size, offset.y);
    }
    if (!is_clear(
            self,
            (PfBox){fmin(from.x, to.x), fmin(from.y, to.y), fmax(from.x, to.x), fmax(from.y, to.y)},
            HOLDS_MARK) ||
        !is_clear(self, widen(box_of(style, start, width), TEXT_MARGIN, TEXT_MARGIN),
                  HOLDS_NOTHING) ||
        !try_text(self, style, start, text, width, HOLDS_NOTHING))
        return FALSE;
    pf_scene_path(self->scene, pf_stroke(PF_COLOUR_FAINT, 1));
    pf_scene_segment(self->scene, (point.x + from.x) / 2, (point.y + from.y) / 2, to.x, to.y);
    pf_placer_avoid_line(self, from, to);
    return TRUE;
}

static gboolean try_around(PfPlacer *self, PfTextStyle style, PfPosition point, const char *text,
                           double width)
{
    static const PfPosition offsets[] = {
        {9, -9},   {-9, -9},   {9, 9},   {-9, 9},   {0, -10}, {0, 10},
        {12, -20}, {-12, -20}, {12, 20}, {-12, 20}, {0, -24}, {0, 24},
    };

    if (try_beside(self, style, point, text, width))
        return TRUE;
    for (size_t i = 0; i < G_N_ELEMENTS(offsets); i++) {
        if (try_with_leader(self, style, point, offsets[i], text, width))
            return TRUE;
    }
    return FALSE;
}

void pf_placer_label_point(PfPlacer *self, PfTextStyle style, PfPosition point, const char *text)
{
    double width = fmin(pf_scene_measure(self->scene, style.font, text), WIDEST_LABEL);

    if (!try_around(self, style, point, text, width) && width > SHORTENED_LABEL)
        try_around(self, style, point, text, SHORTENED_LABEL);
}

/* Returns: where the text starts at the @index-th try: on either side of the guide's edge in turn,
 * moving down an upright guide and leftwards along a level one. */
static PfPosition along_guide(const PfPlacer *self, PfBox guide, gboolean is_upright, int index,
                              PfPosition size)
{
    int stop = index / 2;
    gboolean is_first_side = index % 2 == 0;

    if (is_upright) {
        double x = is_first_side ? guide.left + GUIDE_GAP : guide.left - GUIDE_GAP - size.x;

        return (PfPosition){fmax(x, self->bounds.left), guide.top + (stop + 0.5) * size.y};
    }

    double slack = guide.right - guide.left - size.x;
    return (PfPosition){guide.left + slack * (1 - stop / (GUIDE_POSITIONS - 1.0)) - 0.01,
                        guide.top + (is_first_side ? -size.y : size.y) / 2};
}

void pf_placer_label_guide(PfPlacer *self, PfTextStyle style, PfBox guide, gboolean is_upright,
                           const char *text)
{
    double widest = (self->bounds.right - self->bounds.left) * (is_upright ? 0.45 : 0.9);
    PfPosition size = {fmin(pf_scene_measure(self->scene, style.font, text), widest),
                       style.font.size + GUIDE_GAP + 1};

    for (Content tolerated = HOLDS_NOTHING; tolerated < HOLDS_TEXT; tolerated++) {
        for (int i = 0; i < 2 * GUIDE_POSITIONS; i++) {
            PfPosition start = along_guide(self, guide, is_upright, i, size);

            if (try_text(self, style, start, text, size.x, tolerated))
                return;
        }
    }
}

void pf_placer_label_centred(PfPlacer *self, PfTextStyle style, PfPosition centre, const char *text)
{
    double width = fmin(pf_scene_measure(self->scene, style.font, text), WIDEST_LABEL);
    double left = CLAMP(centre.x - width / 2, self->bounds.left, floor(self->bounds.right - width));

    try_text(self, style, (PfPosition){left, centre.y}, text, width, HOLDS_MARK);
}
