#include "kinds/overhead/analysis/averager.h"
#include "unit.h"

#include <math.h>

static PfMoments moments(size_t count, double mean, double stddev)
{
    return (PfMoments){count, mean, stddev * stddev * (count - 1)};
}

PF_TEST(runs_of_one_replicate_count_once)
{
    PfAverager averager = {0};

    pf_averager_add(&averager, 0, 1);
    pf_averager_add(&averager, 0, 3);
    pf_averager_add(&averager, 1, NAN);
    pf_averager_add(&averager, 2, 6);

    PfMoments result = pf_averager_finish(&averager);
    ck_assert_uint_eq(result.count, 2);
    ck_assert_double_eq(result.mean, 4);
    ck_assert_double_eq_tol(pf_estimate_mean(&result).high, 4 + 2 * 12.706204736, 1e-8);
}

PF_TEST(ratio_has_welchs_interval_on_the_log_scale)
{
    PfMoments monitored = moments(4, 3.5343223, 0.4651885);
    PfMoments plain = moments(4, 4.3281565, 1.7953055);
    PfRatios ratios = {0};

    pf_ratios_add(&ratios, &monitored, &plain);

    PfEstimate overhead = pf_ratio_as_percent(pf_ratios_estimate(&ratios));
    ck_assert_double_eq_tol(overhead.value, -18.341163, 1e-4);
    ck_assert_double_eq_tol(overhead.low, -56.582775, 1e-4);
    ck_assert_double_eq_tol(overhead.high, 53.583415, 1e-4);
    ck_assert(pf_estimate_includes(pf_ratios_estimate(&ratios), 1));
}

PF_TEST(ratio_of_single_runs_has_no_interval_and_one_of_exact_runs_no_width)
{
    PfMoments single = moments(1, 2, 0);
    PfMoments slow = moments(3, 4, 0);
    PfMoments quick = moments(3, 2, 0);
    PfRatios unsure = {0};
    PfRatios sure = {0};

    pf_ratios_add(&unsure, &slow, &single);
    pf_ratios_add(&sure, &slow, &quick);
    ck_assert(isnan(pf_ratios_estimate(&unsure).low));
    ck_assert_int_eq(pf_estimate_direction(pf_ratios_estimate(&unsure), 1), 0);
    ck_assert_double_eq(pf_ratios_estimate(&sure).low, 2);
}

static PfMoments noisy_runs(GRand *random, double seconds)
{
    PfMoments runs = {0};

    for (int i = 0; i < 4; i++)
        pf_moments_add(&runs, seconds * g_rand_double_range(random, 0.95, 1.05));
    return runs;
}

PF_TEST(interval_of_a_mean_ratio_covers_the_truth_19_times_in_20)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    int covered = 0;

    for (int trial = 0; trial < 2000; trial++) {
        PfRatios ratios = {0};

        for (int benchmark = 1; benchmark <= 3; benchmark++) {
            PfMoments monitored = noisy_runs(random, 10 * benchmark * benchmark);
            PfMoments plain = noisy_runs(random, 10 * benchmark);

            pf_ratios_add(&ratios, &monitored, &plain);
        }

        PfEstimate mean = pf_ratios_estimate(&ratios);
        covered += mean.low <= cbrt(6) && cbrt(6) <= mean.high;
    }
    ck_assert_int_ge(covered, 1870);
    ck_assert_int_le(covered, 1940);
}
