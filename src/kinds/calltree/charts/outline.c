#include "kinds/calltree/charts/outline.h"

#include "base/words.h"
#include "report/quantity.h"
#include "stats/ranking.h"

/* A call passes its time on if one child has this share of it. */
#define PASSING_SHARE 0.9

/* Returns: (transfer full): a row for each node. A child gets no more room than its parent has. */
static PfOutlineRow *place_nodes(const PfCallProfile *profile)
{
    const PfCallRun *run = profile->run;
    PfOutlineRow *rows = g_new0(PfOutlineRow, run->node_count);
    g_autofree double *used = g_new0(double, run->node_count + 1);
    const PfOutlineRow whole = {.width = 1};

    for (guint node = 0; node < run->node_count; node++) {
        guint parent = run->nodes[node].parent;
        const PfOutlineRow *above = parent != PF_NO_NODE ? &rows[parent] : &whole;
        double *taken = &used[MIN(parent, run->node_count)];
        double share = MIN(profile->inclusive[node] / profile->total, above->width - *taken);

        rows[node] = (PfOutlineRow){node, parent != PF_NO_NODE ? above->depth + 1 : 0, 0,
                                    above->start + *taken, MAX(share, 0)};
        *taken += rows[node].width;
    }
    return rows;
}

static gboolean is_too_deep(const PfOutlineRow *rows, guint count, PfOutlineLimits limits)
{
    for (guint node = 0; node < count; node++) {
        if (rows[node].depth >= limits.depth && rows[node].width > limits.least_share)
            return TRUE;
    }
    return FALSE;
}

/* Gives folded nodes a score of 0 and mends the depths below them. A chain that narrows slowly
 * keeps a row each time it has lost the width @step. */
static void fold_chains(const PfCallView *view, PfOutlineRow *rows, double *scores, double step)
{
    const PfCallRun *run = view->newest->run;
    g_autofree guint *kept_above = g_new0(guint, run->node_count);

    for (guint node = 0; node < run->node_count; node++) {
        guint parent = run->nodes[node].parent;
        guint child = view->heaviest_child[node];

        kept_above[node] = node;
        if (parent == PF_NO_NODE)
            continue;

        const PfOutlineRow *above = &rows[kept_above[parent]];
        rows[node].depth = above->depth + 1;
        rows[node].folded = above->node != parent ? rows[parent].folded + 1 : 0;
        if (view->heaviest_child[parent] == node && child != PF_NO_NODE &&
            rows[child].width > PASSING_SHARE * rows[node].width &&
            rows[node].width > MAX(above->width - step, above->width / 2)) {
            kept_above[node] = above->node;
            scores[node] = 0;
        }
    }
}

GArray *pf_outline(const PfCallView *view, PfOutlineLimits limits)
{
    guint count = view->newest->run->node_count;
    g_autofree PfOutlineRow *rows = place_nodes(view->newest);
    g_autofree double *scores = g_new0(double, count);
    g_autofree gboolean *is_kept = g_new0(gboolean, count);
    GArray *outline = g_array_new(FALSE, FALSE, sizeof(PfOutlineRow));

    for (guint node = 0; node < count; node++)
        scores[node] = rows[node].width;
    if (is_too_deep(rows, count, limits))
        fold_chains(view, rows, scores, 2.0 / limits.depth);
    for (guint node = 0; node < count; node++) {
        if (rows[node].depth >= limits.depth)
            scores[node] = 0;
    }

    g_autoptr(GArray) heaviest = pf_highest(scores, count, limits.least_share, limits.rows);
    for (guint i = 0; i < heaviest->len; i++)
        is_kept[pf_index_at(heaviest, i)] = TRUE;
    for (guint node = 0; node < count; node++) {
        if (is_kept[node])
            g_array_append_val(outline, rows[node]);
    }
    return outline;
}

const char *pf_outline_label(const PfCallView *view, const PfOutlineRow *row)
{
    const char *label = pf_call_view_label(view, row->node);

    if (row->folded == 0)
        return label;
    return pf_arena_printf(view->arena, "(%s level%s down) %s", pf_count(row->folded).text,
                           pf_plural(row->folded), label);
}
