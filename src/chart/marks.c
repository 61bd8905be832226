#include "chart/marks.h"

#include "report/plot.h"

#include <math.h>

#define MARKER_COUNT (PF_MARKER_TRIANGLE + 1)
#define LINE_WIDTH 1.6
#define THIN_LINE_WIDTH 0.9
#define THIN_OPACITY 0.7
#define STACK_OPACITY 0.85
#define ARROW_HALF_WIDTH 0.55 /* of its length */
#define EDGE_MARK_LENGTH 6.0

PfLook pf_look(const PfTheme *theme, PfColour colour, unsigned style)
{
    static const double tints[PF_DASH_COUNT] = {1, 0.6, 0.35, 0.8};

    colour = pf_colour_or(colour, PF_COLOUR_SERIES);

    unsigned index = colour > PF_COLOUR_SERIES ? colour - PF_COLOUR_SERIES : 0;
    unsigned lap = index / (pf_theme_colour_limit(theme) - PF_COLOUR_SERIES);
    PfLook look = {
        .colour = colour,
        .marker = (index + lap) % MARKER_COUNT,
        .line = pf_stroke(colour, LINE_WIDTH),
        .area = pf_tint(colour, tints[lap % PF_DASH_COUNT]),
    };

    look.line.dash = style & PF_SERIES_DASHED ? PF_DASH_SHORT : lap % PF_DASH_COUNT;
    if (style & PF_SERIES_THIN) {
        look.line.line_width = THIN_LINE_WIDTH;
        look.line.opacity = THIN_OPACITY;
    }
    if (style & PF_SERIES_STACKED)
        look.area.opacity *= STACK_OPACITY;
    return look;
}

void pf_draw_marker(PfScene *scene, PfMarker marker, PfPaint paint, PfPosition centre,
                    double radius)
{
    static const struct {
        size_t count;
        PfPosition corners[4];
    } shapes[MARKER_COUNT] = {
        [PF_MARKER_SQUARE] = {4, {{-0.9, -0.9}, {0.9, -0.9}, {0.9, 0.9}, {-0.9, 0.9}}},
        [PF_MARKER_DIAMOND] = {4, {{0, -1.3}, {1.3, 0}, {0, 1.3}, {-1.3, 0}}},
        [PF_MARKER_TRIANGLE] = {3, {{0, -1.4}, {1.3, 0.9}, {-1.3, 0.9}}},
    };
    const PfPosition *corners = shapes[marker].corners;

    if (marker == PF_MARKER_CIRCLE) {
        pf_scene_circle(scene, paint, centre, radius);
        return;
    }
    pf_scene_path(scene, paint);
    pf_scene_move_to(scene, centre.x + radius * corners[0].x, centre.y + radius * corners[0].y);
    for (size_t i = 1; i < shapes[marker].count; i++)
        pf_scene_line_to(scene, centre.x + radius * corners[i].x, centre.y + radius * corners[i].y);
    pf_scene_close_path(scene);
}

void pf_draw_arrow_head(PfScene *scene, PfPaint paint, PfPosition tip, PfPosition direction,
                        double length)
{
    double scale = length / hypot(direction.x, direction.y);
    PfPosition base = {tip.x - scale * direction.x, tip.y - scale * direction.y};
    PfPosition wing = {-ARROW_HALF_WIDTH * scale * direction.y,
                       ARROW_HALF_WIDTH * scale * direction.x};

    pf_scene_path(scene, paint);
    pf_scene_segment(scene, tip.x, tip.y, base.x + wing.x, base.y + wing.y);
    pf_scene_line_to(scene, base.x - wing.x, base.y - wing.y);
    pf_scene_close_path(scene);
}

void pf_draw_edge_mark(PfScene *scene, PfColour colour, PfPosition edge, PfPosition direction)
{
    PfPaint hollow = pf_stroke(colour, 1.2);
    double reach = EDGE_MARK_LENGTH / 2 / hypot(direction.x, direction.y);
    PfPosition tip = {edge.x + reach * direction.x, edge.y + reach * direction.y};

    hollow.fill = PF_COLOUR_PAPER;
    pf_draw_arrow_head(scene, hollow, tip, direction, EDGE_MARK_LENGTH);
}
