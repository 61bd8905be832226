#include "kinds/causal/analysis/slope_changes.h"

#include "kinds/causal/analysis/analysis.h"

static const PfCurve *same_curve(const PfCausalProfile *baseline, const PfCurve *curve)
{
    guint place = 0;

    if (!pf_names_find(baseline->places, curve->subject->name, &place))
        return NULL;

    const GPtrArray *curves = baseline->analysis->subjects[place].curves;
    for (guint i = 0; curves != NULL && i < curves->len; i++) {
        if (g_str_equal(((const PfCurve *)curves->pdata[i])->context, curve->context))
            return curves->pdata[i];
    }
    return NULL;
}

void pf_causal_compare_slopes(PfSource *source)
{
    const GPtrArray *curves = ((const PfCausalProfile *)source->model)->analysis->curves;

    if (source->baseline == NULL)
        return;
    for (guint i = 0; i < curves->len; i++) {
        PfCurve *curve = curves->pdata[i];
        const char *name = curve->subject->name;

        curve->in_baseline = same_curve(source->baseline->model, curve);
        if (curve->in_baseline == NULL)
            continue;

        const PfSlope *before = &curve->in_baseline->slope;
        const PfSlope *after = &curve->slope;
        PfEstimate change = pf_estimate_around(after->estimate.value - before->estimate.value,
                                               hypot(after->standard_error, before->standard_error),
                                               fmin(after->freedom, before->freedom));

        curve->slope_change = change;
        pf_measure(source, name, curve->context, "slope_change", change.value, "ratio");
        pf_measure(source, name, curve->context, "slope_change_low", change.low, "ratio");
        pf_measure(source, name, curve->context, "slope_change_high", change.high, "ratio");
    }
}
