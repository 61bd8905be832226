/* What stands around the data: tick labels, titles, grid lines and guides. */
#pragma once

#include "chart/ruler.h"
#include "chart/scene.h"

/* A ruler with the ticks whose labels fit along it. */
typedef struct {
    PfRuler ruler;
    gboolean is_vertical;
    GArray *ticks; /* PfTick */
} PfPlacedAxis;

/* Returns: how many steps suit a vertical axis of @height. */
int pf_vertical_step_count(double height);

/* Both take a settled @ruler whose pixels are set. */
PfPlacedAxis pf_place_horizontal_axis(PfScene *scene, const PfRuler *ruler);
PfPlacedAxis pf_place_vertical_axis(PfScene *scene, const PfRuler *ruler);

/* Returns: (nullable): "Title (unit)", owned by the scene. */
const char *pf_title_with_unit(PfScene *scene, const char *title, const char *unit);

/* Returns: the width that the labels of a vertical axis need, with the gap after them. */
double pf_axis_margin(const PfScene *scene, const PfPlacedAxis *axis);

/* Writes the labels of a vertical axis, left of @area. */
void pf_draw_axis_beside(PfScene *scene, const PfPlacedAxis *axis, PfBox area);

/* Draws a horizontal axis and its title under @area. Returns: the y where it ends. */
double pf_draw_axis_below(PfScene *scene, const PfPlacedAxis *axis, PfBox area);

/* Writes @title in the line under @top, centred on @area if the scene allows.
 * Returns: the y where it ends. */
double pf_draw_title_below(PfScene *scene, const char *title, PfBox area, double top);

/* Each of these draws across all @count @areas. */
void pf_draw_grid(PfScene *scene, const PfPlacedAxis *axis, const PfBox *areas, size_t count);
void pf_draw_zero_line(PfScene *scene, const PfPlacedAxis *axis, const PfBox *areas, size_t count);
void pf_draw_guides(PfScene *scene, const PfPlacedAxis *axis, const PfBox *areas, size_t count);

/* Returns: whether any of @guide lies in the ruler's range. */
gboolean pf_guide_is_visible(const PfGuide *guide, const PfRuler *ruler);

PfTextStyle pf_guide_text_style(const PfGuide *guide);
