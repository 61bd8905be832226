#include "kinds/causal/analysis/measurements.h"

#include "kinds/causal/analysis/analysis.h"

#define NS_PER_S 1e9

static void measure_totals(PfSource *source, const PfCausalProfile *profile)
{
    const PfCausalAnalysis *analysis = profile->analysis;

    pf_measure(source, "", "", "files", source->files->len, "count");
    pf_measure(source, "", "", "runs", profile->runs, "count");
    pf_measure(source, "", "", "experiments", profile->experiments->len + profile->discarded,
               "count");
    pf_measure(source, "", "", "experiments_discarded", profile->discarded, "count");
    pf_measure(source, "", "", "curves", analysis->curves->len, "count");
    pf_measure(source, "", "", "subjects", analysis->ranked->len, "count");
    pf_measure(source, "", "", "min_points", analysis->min_points, "count");
    pf_measure(source, "", "", "samples", analysis->samples, "count");
    pf_measure(source, "", "", "histogram_bars", analysis->histogram_bars, "count");
    pf_measure(source, "", "", "runtime", profile->runtime_ns / NS_PER_S, "s");
    if (analysis->curves->len > 0) {
        pf_measure(source, "", "", "y_min", analysis->y_min, "%");
        pf_measure(source, "", "", "y_max", analysis->y_max, "%");
    }
}

static void measure_level(PfSource *source, const PfCurve *curve, const PfSpeedupLevel *level)
{
    const char *subject = curve->subject->name;
    const char *context = pf_arena_printf(source->arena, "%s @ %d%%", curve->context, level->level);

    pf_measure(source, subject, context, "experiments", level->experiments, "count");
    pf_measure(source, subject, context, "visits", level->visits, "count");
    pf_measure(source, subject, context, "period", level->period_ns, "ns");
    pf_measure(source, subject, context, "program_speedup", level->speedup, "%");
    pf_measure(source, subject, context, "speedup_err", level->spread, "%");
    pf_measure(source, subject, context, "speedup_se", level->standard_error, "%");
}

static void measure_curve(PfSource *source, const PfCurve *curve)
{
    const struct {
        const char *metric;
        double value;
        const char *unit;
    } rows[] = {
        {"point_count", curve->level_count, "count"},
        {"max_speedup", curve->max_speedup, "%"},
        {"min_speedup", curve->min_speedup, "%"},
        {"impact_sum", curve->impact_sum, "%^2"},
        {"impact_avg", curve->impact_avg, "%^2"},
        {"impact_err", curve->impact_err, "%^2"},
        {"max_normalized_area", curve->max_normalized_area, "%"},
        {"slope", curve->slope.estimate.value, "ratio"},
        {"r_squared", curve->slope.r_squared, "ratio"},
        {"slope_se", curve->slope.standard_error, "ratio"},
        {"slope_low", curve->slope.estimate.low, "ratio"},
        {"slope_high", curve->slope.estimate.high, "ratio"},
        {"effect", curve->effect, ""},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(rows); i++)
        pf_measure(source, curve->subject->name, curve->context, rows[i].metric, rows[i].value,
                   rows[i].unit);
    for (size_t i = 0; i < curve->level_count; i++)
        measure_level(source, curve, &curve->levels[i]);
}

static void measure_samples(PfSource *source, const PfCausalAnalysis *analysis)
{
    for (guint i = 0; i < analysis->hottest->len; i++) {
        const PfSubject *location = analysis->hottest->pdata[i];
        double samples = location->counts->samples;

        pf_measure(source, location->name, "", "samples", samples, "count");
        pf_measure(source, location->name, "", "sample_share", 100 * samples / analysis->samples,
                   "%");
    }
    for (size_t i = 0; i < analysis->subject_count; i++) {
        const PfSubject *function = &analysis->subjects[i];

        if (function->counts->function_samples > 0)
            pf_measure(source, function->name, "", "function_samples",
                       function->counts->function_samples, "count");
    }
}

void pf_causal_measure(PfSource *source)
{
    const PfCausalProfile *profile = source->model;
    const PfCausalAnalysis *analysis = profile->analysis;

    measure_totals(source, profile);
    for (guint i = 0; i < analysis->ranked->len; i++)
        pf_measure(source, ((const PfSubject *)analysis->ranked->pdata[i])->name, "", "rank", i + 1,
                   "count");
    for (guint i = 0; i < analysis->curves->len; i++)
        measure_curve(source, analysis->curves->pdata[i]);
    measure_samples(source, analysis);
}
