#include "io/lines.h"
#include "unit.h"

#include <string.h>

static void append_piece(GString *joined, const char *path, gint64 start, gint64 end)
{
    g_autoptr(PfLines) lines = pf_lines_open_piece(&(PfPiece){path, start, end}, NULL);

    for (const PfLine *line = pf_lines_next(lines); line != NULL; line = pf_lines_next(lines))
        g_string_append_printf(joined, "%s%c", line->text, line->is_complete ? '|' : '!');
    ck_assert(pf_lines_finish(lines, NULL));
}

PF_TEST(lines_are_read_once_wherever_the_file_is_cut)
{
    static const char content[] = "\xEF\xBB\xBFone\r\n\nthree and more\nx\nlast";
    const char *path = pf_test_file(content);

    for (gint64 first = 4; first < (gint64)strlen(content); first++) {
        for (gint64 second = first; second <= (gint64)strlen(content); second++) {
            g_autoptr(GString) joined = g_string_new(NULL);

            append_piece(joined, path, 0, first);
            append_piece(joined, path, first, second);
            append_piece(joined, path, second, G_MAXINT64);
            ck_assert_str_eq(joined->str, "one||three and more|x|last!");
        }
    }
}

PF_TEST(a_line_may_outgrow_the_buffer)
{
    g_autofree char *content = g_strnfill(1000000, 'x');
    g_autoptr(PfLines) lines = pf_lines_open(pf_test_file(content), NULL);

    ck_assert_uint_eq(pf_lines_next(lines)->length, 1000000);
    ck_assert_ptr_null(pf_lines_next(lines));
}

PF_TEST(lines_of_any_end_are_numbered_through)
{
    g_autoptr(PfLines) lines = pf_lines_open(pf_test_file("a\rb\r\n\rc\nd\re"), NULL);
    g_autoptr(GString) joined = g_string_new(NULL);

    for (const PfLine *line; (line = pf_lines_next_any_end(lines)) != NULL;)
        g_string_append_printf(joined, "%zu%s%c", line->number, line->text,
                               line->is_complete ? '|' : '!');
    ck_assert_str_eq(joined->str, "1a|2b|3|4c|5d|6e!");
}

PF_TEST(a_progress_display_may_hold_bare_crs)
{
    ck_assert(pf_check_lines_readable(pf_test_file("10%\r100%\nresult\n"), NULL));
}
