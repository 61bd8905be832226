#include "base/words.h"

#include "base/word_breaks.h"

#include <string.h>

#define LONGEST_KEPT_HASH 16
#define SHORT_HASH_LENGTH 8
#define EXCERPT_BYTES 60

/* More than anyone reads of a name or a tooltip. */
#define LONGEST_LABEL 2000

/* XML refuses some of these, and Cairo all. */
static gboolean is_noncharacter(gunichar character)
{
    return (character & 0xFFFEU) == 0xFFFEU || (character >= 0xFDD0 && character <= 0xFDEF);
}

static gboolean is_printable_ascii(const char *text)
{
    while (g_ascii_isprint(*text))
        text++;
    return *text == '\0';
}

char *pf_printable(const char *text)
{
    if (is_printable_ascii(text))
        return g_strdup(text);

    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *printable = g_string_sized_new(strlen(valid));

    for (const char *at = valid; *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar character = g_utf8_get_char(at);

        if (character == '\n')
            g_string_append(printable, "\\n");
        else if (character == '\t')
            g_string_append(printable, "\\t");
        else if (g_unichar_iscntrl(character))
            g_string_append_printf(printable, "\\x%02x", character);
        else if (is_noncharacter(character) || character == 0x2028 || character == 0x2029)
            g_string_append_printf(printable, "\\u%04x", character);
        else
            g_string_append_len(printable, at, g_utf8_next_char(at) - at);
    }
    return g_string_free(printable, FALSE);
}

char *pf_printable_label(const char *text)
{
    g_autofree char *abridged =
        strlen(text) > LONGEST_LABEL ? pf_abridge(text, LONGEST_LABEL) : NULL;

    return pf_printable(abridged != NULL ? abridged : text);
}

char *pf_excerpt(const char *text, gssize length)
{
    size_t size = length < 0 ? strlen(text) : (size_t)length;
    g_autofree char *start = g_strndup(text, MIN(size, EXCERPT_BYTES));
    g_autofree char *printable = pf_printable(start);

    return g_strdup_printf("\"%s%s\"", printable, size > EXCERPT_BYTES ? "..." : "");
}

char *pf_abridge(const char *text, size_t characters)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    glong length = g_utf8_strlen(valid, -1);
    glong half = (glong)characters / 2;

    if ((size_t)length <= characters)
        return g_steal_pointer(&valid);
    return pf_join_ends(valid, half, half);
}

static gboolean same_letter(char a, char b)
{
    return g_ascii_tolower(a) == g_ascii_tolower(b);
}

size_t pf_edit_distance(const char *a, const char *b)
{
    size_t a_length = strlen(a);
    size_t width = strlen(b) + 1;
    g_autofree size_t *rows = g_new0(size_t, 3 * width);

    for (size_t j = 0; j < width; j++)
        rows[j] = j;
    for (size_t i = 1; i <= a_length; i++) {
        size_t *row = rows + i % 3 * width;
        const size_t *above = rows + (i + 2) % 3 * width;
        const size_t *two_above = rows + (i + 1) % 3 * width;

        row[0] = i;
        for (size_t j = 1; j < width; j++) {
            size_t replaced = above[j - 1] + !same_letter(a[i - 1], b[j - 1]);
            size_t gapped = MIN(above[j], row[j - 1]) + 1;

            row[j] = MIN(replaced, gapped);
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                row[j] = MIN(row[j], two_above[j - 2] + 1);
        }
    }
    return rows[a_length % 3 * width + width - 1];
}

char *pf_suggest(const char *word, const char *const *choices)
{
    const char *nearest = NULL;
    size_t best = strlen(word) / 3 + 2;

    for (const char *const *choice = choices; *choice != NULL; choice++) {
        size_t distance = pf_edit_distance(word, *choice);

        if (distance < best) {
            best = distance;
            nearest = *choice;
        }
    }
    if (nearest != NULL)
        return g_strdup_printf("did you mean \"%s\"?", nearest);

    g_autofree char *list = g_strjoinv(", ", (char **)choices);
    return g_strdup_printf("choose from: %s", list);
}

char *pf_short_commit(const char *label)
{
    size_t length = strlen(label);
    /* Without a letter it is a build number or a time stamp, whose end matters. */
    gboolean is_hash =
        strspn(label, "0123456789abcdef") == length && strpbrk(label, "abcdef") != NULL;

    return g_strndup(label, is_hash && length > LONGEST_KEPT_HASH ? SHORT_HASH_LENGTH : length);
}

size_t pf_shared_folder_length(const char *path, const char *other, size_t length)
{
    size_t shared = 0;

    for (size_t i = 0; i < length && path[i] != '\0' && path[i] == other[i]; i++) {
        if (path[i] == '/')
            shared = i + 1;
    }
    return shared;
}

const char *pf_plural(size_t count)
{
    return count == 1 ? "" : "s";
}

int pf_compare_strings(gconstpointer a, gconstpointer b)
{
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}
