#include "stats/thinning.h"
#include "unit.h"

PF_TEST(thinning_keeps_the_extremes_of_each_stretch_in_order)
{
    static const double values[] = {5, 9, 1, 4, 3, 3, 3, 3};
    static const guint expected[] = {1, 2, 4, 7};
    g_autoptr(GArray) kept = pf_thin(values, sizeof *values, G_N_ELEMENTS(values), 2);
    g_autoptr(GArray) all = pf_thin(values, 2 * sizeof *values, G_N_ELEMENTS(values) / 2, 100);

    ck_assert_uint_eq(kept->len, G_N_ELEMENTS(expected));
    ck_assert_mem_eq(kept->data, expected, sizeof expected);
    ck_assert_uint_eq(all->len, G_N_ELEMENTS(values) / 2);
}
