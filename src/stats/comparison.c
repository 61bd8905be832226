/* A moderated t-test. Two or three runs can agree by luck, and one run says nothing of how runs
 * differ, so the spread between runs is pooled with a prior: the noise within a run, plus that of
 * like series or of an ordinary machine, whichever is more. The prior weighs as much as three runs
 * and fades as there are more. */
#include "stats/comparison.h"

#include "stats/student.h"

#include <math.h>

#define ORDINARY_RUN_NOISE 0.02
#define PRIOR_FREEDOM 3.0

void pf_runs_add(PfRuns *self, double value, double variance)
{
    pf_moments_add(&self->logs, log(value));
    if (isfinite(variance))
        pf_moments_add(&self->within, variance / (value * value));
}

static double mean_within_variance(const PfRuns *a, const PfRuns *b)
{
    size_t count = a->within.count + b->within.count;

    return count == 0
               ? 0
               : (a->within.mean * a->within.count + b->within.mean * b->within.count) / count;
}

double pf_run_variance(const PfRuns *before, const PfRuns *after)
{
    double freedom = before->logs.count + after->logs.count - 2.0;
    if (freedom < 1)
        return NAN;

    /* The median of chi-squared over its mean, after Wilson and Hilferty. */
    double median_ratio = pow(1 - 2 / (9 * freedom), 3);
    return (before->logs.squares + after->logs.squares) / freedom / median_ratio -
           mean_within_variance(before, after);
}

PfComparison pf_compare_runs(const PfRuns *before, const PfRuns *after, double usual_run_variance)
{
    double prior = mean_within_variance(before, after) +
                   fmax(usual_run_variance, ORDINARY_RUN_NOISE * ORDINARY_RUN_NOISE);
    double freedom = PRIOR_FREEDOM + before->logs.count + after->logs.count - 2;
    double variance =
        (PRIOR_FREEDOM * prior + before->logs.squares + after->logs.squares) / freedom;
    double standard_error = sqrt(variance * (1.0 / before->logs.count + 1.0 / after->logs.count));
    double difference = after->logs.mean - before->logs.mean;
    double margin = pf_student_95(freedom) * standard_error;

    return (PfComparison){
        .before = exp(before->logs.mean),
        .after = exp(after->logs.mean),
        .ratio = exp(difference),
        .low = exp(difference - margin),
        .high = exp(difference + margin),
        .p_value = pf_student_tail(fabs(difference) / standard_error, freedom),
    };
}
