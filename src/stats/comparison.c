/* A moderated t-test that no slow run can weaken. A slow run widens the spread, and so could hide
 * itself; the runs under test are therefore capped at whatever level makes their case strongest.
 * Two or three runs can agree by luck, and one says nothing of how runs differ, so the spread is
 * pooled with a prior: the noise within a run, plus that of like series or of an ordinary machine,
 * whichever is more. */
#include "stats/comparison.h"

#include "stats/median.h"
#include "stats/student.h"

#include <glib.h>
#include <math.h>

#define ORDINARY_RUN_NOISE 0.02
#define PRIOR_FREEDOM 4.0

/* The noise within a run is measured, from about eight blocks. Where it is most of the prior, the
 * prior weighs as much as they do. */
#define MEASURED_FREEDOM 7.0

/* A reference's own variance is put down to luck by no more than this factor. */
#define MOST_LUCK 2

/* Among like series, one counts with no more than so many times the median variance. */
#define WILDEST_LIKE_SERIES 6

/* A run is a stray if it is this far from the others both as a logarithm and in their deviations.
 */
#define LEAST_STRAY_DISTANCE 0.2
#define STRAY_DEVIATIONS 6

#define MOST_STRAY_SHARE 0.25

/* A run under test counts as no more than so many deviations below the anchor. */
#define REACH_BELOW 2.5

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

    return pf_sample_variance(&steady.moments) - runs->within_variance;
}

double pf_usual_run_variance(double *variances, size_t count)
{
    double most = WILDEST_LIKE_SERIES *
                  fmax(pf_median(variances, count), ORDINARY_RUN_NOISE * ORDINARY_RUN_NOISE);
    double sum = 0;

    for (size_t i = 0; i < count; i++)
        sum += fmin(variances[i], most);
    return sum / count;
}

/* What the test knows without the runs under test. */
typedef struct {
    double mean;
    double squares; /* of the reference, of the prior, and in their terms the shared variance */
    double scale;   /* turns a sum of squares into the variance of the difference */
} Reference;

/* Returns: t, if the runs beyond the @lowest of @count are all at @cap. */
static double t_when_capped(const Reference *reference, const PfMoments *lowest, size_t count,
                            double cap)
{
    double capped_share = 1 - (double)lowest->count / count;
    double rise = cap - lowest->mean;
    double squares =
        reference->squares + lowest->squares + lowest->count * capped_share * rise * rise;

    return (lowest->mean + capped_share * rise - reference->mean) /
           sqrt(squares * reference->scale);
}

/* Returns: the highest t that any cap gives, and at least 0. Runs below @least count as that. */
static double highest_t(const Reference *reference, const PfRuns *runs, double least)
{
    PfMoments lowest = {0};
    double highest = 0;

    for (size_t i = 0; i < runs->count; i++) {
        double value = fmax(runs->values[i], least);
        double cap = fmax(runs->values[i + 1 < runs->count ? i + 1 : i], least);

        /* Between two runs, t has one peak. */
        pf_moments_add(&lowest, value);
        if (lowest.mean > reference->mean) {
            double peak = lowest.mean + (reference->squares + lowest.squares) / lowest.count /
                                            (lowest.mean - reference->mean);

            cap = fmax(value, fmin(cap, peak));
        }
        highest = fmax(highest, t_when_capped(reference, &lowest, runs->count, cap));
    }
    return highest;
}

/* Returns: the runs that show how sure a side's figure is. Many strays are noise after all. */
static PfMoments telling_runs(const PfRuns *runs)
{
    PfMoments steady = pf_steady_runs(runs).moments;
    size_t strays = runs->count - steady.count;

    return strays > 1 && strays > MOST_STRAY_SHARE * runs->count
               ? pf_moments_of(runs->values, runs->count)
               : steady;
}

/* A few runs that agree by luck would prove noise, and a few that differ by luck would hide a
 * change. Returns: the squares of @runs, moved toward @expected_variance by what luck explains. */
static double squares_without_luck(const PfMoments *runs, double expected_variance)
{
    if (runs->count < 2)
        return 0;

    double freedom = runs->count - 1.0;
    double luck = fmin(exp(sqrt(2 / freedom)), MOST_LUCK); /* one standard error of a variance */

    return CLAMP(freedom * expected_variance, runs->squares / luck, runs->squares * luck);
}

PfEvidence pf_weigh_runs(const PfRuns *runs, const PfRuns *reference, double usual_run_variance)
{
    PfMoments before = pf_steady_runs(reference).moments;
    double between = fmax(usual_run_variance, ORDINARY_RUN_NOISE * ORDINARY_RUN_NOISE);
    double weight = reference->within_variance > between ? MEASURED_FREEDOM : PRIOR_FREEDOM;
    double prior = reference->within_variance + between;
    double squares = weight * prior + squares_without_luck(&before, prior);
    double own_freedom = weight + before.count - 1;
    double freedom = own_freedom + runs->count - 1;
    double scale = (1.0 / before.count + 1.0 / runs->count) / freedom;
    double shared = reference->shared_variance + runs->shared_variance;
    Reference known = {.mean = before.mean, .squares = squares + shared / scale, .scale = scale};
    double least = runs->values[anchor_of(runs)] - REACH_BELOW * sqrt(squares / own_freedom);

    /* What is noisy within tonight's runs widens the interval, though it weakens no proof. */
    double unseen = weight * fmax(0, runs->within_variance - reference->within_variance) / 2;
    PfMoments one = telling_runs(reference);
    PfMoments other = telling_runs(runs);
    double interval_freedom = weight + one.count + other.count - 2;
    double variance = (weight * prior + unseen + one.squares + other.squares) / interval_freedom;
    return (PfEvidence){
        .chance = pf_student_tail(highest_t(&known, runs, least), freedom),
        .standard_error = sqrt(variance * (1.0 / one.count + 1.0 / other.count) + shared),
        .freedom = interval_freedom,
        .run_deviation = sqrt(variance),
    };
}
