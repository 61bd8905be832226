#include "stats/comparison.h"
#include "unit.h"

#include <math.h>

static PfRuns runs_around(double level, size_t count, double variance)
{
    PfRuns runs = {0};

    for (size_t i = 0; i < count; i++)
        pf_runs_add(&runs, level * exp(i % 2 == 0 ? 0.01 : -0.01), variance);
    return runs;
}

PF_TEST(a_comparison_is_a_ratio_of_geometric_means)
{
    PfRuns before = runs_around(10, 4, NAN);
    PfRuns after = runs_around(12, 4, NAN);
    PfComparison comparison = pf_compare_runs(&before, &after, NAN);

    ck_assert_double_eq_tol(comparison.ratio, 1.2, 1e-12);
    /* sqrt((3 * 0.02^2 + 8 * 0.01^2) / 9 / 2) times t(9) */
    ck_assert_double_eq_tol(log(comparison.high / comparison.ratio), 0.0105409 * 2.262157, 1e-6);
}

PF_TEST(noise_within_runs_and_in_like_series_weakens_the_evidence)
{
    PfRuns before = runs_around(10, 2, NAN);
    PfRuns after = runs_around(11, 2, NAN);
    PfRuns noisy_after = runs_around(11, 2, 1);
    double p_value = pf_compare_runs(&before, &after, NAN).p_value;

    ck_assert_double_gt(pf_compare_runs(&before, &noisy_after, NAN).p_value, 10 * p_value);
    ck_assert_double_gt(pf_compare_runs(&before, &after, 0.01).p_value, 10 * p_value);
}
