/* With slope b, an experiment at level x (as a fraction) that saw v visits should have taken a time
 * in proportion to v (1 - b x). Its residual is its share of all the time, less its share of all
 * that. The slope is the b at which residuals and levels are uncorrelated, and the interval holds
 * each b at which their correlation is not significant. Levels are dealt at random, so this keeps
 * its error rate on profiles with phases and heavy tails, where a fit to periods does not.
 *
 * Up to a common factor a residual is `flat - b * tilt`, so the interval's ends are the roots of a
 * quadratic, as in Fieller's theorem. */
#include "kinds/causal/analysis/slope.h"

#include "stats/student.h"

#include <float.h>

typedef struct {
    double cost_ns, visits;
    double level;         /* the mean over the experiments */
    double visited_level; /* the mean over the visits */
} Totals;

/* Sums of products over the experiments; `level` is the distance from its mean. */
typedef struct {
    double level_level, level_flat, level_tilt;
    double flat_flat, flat_tilt, tilt_tilt;
} Products;

static double fraction(const PfObservation *observation)
{
    return (double)observation->level / PF_HIGHEST_LEVEL;
}

static Totals add_up(const PfObservation *observations, size_t count)
{
    Totals totals = {0};

    for (const PfObservation *each = observations; each < observations + count; each++) {
        totals.cost_ns += each->cost_ns;
        totals.visits += each->visits;
        totals.level += each->level;
        totals.visited_level += each->visits * fraction(each);
    }
    totals.level = totals.level / count / PF_HIGHEST_LEVEL;
    totals.visited_level /= totals.visits;
    return totals;
}

static Products multiply(const PfObservation *observations, size_t count)
{
    Totals totals = add_up(observations, count);
    Products sums = {0};

    for (const PfObservation *each = observations; each < observations + count; each++) {
        double time_share = each->cost_ns / totals.cost_ns;
        double visit_share = each->visits / totals.visits;
        double level = fraction(each) - totals.level;
        double flat = time_share - visit_share;
        double tilt = time_share * totals.visited_level - visit_share * fraction(each);

        /* In an exactly flat curve, rounding must not pass for a trend. */
        if (fabs(flat) < count * DBL_EPSILON * visit_share)
            flat = 0;
        sums.level_level += level * level;
        sums.level_flat += level * flat;
        sums.level_tilt += level * tilt;
        sums.flat_flat += flat * flat;
        sums.flat_tilt += flat * tilt;
        sums.tilt_tilt += tilt * tilt;
    }
    return sums;
}

static void find_interval(PfSlope *slope, const Products *sums)
{
    double critical = pf_student_95(slope->freedom);
    double bound = sums->level_level * critical * critical / (critical * critical + slope->freedom);
    double square = sums->level_tilt * sums->level_tilt - bound * sums->tilt_tilt;
    double linear = sums->level_flat * sums->level_tilt - bound * sums->flat_tilt;
    double constant = sums->level_flat * sums->level_flat - bound * sums->flat_flat;
    double discriminant = linear * linear - square * constant;
    double low = (linear - sqrt(fmax(discriminant, 0))) / square;
    double high = (linear + sqrt(fmax(discriminant, 0))) / square;
    PfEstimate *estimate = &slope->estimate;

    /* If the parabola opens downwards, the slopes that fit lie outside its roots. */
    estimate->low = -INFINITY;
    estimate->high = INFINITY;
    if (square > 0 || (discriminant > 0 && estimate->value >= low))
        estimate->low = fmin(low, estimate->value);
    if (square > 0 || (discriminant > 0 && estimate->value <= high))
        estimate->high = fmax(high, estimate->value);
}

PfSlope pf_fit_slope(const PfObservation *observations, size_t count)
{
    Products sums = multiply(observations, count);
    double value = sums.level_flat == 0 ? 0 : sums.level_flat / sums.level_tilt;
    PfSlope slope = {
        .estimate = PF_NO_ESTIMATE,
        .standard_error = NAN,
        .freedom = count - 2.0,
        .r_squared = NAN,
        .p_value = NAN,
    };

    if (!(sums.level_level > 0) || !isfinite(value))
        return slope;
    slope.estimate.value = value;
    if (sums.flat_flat > 0)
        slope.r_squared =
            fmin(1, sums.level_flat * sums.level_flat / (sums.level_level * sums.flat_flat));
    if (slope.freedom < 1)
        return slope;

    double residual_squares =
        fmax(0, sums.flat_flat - 2 * value * sums.flat_tilt + value * value * sums.tilt_tilt);
    double explained = sums.flat_flat > 0 ? slope.r_squared : 0;
    double t = sqrt(slope.freedom * explained / fmax(1 - explained, DBL_EPSILON));

    slope.standard_error =
        sqrt(sums.level_level * residual_squares / slope.freedom) / fabs(sums.level_tilt);
    slope.p_value = 2 * pf_student_tail(t, slope.freedom);
    find_interval(&slope, &sums);
    return slope;
}
