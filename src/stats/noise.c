#include "stats/noise.h"

#include "stats/median.h"

#include <glib.h>
#include <math.h>

#define SAMPLE_SIZE 128
/* The median distance of a Gaussian from its mean, in deviations. */
#define MEDIAN_DISTANCE 0.6745
#define TRIMMING_ROUNDS 2
/* Runs this far apart count as independent. A step spoils as many differences as the lag is long,
 * so a short series gets a shorter one. */
#define LONGEST_LAG 8
#define RUNS_PER_LAG 16

double pf_typical_value(const double *values, size_t count)
{
    double sample[SAMPLE_SIZE];
    size_t size = MIN(count, SAMPLE_SIZE);

    for (size_t i = 0; i < size; i++)
        sample[i] = values[i * count / size];
    return pf_median(sample, size);
}

/* Returns: the deviation that runs would have if those @lag apart were independent. */
static double deviation_at_lag(const double *values, size_t count, size_t lag)
{
    size_t pairs = count - lag;
    g_autofree double *distances = g_new(double, pairs);

    for (size_t i = 0; i < pairs; i++)
        distances[i] = fabs(values[i + lag] - values[i]) / G_SQRT2;

    double deviation = pf_typical_value(distances, pairs) / MEDIAN_DISTANCE;
    for (int round = 0; round < TRIMMING_ROUNDS; round++) {
        double limit = PF_SPIKE_DEVIATIONS * fmax(deviation, PF_LEAST_DEVIATION);
        double squares = 0;
        size_t kept = 0;

        for (size_t i = 0; i < pairs; i++) {
            if (distances[i] <= limit) {
                squares += distances[i] * distances[i];
                kept++;
            }
        }
        deviation = sqrt(squares / MAX(kept, 1));
    }
    return fmax(deviation, PF_LEAST_DEVIATION);
}

PfNoise pf_noise_guess(const double *values, size_t count)
{
    size_t lag = MIN(count / RUNS_PER_LAG, LONGEST_LAG);
    double near = deviation_at_lag(values, count, 1);
    double far = lag > 1 ? fmax(near, deviation_at_lag(values, count, lag)) : near;
    double correlation = fmin(1 - near * near / (far * far), PF_MOST_CORRELATION);

    return (PfNoise){near / sqrt(1 - correlation), correlation};
}

double pf_noise_effective_count(const PfNoise *self, double count)
{
    return 1 + (count - 1) * (1 - self->correlation) / (1 + self->correlation);
}
