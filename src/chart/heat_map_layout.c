/* From the top: the key, the cells beside their rows' labels, the columns' labels. Cells too small
 * to see are merged, and the one furthest from normal stands for them. */
#include "chart/axis.h"
#include "chart/layouts.h"
#include "chart/legend.h"
#include "report/heat_map.h"

#include <math.h>

#define SHADES 8
#define PALEST 0.22
#define EMPTY_OPACITY 0.6
#define DEEPEST 0.95
#define DARK_ENOUGH_FOR_PAPER 0.7

#define ROW_HEIGHT 20.0
#define TALLEST_GRID 720.0
#define WIDEST_CELL 90.0
#define SMALLEST_CELL 5.0
#define SMALLEST_SPACED_CELL 7.0
#define LABEL_SHARE 0.4
#define LABEL_GAP 8.0
#define WIDEST_COLUMN_LABEL 90.0
#define SHORTEST_ELIDED_LABEL 48.0
#define KEY_WIDTH 80.0
#define KEY_HEIGHT 9.0
#define KEY_GAP 5.0
#define NARROWEST_HEAD 330.0

/* The rows or the columns, as drawn. */
typedef struct {
    size_t merged; /* how many of the map's make one */
    size_t count;
    double start, size;
} Bands;

typedef struct {
    PfPaint paint;
    PfBox box;
    const char *tooltip;
} Tile;

typedef struct {
    PfScene *scene;
    const PfHeatMap *map;
    double min, max; /* of the finite values */
    Bands rows, columns;
    double head_right; /* the key ends with the cells, unless they leave it too little room */
} Layout;

static void find_range(Layout *self)
{
    self->min = self->max = NAN;
    for (size_t i = 0; i < self->map->row_count * self->map->column_count; i++) {
        double value = self->map->cells[i].value;

        if (isfinite(value)) {
            self->min = fmin(self->min, value);
            self->max = fmax(self->max, value);
        }
    }
}

static gboolean is_diverging(const Layout *self)
{
    return isfinite(self->map->neutral);
}

/* Returns: from 0 for the palest to 1 for the deepest; negative below the neutral value. */
static double strength(const Layout *self, double value)
{
    double origin = is_diverging(self) ? self->map->neutral : self->min;
    double reach = fmax(fabs(self->max / 2 - origin / 2), fabs(self->min / 2 - origin / 2));

    if (!(reach > 0))
        return is_diverging(self) ? 0 : 0.5;
    return CLAMP((value / 2 - origin / 2) / reach, -1, 1);
}

static PfPaint shade(const Layout *self, double value)
{
    double signed_strength = strength(self, value);
    double level = round(fabs(signed_strength) * (SHADES - 1)) / (SHADES - 1);
    double opacity = PALEST + level * (DEEPEST - PALEST);

    if (!is_diverging(self))
        return pf_tint(PF_COLOUR_ACCENT, opacity);
    if (level == 0)
        return pf_tint(PF_COLOUR_MUTED, PALEST);
    return pf_tint(signed_strength > 0 ? PF_COLOUR_BAD : PF_COLOUR_GOOD, opacity);
}

static Bands divide(size_t count, double start, double room, double largest)
{
    size_t merged = MAX(1, (size_t)ceil(count * SMALLEST_CELL / fmax(room, SMALLEST_CELL)));
    size_t bands = (count + merged - 1) / merged;

    return (Bands){merged, bands, start, fmin(room / MAX(bands, 1), largest)};
}

static double band_start(const Bands *bands, size_t index)
{
    return bands->start + index * bands->size;
}

static const PfHeatCell *telling_cell(const Layout *self, size_t row, size_t column)
{
    size_t first_row = row * self->rows.merged;
    size_t first_column = column * self->columns.merged;
    size_t row_end = MIN(first_row + self->rows.merged, self->map->row_count);
    size_t column_end = MIN(first_column + self->columns.merged, self->map->column_count);
    const PfHeatCell *best = pf_heat_map_cell(self->map, first_row, first_column);

    for (size_t r = first_row; r < row_end; r++) {
        for (size_t c = first_column; c < column_end; c++) {
            const PfHeatCell *cell = pf_heat_map_cell(self->map, r, c);

            if (!isnan(cell->value) &&
                (isnan(best->value) ||
                 fabs(strength(self, cell->value)) > fabs(strength(self, best->value))))
                best = cell;
        }
    }
    return best;
}

static PfBox cell_box(const Layout *self, size_t row, size_t column)
{
    double gap = fmin(self->rows.size, self->columns.size) >= SMALLEST_SPACED_CELL ? 1 : 0;

    return (PfBox){round(band_start(&self->columns, column)), round(band_start(&self->rows, row)),
                   round(band_start(&self->columns, column + 1)) - gap,
                   round(band_start(&self->rows, row + 1)) - gap};
}

static gboolean all_labels_fit(const Layout *self)
{
    if (self->rows.size < PF_LINE_HEIGHT || self->columns.merged > 1)
        return FALSE;
    for (size_t i = 0; i < self->map->row_count * self->map->column_count; i++) {
        if (pf_scene_measure(self->scene, PF_FONT_SMALL, self->map->cells[i].label) >
            self->columns.size - 3)
            return FALSE;
    }
    return TRUE;
}

static int compare_shades(gconstpointer a, gconstpointer b)
{
    const PfPaint *first = &((const Tile *)a)->paint;
    const PfPaint *second = &((const Tile *)b)->paint;

    if (first->fill != second->fill)
        return first->fill < second->fill ? -1 : 1;
    return (first->opacity > second->opacity) - (first->opacity < second->opacity);
}

/* Shade by shade, because both SVG and PDF then name each only once. */
static void draw_cells(const Layout *self)
{
    g_autoptr(GArray) tiles = g_array_new(FALSE, FALSE, sizeof(Tile));

    for (size_t row = 0; row < self->rows.count; row++) {
        for (size_t column = 0; column < self->columns.count; column++) {
            const PfHeatCell *cell = telling_cell(self, row, column);
            Tile tile = {isnan(cell->value) ? pf_tint(PF_COLOUR_PANEL, EMPTY_OPACITY)
                                            : shade(self, cell->value),
                         cell_box(self, row, column),
                         cell->tooltip != NULL ? cell->tooltip : cell->label};

            g_array_append_val(tiles, tile);
        }
    }
    g_array_sort(tiles, compare_shades);
    for (guint i = 0; i < tiles->len; i++) {
        const Tile *tile = &g_array_index(tiles, Tile, i);

        pf_scene_rectangle(self->scene, tile->paint, tile->box, 0);
        pf_scene_tooltip(self->scene, tile->tooltip);
    }
}

static void draw_cell_labels(const Layout *self)
{
    for (size_t row = 0; row < self->rows.count; row++) {
        for (size_t column = 0; column < self->columns.count; column++) {
            const PfHeatCell *cell = telling_cell(self, row, column);
            PfBox box = cell_box(self, row, column);

            if (cell->label == NULL)
                continue;

            gboolean is_dark =
                !isnan(cell->value) && shade(self, cell->value).opacity > DARK_ENOUGH_FOR_PAPER;
            PfTextStyle style = {PF_FONT_SMALL, is_dark ? PF_COLOUR_PAPER : PF_COLOUR_INK,
                                 PF_ANCHOR_MIDDLE};
            pf_scene_text(self->scene, style, (box.left + box.right) / 2,
                          (box.top + box.bottom) / 2, cell->label);
            pf_scene_tooltip(self->scene, cell->tooltip);
        }
    }
}

static double row_label_width(const Layout *self, size_t stride)
{
    double widest = pf_scene_measure(self->scene, PF_FONT_TITLE, self->map->row_title);

    for (size_t row = 0; row < self->map->row_count; row += stride)
        widest =
            fmax(widest, pf_scene_measure(self->scene, PF_FONT_LABEL, self->map->rows[row].label));
    return ceil(fmin(widest, LABEL_SHARE * self->scene->width));
}

static void draw_row_labels(const Layout *self, size_t stride, double width)
{
    for (size_t row = 0; row < self->rows.count; row += stride) {
        const PfHeatLabel *label = &self->map->rows[row * self->rows.merged];

        pf_scene_fitted_text(self->scene, (PfTextStyle){PF_FONT_LABEL, PF_COLOUR_INK}, 0,
                             band_start(&self->rows, row) + (self->rows.size - 1) / 2, label->label,
                             width);
        pf_scene_tooltip(self->scene, label->tooltip);
    }
}

/* Labels of wide columns are elided to the column; of narrow ones, every n-th is written. */
static void draw_column_labels(const Layout *self, double y)
{
    const Bands *columns = &self->columns;
    PfTextStyle style = {PF_FONT_SMALL, PF_COLOUR_MUTED, PF_ANCHOR_MIDDLE};
    double room = columns->size - KEY_GAP;
    double widest = 0;

    for (size_t i = 0; i < columns->count; i++)
        widest = fmax(widest, pf_scene_measure(self->scene, style.font,
                                               self->map->columns[i * columns->merged].label));
    widest = fmin(widest, room >= SHORTEST_ELIDED_LABEL ? room : WIDEST_COLUMN_LABEL);

    size_t stride = (size_t)ceil((widest + KEY_GAP) / columns->size - 1e-9);
    double free_from = 0;
    for (size_t i = 0; i < columns->count; i += stride) {
        const PfHeatLabel *label = &self->map->columns[i * columns->merged];
        double half = fmin(pf_scene_measure(self->scene, style.font, label->label), widest) / 2;
        double x = band_start(columns, i) + (columns->size - 1) / 2;

        x = CLAMP(x, half, self->scene->width - half);
        if (x - half < free_from)
            continue;
        pf_scene_fitted_text(self->scene, style, x, y, label->label, widest);
        pf_scene_tooltip(self->scene, label->tooltip);
        free_from = x + half + 2;
    }
}

static const char *key_end(const Layout *self, double value)
{
    const char *word = "";

    if (is_diverging(self) && value != self->map->neutral)
        word = value > self->map->neutral ? " worse" : " better";
    return pf_arena_printf(self->scene->arena, "%s%s", pf_quantity(value, self->map->unit).text,
                           word);
}

/* Draws "title  min [shades] max" flush right. Returns: the x where it starts. */
static double draw_key(const Layout *self, double y)
{
    PfScene *scene = self->scene;
    PfTextStyle style = {PF_FONT_SMALL, PF_COLOUR_MUTED, PF_ANCHOR_END};
    double x = self->head_right;

    if (isnan(self->min))
        return x;

    int shades = self->min < self->max ? SHADES : 1;
    double step = round(fmin(KEY_WIDTH, scene->width / 5) / SHADES);
    x -= pf_scene_fitted_text(scene, style, x, y, key_end(self, self->max), x / 2) + KEY_GAP;
    x = floor(x) - shades * step;
    for (int i = 0; i < shades; i++) {
        double share = i / (SHADES - 1.0);
        PfBox box = {x + i * step, y - KEY_HEIGHT / 2, x + (i + 1) * step, y + KEY_HEIGHT / 2};

        pf_scene_rectangle(scene, shade(self, (1 - share) * self->min + share * self->max), box, 0);
    }
    x -= KEY_GAP;
    if (shades > 1)
        x -= pf_scene_fitted_text(scene, style, x, y, key_end(self, self->min), x) + LABEL_GAP;
    return x;
}

/* The titles of the key and of the rows share the key's line if they fit there.
 * Returns: the y where the cells start. */
static double draw_head(const Layout *self, double top)
{
    PfScene *scene = self->scene;
    const PfHeatMap *map = self->map;
    PfTextStyle style = {PF_FONT_TITLE, PF_COLOUR_MUTED, PF_ANCHOR_END};
    double title_width = pf_scene_measure(scene, style.font, map->value_title);
    double y = top + PF_LINE_HEIGHT / 2;
    double free_to = draw_key(self, y);

    if (map->value_title != NULL && !isnan(self->min)) {
        if (title_width > free_to) {
            y += PF_LINE_HEIGHT;
            free_to = self->head_right;
        }
        free_to -= pf_scene_fitted_text(scene, style, free_to, y, map->value_title, free_to);
    }
    if (map->row_title != NULL) {
        if (pf_scene_measure(scene, style.font, map->row_title) + 2 * LABEL_GAP > free_to)
            y += PF_LINE_HEIGHT;
        style.anchor = PF_ANCHOR_START;
        pf_scene_fitted_text(scene, style, 0, y, map->row_title, scene->width);
    }
    return y + PF_LINE_HEIGHT / 2 + KEY_GAP;
}

void pf_lay_out_heat_map(PfScene *scene, const PfChart *chart)
{
    const PfHeatMap *map = (const PfHeatMap *)chart;
    Layout layout = {.scene = scene, .map = map};

    find_range(&layout);
    layout.rows = divide(map->row_count, 0, TALLEST_GRID, ROW_HEIGHT);

    size_t stride = (size_t)ceil((PF_FONT_LABEL.size + 1) / layout.rows.size);
    double label_width = row_label_width(&layout, stride * layout.rows.merged);
    double left = label_width > 0 ? label_width + LABEL_GAP : 0;
    layout.columns = divide(map->column_count, left, scene->width - left, WIDEST_CELL);

    double right = band_start(&layout.columns, layout.columns.count);
    layout.head_right = fmin(fmax(right, NARROWEST_HEAD), scene->width);
    layout.rows.start = draw_head(&layout, pf_legend_draw(pf_legend_new(scene, chart), 0, 0));

    PfBox area = {left, layout.rows.start, right,
                  ceil(band_start(&layout.rows, layout.rows.count))};
    draw_cells(&layout);
    if (all_labels_fit(&layout))
        draw_cell_labels(&layout);
    draw_row_labels(&layout, stride, label_width);
    draw_column_labels(&layout, area.bottom + 2 + PF_LINE_HEIGHT / 2);
    scene->height =
        pf_draw_title_below(scene, map->column_title, area, area.bottom + 2 + PF_LINE_HEIGHT);
}
