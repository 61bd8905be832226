#include "stats/estimate.h"

#include "stats/student.h"

PfEstimate pf_estimate_around(double value, double standard_error, double freedom)
{
    double half = freedom > 0 ? pf_student_95(freedom) * standard_error : NAN;

    return (PfEstimate){.value = value, .low = value - half, .high = value + half};
}

int pf_estimate_direction(PfEstimate self, double neutral)
{
    return (self.low > neutral) - (self.high < neutral);
}

gboolean pf_estimate_includes(PfEstimate self, double neutral)
{
    return self.low <= neutral && self.high >= neutral;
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
    return pf_estimate_around(pf_mean_or_nan(moments), pf_standard_error(moments),
                              moments->count - 1.0);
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
        return PF_NO_ESTIMATE;

    double ratio = self->count == 1 ? self->first : exp(self->log_sum / self->count);
    double freedom = self->variance * self->variance / self->freedom_weight;
    double half = self->variance == 0 ? 0 : NAN;

    if (isfinite(freedom) && freedom > 0)
        half = pf_student_95(freedom) * sqrt(self->variance) / self->count;
    return (PfEstimate){.value = ratio, .low = ratio * exp(-half), .high = ratio * exp(half)};
}

PfEstimate pf_ratio_as_percent(PfEstimate ratio)
{
    return (PfEstimate){
        .value = 100 * (ratio.value - 1),
        .low = 100 * (ratio.low - 1),
        .high = 100 * (ratio.high - 1),
    };
}
