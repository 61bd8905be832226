#include "kinds/overhead/analysis/estimate.h"

#include "stats/student.h"

#include <math.h>

static void close_replicate(PfAverager *self)
{
    if (self->current.count == 0)
        return;
    pf_moments_add(&self->replicates, self->current.mean);
    if (self->kept != NULL)
        g_array_append_val(self->kept, self->current.mean);
    self->current = (PfMoments){0};
}

void pf_averager_add(PfAverager *self, guint replicate, double value)
{
    if (isnan(value))
        return;
    if (replicate != self->current_replicate)
        close_replicate(self);
    self->current_replicate = replicate;
    pf_moments_add(&self->current, value);
}

PfMoments pf_averager_finish(PfAverager *self)
{
    close_replicate(self);
    return self->replicates;
}

double pf_mean_or_nan(const PfMoments *moments)
{
    return moments->count > 0 ? moments->mean : NAN;
}

double pf_standard_error(const PfMoments *moments)
{
    return sqrt(pf_sample_variance(moments) / moments->count);
}

PfEstimate pf_estimate_mean(const PfMoments *moments)
{
    double mean = pf_mean_or_nan(moments);
    double half = NAN;

    if (moments->count >= 2)
        half = pf_student_95(moments->count - 1) * pf_standard_error(moments);
    return (PfEstimate){mean, mean - half, mean + half};
}

static void add_uncertainty(PfRatios *self, const PfMoments *side)
{
    double variance = pf_sample_variance(side) / (side->count * side->mean * side->mean);

    self->variance += variance;
    self->freedom_weight += variance * variance / (side->count - 1);
}

void pf_ratios_add(PfRatios *self, const PfMoments *numerator, const PfMoments *denominator)
{
    double ratio = numerator->mean / denominator->mean;

    if (self->count++ == 0)
        self->first = ratio;
    self->log_sum += log(ratio);
    add_uncertainty(self, numerator);
    add_uncertainty(self, denominator);
}

PfEstimate pf_ratios_estimate(const PfRatios *self)
{
    if (self->count == 0)
        return (PfEstimate){NAN, NAN, NAN};

    double ratio = self->count == 1 ? self->first : exp(self->log_sum / self->count);
    double freedom = self->variance * self->variance / self->freedom_weight;
    double half = self->variance == 0 ? 0 : NAN;

    if (isfinite(freedom) && freedom > 0)
        half = pf_student_95(freedom) * sqrt(self->variance) / self->count;
    return (PfEstimate){ratio, ratio * exp(-half), ratio * exp(half)};
}

PfEstimate pf_ratio_as_percent(PfEstimate ratio)
{
    return (PfEstimate){100 * (ratio.value - 1), 100 * (ratio.low - 1), 100 * (ratio.high - 1)};
}

int pf_ratio_direction(PfEstimate ratio)
{
    return (ratio.low > 1) - (ratio.high < 1);
}

gboolean pf_ratio_is_noise(PfEstimate ratio)
{
    return ratio.low <= 1 && ratio.high >= 1;
}
