#include "io/csv_writer.h"
#include "unit.h"

#include <math.h>
#include <string.h>

static void assert_written_like_printf(double value)
{
    g_autoptr(GString) csv = g_string_new(NULL);
    g_autofree char *expected = g_strdup_printf("%.15g,", value);

    pf_csv_append_number(csv, value, ',');
    if (strcmp(csv->str, expected) != 0)
        ck_abort_msg("%a is written as %s, not as %s", value, csv->str, expected);
}

PF_TEST(csv_numbers_are_rounded_like_printf)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    for (int exponent = -10; exponent < 15; exponent++) {
        double power = pow(10, exponent);

        assert_written_like_printf(nextafter(power, 0));
        assert_written_like_printf(power);
        assert_written_like_printf(nextafter(power, INFINITY));
        for (int i = 0; i < 5000; i++) {
            assert_written_like_printf(power * g_rand_double_range(random, -10, 10));
            assert_written_like_printf(power * g_rand_int_range(random, 1, 1 << 16) / (1 << 16));
        }
    }
}

PF_TEST(csv_keeps_every_digit_of_a_whole_number)
{
    g_autoptr(GString) csv = g_string_new(NULL);

    pf_csv_append_number(csv, -0.0, ',');
    pf_csv_append_number(csv, -0x1p53, ',');
    pf_csv_append_number(csv, 1e20, '\n');
    ck_assert_str_eq(csv->str, "0,-9007199254740992,1e+20\n");
}

PF_TEST(csv_quotes_a_cell_that_a_reader_would_trim)
{
    g_autoptr(GString) csv = g_string_new(NULL);

    pf_csv_append_text(csv, " a", ',');
    pf_csv_append_text(csv, "a b", ',');
    pf_csv_append_text(csv, "", ',');
    pf_csv_append_text(csv, "b ", '\n');
    ck_assert_str_eq(csv->str, "\" a\",a b,,\"b \"\n");
}
