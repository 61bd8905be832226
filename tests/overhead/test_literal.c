#include "formats/mantis/python/literal.h"
#include "unit.h"

#include <math.h>
#include <string.h>

static const PfObject *parse(PfObjectPool *pool, const char *text)
{
    const PfObject *value = pf_literal_parse(pool, text, strlen(text), NULL);

    ck_assert_msg(value != NULL, "%s was refused", text);
    return value;
}

PF_TEST(literal_numbers_are_rounded_as_strtod_rounds_them)
{
    g_autoptr(PfObjectPool) pool = pf_object_pool_new();
    g_autoptr(GRand) random = g_rand_new_with_seed(1);

    for (int i = 0; i < 20000; i++) {
        double magnitude = pow(10, g_rand_int_range(random, -6, 19));
        g_autofree char *text = g_strdup_printf(i % 2 == 0 ? "%.*f" : "%.*e", i % 17,
                                                g_rand_double_range(random, -1, 1) * magnitude);

        ck_assert_msg(parse(pool, text)->number == g_ascii_strtod(text, NULL), "%s", text);
    }
}

PF_TEST(literal_containers_keep_their_items_in_order)
{
    g_autoptr(PfObjectPool) pool = pf_object_pool_new();
    g_autoptr(GString) text = g_string_new("[");

    for (int i = 0; i < 1000; i++)
        g_string_append_printf(text, "( %d, {'k': None} ,),", i);

    const PfObject *list = parse(pool, g_string_append_c(text, ']')->str);
    ck_assert_uint_eq(list->length, 1000);
    for (int i = 0; i < 1000; i++) {
        const PfObject *pair = pf_list_item(list, i);

        ck_assert_double_eq(pf_list_item(pair, 0)->number, i);
        ck_assert(pf_object_is(pf_dict_value(pf_list_item(pair, 1), "k"), PF_OBJECT_NONE));
    }
}

PF_TEST(literal_strings_and_numpy_scalars_are_unwrapped)
{
    g_autoptr(PfObjectPool) pool = pf_object_pool_new();

    ck_assert(pf_object_spells(parse(pool, "'a\\'\\\\\\t\\xe9\\u20ac\\U0001f600'"), "a'\\\té€😀"));
    ck_assert(pf_object_spells(parse(pool, "np.str_(\"it's\")"), "it's"));
    ck_assert_double_eq(parse(pool, "numpy.int64(-3)")->number, -3);
    ck_assert(isnan(parse(pool, "np.float64(nan)")->number));
    ck_assert_double_eq(parse(pool, "np.True_")->number, 1);
    ck_assert_int_eq(parse(pool, "<NA>")->type, PF_OBJECT_NONE);
}

PF_TEST(literal_datetimes_count_microseconds_across_a_leap_day)
{
    g_autoptr(PfObjectPool) pool = pf_object_pool_new();
    const PfObject *before = parse(pool, "datetime.datetime(2024, 2, 28, 23, 59)");
    const PfObject *after = parse(pool, "datetime.datetime(2024, 3, 1, 0, 0, 1, 5)");

    ck_assert_int_eq(after->microseconds - before->microseconds,
                     G_TIME_SPAN_DAY + 61 * G_TIME_SPAN_SECOND + 5);
}

PF_TEST(literal_faults_are_named)
{
    g_autofree char *deep = g_strnfill(100000, '[');
    const char *const cases[][2] = {
        {"[1, 2", "a comma or a closing bracket at character 6"},
        {"[1 2]", "a comma"},
        {"[1] 2", "nothing more"},
        {"['a", "a closing quote"},
        {"['\\q']", "an escape"},
        {"['\\x4']", "an escape"},
        {"{1: }", "a value"},
        {"{1, 2}", "a colon"},
        {"[1e]", "an exponent"},
        {"[open('x')]", "a value"},
        {"np.float64(1, 2)", "one value"},
        {"datetime.datetime(2023, 2, 29, 0, 0)", "a date and time"},
        {deep, "limit of 100"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(PfObjectPool) pool = pf_object_pool_new();
        g_autoptr(GError) error = NULL;

        ck_assert_ptr_null(pf_literal_parse(pool, cases[i][0], strlen(cases[i][0]), &error));
        ck_assert_msg(strstr(error->message, cases[i][1]) != NULL, "%s", error->message);
    }
}
