/* The arithmetic that large profiles spend their time in, against its plain counterparts. */
#include "formats/caliper/cali_line.h"
#include "stats/median.h"
#include "stats/moments.h"
#include "unit.h"

#include <math.h>
#include <stdlib.h>

PF_TEST(caliper_numbers_round_as_strtod_does)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    for (int i = 0; i < 50000; i++) {
        double value =
            g_rand_double_range(random, -1, 1) * pow(10, g_rand_int_range(random, -30, 30));
        g_autofree char *text =
            i % 2 == 0 ? g_strdup_printf("%.*g", 1 + i % 19, value) : g_strdup_printf("%f", value);
        double number = NAN;

        if (!pf_cali_number(text, &number, NULL) || number != g_ascii_strtod(text, NULL))
            ck_abort_msg("%s was read as %.17g", text, number);
    }
}

PF_TEST(caliper_numbers_are_whole_texts)
{
    static const char *const texts[] = {"", "-", "1e", "1e-", "1.2.3", "12 ms", "0x10", "1e+999"};
    double number = 0;

    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        ck_assert_msg(!pf_cali_number(texts[i], &number, NULL), "%s", texts[i]);
    ck_assert(pf_cali_number("-nan", &number, NULL) && isnan(number));
}

PF_TEST(selected_medians_equal_sorted_ones)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(2);

    for (size_t count = 1; count < 300; count++) {
        g_autofree double *values = g_new(double, count);

        for (size_t i = 0; i < count; i++)
            values[i] = g_rand_int_range(random, 0, count % 3 == 0 ? 4 : 1000);

        double selected = pf_median(values, count);
        qsort(values, count, sizeof *values, pf_compare_doubles);
        ck_assert_double_eq(selected, (values[(count - 1) / 2] + values[count / 2]) / 2);
    }
}
