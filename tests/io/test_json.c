#include "io/json_cursor.h"
#include "unit.h"

#include <string.h>

static const char *const names[] = {"requête", "é", "行列積", "a long name, then é and more of it"};

PF_TEST(json_strings_and_keys_may_hold_any_letter)
{
    g_autoptr(json_tokener) tokener = pf_json_tokener_new();

    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *line = g_strdup_printf("{\"%s\": \"%s\"} ", names[i], names[i]);
        g_autoptr(json_object) object = pf_json_parse_line(tokener, line, strlen(line), NULL);

        ck_assert_pstr_eq(pf_json_string(object, names[i], NULL), names[i]);
    }
}

PF_TEST(json_stays_strict_around_letters_past_ascii)
{
    static const char *const lines[] = {
        "{\"a\": é}",       "{\"a\": \"é\",}",
        "{\"a\": \"é\"} é", "{\"a\": \"é\" /* é */}",
        "{\"a\": 'é'}",     "{\"a\": \"\\é\"}",
        "{\"a\": \"é",      "{\"é\": NULL}",
        "{\"a\": 1é}",      "",
    };
    g_autoptr(json_tokener) tokener = pf_json_tokener_new();

    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        g_autoptr(GError) error = NULL;

        ck_assert_ptr_null(pf_json_parse_line(tokener, lines[i], strlen(lines[i]), &error));
        ck_assert_ptr_nonnull(error);
    }
}

PF_TEST(json_cursor_reads_letters_past_ascii_across_its_blocks)
{
    const size_t count = 60000;
    g_autoptr(GString) text = g_string_new("[");

    for (size_t i = 0; i < count; i++)
        g_string_append_printf(text, "\"%s\"%c", names[i % G_N_ELEMENTS(names)],
                               i + 1 < count ? ',' : ']');

    g_autoptr(PfJsonCursor) cursor = pf_json_cursor_open(pf_test_file(text->str), NULL);
    size_t matches = 0;
    pf_json_enter_array(cursor);
    while (pf_json_next_element(cursor)) {
        g_autoptr(json_object) name = pf_json_take(cursor);

        matches +=
            g_strcmp0(json_object_get_string(name), names[matches % G_N_ELEMENTS(names)]) == 0;
    }
    ck_assert(pf_json_cursor_finish(cursor, NULL));
    ck_assert_uint_eq(matches, count);
}
