#include "kinds/calltree/charts/hot_spots.h"

#include "kinds/calltree/charts/flames.h"

#include <math.h>

#define MOST_GPU_BARS 6U

PfBars *pf_calltree_region_bars(const PfCallView *view, size_t rows)
{
    PfArena *arena = view->arena;
    PfBars *bars = pf_bars_new(arena, pf_arena_printf(arena, "The costliest %ss", view->thing));

    bars->axis.title = pf_arena_printf(arena, "Exclusive %s", view->noun);
    bars->axis.unit = view->unit;
    bars->axis.includes_zero = TRUE;
    for (guint i = 0; i < MIN(view->regions->len, rows); i++) {
        const PfRegion *region = pf_call_view_region(view, i);
        PfBar *bar =
            pf_bars_add(bars, pf_call_view_text(view, region->name, PF_LONGEST_IN_TOOLTIP));

        pf_bar_add_segment(bar, region->exclusive,
                           i < PF_FOLLOWED_REGIONS ? view->colours[i] : PF_COLOUR_FAINT);
        if (region->path_count > 1)
            bar->detail = pf_arena_printf(arena, "%s%s paths", region->is_gpu ? "GPU, " : "",
                                          pf_count(region->path_count).text);
        else if (region->is_gpu)
            bar->detail = "GPU";
        bar->figure = pf_arena_printf(
            arena, "%s%%", pf_fixed(pf_call_view_percent(view, region->exclusive), 1).text);
        bar->tooltip = pf_arena_printf(
            arena, "%s: %s%s%s", bar->label, pf_quantity(region->exclusive, view->unit).text,
            region->location != NULL ? ", " : "", region->location != NULL ? region->location : "");
    }
    return bars;
}

/* A reference of sampled stacks leaves out their slight paths, and so has no sums by function. */
static void mark_values_before(const PfCallView *view, PfBars *bars)
{
    gboolean has_dots = FALSE;

    for (guint row = 0; !view->is_sampled && row < bars->rows->len; row++) {
        PfBar *bar = bars->rows->pdata[row];

        bar->estimate = pf_region_before(view->differences, view->index,
                                         pf_call_view_region(view, row)->number);
        bar->colour = PF_COLOUR_INK;
        has_dots |= !isnan(bar->estimate);
    }
    if (has_dots)
        pf_text_append(bars->chart.caption, " Dots show %s.", view->differences->against);
}

static void add_region_bars(const PfCallView *view, PfBlock *parent)
{
    PfBars *bars = pf_calltree_region_bars(view, view->top);

    bars->chart.caption = pf_text(view->arena, "Without callees, summed over all paths.");
    if (view->differences != NULL && !view->analysis->compares_shares)
        mark_values_before(view, bars);
    pf_text_append_shown(bars->chart.caption, bars->rows->len, view->analysis->region_count,
                         pf_arena_printf(view->arena, "%ss", view->thing));
    if (bars->rows->len > 1)
        pf_add_chart(parent, &bars->chart);
}

static void add_gpu_bars(const PfCallView *view, PfBlock *parent)
{
    const PfCallMetric *metric = NULL;
    const GArray *kernels =
        pf_top_kernels(view->arena, view->analysis, MIN(view->top, MOST_GPU_BARS), &metric);
    if (kernels->len == 0)
        return;

    PfBars *bars = pf_bars_new(view->arena, "The costliest GPU kernels and copies");
    bars->axis.title = "GPU time";
    bars->axis.unit = metric->unit;
    bars->axis.includes_zero = TRUE;
    bars->chart.caption = pf_text(
        view->arena, "The job key `metric = %s` weighs the whole tree by this.", metric->shown);
    for (guint i = 0; i < kernels->len; i++) {
        const PfRegion *kernel = &g_array_index(kernels, PfRegion, i);
        PfBar *bar =
            pf_bars_add(bars, pf_call_view_text(view, kernel->name, PF_LONGEST_IN_TOOLTIP));

        pf_bar_add_segment(bar, kernel->exclusive, PF_COLOUR_MUTED);
        bar->figure = pf_arena_copy(view->arena, pf_quantity(kernel->exclusive, metric->unit).text);
    }
    pf_add_chart(parent, &bars->chart);
}

void pf_calltree_add_hot_spots(const PfCallView *view, PfBlock *parent)
{
    pf_calltree_add_flame(view, parent);
    add_region_bars(view, parent);
    add_gpu_bars(view, parent);
}
