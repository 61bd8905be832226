#include "kinds/causal/analysis/ranking.h"

#include "stats/moments.h"

#include <math.h>
#include <string.h>

double pf_subject_rank_key(const PfSubject *subject, PfCausalSort sort)
{
    double best = NAN;

    for (guint i = 0; i < subject->curves->len; i++) {
        const PfCurve *curve = subject->curves->pdata[i];
        const double keys[] = {
            [PF_SORT_IMPACT] = -curve->impact_sum,
            [PF_SORT_MAX_SPEEDUP] = -curve->max_speedup,
            [PF_SORT_MIN_SPEEDUP] = curve->min_speedup,
            [PF_SORT_ALPHABETICAL] = 0,
            [PF_SORT_AREA] = -curve->max_normalized_area,
            [PF_SORT_CONFIDENCE] = -curve->slope.estimate.low,
        };
        best = fmin(best, keys[sort]);
    }
    return best;
}

static int compare_ranks(gconstpointer a, gconstpointer b)
{
    const PfSubject *left = *(PfSubject *const *)a;
    const PfSubject *right = *(PfSubject *const *)b;
    int order = pf_order(left->rank_key, right->rank_key);

    return order != 0 ? order : strcmp(left->name, right->name);
}

void pf_causal_rank_subjects(PfCausalAnalysis *analysis, PfCausalSort sort)
{
    for (guint i = 0; i < analysis->ranked->len; i++) {
        PfSubject *subject = analysis->ranked->pdata[i];
        subject->rank_key = pf_subject_rank_key(subject, sort);
    }
    g_ptr_array_sort(analysis->ranked, compare_ranks);
    for (guint i = 0; i < analysis->ranked->len; i++)
        g_ptr_array_extend(analysis->curves, ((PfSubject *)analysis->ranked->pdata[i])->curves,
                           NULL, NULL);
}

static int compare_heat(gconstpointer a, gconstpointer b)
{
    const PfSubject *left = *(PfSubject *const *)a;
    const PfSubject *right = *(PfSubject *const *)b;
    int order = pf_order(right->counts->samples, left->counts->samples);

    return order != 0 ? order : strcmp(left->name, right->name);
}

void pf_causal_rank_samples(PfCausalAnalysis *analysis)
{
    double most = 0;

    for (size_t i = 0; i < analysis->subject_count; i++) {
        double samples = analysis->subjects[i].counts->samples;

        if (samples > 0)
            g_ptr_array_add(analysis->hottest, &analysis->subjects[i]);
        analysis->samples += samples;
        most = fmax(most, samples);
    }
    g_ptr_array_sort(analysis->hottest, compare_heat);
    for (guint i = 0; i < analysis->hottest->len; i++)
        analysis->histogram_bars +=
            100 * ((const PfSubject *)analysis->hottest->pdata[i])->counts->samples >= most;
    for (size_t i = 0; i < analysis->subject_count; i++) {
        PfSubject *subject = &analysis->subjects[i];
        double samples = fmax(subject->counts->samples, subject->counts->function_samples);

        subject->sample_share = samples > 0 ? 100 * samples / analysis->samples : NAN;
    }
}
