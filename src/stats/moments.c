#include "stats/moments.h"

#include <math.h>

void pf_moments_add(PfMoments *self, double value)
{
    double distance = value - self->mean;

    self->count++;
    self->mean += distance / self->count;
    self->squares += distance * (value - self->mean);
}

PfMoments pf_moments_of(const double *values, size_t count)
{
    PfMoments moments = {0};

    for (size_t i = 0; i < count; i++)
        pf_moments_add(&moments, values[i]);
    return moments;
}

double pf_population_stddev(const PfMoments *self)
{
    return self->count == 0 ? NAN : sqrt(self->squares / self->count);
}

double pf_sample_variance(const PfMoments *self)
{
    return self->count < 2 ? NAN : self->squares / (self->count - 1);
}

PfExtremes pf_extremes_of(const double *values, size_t count)
{
    PfExtremes extremes = {.lowest = INFINITY, .highest = -INFINITY};

    for (size_t i = 0; i < count; i++) {
        extremes.lowest = fmin(extremes.lowest, values[i]);
        extremes.highest = fmax(extremes.highest, values[i]);
    }
    return extremes;
}

int pf_order(double a, double b)
{
    if (isnan(a) || isnan(b))
        return !isnan(b) - !isnan(a);
    return (a > b) - (a < b);
}

int pf_compare_doubles(const void *a, const void *b)
{
    return pf_order(*(const double *)a, *(const double *)b);
}
