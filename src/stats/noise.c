#include "stats/noise.h"

#include "stats/median.h"

#include <glib.h>
#include <math.h>

#define MOST_VALUES (2 * PF_REACH)
/* The median distance of a Gaussian from its mean, in deviations. */
#define MEDIAN_DISTANCE 0.6745
/* Changes beyond so many deviations are left out, and the deviation is measured again. */
#define TRIMMED_DEVIATIONS 2.85
#define TRIMMING_ROUNDS 2
/* The correlation is read from how much more runs differ at this distance than neighbours do. */
#define FAR_LAG 3
#define LEAST_RUNS_FOR_CORRELATION 8

double pf_change_deviation(const double *values, size_t count, size_t lag)
{
    size_t pairs = count > lag ? MIN(count - lag, MOST_VALUES) : 0;
    double changes[MOST_VALUES];
    double distances[MOST_VALUES];
    double drift = 0;

    if (pairs == 0)
        return 0;
    for (size_t i = 0; i < pairs; i++) {
        changes[i] = (values[count - 1 - i] - values[count - 1 - i - lag]) / G_SQRT2;
        distances[i] = fabs(changes[i]);
    }

    double deviation = pf_median(distances, pairs) / MEDIAN_DISTANCE;
    for (int round = 0; round < TRIMMING_ROUNDS; round++) {
        double limit = TRIMMED_DEVIATIONS * MAX(deviation, PF_LEAST_DEVIATION);
        double sum = 0;
        double squares = 0;
        double kept = 0;

        for (size_t i = 0; i < pairs; i++) {
            double weight = fabs(changes[i]) <= limit;

            sum += weight * changes[i];
            squares += weight * changes[i] * changes[i];
            kept += weight;
        }
        drift = sum / MAX(kept, 1);
        deviation = sqrt(squares / MAX(kept, 1));
    }
    return sqrt(MAX(deviation * deviation - drift * drift, 0));
}

double pf_run_correlation(const double *values, size_t count)
{
    double near = pf_change_deviation(values, count, 1);
    if (count < LEAST_RUNS_FOR_CORRELATION || near < PF_LEAST_DEVIATION / 2)
        return NAN;

    /* The ratio of the variances is 1 + r + r * r. */
    double ratio = pow(pf_change_deviation(values, count, FAR_LAG) / near, 2);
    return ratio < 1 ? ratio - 1 : sqrt(ratio - 0.75) - 0.5;
}

double pf_effective_runs(double count, double correlation)
{
    return 1 + (count - 1) * (1 - correlation) / (1 + correlation);
}

double pf_typical_value(const double *values, size_t count, double limit)
{
    double sample[MOST_VALUES];
    size_t size = MIN(count, MOST_VALUES);
    double sum = 0;

    for (size_t i = 0; i < size; i++)
        sample[i] = values[size == count ? i : i * count / size];

    double median = pf_median(sample, size);
    for (size_t i = 0; i < count; i++)
        sum += CLAMP(values[i] - median, -limit, limit);
    return median + sum / count;
}

void pf_remove_spikes(const double *values, size_t count, double *smooth)
{
    for (size_t i = 0; i < count; i++) {
        const double *three = values + CLAMP(i, 1, count - 2) - 1;
        double low = MIN(three[0], three[1]);
        double high = MAX(three[0], three[1]);

        smooth[i] = CLAMP(three[2], low, high);
    }
}
