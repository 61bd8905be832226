#include "base/words.h"
#include "report/document.h"
#include "unit.h"

#include <math.h>

PF_TEST(numbers_keep_three_significant_digits)
{
    ck_assert_str_eq(g_intern_string(pf_number(0.012345).text), "0.0123");
    ck_assert_str_eq(g_intern_string(pf_number(9.996).text), "10.0");
    ck_assert_str_eq(g_intern_string(pf_number(-1234567.8).text), "−1,234,568");
    ck_assert_str_eq(g_intern_string(pf_fixed(-0.001, 1).text), "0.0");
    ck_assert_str_eq(g_intern_string(pf_number(G_MAXDOUBLE).text), "1.80e+308");
    ck_assert_str_eq(g_intern_string(pf_number(NAN).text), "–");
}

PF_TEST(quantities_take_a_fitting_unit)
{
    ck_assert_str_eq(g_intern_string(pf_quantity(1250000, "ns").text), "1.25\u00a0ms");
    ck_assert_str_eq(g_intern_string(pf_quantity(999.9, "ms").text), "1.00\u00a0s");
    ck_assert_str_eq(g_intern_string(pf_quantity(2048, "MiB").text), "2.00\u00a0GiB");
    ck_assert_str_eq(g_intern_string(pf_quantity(7, "count").text), "7");
    ck_assert_str_eq(g_intern_string(pf_signed_quantity(12.5, "%").text), "+12.5%");
}

PF_TEST(marks_in_arguments_stay_text)
{
    g_autoptr(PfArena) arena = pf_arena_new();
    PfText *text = pf_text(arena, "`%s` gains *%d%%*", "f(char*, `x`)", 5);
    const PfSpan *spans = &g_array_index(text->spans, PfSpan, 0);

    ck_assert_uint_eq(text->spans->len, 3);
    ck_assert_int_eq(spans[0].style, PF_SPAN_NAME);
    ck_assert_str_eq(spans[0].text, "f(char*, `x`)");
    ck_assert_int_eq(spans[2].style, PF_SPAN_STRONG);
    ck_assert_str_eq(spans[2].text, "5%");
}

PF_TEST(anchors_are_unique_and_colours_stable)
{
    g_autoptr(PfDocument) document = pf_document_new("Title", "2027-01-02");
    PfBlock *section = pf_document_add_section(document, "Call <trees>");

    ck_assert_str_eq(section->anchor, "call-trees");
    ck_assert_str_eq(pf_add_heading(section, 1, "call trees")->anchor, "call-trees-2");
    ck_assert_int_eq(pf_document_colour(document, "source", "a"), PF_COLOUR_SERIES);
    ck_assert_int_eq(pf_document_colour(document, "source", "b"), PF_COLOUR_SERIES + 1);
    ck_assert_int_eq(pf_document_colour(document, "source", "a"), PF_COLOUR_SERIES);
}

PF_TEST(only_a_long_commit_hash_is_cut)
{
    static const char *const cases[][2] = {
        {"3f9c2ab41d0e5a6b7c8d9e0f1a2b3c4d5e6f7a8b", "3f9c2ab4"},
        {"3f9c2ab41d0e", "3f9c2ab41d0e"},
        {"20270102031500123", "20270102031500123"},
        {"v3.10-42-g3f9c2ab41d0e", "v3.10-42-g3f9c2ab41d0e"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *shown = pf_short_commit(cases[i][0]);

        ck_assert_str_eq(shown, cases[i][1]);
    }
}
