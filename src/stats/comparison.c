/* A moderated t-test that no slow run can weaken. The noise is measured on the reference alone,
 * since a slow run that widened it would hide itself. Two or three runs can agree by luck, and one
 * says nothing of how runs differ, so their spread is pooled with a prior: the noise within a run,
 * plus that of like series or of an ordinary machine, whichever is more. */
#include "stats/comparison.h"

#include "stats/student.h"

#include <math.h>

#define ORDINARY_RUN_NOISE 0.02
#define PRIOR_FREEDOM 6.0

/* A run is a stray if it is this far from the others both as a logarithm and in their deviations.
 */
#define LEAST_STRAY_DISTANCE 0.2
#define STRAY_DEVIATIONS 6

/* So many deviations below and above the anchor, a run under test stops counting for more. */
#define REACH_BELOW 2.0
#define REACH_ABOVE 1.5

/* Machines stall far more often than they race, so the run to trust is a low one; but not the
 * lowest, which may have ended early. */
static size_t anchor_of(const PfRuns *runs)
{
    if (runs->count < 3)
        return 0;
    return runs->count < 4 ? 1 : (runs->count - 1) / 3;
}

PfSteadyRuns pf_steady_runs(const PfRuns *runs)
{
    PfSteadyRuns self = {.first = anchor_of(runs), .end = anchor_of(runs) + 1};

    pf_moments_add(&self.moments, runs->values[self.first]);
    while (self.moments.count < runs->count) {
        double mean = self.moments.mean;
        double below = self.first > 0 ? mean - runs->values[self.first - 1] : INFINITY;
        double above = self.end < runs->count ? runs->values[self.end] - mean : INFINITY;
        double reach = fmax(LEAST_STRAY_DISTANCE,
                            STRAY_DEVIATIONS * sqrt(fmax(pf_sample_variance(&self.moments),
                                                         runs->within_variance)));

        /* Most runs cannot be strays: they are then the noise. */
        if (fmin(below, above) > reach && 2 * self.moments.count >= runs->count)
            break;
        pf_moments_add(&self.moments,
                       below < above ? runs->values[--self.first] : runs->values[self.end++]);
    }
    return self;
}

double pf_run_variance(const PfRuns *runs)
{
    PfSteadyRuns steady = pf_steady_runs(runs);
    double freedom = steady.moments.count - 1.0;
    if (freedom < 1)
        return NAN;

    /* The median of chi-squared over its mean, after Wilson and Hilferty. */
    double median_ratio = pow(1 - 2 / (9 * freedom), 3);
    return pf_sample_variance(&steady.moments) / median_ratio - runs->within_variance;
}

static double clamped_mean(const PfRuns *runs, double deviation)
{
    double anchor = runs->values[anchor_of(runs)];
    double sum = 0;

    for (size_t i = 0; i < runs->count; i++)
        sum += fmin(fmax(runs->values[i], anchor - REACH_BELOW * deviation),
                    anchor + REACH_ABOVE * deviation);
    return sum / runs->count;
}

PfEvidence pf_weigh_runs(const PfRuns *runs, const PfRuns *reference, double usual_run_variance)
{
    PfMoments steady = pf_steady_runs(reference).moments;
    double prior = reference->within_variance +
                   fmax(usual_run_variance, ORDINARY_RUN_NOISE * ORDINARY_RUN_NOISE);
    double freedom = PRIOR_FREEDOM + steady.count - 1;
    double variance = (PRIOR_FREEDOM * prior + steady.squares) / freedom;
    double standard_error = sqrt(variance * (1.0 / steady.count + 1.0 / runs->count) +
                                 reference->shared_variance + runs->shared_variance);
    double difference = clamped_mean(runs, sqrt(variance)) - steady.mean;

    return (PfEvidence){
        .chance = pf_student_tail(difference / standard_error, freedom),
        .standard_error = standard_error,
        .freedom = freedom,
        .run_deviation = sqrt(variance),
    };
}
