#include "base/values.h"
#include "unit.h"

PF_TEST(dates_are_read_in_common_spellings)
{
    static const char *const spellings[] = {"2027-01-31", "2027/1/31",   "20270131",
                                            "31.1.2027",  "31 Jan 2027", "January 31, 2027",
                                            "1/31/2027",  "31/01/2027",  "2027-01-31 00:00:00"};
    PfIsoDate date;

    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++) {
        ck_assert_msg(pf_parse_date(spellings[i], &date, NULL), "%s", spellings[i]);
        ck_assert_str_eq(date.text, "2027-01-31");
    }
}

PF_TEST(doubtful_dates_are_refused)
{
    static const char *const spellings[] = {"01/02/2027", "2027-02-30", "27-01-02", "2027-01-02x",
                                            ""};
    PfIsoDate date;

    for (size_t i = 0; i < G_N_ELEMENTS(spellings); i++)
        ck_assert_msg(!pf_parse_date(spellings[i], &date, NULL), "%s", spellings[i]);
}

PF_TEST(integers_wrap_but_do_not_saturate)
{
    gint64 value = 0;

    ck_assert(pf_parse_wrapped("18446744073709551611", &value));
    ck_assert_int_eq(value, -5);
    ck_assert(!pf_parse_wrapped("18446744073709551616", &value));
    ck_assert(!pf_parse_count("9223372036854775808", &value));
}
