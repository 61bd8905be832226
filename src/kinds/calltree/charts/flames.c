#include "kinds/calltree/charts/flames.h"

#include "kinds/calltree/charts/outline.h"
#include "report/flame.h"

#include <math.h>

/* Of all sources together, for each of the two graphs. */
#define MOST_FRAMES 600
#define MOST_LEVELS 26
#define LEAST_FRAME_SHARE 0.0001

typedef void (*Colourist)(const PfCallView *view, guint node, PfFrame *frame);

static PfFlame *new_flame(const PfCallView *view, const char *title, Colourist colour)
{
    PfOutlineLimits limits = {MOST_FRAMES / view->share, MOST_LEVELS, LEAST_FRAME_SHARE};
    g_autoptr(GArray) outline = pf_outline(view, limits);
    PfFlame *flame = pf_flame_new(view->arena, title);

    for (guint i = 0; i < outline->len; i++) {
        const PfOutlineRow *row = &g_array_index(outline, PfOutlineRow, i);

        colour(
            view, row->node,
            pf_flame_add(flame, pf_outline_label(view, row), row->depth, row->start, row->width));
    }
    return flame;
}

static void colour_by_region(const PfCallView *view, guint node, PfFrame *frame)
{
    const PfCallProfile *profile = view->newest;
    PfFigure share = pf_quantity(pf_call_view_percent(view, profile->inclusive[node]), "%");

    frame->colour = pf_call_view_colour(view, profile->run->nodes[node].name);
    frame->is_marked = view->is_hot[node];
    frame->figure = pf_arena_copy(view->arena, share.text);
    frame->detail =
        pf_arena_printf(view->arena, "%s (%s), exclusive %s",
                        pf_quantity(profile->inclusive[node], view->unit).text, share.text,
                        pf_quantity(profile->exclusive[node], view->unit).text);
}

void pf_calltree_add_flame(const PfCallView *view, PfBlock *parent)
{
    PfFlame *flame =
        new_flame(view, pf_arena_printf(view->arena, "Inclusive %s of each call path", view->noun),
                  colour_by_region);
    guint paths = view->newest->run->node_count;

    flame->chart.caption = pf_text(view->arena, "Each call lies under its caller. The hot path is "
                                                "outlined; colours mark the costliest regions.");
    if (flame->frames->len < paths)
        pf_text_append(flame->chart.caption, " %s of %s paths are drawn.",
                       pf_count(flame->frames->len).text, pf_count(paths).text);
    pf_add_chart(parent, &flame->chart);
}

static void colour_by_change(const PfCallView *view, guint node, PfFrame *frame)
{
    const PfPathChange *change =
        &g_array_index(view->changes->paths, PfPathChange, view->newest->paths[node]);
    PfFigure figure = pf_signed_quantity(change->change, view->unit);

    frame->detail = pf_arena_printf(view->arena, "exclusive %s%s", figure.text,
                                    isnan(change->before) ? ", new" : "");
    if (change->shift == PF_SHIFT_NONE)
        return;
    frame->colour = change->shift == PF_SHIFT_UP ? PF_COLOUR_BAD : PF_COLOUR_GOOD;
    frame->strength = sqrt(fabs(change->change / pf_call_changes_ranked(view->changes, 0)->change));
    frame->figure = pf_arena_copy(view->arena, figure.text);
}

void pf_calltree_add_change_flame(const PfCallView *view, PfBlock *parent)
{
    PfFlame *flame = new_flame(view, "Where in the tree it changed", colour_by_change);

    flame->chart.caption =
        pf_text(view->arena,
                "Widths are the newest run's. Red rose (+) and green fell (−) in exclusive %s; "
                "deeper is more, grey is no clear change.",
                view->noun);
    pf_add_chart(parent, &flame->chart);
}
