/* inih cuts long lines and section names, joins an indented key to the value before it, and does
 * not report an empty section. So it is fed each line without its indent, to tell comments, keys
 * and mistakes apart, while names and values are taken from the whole line. */
#include "job/ini_file.h"

#include "base/error.h"
#include "io/input.h"
#include "io/lines.h"

#include <ini.h>
#include <string.h>

#define MIB ((size_t)1 << 20)
#define BYTE_ORDER_MARK 0xFEFF

typedef struct {
    PfArena *arena;
    const char *path;
    const char *date;
    PfLines *lines;
    char *line; /* the whole of the current one, trimmed */
    size_t line_number;
    size_t bytes_read;
    GPtrArray *sections;
    GHashTable *headers; /* "TYPE NAME" -> PfSettings */
    GError *failure;
} Reader;

/* Returns: (nullable): the "]" that has nothing but a comment after it. */
static const char *find_header_end(const char *line)
{
    for (const char *end = strchr(line, ']'); end != NULL; end = strchr(end + 1, ']')) {
        char after = end[1 + strspn(end + 1, " \t")];
        if (after == '\0' || after == ';' || after == '#')
            return end;
    }
    return NULL;
}

static char *without_quotes(char *name)
{
    size_t length = strlen(name);

    if (length < 2 || name[0] != '"' || name[length - 1] != '"')
        return name;
    name[length - 1] = '\0';
    return name + 1;
}

static gboolean open_section(Reader *reader, GError **error)
{
    const char *end = find_header_end(reader->line);
    if (end == NULL)
        return pf_fail(error, "a section header must end with \"]\"");

    if (reader->sections->len == PF_JOB_SECTION_LIMIT)
        return pf_fail(error, "the job has more sections than the limit of %d",
                       PF_JOB_SECTION_LIMIT);

    g_autofree char *header = g_strstrip(g_strndup(reader->line + 1, end - reader->line - 1));
    size_t type_length = strcspn(header, " \t");
    g_autofree char *type = g_ascii_strdown(header, (gssize)type_length);
    const char *name = without_quotes(g_strchug(header + type_length));
    const char *identity = pf_arena_printf(reader->arena, "%s %s", type, name);

    const PfSettings *earlier = g_hash_table_lookup(reader->headers, identity);
    if (earlier != NULL)
        return pf_fail(error,
                       "this section already stands on line %zu; merge the two or rename one",
                       earlier->line);

    PfSettings *section =
        pf_settings_new(reader->arena, reader->path, reader->line_number, type, name, reader->date);
    g_ptr_array_add(reader->sections, section);
    g_hash_table_insert(reader->headers, (gpointer)identity, section);
    return TRUE;
}

/* Returns: the length of the blank at the start of @text; 0 if there is none. A no-break space
 * comes with text from a web page, and a byte-order mark with a file that was appended. */
static size_t blank_length(const char *text)
{
    gunichar letter = g_utf8_get_char(text);
    gboolean is_blank = g_unichar_isspace(letter) || letter == '\v' || letter == BYTE_ORDER_MARK;

    return is_blank ? (size_t)(g_utf8_next_char(text) - text) : 0;
}

/* Returns: (transfer full): the UTF-8 @text without the blanks around it. */
static char *trimmed(const char *text)
{
    while (blank_length(text) > 0)
        text += blank_length(text);

    const char *end = text + strlen(text);
    while (end > text && blank_length(g_utf8_prev_char(end)) > 0)
        end = g_utf8_prev_char(end);
    return g_strndup(text, end - text);
}

static gboolean take_line(Reader *reader, const PfLine *line, GError **error)
{
    reader->bytes_read += line->length + 1;
    if (reader->bytes_read > PF_JOB_LIMIT_MIB * MIB)
        return pf_fail(error, "the job file is larger than the limit of %d MiB", PF_JOB_LIMIT_MIB);
    if (!g_utf8_validate_len(line->text, line->length, NULL))
        return pf_fail(error, "the line is not UTF-8 text; save the file as UTF-8");
    g_free(reader->line);
    reader->line = trimmed(line->text);
    if (strchr(reader->line, '\r') != NULL)
        return pf_fail(error, "a line ends with CR alone; save the file with LF or CRLF");
    reader->line_number = line->number;
    return reader->line[0] != '[' || open_section(reader, error);
}

static char *feed_line(char *buffer, int size, void *data)
{
    Reader *reader = data;
    const PfLine *line = reader->failure == NULL ? pf_lines_next(reader->lines) : NULL;

    if (line == NULL)
        return NULL;
    if (!take_line(reader, line, &reader->failure)) {
        pf_lines_blame(reader->lines, &reader->failure);
        return NULL;
    }
    /* A full buffer would make inih ask for the rest of the line. */
    g_strlcpy(buffer, reader->line[0] == '[' ? "" : reader->line, size - 2);
    return buffer;
}

static int add_entry(void *data, G_GNUC_UNUSED const char *section,
                     G_GNUC_UNUSED const char *cut_key, G_GNUC_UNUSED const char *cut_value)
{
    Reader *reader = data;

    if (reader->sections->len == 0) {
        pf_fail(&reader->failure,
                "this key stands before any section; put [report] or [source NAME] above it");
        return pf_lines_blame(reader->lines, &reader->failure);
    }

    char *separator = strpbrk(reader->line, "=:");
    *separator = '\0';

    g_autofree char *key = trimmed(reader->line);
    g_autofree char *value = trimmed(separator + 1);
    pf_settings_add(reader->sections->pdata[reader->sections->len - 1], reader->line_number, key,
                    value);
    return TRUE;
}

GPtrArray *pf_ini_file_read(PfArena *arena, const char *path, const char *iso_date, GError **error)
{
    if (!pf_check_regular_file(path, error))
        return NULL;

    g_autoptr(PfLines) lines = pf_lines_open(path, error);
    if (lines == NULL)
        return NULL;

    g_autoptr(GHashTable) headers = g_hash_table_new(g_str_hash, g_str_equal);
    Reader reader = {
        arena, path, iso_date, lines, .sections = pf_arena_list(arena), .headers = headers};
    int bad_line = ini_parse_stream(feed_line, &reader, add_entry, &reader);

    g_free(reader.line);
    if (reader.failure != NULL)
        g_propagate_error(error, reader.failure);
    else if (bad_line != 0)
        pf_fail(error,
                "%s:%d: expected \"key = value\", a [section] or a comment that starts with \";\"",
                path, bad_line);
    else if (pf_lines_finish(lines, error))
        return reader.sections;
    return NULL;
}
