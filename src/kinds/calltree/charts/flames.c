#include "kinds/calltree/charts/flames.h"

#include "kinds/calltree/charts/change_charts.h"
#include "kinds/calltree/charts/outline.h"
#include "report/flame.h"

#include <math.h>

/* Of all sources together, for each of the two graphs. */
#define MOST_FRAMES 600
#define MOST_LEVELS 26
#define LEAST_FRAME_SHARE 0.0001

/* The callers of a culprit have its colour, but faintly. */
#define LEAST_STRENGTH 0.2

/* Without a finding, a frame is tinted from this share of the largest difference on. */
#define LEAST_TINTED_SHARE 0.1

typedef void (*Colourist)(const PfCallView *view, guint path, PfFrame *frame);

static PfFlame *new_flame(const PfCallView *view, const char *title, Colourist colour)
{
    PfOutlineLimits limits = {MOST_FRAMES / view->share, MOST_LEVELS, LEAST_FRAME_SHARE};
    g_autoptr(GArray) outline = pf_outline(view, limits);
    PfFlame *flame = pf_flame_new(view->arena, title);

    for (guint i = 0; i < outline->len; i++) {
        const PfOutlineRow *row = &g_array_index(outline, PfOutlineRow, i);
        const char *name = pf_call_view_name(view, row->path);
        PfFrame *frame =
            pf_flame_add(flame, row->folded > 0 ? pf_arena_printf(view->arena, "…/%s", name) : name,
                         row->depth, row->start, row->width);

        colour(view, row->path, frame);
        if (row->folded > 0)
            frame->detail = pf_arena_printf(view->arena, "%s; callers folded away: %s",
                                            frame->detail, pf_count(row->folded).text);
    }
    return flame;
}

static void colour_by_region(const PfCallView *view, guint path, PfFrame *frame)
{
    const PfCallSide *side = view->side;
    const char *location = view->index->path_nodes[path]->location;
    PfFigure share = pf_quantity(pf_call_view_percent(view, side->inclusive[path]), "%");

    frame->colour = pf_call_view_colour(view, path);
    frame->is_marked = view->is_hot[path];
    frame->figure = pf_arena_copy(view->arena, share.text);
    frame->detail = pf_arena_printf(view->arena, "%s (%s), exclusive %s%s%s",
                                    pf_quantity(side->inclusive[path], view->unit).text, share.text,
                                    pf_quantity(side->exclusive[path], view->unit).text,
                                    location != NULL ? ", " : "", location != NULL ? location : "");
}

void pf_calltree_add_flame(const PfCallView *view, PfBlock *parent)
{
    PfFlame *flame =
        new_flame(view, pf_arena_printf(view->arena, "Inclusive %s of each call path", view->noun),
                  colour_by_region);

    flame->chart.caption = pf_text(view->arena,
                                   "Each call lies under its caller. The hot path is outlined; "
                                   "colours mark the costliest %ss.",
                                   view->thing);
    pf_text_append_shown(flame->chart.caption, flame->frames->len, view->side->path_count, "paths");
    pf_add_chart(parent, &flame->chart);
}

static void colour_by_change(const PfCallView *view, guint path, PfFrame *frame)
{
    const PfPathDifference *difference = &view->differences->paths[path];
    const PfCheck *check = difference->check;
    double size = fabs(pf_path_difference(difference)) / view->differences->largest;
    const char *own = pf_calltree_own_change(view, difference);

    frame->detail = pf_arena_printf(view->arena, "exclusive %s", isnan(size) ? "not known" : own);
    if (check != NULL && !isnan(check->change))
        frame->detail = pf_arena_printf(view->arena, "%s; with callees %s, %s", frame->detail,
                                        pf_check_change(check).text, pf_check_word(check));
    if (view->differences->has_finding ? pf_finding_check(difference) == NULL
                                       : !(size >= LEAST_TINTED_SHARE))
        return;

    frame->colour = pf_calltree_change_colour(view, difference);
    frame->strength = fmax(sqrt(size), LEAST_STRENGTH);
    frame->figure = check != NULL && check->is_told && !isnan(check->change)
                        ? pf_arena_copy(view->arena, pf_check_change(check).text)
                        : own;
}

void pf_calltree_add_change_flame(const PfCallView *view, PfBlock *parent)
{
    PfFlame *flame = new_flame(view, "Where in the tree it changed", colour_by_change);
    gboolean has_colour = FALSE;

    for (guint i = 0; i < flame->frames->len; i++)
        has_colour |= g_array_index(flame->frames, PfFrame, i).colour != PF_COLOUR_NONE;
    if (view->differences->has_finding)
        flame->chart.caption =
            pf_text(view->arena,
                    "Tonight against %s. Coloured paths are part of a finding, and deeper where "
                    "their own %s changed more. Percentages include callees.",
                    view->differences->against, view->noun);
    else
        flame->chart.caption = pf_text(view->arena,
                                       "Tonight against %s. Tinted paths have more (+) or less (−) "
                                       "%s of their own; this is no verdict.",
                                       view->differences->against, view->noun);
    if (has_colour)
        pf_add_chart(parent, &flame->chart);
}
