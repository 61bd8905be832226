#include "chart/heat_map_shades.h"

#include "chart/layouts.h"
#include "report/quantity.h"

#include <math.h>

#define SHADES 8
#define PALEST 0.22
#define DEEPEST 0.95
#define EMPTY_OPACITY 0.6

#define KEY_WIDTH 80.0
#define KEY_HEIGHT 9.0
#define KEY_GAP 5.0
#define LABEL_GAP 8.0

PfShades pf_shades_of(const PfHeatMap *map)
{
    PfShades self = {.map = map, .min = NAN, .max = NAN};

    for (size_t i = 0; i < map->row_count * map->column_count; i++) {
        double value = map->cells[i].value;

        if (isfinite(value)) {
            self.min = fmin(self.min, value);
            self.max = fmax(self.max, value);
        }
    }
    return self;
}

/* The values are halved so that their differences cannot overflow. */
static double strength_of(const PfShades *self, double value)
{
    double reach = self->max / 2 - self->min / 2;

    return reach > 0 ? CLAMP((value / 2 - self->min / 2) / reach, 0, 1) : 0.5;
}

PfPaint pf_shades_paint(const PfShades *self, double value)
{
    if (isnan(value))
        return pf_tint(PF_COLOUR_PANEL, EMPTY_OPACITY);

    double level = round(strength_of(self, value) * (SHADES - 1)) / (SHADES - 1);
    return pf_tint(PF_COLOUR_ACCENT, PALEST + level * (DEEPEST - PALEST));
}

/* Draws "title  min [shades] max" flush right. Returns: the x where it starts. */
static double draw_scale(const PfShades *self, PfScene *scene, double right, double y)
{
    PfTextStyle style = {PF_FONT_SMALL, PF_COLOUR_MUTED, PF_ANCHOR_END};
    double x = right;

    if (isnan(self->min))
        return x;

    int shades = self->min < self->max ? SHADES : 1;
    double step = round(fmin(KEY_WIDTH, scene->width / 5) / SHADES);
    x -= pf_scene_fitted_text(scene, style, x, y, pf_quantity(self->max, self->map->unit).text,
                              x / 2) +
         KEY_GAP;
    x = floor(x) - shades * step;
    for (int i = 0; i < shades; i++) {
        double share = i / (SHADES - 1.0);
        PfBox box = {x + i * step, y - KEY_HEIGHT / 2, x + (i + 1) * step, y + KEY_HEIGHT / 2};

        pf_scene_rectangle(
            scene, pf_shades_paint(self, (1 - share) * self->min + share * self->max), box, 0);
    }
    x -= KEY_GAP;
    if (shades > 1)
        x -= pf_scene_fitted_text(scene, style, x, y, pf_quantity(self->min, self->map->unit).text,
                                  x) +
             LABEL_GAP;
    return x;
}

/* The titles of the key and of the rows share the key's line if they fit there. */
double pf_shades_draw_key(const PfShades *self, PfScene *scene, double right, double top)
{
    const PfHeatMap *map = self->map;
    PfTextStyle style = {PF_FONT_TITLE, PF_COLOUR_MUTED, PF_ANCHOR_END};
    double title_width = pf_scene_measure(scene, style.font, map->value_title);
    double y = top + PF_LINE_HEIGHT / 2;
    double free_to = draw_scale(self, scene, right, y);

    if (map->value_title != NULL && !isnan(self->min)) {
        if (title_width > free_to) {
            y += PF_LINE_HEIGHT;
            free_to = right;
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
