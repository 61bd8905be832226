#include "stats/rank_sums.h"
#include "unit.h"

PF_TEST(rising_pairs_are_counted_for_each_split_and_ties_count_half)
{
    static const double values[] = {2, 1, 3, 3, 5};
    double shares[G_N_ELEMENTS(values)] = {0};

    pf_shares_of_rising_pairs(values, G_N_ELEMENTS(values), shares);
    ck_assert_double_eq(shares[1], 3.0 / 4);
    ck_assert_double_eq(shares[2], 1);
    ck_assert_double_eq(shares[3], 5.5 / 6);
    ck_assert_double_eq(shares[4], 1);
}
