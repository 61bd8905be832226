#include "kinds/calltree/analysis/regions.h"

#include "kinds/calltree/analysis/across_runs.h"
#include "stats/ranking.h"

#include <math.h>

static double *medians_by_region(const PfCallAnalysis *analysis, PfNodeFigure figure,
                                 gconstpointer data)
{
    g_auto(PfAcrossRuns) figures =
        pf_across_runs(analysis->index, analysis->tonight, PF_BY_REGION, figure, data);

    return pf_across_runs_medians(&figures, MAX(analysis->tonight->len, 1));
}

static GArray *list_highest(PfArena *arena, const PfCallIndex *index, const double *values,
                            size_t limit)
{
    g_autoptr(GArray) highest = pf_highest(values, index->region_count, 0, limit);
    GArray *regions = pf_arena_array(arena, sizeof(PfRegion));

    for (guint i = 0; i < highest->len; i++) {
        guint number = pf_index_at(highest, i);
        const PfCallNode *node = index->region_nodes[number];
        PfRegion region = {.number = number,
                           .name = node->name,
                           .location = node->location,
                           .is_gpu = node->is_gpu,
                           .exclusive = values[number]};

        g_array_append_val(regions, region);
    }
    return regions;
}

static double one(G_GNUC_UNUSED const PfCallProfile *profile, G_GNUC_UNUSED guint node,
                  G_GNUC_UNUSED gconstpointer unused)
{
    return 1;
}

GArray *pf_top_regions(PfArena *arena, const PfCallAnalysis *analysis, size_t limit, guint *count)
{
    g_autofree double *exclusive = medians_by_region(analysis, pf_exclusive_figure, NULL);
    g_autofree double *paths = medians_by_region(analysis, one, NULL);
    GArray *regions = list_highest(arena, analysis->index, exclusive, limit);

    *count = 0;
    for (guint number = 0; number < analysis->index->region_count; number++)
        *count += paths[number] > 0 && !analysis->index->region_nodes[number]->is_process;
    for (guint i = 0; i < regions->len; i++) {
        PfRegion *region = &g_array_index(regions, PfRegion, i);

        region->path_count = (guint)ceil(paths[region->number]);
    }
    return regions;
}

static const PfCallMetric *find_gpu_time(const PfCallRun *run)
{
    for (guint i = 0; i < run->columns->len; i++) {
        const PfCallColumn *column = &g_array_index(run->columns, PfCallColumn, i);

        if (column->stored != NULL && column->metric.combine == PF_COMBINE_SUM &&
            !column->metric.is_inclusive && pf_call_metric_is_gpu_time(&column->metric))
            return &column->metric;
    }
    return NULL;
}

static double kernel_time(const PfCallProfile *profile, guint node, gconstpointer metric)
{
    return profile->run->nodes[node].is_gpu ? pf_stored_figure(profile, node, metric) : NAN;
}

GArray *pf_top_kernels(PfArena *arena, const PfCallAnalysis *analysis, size_t limit,
                       const PfCallMetric **metric)
{
    *metric =
        pf_call_metric_is_gpu_time(analysis->metric) ? NULL : find_gpu_time(analysis->newest->run);
    if (*metric == NULL)
        return pf_arena_array(arena, sizeof(PfRegion));

    g_autofree double *times = medians_by_region(analysis, kernel_time, *metric);
    return list_highest(arena, analysis->index, times, limit);
}

gboolean *pf_find_outermost_calls(const PfCallIndex *index, const PfCallProfile *profile)
{
    const PfCallRun *run = profile->run;
    gboolean *is_outermost = g_new0(gboolean, run->node_count + 1);
    g_autofree guint *open_calls = g_new0(guint, index->region_count + 1);
    guint top = PF_NO_NODE;

    for (guint node = 0; node < run->node_count; node++) {
        for (; top != run->nodes[node].parent; top = run->nodes[top].parent)
            open_calls[profile->regions[top]]--;
        is_outermost[node] = open_calls[profile->regions[node]]++ == 0;
        top = node;
    }
    return is_outermost;
}
