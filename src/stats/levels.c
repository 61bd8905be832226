#include "stats/levels.h"

#include "stats/median.h"

#include <math.h>

/* Anything slower than this is a change of level, not noise. */
#define MOST_CORRELATION 0.7
#define UNKNOWN_CORRELATION 0.3
/* Real series also wander more slowly than the estimate sees. */
#define CORRELATION_MARGIN 0.05
/* An estimate from n runs has a standard error of about 1 / sqrt(n). */
#define PLAIN_ERRORS 2.5

PfRunScale pf_rescale_runs(double *values, size_t count, double origin, double sign)
{
    PfRunScale scale = {.origin = origin, .sign = sign};
    double mean_size = 0;
    gboolean is_positive = TRUE;

    for (size_t i = 0; i < count; i++) {
        mean_size += fabs(values[i] - origin) / count;
        is_positive = is_positive && values[i] > origin;
    }
    if (!is_positive)
        scale.unit = mean_size > 0 ? mean_size : 1;
    for (size_t i = 0; i < count; i++)
        values[i] = pf_to_run_scale(&scale, values[i]);
    return scale;
}

double pf_to_run_scale(const PfRunScale *self, double value)
{
    double distance = value - self->origin;

    return self->sign * (self->unit > 0 ? distance / self->unit : log(MAX(distance, G_MINDOUBLE)));
}

double pf_from_run_scale(const PfRunScale *self, double place)
{
    return self->origin +
           (self->unit > 0 ? self->sign * place * self->unit : exp(self->sign * place));
}

double pf_run_scale_slope(const PfRunScale *self, double value)
{
    return self->unit > 0 ? self->unit : MAX(value - self->origin, G_MINDOUBLE);
}

PfLevel pf_level_from_run_scale(const PfRunScale *self, PfLevel level)
{
    level.value = pf_from_run_scale(self, level.value);
    level.error *= pf_run_scale_slope(self, level.value);
    return level;
}

double pf_pool_correlations(double *estimates, size_t count, size_t runs)
{
    size_t known = 0;

    for (size_t i = 0; i < count; i++) {
        if (!isnan(estimates[i]))
            estimates[known++] = estimates[i];
    }
    if (known == 0)
        return UNKNOWN_CORRELATION;

    double pooled =
        pf_median(estimates, known) + 1 / sqrt((double)runs * known) + CORRELATION_MARGIN;
    return CLAMP(pooled, 0, MOST_CORRELATION);
}

double pf_choose_correlation(double pooled, double own, size_t runs)
{
    double least = own - PLAIN_ERRORS / sqrt(MIN(runs, 2 * PF_REACH));

    return least > pooled ? MIN(least, MOST_CORRELATION) : pooled;
}

PfLevels pf_find_levels(const double *values, size_t count, double origin, double strictness)
{
    g_assert(count >= PF_LEAST_RUNS);

    g_autofree double *scaled = g_memdup2(values, count * sizeof *values);
    g_autofree double *residuals = g_new(double, count);
    PfRunScale scale = pf_rescale_runs(scaled, count, origin, 1);
    double correlation = pf_run_correlation(scaled, count);
    PfTrack track = {
        .values = scaled,
        .count = count,
        .correlation = pf_pool_correlations(&correlation, 1, count),
        .noise_widening = 1,
    };
    PfLevels found = {pf_find_steps(&track, strictness, residuals)};

    for (guint i = 0; i < found.levels->len; i++) {
        PfLevel *level = &g_array_index(found.levels, PfLevel, i);

        *level = pf_level_from_run_scale(&scale, *level);
    }
    return found;
}

void pf_levels_clear(PfLevels *self)
{
    g_clear_pointer(&self->levels, g_array_unref);
}
