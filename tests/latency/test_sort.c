#include "kinds/latency/analysis/sort.h"
#include "stats/moments.h"
#include "unit.h"

#include <math.h>
#include <stdlib.h>

static void check_against_comparison_sort(size_t count, double low, double high, gboolean are_whole)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(count);
    g_autofree double *values = g_new(double, count);
    g_autofree double *expected = g_new(double, count);
    g_autofree double *scratch = g_new(double, count);

    for (size_t i = 0; i < count; i++) {
        double value = g_rand_double_range(random, low, high);

        expected[i] = values[i] = are_whole ? round(value) : value;
    }
    qsort(expected, count, sizeof *expected, pf_compare_doubles);
    pf_radix_sort(values, scratch, count);
    for (size_t i = 0; i < count; i++)
        ck_assert_double_eq(values[i], expected[i]);
}

PF_TEST(radix_sort_agrees_with_a_comparison_sort)
{
    static const size_t counts[] = {1, 2, 32, 33, 200, 5000};

    for (size_t i = 0; i < G_N_ELEMENTS(counts); i++) {
        check_against_comparison_sort(counts[i], 5e6, 3e7, TRUE);
        check_against_comparison_sort(counts[i], -3, 3, TRUE);
        check_against_comparison_sort(counts[i], -1e18, 1e18, FALSE);
        check_against_comparison_sort(counts[i], 7, 7, TRUE);
    }
}
