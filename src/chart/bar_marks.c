#include "chart/bar_marks.h"

#include "base/words.h"
#include "chart/layouts.h"
#include "chart/marks.h"

#include <math.h>
#include <string.h>

#define BAR_HEIGHT 14.0
#define SEGMENT_GAP 1.0
#define THINNEST_SEGMENT 0.6
#define LABEL_PADDING 4.0
#define WHISKER_CAP 3.0
#define ESTIMATE_RADIUS 3.6
#define REPLICATE_RADIUS 1.9
#define REPLICATE_OPACITY 0.4

/* The ends of the two stacks that grow away from zero. */
typedef struct {
    double left, right;
} Stacks;

/* Returns: the end of the stack that a segment of @length extends. */
static double *stack_for(Stacks *stacks, double length)
{
    return length < 0 ? &stacks->left : &stacks->right;
}

void pf_ruler_include_bar(PfRuler *ruler, const PfBar *bar)
{
    Stacks stacks = {0, 0};

    for (guint i = 0; i < bar->segments->len; i++) {
        double length = g_array_index(bar->segments, PfSegment, i).length;

        if (isfinite(length))
            *stack_for(&stacks, length) += length;
    }
    if (bar->segments->len > 0) {
        /* A logarithmic axis has no zero; its shortest bar must still have a length. */
        pf_ruler_include(ruler,
                         ruler->axis->scale == PF_SCALE_LOG ? stacks.right / 2 : stacks.left);
        pf_ruler_include(ruler, stacks.right);
    }
    for (guint i = 0; i < bar->replicates->len; i++)
        pf_ruler_include(ruler, g_array_index(bar->replicates, double, i));
    pf_ruler_include(ruler, bar->estimate);
    pf_ruler_include(ruler, bar->low);
    pf_ruler_include(ruler, bar->high);
}

/* Returns: whether @value is beyond the range, and so has been marked at its edge. */
static gboolean mark_if_outside(PfScene *scene, const PfRuler *ruler, double value, double y,
                                PfColour colour)
{
    int side = pf_ruler_side(ruler, value);

    if (side != 0)
        pf_draw_edge_mark(scene, colour, (PfPosition){pf_ruler_place_within(ruler, value), y},
                          (PfPosition){side, 0});
    return side != 0;
}

/* Returns: (nullable): the tooltip of a segment that has none. */
static const char *describe_segment(PfScene *scene, const PfRuler *ruler, const PfChart *chart,
                                    const PfSegment *segment)
{
    const char *name = NULL;

    for (guint i = 0; i < chart->legend->len && name == NULL; i++) {
        const PfLegendEntry *entry = &g_array_index(chart->legend, PfLegendEntry, i);

        if (entry->colour == segment->colour)
            name = entry->label;
    }
    if (name == NULL)
        return segment->label;
    return pf_arena_printf(scene->arena, "%s: %s", name,
                           pf_quantity(segment->length, ruler->axis->unit).text);
}

static void draw_segment(PfScene *scene, const PfSegment *segment, const char *tooltip, PfBox box)
{
    PfPaint paint = pf_look(scene->theme, segment->colour, 0).area;
    gboolean is_pale = paint.opacity < 1 || paint.fill == PF_COLOUR_FAINT ||
                       paint.fill == PF_COLOUR_GRID || paint.fill == PF_COLOUR_PANEL;
    PfTextStyle style = {PF_FONT_SMALL, is_pale ? PF_COLOUR_INK : PF_COLOUR_PAPER,
                         PF_ANCHOR_MIDDLE};
    double room = box.right - box.left - 2 * LABEL_PADDING;

    pf_scene_rectangle(scene, paint, box, 0);
    pf_scene_tooltip(scene, tooltip);
    if (segment->label != NULL && room > style.font.size &&
        pf_scene_measure(scene, style.font, segment->label) <= room) {
        pf_scene_text(scene, style, (box.left + box.right) / 2, (box.top + box.bottom) / 2,
                      segment->label);
        pf_scene_tooltip(scene, segment->tooltip);
    }
}

static void draw_segments(PfScene *scene, const PfRuler *ruler, const PfChart *chart,
                          const PfBar *bar, double y, double height)
{
    Stacks stacks = {0, 0};
    Stacks drawn = {0, 0};

    for (guint i = 0; i < bar->segments->len; i++) {
        const PfSegment *segment = &g_array_index(bar->segments, PfSegment, i);

        if (isnan(segment->length) || segment->length == 0)
            continue;

        double *start = stack_for(&drawn, segment->length);
        double *end = stack_for(&stacks, segment->length);
        *end += segment->length;

        double from = pf_ruler_place_within(ruler, *start);
        double to = pf_ruler_place_within(ruler, *end);
        double width = fabs(to - from);
        /* Slivers add up until they can be seen; but a bar that has a length always shows. */
        if (width < THINNEST_SEGMENT && (*start != 0 || i + 1 < bar->segments->len))
            continue;
        if (*start != 0 && width > 3 * SEGMENT_GAP)
            from += copysign(SEGMENT_GAP, segment->length);
        if (width < THINNEST_SEGMENT)
            to = from + copysign(THINNEST_SEGMENT, segment->length);
        draw_segment(scene, segment,
                     segment->tooltip != NULL ? segment->tooltip
                                              : describe_segment(scene, ruler, chart, segment),
                     (PfBox){fmin(from, to), y - height / 2, fmax(from, to), y + height / 2});
        *start = *end;
    }
    if (stacks.left < 0)
        mark_if_outside(scene, ruler, stacks.left, y, PF_COLOUR_INK);
    if (stacks.right > 0)
        mark_if_outside(scene, ruler, stacks.right, y, PF_COLOUR_INK);
}

/* At most one dot is drawn in each pixel. */
static void draw_replicates(PfScene *scene, const PfRuler *ruler, const PfBar *bar, double y,
                            PfColour colour)
{
    static const double scatter[] = {-3, 3, -1, 1.5, -4.5, 4.5};
    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < bar->replicates->len; i++) {
        double value = g_array_index(bar->replicates, double, i);
        double x = pf_ruler_place_within(ruler, value);

        if (isnan(x) || !g_hash_table_add(taken, GINT_TO_POINTER((int)x)) ||
            mark_if_outside(scene, ruler, value, y, colour))
            continue;
        pf_scene_circle(scene, pf_tint(colour, REPLICATE_OPACITY),
                        (PfPosition){x, y + scatter[i % G_N_ELEMENTS(scatter)]}, REPLICATE_RADIUS);
    }
}

static void draw_whisker(PfScene *scene, const PfRuler *ruler, const PfBar *bar, double y,
                         PfColour colour)
{
    const double ends[] = {bar->low, bar->high};

    if (isnan(bar->low) || isnan(bar->high))
        return;
    pf_scene_path(scene, pf_stroke(colour, bar->segments->len > 0 ? 1.2 : 1.6));
    pf_scene_segment(scene, pf_ruler_place_within(ruler, bar->low), y,
                     pf_ruler_place_within(ruler, bar->high), y);
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++) {
        double x = pf_ruler_place_within(ruler, ends[i]);

        if (pf_ruler_side(ruler, ends[i]) == 0)
            pf_scene_segment(scene, x, y - WHISKER_CAP, x, y + WHISKER_CAP);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(ends); i++)
        mark_if_outside(scene, ruler, ends[i], y, colour);
}

const char *pf_describe_bar(PfScene *scene, const PfRuler *ruler, const PfBar *bar)
{
    const char *unit = ruler->axis->unit;
    double value = isnan(bar->estimate) && bar->segments->len == 1
                       ? g_array_index(bar->segments, PfSegment, 0).length
                       : bar->estimate;
    g_autoptr(GString) words = g_string_new(bar->figure);

    if (bar->figure == NULL && !isnan(value))
        g_string_append(words, pf_quantity(value, unit).text);
    if (!isnan(bar->low) && !isnan(bar->high) && strstr(words->str, " to ") == NULL)
        g_string_append_printf(words, " (%s to %s)", pf_quantity(bar->low, unit).text,
                               pf_quantity(bar->high, unit).text);
    if (bar->remark != NULL)
        g_string_append_printf(words, " %s", bar->remark);
    return pf_arena_own(scene->arena, g_strstrip(pf_printable_label(words->str)), g_free);
}

void pf_draw_bar(PfScene *scene, const PfRuler *ruler, const PfChart *chart, const PfBar *bar,
                 PfBox track)
{
    double y = (track.top + track.bottom) / 2;
    PfColour colour =
        pf_colour_or(bar->colour, bar->segments->len > 0 ? PF_COLOUR_INK : PF_COLOUR_SERIES);

    draw_segments(scene, ruler, chart, bar, y, fmin(BAR_HEIGHT, track.bottom - track.top));
    draw_replicates(scene, ruler, bar, y, colour);
    draw_whisker(scene, ruler, bar, y, colour);
    if (!isnan(bar->estimate) && !mark_if_outside(scene, ruler, bar->estimate, y, colour))
        pf_scene_circle(scene, pf_fill(colour),
                        (PfPosition){pf_ruler_place(ruler, bar->estimate), y}, ESTIMATE_RADIUS);
}
