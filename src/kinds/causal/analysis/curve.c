#include "kinds/causal/analysis/curve.h"

#include "stats/moments.h"

#include <math.h>

/* A level below this, at which the program took over twice as long, is left out of the area. */
#define LOWEST_SPEEDUP_IN_AREA (-100)

PfSpeedupLevel pf_speedup_level_pool(const PfObservation *observations, size_t count)
{
    PfSpeedupLevel level = {
        .level = observations->level, .experiments = count, .observations = observations};
    double cost_ns = 0;
    double squares = 0;

    for (size_t i = 0; i < count; i++) {
        cost_ns += observations[i].cost_ns;
        level.visits += observations[i].visits;
    }
    level.period_ns = cost_ns / level.visits;

    /* The variance of a ratio estimator. */
    for (size_t i = 0; i < count; i++) {
        double residual = observations[i].cost_ns - level.period_ns * observations[i].visits;
        squares += residual * residual;
    }
    level.period_variance =
        count < 2 ? NAN : count / (count - 1.0) * squares / (level.visits * level.visits);
    return level;
}

static void compare_with_baseline(PfSpeedupLevel *level, const PfSpeedupLevel *baseline,
                                  double deviations)
{
    double base_ns = baseline->period_ns;
    double ratio = level->period_ns / base_ns;
    PfMoments single_speedups = {0};

    for (size_t i = 0; i < level->experiments; i++) {
        const PfObservation *observation = &level->observations[i];
        if (observation->visits > 0)
            pf_moments_add(&single_speedups,
                           100 * (base_ns - observation->cost_ns / observation->visits) / base_ns);
    }
    level->speedup = 100 * (base_ns - level->period_ns) / base_ns;
    level->spread = deviations * pf_population_stddev(&single_speedups);
    level->standard_error =
        level == baseline
            ? NAN
            : 100 * sqrt(level->period_variance + ratio * ratio * baseline->period_variance) /
                  base_ns;
}

static double trapezoid(const PfSpeedupLevel *left, const PfSpeedupLevel *right)
{
    return (right->level - left->level) * (left->speedup + right->speedup) / 2;
}

static double largest_running_mean(const PfCurve *self)
{
    const PfSpeedupLevel *previous = &self->levels[0];
    double area = 0;
    double largest = 0;

    for (size_t i = 1; i < self->level_count; i++) {
        const PfSpeedupLevel *level = &self->levels[i];
        if (level->speedup < LOWEST_SPEEDUP_IN_AREA)
            continue;
        area += trapezoid(previous, level);
        largest = fmax(largest, area / level->level);
        previous = level;
    }
    return largest;
}

void pf_curve_compute(PfCurve *self, double deviations)
{
    PfMoments areas = {0};

    for (size_t i = 0; i < self->level_count; i++) {
        PfSpeedupLevel *level = &self->levels[i];

        compare_with_baseline(level, &self->levels[0], deviations);
        self->max_speedup = fmax(self->max_speedup, level->speedup);
        self->min_speedup = fmin(self->min_speedup, level->speedup);
        if (i > 0) {
            double area = trapezoid(level - 1, level);
            self->impact_sum += area;
            pf_moments_add(&areas, area);
        }
    }
    self->impact_avg = areas.mean;
    self->impact_err = deviations * pf_population_stddev(&areas);
    self->max_normalized_area = largest_running_mean(self);
}
