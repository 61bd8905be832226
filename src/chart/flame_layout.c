/* Lays out a flame graph, with what templates/script/flame.js needs to zoom and search it. */
#include "chart/layouts.h"
#include "chart/legend.h"
#include "report/flame.h"

#define ROW_PITCH 20.0
#define FRAME_GAP 1.0
#define CORNER_RADIUS 2.0
#define EDGE 1.0
#define TEXT_PADDING 4.0
#define LEAST_LABEL_WIDTH 30.0
#define LEGEND_GAP 6.0

/* Frames with this share of the whole are only there to be zoomed into. */
#define LEAST_FRAME_SHARE 3e-5

#define NEUTRAL_OPACITY 0.3
#define PALEST_OPACITY 0.16
#define DEEPEST_OPACITY 0.5

static PfPaint frame_paint(const PfFrame *frame)
{
    double strength = CLAMP(frame->strength, 0, 1);

    if (frame->colour == PF_COLOUR_NONE)
        return pf_tint(PF_COLOUR_FAINT, NEUTRAL_OPACITY);
    return pf_tint(frame->colour, PALEST_OPACITY + strength * (DEEPEST_OPACITY - PALEST_OPACITY));
}

static void draw_label(PfScene *scene, const PfFrame *frame, PfBox box)
{
    PfTextStyle style = {PF_FONT_SMALL, PF_COLOUR_INK, PF_ANCHOR_START};
    double room = box.right - box.left - 2 * TEXT_PADDING;

    if (room < LEAST_LABEL_WIDTH)
        return;
    style.font.bold = frame->is_marked;

    g_autofree char *whole = g_strjoin(" · ", frame->label, frame->figure, NULL);
    g_autofree char *shown =
        pf_scene_measure(scene, style.font, whole) <= room
            ? g_steal_pointer(&whole)
            : pf_typesetter_elide(scene->typesetter, style.font, frame->label, room);
    pf_scene_text(scene, style, box.left + TEXT_PADDING, (box.top + box.bottom) / 2, shown);
}

static void draw_frame(PfScene *scene, const PfFrame *frame, double span)
{
    double width = frame->width * span;
    PfBox box = {.left = EDGE + frame->start * span, .top = EDGE + frame->depth * ROW_PITCH};
    g_autofree char *place = g_strdup_printf("%.6g %.4g %s", frame->start, frame->width,
                                             frame->figure != NULL ? frame->figure : "");
    g_autofree char *tooltip =
        g_strconcat(frame->label, " — ", frame->detail != NULL ? frame->detail : "", NULL);

    box.right = box.left + width - MIN(FRAME_GAP, width / 3);
    box.bottom = box.top + ROW_PITCH - 2 * FRAME_GAP;
    pf_scene_begin_group(scene, "frame", place);
    pf_scene_tooltip(scene, tooltip);
    pf_scene_rectangle(scene, frame_paint(frame), box,
                       width > 4 * CORNER_RADIUS ? CORNER_RADIUS : 0);
    if (frame->is_marked)
        pf_scene_rectangle(scene, pf_stroke(PF_COLOUR_MUTED, 1), box, CORNER_RADIUS);
    draw_label(scene, frame, box);
    pf_scene_end_group(scene);
}

void pf_lay_out_flame(PfScene *scene, const PfChart *chart)
{
    const GArray *frames = ((const PfFlame *)chart)->frames;
    double span = scene->width - 2 * EDGE;
    unsigned rows = 1;

    pf_scene_begin_group(scene, "flame", pf_arena_printf(scene->arena, "%g %g", EDGE, span));
    for (guint i = 0; i < frames->len; i++) {
        const PfFrame *frame = &g_array_index(frames, PfFrame, i);

        if (frame->width >= LEAST_FRAME_SHARE) {
            draw_frame(scene, frame, span);
            rows = MAX(rows, frame->depth + 1);
        }
    }
    pf_scene_end_group(scene);

    double bottom = EDGE + rows * ROW_PITCH;
    scene->height = chart->legend->len > 0
                        ? pf_legend_draw(pf_legend_new(scene, chart), EDGE, bottom + LEGEND_GAP)
                        : bottom;
}
