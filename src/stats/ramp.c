#include "stats/ramp.h"

#include "stats/moments.h"

#include <glib.h>
#include <math.h>

/* A ramp's template is 0 before its start, rises evenly, and is 1 from its end on. */
PfRamp pf_fit_ramp(const double *values, size_t count)
{
    PfMoments all = pf_moments_of(values, count);
    PfRamp best = {.squares = INFINITY};
    double from_start = 0; /* the sum of the centred values from the start on */

    for (size_t start = 1; start < count; start++) {
        from_start -= values[start - 1] - all.mean;

        double weighted = 0; /* of the ramp's runs, by 1, 2, 3 and so on */
        double from_end = from_start;
        for (size_t end = start; end < count; end++) {
            double steps = end - start + 1;
            double sum = (steps - 1) / 2 + (count - end);
            double squares = (steps - 1) * (2 * steps - 1) / (6 * steps) + (count - end);
            double mean = sum / count;
            double spread = squares - sum * mean;
            double covariance = weighted / steps + from_end;
            double size = covariance / spread;

            if (all.squares - size * covariance < best.squares)
                best = (PfRamp){
                    .start = start,
                    .end = end,
                    .before = all.mean - size * mean,
                    .after = all.mean + size * (1 - mean),
                    .after_variance = 1.0 / count + pow(1 - mean, 2) / spread,
                    .squares = all.squares - size * covariance,
                };
            weighted += steps * (values[end] - all.mean);
            from_end -= values[end] - all.mean;
        }
    }
    return best;
}
