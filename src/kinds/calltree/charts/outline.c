#include "kinds/calltree/charts/outline.h"

#include "base/words.h"
#include "report/quantity.h"
#include "stats/ranking.h"

#include <math.h>

/* A call passes its time on if one child has this share of it. */
#define PASSING_SHARE 0.9

/* Returns: (transfer full): a row for each path. A child gets no more room than its parent has. */
static PfOutlineRow *place_paths(const PfCallView *view)
{
    PfOutlineRow *rows = g_new0(PfOutlineRow, view->index->path_count);
    g_autofree double *used = g_new0(double, view->index->path_count);

    rows[PF_EMPTY_PATH].width = 1;
    for (guint path = 1; path < view->index->path_count; path++) {
        guint parent = pf_paths_parent(view->index->paths, path);
        const PfOutlineRow *above = &rows[parent];
        double share = view->side->inclusive[path] / view->side->total;

        rows[path] = (PfOutlineRow){
            .path = path,
            .depth = parent != PF_EMPTY_PATH ? above->depth + 1 : 0,
            .start = above->start + used[parent],
            .width = fmax(fmin(share, above->width - used[parent]), 0),
        };
        used[parent] += rows[path].width;
    }
    return rows;
}

static gboolean is_too_deep(const PfOutlineRow *rows, guint count, PfOutlineLimits limits)
{
    for (guint path = 1; path < count; path++) {
        if (rows[path].depth >= limits.depth && rows[path].width > limits.least_share)
            return TRUE;
    }
    return FALSE;
}

/* Gives folded paths a score of 0 and mends the depths below them. A chain that narrows slowly
 * keeps a row each time it has lost the width @step. */
static void fold_chains(const PfCallView *view, PfOutlineRow *rows, double *scores, double step)
{
    g_autofree guint *kept_above = g_new0(guint, view->index->path_count);

    for (guint path = 1; path < view->index->path_count; path++) {
        guint parent = pf_paths_parent(view->index->paths, path);
        guint child = view->heaviest_child[path];

        kept_above[path] = path;
        if (parent == PF_EMPTY_PATH)
            continue;

        const PfOutlineRow *above = &rows[kept_above[parent]];
        rows[path].depth = above->depth + 1;
        rows[path].folded = above->path != parent ? rows[parent].folded + 1 : 0;
        if (view->heaviest_child[parent] == path && child != PF_EMPTY_PATH &&
            rows[child].width > PASSING_SHARE * rows[path].width &&
            rows[path].width > MAX(above->width - step, above->width / 2)) {
            kept_above[path] = above->path;
            scores[path] = 0;
        }
    }
}

GArray *pf_outline(const PfCallView *view, PfOutlineLimits limits)
{
    guint count = view->index->path_count;
    g_autofree PfOutlineRow *rows = place_paths(view);
    g_autofree double *scores = g_new0(double, count);
    g_autofree gboolean *is_kept = g_new0(gboolean, count);
    GArray *outline = g_array_new(FALSE, FALSE, sizeof(PfOutlineRow));

    for (guint path = 1; path < count; path++)
        scores[path] = rows[path].width;
    if (is_too_deep(rows, count, limits))
        fold_chains(view, rows, scores, 2.0 / limits.depth);
    for (guint path = 1; path < count; path++) {
        if (rows[path].depth >= limits.depth)
            scores[path] = 0;
    }

    g_autoptr(GArray) heaviest = pf_highest(scores, count, limits.least_share, limits.rows);
    for (guint i = 0; i < heaviest->len; i++)
        is_kept[pf_index_at(heaviest, i)] = TRUE;
    for (guint i = 0; i + 1 < count; i++) {
        if (is_kept[view->index->order[i]])
            g_array_append_val(outline, rows[view->index->order[i]]);
    }
    return outline;
}

const char *pf_outline_label(const PfCallView *view, const PfOutlineRow *row)
{
    const char *label = pf_call_view_name(view, row->path);

    if (row->folded == 0)
        return label;
    return pf_arena_printf(view->arena, "(%s level%s down) %s", pf_count(row->folded).text,
                           pf_plural(row->folded), label);
}
