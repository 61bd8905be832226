/* inih cuts long lines and section names, drops " ; rest" from a value, and does not report an
 * empty section. So it is fed each entry percent-encoded, a long one as continuation lines, and
 * each header as the section's number; what it hands back is then whole. */
#include "job/ini_file.h"

#include "base/error.h"
#include "io/input.h"
#include "io/lines.h"

#include <ini.h>
#include <string.h>

#define MIB ((size_t)1 << 20)
#define BYTES_OF_A_FED_LINE 150
#define BYTE_ORDER_MARK 0xFEFF

typedef struct {
    PfArena *arena;
    const char *path;
    const char *date;
    PfLines *lines;
    char *line; /* the whole of the current one, trimmed */
    size_t line_number;
    size_t bytes_read;
    GString *encoded; /* the current line, as inih gets it */
    size_t fed;       /* how much of that it has had */
    GArray *origins;  /* size_t: the file's line for each line that was fed */
    GString *value;   /* of the current entry, so far */
    char *key;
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
    reader->line_number = line->number;
    return reader->line[0] != '[' || open_section(reader, error);
}

static void encode_line(Reader *reader)
{
    g_string_truncate(reader->encoded, 0);
    reader->fed = 0;
    if (reader->line[0] == '[')
        g_string_printf(reader->encoded, "[%u]", reader->sections->len);
    else if (reader->line[0] != ';' && reader->line[0] != '#')
        g_string_append_uri_escaped(reader->encoded, reader->line, "=:", FALSE);
}

static gboolean read_line(Reader *reader)
{
    const PfLine *line = pf_lines_next_any_end(reader->lines);

    if (line == NULL)
        return FALSE;
    if (!take_line(reader, line, &reader->failure))
        return pf_lines_blame(reader->lines, &reader->failure);
    encode_line(reader);
    return TRUE;
}

static char *feed_line(char *buffer, int size, void *data)
{
    Reader *reader = data;
    gboolean continues = reader->fed < reader->encoded->len;

    if (reader->failure != NULL || (!continues && !read_line(reader)))
        return NULL;

    int length = (int)MIN(reader->encoded->len - reader->fed, BYTES_OF_A_FED_LINE);
    g_snprintf(buffer, size, "%s%.*s", continues ? " " : "", length,
               reader->encoded->str + reader->fed);
    reader->fed += length;
    g_array_append_val(reader->origins, reader->line_number);
    return buffer;
}

/* Returns: (transfer full): the text that was fed as @encoded, trimmed. */
static char *decoded(const char *encoded)
{
    g_autofree char *text = g_uri_unescape_string(encoded, NULL);

    return text != NULL && g_utf8_validate(text, -1, NULL) ? trimmed(text) : g_strdup(encoded);
}

static int add_entry(void *data, const char *section, const char *key, const char *value)
{
    Reader *reader = data;
    guint64 number = g_ascii_strtoull(section, NULL, 10);

    if (number == 0) {
        pf_fail(&reader->failure,
                "this key stands before any section; put [report] or [source NAME] above it");
        return pf_lines_blame(reader->lines, &reader->failure);
    }
    if (reader->fed <= BYTES_OF_A_FED_LINE) {
        g_free(reader->key);
        reader->key = decoded(key);
        g_string_truncate(reader->value, 0);
    }
    g_string_append(reader->value, value);
    if (reader->fed == reader->encoded->len && reader->key != NULL) {
        g_autofree char *whole = decoded(reader->value->str);

        pf_settings_add(reader->sections->pdata[number - 1], reader->line_number, reader->key,
                        whole);
    }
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
    g_autoptr(GString) encoded = g_string_new(NULL);
    g_autoptr(GString) value = g_string_new(NULL);
    g_autoptr(GArray) origins = g_array_new(FALSE, FALSE, sizeof(size_t));
    Reader reader = {.arena = arena,
                     .path = path,
                     .date = iso_date,
                     .lines = lines,
                     .encoded = encoded,
                     .origins = origins,
                     .value = value,
                     .sections = pf_arena_list(arena),
                     .headers = headers};
    int bad_line = ini_parse_stream(feed_line, &reader, add_entry, &reader);

    g_free(reader.line);
    g_free(reader.key);
    if (reader.failure != NULL)
        g_propagate_error(error, reader.failure);
    else if (bad_line > 0)
        pf_fail(error,
                "%s:%zu: expected \"key = value\", a [section] or a comment that starts with \";\"",
                path, g_array_index(origins, size_t, bad_line - 1));
    else if (pf_lines_finish(lines, error))
        return reader.sections;
    return NULL;
}
