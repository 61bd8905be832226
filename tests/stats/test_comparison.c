#include "stats/comparison.h"
#include "unit.h"

#include <math.h>
#include <stdlib.h>

#define RUNS(...)                                                                                  \
    (&(PfRuns){.values = (const double[]){__VA_ARGS__},                                            \
               .count = sizeof((double[]){__VA_ARGS__}) / sizeof(double)})

PF_TEST(the_noise_of_both_sides_is_pooled_with_a_prior)
{
    PfEvidence evidence = pf_weigh_runs(RUNS(0.2, 0.2), RUNS(-0.01, -0.01, 0.01, 0.01), NAN);

    ck_assert_double_eq(evidence.freedom, 8);
    ck_assert_double_eq_tol(evidence.run_deviation, sqrt((4 * 0.0004 + 4 * 0.0001) / 8), 1e-12);
    ck_assert_double_eq_tol(evidence.standard_error, evidence.run_deviation * sqrt(0.75), 1e-12);
}

PF_TEST(noise_within_runs_and_in_like_series_weakens_the_evidence)
{
    PfRuns noisy = *RUNS(-0.01, 0.01);
    double chance = pf_weigh_runs(RUNS(0.1, 0.1), &noisy, NAN).chance;

    ck_assert_double_gt(pf_weigh_runs(RUNS(0.1, 0.1), &noisy, 0.01).chance, 10 * chance);
    noisy.within_variance = 0.01;
    ck_assert_double_gt(pf_weigh_runs(RUNS(0.1, 0.1), &noisy, NAN).chance, 10 * chance);
}

/* Returns: the chance of a rise of 10% over five runs with this @variance, among like series. */
static double chance_over(double variance, double usual_variance)
{
    double step = sqrt(variance);

    return pf_weigh_runs(RUNS(0.1, 0.1, 0.1), RUNS(-step, -step, 0, step, step), usual_variance)
        .chance;
}

PF_TEST(a_spread_that_differs_from_like_series_by_luck_counts_as_theirs)
{
    double usual = chance_over(0.001, 0.001);

    ck_assert_double_eq_tol(chance_over(0.0006, 0.001), usual, 1e-12);
    ck_assert_double_eq_tol(chance_over(0.0018, 0.001), usual, 1e-12);
}

PF_TEST(a_spread_beyond_luck_is_the_series_own)
{
    double usual = chance_over(0.001, 0.001);

    ck_assert_double_lt(chance_over(0.00001, 0.001), usual / 2);
    ck_assert_double_gt(chance_over(0.01, 0.001), usual * 2);
}

PF_TEST(one_stray_run_on_either_side_hides_nothing_and_proves_nothing)
{
    ck_assert_double_lt(pf_weigh_runs(RUNS(0.2, 0.2, 3), RUNS(0, 0, 2), NAN).chance, 1e-4);
    ck_assert_double_lt(pf_weigh_runs(RUNS(-2, 0.2, 0.2), RUNS(-2, 0, 0), NAN).chance, 1e-4);
    ck_assert_double_gt(pf_weigh_runs(RUNS(0, 0, 3), RUNS(-2, 0, 0), NAN).chance, 0.1);
}

PF_TEST(a_slower_run_never_weakens_the_evidence)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    double values[8];

    for (int trial = 0; trial < 2000; trial++) {
        PfRuns runs = {.values = values, .count = (size_t)g_rand_int_range(random, 1, 9)};

        for (size_t i = 0; i < runs.count; i++)
            values[i] = g_rand_double_range(random, -0.1, 0.2);
        qsort(values, runs.count, sizeof *values, pf_compare_doubles);

        double chance = pf_weigh_runs(&runs, RUNS(-0.01, 0, 0.02), NAN).chance;
        values[g_rand_int_range(random, 0, (int)runs.count)] += pow(g_rand_double(random), 3);
        qsort(values, runs.count, sizeof *values, pf_compare_doubles);
        ck_assert_double_le(pf_weigh_runs(&runs, RUNS(-0.01, 0, 0.02), NAN).chance, chance + 1e-12);
    }
}
