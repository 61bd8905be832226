#include "kinds/calltree/analysis/functions.h"

#include "kinds/calltree/analysis/regions.h"

typedef struct {
    double exclusive, inclusive;
    gboolean is_present;
} Function;

/* @weighed is the run of @profile by any of its columns. Returns: (transfer full): by region. */
static Function *add_up_functions(const PfCallIndex *index, const PfCallProfile *profile,
                                  const PfCallProfile *weighed, const gboolean *is_outermost)
{
    Function *functions = g_new0(Function, index->region_count + 1);

    for (guint node = 0; node < profile->run->node_count; node++) {
        Function *function = &functions[profile->regions[node]];

        function->is_present |= !profile->run->nodes[node].is_process;
        function->exclusive += weighed->exclusive[node];
        function->inclusive += is_outermost[node] ? weighed->inclusive[node] : 0;
    }
    return functions;
}

static void measure_main_column(PfSource *source, const PfCallAnalysis *analysis,
                                const PfCallProfile *profile, const gboolean *is_outermost)
{
    const PfCallIndex *index = analysis->index;
    const char *id = profile->run->id;
    const char *unit = analysis->metric->unit;
    g_autofree Function *functions = add_up_functions(index, profile, profile, is_outermost);

    for (guint region = 0; region < index->region_count; region++) {
        const Function *function = &functions[region];
        const char *name = index->region_nodes[region]->name;
        if (!function->is_present)
            continue;

        pf_measure(source, name, id, "function_exclusive", function->exclusive, unit);
        pf_measure(source, name, id, "function_inclusive", function->inclusive, unit);
        pf_measure(source, name, id, "function_share", 100 * function->exclusive / profile->total,
                   "%");
    }
}

/* Another event or sample type, with the functions that it has anything of. */
static void measure_other_column(PfSource *source, const PfCallIndex *index,
                                 const PfCallProfile *profile, const PfCallMetric *metric,
                                 const gboolean *is_outermost)
{
    const char *id = profile->run->id;
    const char *exclusive = pf_arena_printf(source->arena, "function_exclusive_%s", metric->shown);
    const char *inclusive = pf_arena_printf(source->arena, "function_inclusive_%s", metric->shown);
    g_auto(PfCallProfile) weighed = {0};

    pf_call_profile_init(&weighed, profile->run, metric);
    pf_measure(source, PF_RUN_SUBJECT, id,
               pf_arena_printf(source->arena, "total_%s", metric->shown), weighed.total,
               metric->unit);

    g_autofree Function *functions = add_up_functions(index, profile, &weighed, is_outermost);
    for (guint region = 0; region < index->region_count; region++) {
        const Function *function = &functions[region];
        const char *name = index->region_nodes[region]->name;

        if (function->is_present && function->inclusive != 0) {
            pf_measure(source, name, id, exclusive, function->exclusive, metric->unit);
            pf_measure(source, name, id, inclusive, function->inclusive, metric->unit);
        }
    }
}

void pf_measure_functions(PfSource *source, const PfCallAnalysis *analysis,
                          const PfCallProfile *profile)
{
    const PfCallRun *run = profile->run;
    g_autofree gboolean *is_outermost = pf_find_outermost_calls(analysis->index, profile);

    pf_measure(source, PF_RUN_SUBJECT, run->id, "samples", profile->samples, "count");
    measure_main_column(source, analysis, profile, is_outermost);
    for (guint i = 0; i < run->columns->len; i++) {
        const PfCallColumn *column = &g_array_index(run->columns, PfCallColumn, i);

        if (column != profile->column && column->stored != NULL &&
            column->metric.combine == PF_COMBINE_SUM)
            measure_other_column(source, analysis->index, profile, &column->metric, is_outermost);
    }
}
