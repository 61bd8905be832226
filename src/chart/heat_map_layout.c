/* From the top: the key, the cells beside their rows' labels, the columns' labels. A few columns
 * that are too narrow for their figures continue in further panels below. Cells too small to see
 * are merged, and the highest stands for them. */
#include "chart/axis.h"
#include "chart/heat_map_shades.h"
#include "chart/layouts.h"
#include "chart/legend.h"

#include <math.h>

#define DARK_ENOUGH_FOR_PAPER 0.7

#define ROW_HEIGHT 20.0
#define TALLEST_GRID 720.0
#define WIDEST_CELL 90.0
#define SMALLEST_CELL 5.0
#define SMALLEST_SPACED_CELL 7.0
#define CELL_PADDING 3.0
#define LABEL_SHARE 0.4
#define LABEL_GAP 8.0
#define COLUMN_LABEL_GAP 3.0
#define WIDEST_COLUMN_LABEL 100.0
#define SECOND_LINE 13.0
#define NARROWEST_HEAD 330.0

/* Up to this many columns are each labelled. */
#define FEW_COLUMNS 24
#define MOST_PANELS 4
#define MOST_PANELLED_ROWS 72
#define PANEL_GAP 8.0

/* The rows or the columns, as drawn. */
typedef struct {
    size_t merged; /* how many of the map's make one */
    size_t count;
    double start, size;
} Bands;

typedef struct {
    PfPaint paint;
    PfBox box;
    const char *label, *tooltip;
} Tile;

typedef struct {
    PfScene *scene;
    const PfHeatMap *map;
    PfShades shades;
    Bands rows, columns;
    size_t row_stride; /* every n-th row is labelled */
    double row_label_width, column_label_width, figure_width;
    size_t first_column, end_column; /* of the panel that is being drawn */
} Layout;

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

static const PfHeatCell *highest_cell(const Layout *self, size_t row, size_t column)
{
    size_t first_row = row * self->rows.merged;
    size_t first_column = column * self->columns.merged;
    size_t row_end = MIN(first_row + self->rows.merged, self->map->row_count);
    size_t column_end = MIN(first_column + self->columns.merged, self->map->column_count);
    const PfHeatCell *best = pf_heat_map_cell(self->map, first_row, first_column);

    for (size_t r = first_row; r < row_end; r++) {
        for (size_t c = first_column; c < column_end; c++) {
            const PfHeatCell *cell = pf_heat_map_cell(self->map, r, c);

            if (isnan(best->value) || cell->value > best->value)
                best = cell;
        }
    }
    return best;
}

static double column_start(const Layout *self, size_t column)
{
    return band_start(&self->columns, column - self->first_column);
}

static const char *describe_cell(const Layout *self, const PfHeatCell *cell)
{
    const PfHeatMap *map = self->map;
    const char *name = map->columns[(size_t)(cell - map->cells) % map->column_count].label;
    PfFigure figure = pf_quantity(cell->value, map->unit);

    return pf_arena_printf(self->scene->arena, "%s%s%s: %s",
                           map->column_title != NULL ? map->column_title : "",
                           map->column_title != NULL ? " " : "", name != NULL ? name : "",
                           cell->label != NULL ? cell->label : figure.text);
}

static Tile make_tile(const Layout *self, size_t row, size_t column)
{
    const PfHeatCell *cell = highest_cell(self, row, column);
    double gap = fmin(self->rows.size, self->columns.size) >= SMALLEST_SPACED_CELL ? 1 : 0;
    Tile tile = {
        .paint = pf_shades_paint(&self->shades, cell->value),
        .box = {round(column_start(self, column)), round(band_start(&self->rows, row)),
                round(column_start(self, column + 1)) - gap,
                round(band_start(&self->rows, row + 1)) - gap},
        .label = cell->label,
        .tooltip = cell->tooltip,
    };

    if (tile.tooltip == NULL && !isnan(cell->value))
        tile.tooltip = describe_cell(self, cell);
    return tile;
}

static int compare_shades(gconstpointer a, gconstpointer b)
{
    const PfPaint *first = &((const Tile *)a)->paint;
    const PfPaint *second = &((const Tile *)b)->paint;

    if (first->fill != second->fill)
        return first->fill < second->fill ? -1 : 1;
    return (first->opacity > second->opacity) - (first->opacity < second->opacity);
}

static void draw_figure(PfScene *scene, const Tile *tile)
{
    gboolean is_dark = tile->paint.opacity > DARK_ENOUGH_FOR_PAPER;
    PfTextStyle style = {PF_FONT_SMALL, is_dark ? PF_COLOUR_PAPER : PF_COLOUR_INK,
                         PF_ANCHOR_MIDDLE};

    if (tile->label == NULL)
        return;
    pf_scene_text(scene, style, (tile->box.left + tile->box.right) / 2,
                  (tile->box.top + tile->box.bottom) / 2, tile->label);
}

/* Shade by shade, because both SVG and PDF then name each only once. */
static void draw_cells(const Layout *self, size_t row)
{
    g_autoptr(GArray) tiles = g_array_new(FALSE, FALSE, sizeof(Tile));
    gboolean has_figures = self->rows.size >= PF_LINE_HEIGHT && self->columns.merged == 1 &&
                           self->figure_width + CELL_PADDING <= self->columns.size;

    for (size_t column = self->first_column; column < self->end_column; column++) {
        Tile tile = make_tile(self, row, column);

        g_array_append_val(tiles, tile);
    }

    g_autoptr(GArray) by_shade = g_array_copy(tiles);
    g_array_sort(by_shade, compare_shades);
    for (guint i = 0; i < by_shade->len; i++) {
        const Tile *tile = &g_array_index(by_shade, Tile, i);

        pf_scene_rectangle(self->scene, tile->paint, tile->box, 0);
        pf_scene_tooltip(self->scene, tile->tooltip);
    }
    for (guint i = 0; i < tiles->len && has_figures; i++)
        draw_figure(self->scene, &g_array_index(tiles, Tile, i));
}

static void draw_row(const Layout *self, size_t row)
{
    const PfHeatLabel *label = &self->map->rows[row * self->rows.merged];
    double top = band_start(&self->rows, row);

    pf_scene_begin_strip(self->scene, top, top + self->rows.size);
    pf_scene_name_row(self->scene, &label->label, 1);
    pf_scene_tooltip(self->scene, label->tooltip);
    if (row % self->row_stride == 0)
        pf_scene_fitted_text(self->scene, (PfTextStyle){PF_FONT_LABEL, PF_COLOUR_INK}, 0,
                             top + (self->rows.size - 1) / 2, label->label, self->row_label_width);
    draw_cells(self, row);
    pf_scene_end_group(self->scene);
}

/* Labels wider than their columns take turns on two lines if the columns are few; of many, every
 * n-th is written. Returns: the y where they end. */
static double draw_column_labels(const Layout *self, double top)
{
    PfScene *scene = self->scene;
    const Bands *columns = &self->columns;
    PfTextStyle style = {PF_FONT_SMALL, PF_COLOUR_MUTED, PF_ANCHOR_MIDDLE};
    size_t span =
        (size_t)ceil((self->column_label_width + COLUMN_LABEL_GAP) / columns->size - 1e-9);
    size_t lines = span > 1 && columns->count <= FEW_COLUMNS ? 2 : 1;
    size_t stride = (span + lines - 1) / lines;
    double room = (double)(stride * lines) * columns->size - COLUMN_LABEL_GAP;
    double free_from[2] = {0, 0};

    for (size_t i = self->first_column; i < self->end_column; i += stride) {
        const PfHeatLabel *label = &self->map->columns[i * columns->merged];
        size_t line = (i - self->first_column) / stride % lines;
        double width = fmin(pf_scene_measure(scene, style.font, label->label), room);
        double middle = column_start(self, i) + (columns->size - 1) / 2;
        double right = fmin(fmax(middle + width / 2, free_from[line] + width), scene->width);
        double left = fmax(right - width, free_from[line]);

        if (left > middle)
            continue;
        if (line > 0) {
            pf_scene_path(scene, pf_stroke(PF_COLOUR_FAINT, 1));
            pf_scene_segment(scene, pf_crisp(middle), top, pf_crisp(middle), top + SECOND_LINE);
        }
        pf_scene_fitted_text(scene, style, (left + right) / 2,
                             top + PF_LINE_HEIGHT / 2 + (double)line * SECOND_LINE, label->label,
                             right - left + 0.01);
        pf_scene_tooltip(scene, label->tooltip);
        free_from[line] = right + 2;
    }
    return top + PF_LINE_HEIGHT + (double)(lines - 1) * SECOND_LINE;
}

/* Returns: the y where the panel ends. */
static double draw_panel(const Layout *self)
{
    PfBox area = {self->columns.start, self->rows.start, column_start(self, self->end_column),
                  ceil(band_start(&self->rows, self->rows.count))};

    for (size_t row = 0; row < self->rows.count; row++)
        draw_row(self, row);
    pf_scene_begin_strip(self->scene, area.bottom, area.bottom);

    double bottom = draw_column_labels(self, area.bottom + 2);
    if (self->end_column == self->columns.count)
        bottom = pf_draw_title_below(self->scene, self->map->column_title, area, bottom);
    pf_scene_end_group(self->scene);
    return bottom;
}

static void measure_labels(Layout *self)
{
    const PfScene *scene = self->scene;
    const PfHeatMap *map = self->map;
    double row = pf_scene_measure(scene, PF_FONT_TITLE, map->row_title);
    double column = 0;

    for (size_t i = 0; i < map->row_count; i += self->row_stride * self->rows.merged)
        row = fmax(row, pf_scene_measure(scene, PF_FONT_LABEL, map->rows[i].label));
    for (size_t i = 0; i < map->column_count; i += map->column_count / (size_t)scene->width + 1)
        column = fmax(column, pf_scene_measure(scene, PF_FONT_SMALL, map->columns[i].label));
    self->row_label_width = ceil(fmin(row, LABEL_SHARE * scene->width));
    self->column_label_width = fmin(column, WIDEST_COLUMN_LABEL);

    /* No figure fits a cell of a larger map. */
    if (self->rows.size < PF_LINE_HEIGHT ||
        (double)map->column_count * SMALLEST_CELL > scene->width)
        return;
    for (size_t i = 0; i < map->row_count * map->column_count; i++)
        self->figure_width =
            fmax(self->figure_width, pf_scene_measure(scene, PF_FONT_SMALL, map->cells[i].label));
}

/* Returns: the fewest panels in which every figure and column label fits; 1 if it takes too many.
 */
static size_t count_panels(const Layout *self, double room)
{
    size_t columns = self->map->column_count;
    double needed =
        fmax(self->figure_width + CELL_PADDING, (self->column_label_width + COLUMN_LABEL_GAP) / 2);
    size_t fitting = MAX((size_t)(room / needed), 1);
    size_t panels = MAX((columns + fitting - 1) / fitting, 1);

    return columns <= FEW_COLUMNS && panels <= MOST_PANELS &&
                   panels * self->rows.count <= MOST_PANELLED_ROWS
               ? panels
               : 1;
}

void pf_lay_out_heat_map(PfScene *scene, const PfChart *chart)
{
    const PfHeatMap *map = (const PfHeatMap *)chart;
    Layout layout = {.scene = scene, .map = map, .shades = pf_shades_of(map)};

    layout.rows = divide(map->row_count, 0, TALLEST_GRID, ROW_HEIGHT);
    layout.row_stride = (size_t)ceil((PF_FONT_LABEL.size + 1) / layout.rows.size);
    measure_labels(&layout);

    double left = layout.row_label_width > 0 ? layout.row_label_width + LABEL_GAP : 0;
    size_t panels = count_panels(&layout, scene->width - left);
    layout.columns =
        divide((map->column_count + panels - 1) / panels, left, scene->width - left, WIDEST_CELL);

    size_t in_a_panel = layout.columns.count;
    double right = band_start(&layout.columns, in_a_panel);
    if (panels > 1)
        layout.columns.count = map->column_count;
    layout.rows.start =
        pf_shades_draw_key(&layout.shades, scene, fmin(fmax(right, NARROWEST_HEAD), scene->width),
                           pf_legend_draw(pf_legend_new(scene, chart), 0, 0));
    do {
        layout.end_column = MIN(layout.first_column + in_a_panel, layout.columns.count);
        scene->height = draw_panel(&layout);
        layout.rows.start = scene->height + PANEL_GAP;
        layout.first_column = layout.end_column;
    } while (layout.first_column < layout.columns.count);
}
