#include "base/pattern.h"
#include "unit.h"

static gboolean matches(const char *pattern, const char *text)
{
    g_autoptr(GRegex) regex = pf_regex_new(pattern, NULL);

    ck_assert_ptr_nonnull(regex);
    return pf_regex_matches(regex, text);
}

PF_TEST(patterns_are_perls_and_posix_ones_keep_their_meaning)
{
    ck_assert(matches("^run\\d+[\\d.]$", "run12."));
    ck_assert(matches("^[[:alpha:]]{,3}[/\\]$", "ab\\"));
    ck_assert(matches("\\<main\\>", "a main b") && !matches("\\<main\\>", "remains"));
    ck_assert(matches("^a.b$", "a\xff"
                               "b") &&
              !matches("^a$", "a\n"));
}

PF_TEST(a_group_takes_the_longest_alternative)
{
    g_autoptr(GRegex) regex = pf_regex_new("/(gpu|gpu2)", NULL);
    g_autofree char *group = pf_regex_first_group(regex, "logs/gpu2/a.log");

    ck_assert_str_eq(group, "gpu2");
    ck_assert_ptr_null(pf_regex_first_group(regex, "logs/cpu/a.log"));
}

PF_TEST(extreme_patterns_end)
{
    g_autofree char *brackets = g_strnfill(40000, '(');
    g_autoptr(GError) error = NULL;

    ck_assert_ptr_null(pf_regex_new(brackets, &error));
    ck_assert_uint_lt(strlen(error->message), 200);
    ck_assert(matches("(.{0,32767})", "anything"));
    ck_assert(matches("(a*)*b|c", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaac"));
}
