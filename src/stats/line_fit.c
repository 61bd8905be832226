#include "stats/line_fit.h"

#include "stats/moments.h"
#include "stats/student.h"

#include <math.h>

PfLineFit pf_fit_line(const double *x, const double *y, size_t count)
{
    PfMoments of_x = pf_moments_of(x, count);
    PfMoments of_y = pf_moments_of(y, count);
    double products = 0;

    for (size_t i = 0; i < count; i++)
        products += (x[i] - of_x.mean) * (y[i] - of_y.mean);

    PfLineFit fit = {products / of_x.squares, NAN, NAN, NAN, NAN};
    double residual_squares = 0;
    for (size_t i = 0; i < count; i++) {
        double residual = y[i] - of_y.mean - fit.slope * (x[i] - of_x.mean);
        residual_squares += residual * residual;
    }

    if (of_y.squares > 0)
        fit.r_squared = 1 - residual_squares / of_y.squares;
    if (count >= 3) {
        fit.slope_se = sqrt(residual_squares / (count - 2) / of_x.squares);

        double margin = pf_student_95(count - 2) * fit.slope_se;
        fit.slope_low = fit.slope - margin;
        fit.slope_high = fit.slope + margin;
    }
    return fit;
}
