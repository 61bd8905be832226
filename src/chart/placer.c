#include "chart/placer.h"

#include <math.h>

#define CELL_SIZE 2.0
#define POINT_GAP 7.0
#define GUIDE_GAP 4.0
#define TEXT_MARGIN 1.5
#define WIDEST_LABEL 190.0
#define SHORTENED_LABEL 100.0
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

static gboolean has_room(const PfPlacer *self, PfBox box, Content tolerated)
{
    if (box.left < self->bounds.left || box.right > self->bounds.right ||
        box.top < self->bounds.top || box.bottom > self->bounds.bottom)
        return FALSE;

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

/* Writes @text, @width wide, from @start if there is room. Returns: whether there was. */
static gboolean try_text(PfPlacer *self, PfTextStyle style, PfPosition start, const char *text,
                         double width, Content tolerated)
{
    double half_height = 0.55 * style.font.size;
    PfBox box = {start.x, start.y - half_height, start.x + width, start.y + half_height};

    if (!has_room(self, box, tolerated))
        return FALSE;
    if (!has_room(self, box, HOLDS_NOTHING))
        pf_scene_rectangle(self->scene, pf_tint(PF_COLOUR_PAPER, BACKING_OPACITY), box, 2);
    style.anchor = PF_ANCHOR_START;
    pf_scene_fitted_text(self->scene, style, start.x, start.y, text, width);
    occupy(self,
           (PfBox){box.left - 2 * TEXT_MARGIN, box.top, box.right + 2 * TEXT_MARGIN, box.bottom},
           HOLDS_TEXT);
    return TRUE;
}

static gboolean try_around(PfPlacer *self, PfTextStyle style, PfPosition point, const char *text,
                           double width)
{
    double rise = POINT_GAP + style.font.size / 2;
    const PfPosition offsets[] = {
        {POINT_GAP, 0},
        {-POINT_GAP - width, 0},
        {-width / 2, -rise},
        {-width / 2, rise},
        {POINT_GAP, -POINT_GAP},
        {POINT_GAP, POINT_GAP},
        {-POINT_GAP - width, -POINT_GAP},
        {-POINT_GAP - width, POINT_GAP},
        {0, -rise},
        {-width, -rise},
        {0, rise},
        {-width, rise},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(offsets); i++) {
        PfPosition start = {point.x + offsets[i].x, point.y + offsets[i].y};

        if (try_text(self, style, start, text, width, HOLDS_NOTHING))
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
