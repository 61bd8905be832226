#include "formats/benchmarks/go_lines.h"

#include "base/error.h"
#include "base/pattern.h"
#include "base/values.h"
#include "io/json.h"
#include "io/lines.h"

#include <math.h>
#include <string.h>

#define DIGITS "0123456789"

/* What a colouring test runner, or a copy from a web page, adds to a line. */
#define COLOUR_CODE "\033\\[[0-9;]*[mK]"
#define NO_BREAK_SPACE "\u00a0"

typedef struct {
    PfGoLineHandler handle;
    gpointer reader;
    json_tokener *tokener;
    GHashTable *unfinished; /* for each package, a GString with the start of its next line */
} Events;

gboolean pf_go_is_event(const char *text)
{
    return g_str_has_prefix(text, "{\"Time\":") || g_str_has_prefix(text, "{\"Action\":");
}

static void free_string(gpointer string)
{
    g_string_free(string, TRUE);
}

static gboolean handle_undecorated(const Events *events, PfGoLine line, GError **error)
{
    static GRegex *colour_code;

    if (strchr(line.text, '\033') == NULL && strstr(line.text, NO_BREAK_SPACE) == NULL)
        return events->handle(events->reader, &line, error);

    g_autofree char *uncoloured = g_regex_replace_literal(
        pf_regex_once(&colour_code, COLOUR_CODE, G_REGEX_RAW), line.text, -1, 0, "", 0, error);
    if (uncoloured == NULL)
        return FALSE;

    g_auto(GStrv) stretches = g_strsplit(uncoloured, NO_BREAK_SPACE, -1);
    g_autofree char *plain = g_strjoinv(" ", stretches);
    line.text = plain;
    return events->handle(events->reader, &line, error);
}

static gboolean handle_output(const Events *events, const char *package, const char *output,
                              GError **error)
{
    GString *text = g_hash_table_lookup(events->unfinished, package);

    if (text == NULL) {
        text = g_string_new(NULL);
        g_hash_table_insert(events->unfinished, g_strdup(package), text);
    }
    for (const char *end = NULL; (end = strchr(output, '\n')) != NULL; output = end + 1) {
        g_string_append_len(text, output, end - output);
        if (!handle_undecorated(
                events, (PfGoLine){.text = text->str, .package = package, .is_complete = TRUE},
                error))
            return FALSE;
        g_string_truncate(text, 0);
    }
    g_string_append(text, output);
    return text->len <= (size_t)PF_LINE_LIMIT_MIB << 20 ||
           pf_fail(error, "the output has a line longer than the limit of %d MiB",
                   PF_LINE_LIMIT_MIB);
}

static gboolean handle_event(const Events *events, const PfLine *line, GError **error)
{
    g_autoptr(json_object) event =
        pf_json_parse_line(events->tokener, line->text, line->length, error);
    const char *package = pf_json_string(event, "Package", NULL);
    const char *output = pf_json_string(event, "Output", NULL);

    if (event == NULL)
        return FALSE;
    return output == NULL || handle_output(events, package != NULL ? package : "", output, error);
}

gboolean pf_go_each_line(const char *path, PfGoLineHandler handle, gpointer reader, GError **error)
{
    g_autoptr(PfLines) lines = pf_lines_open(path, error);
    g_autoptr(json_tokener) tokener = pf_json_tokener_new();
    g_autoptr(GHashTable) unfinished =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_string);
    Events events = {
        .handle = handle, .reader = reader, .tokener = tokener, .unfinished = unfinished};
    const PfLine *line = NULL;
    if (lines == NULL)
        return FALSE;

    while ((line = pf_lines_next(lines)) != NULL) {
        PfGoLine plain = {.text = line->text, .package = "", .is_complete = line->is_complete};

        if (line->text[0] == '{' && pf_go_is_event(line->text)
                ? !handle_event(&events, line, error)
                : !handle_undecorated(&events, plain, error))
            return pf_lines_blame(lines, error);
    }
    return pf_lines_finish(lines, error);
}

size_t pf_go_name_length(const char *text)
{
    /* "Benchmarking" is a word, not a name. */
    if (strncmp(text, PF_GO_NAME_PREFIX, strlen(PF_GO_NAME_PREFIX)) != 0 ||
        g_ascii_islower(text[strlen(PF_GO_NAME_PREFIX)]))
        return 0;
    return strcspn(text, " \t");
}

char *pf_go_find_name(char *text)
{
    char *name = strstr(text, PF_GO_NAME_PREFIX);
    size_t length = name != NULL ? pf_go_name_length(name) : 0;

    if (length == 0)
        return NULL;
    if (name == text)
        return name;
    return name[length + strspn(name + length, " ")] == '\t' && strstr(name, " ns/op") != NULL
               ? name
               : NULL;
}

static gboolean parse_value(const char *text, double *value)
{
    static const char *const not_finite[] = {"NaN", "+Inf", "-Inf", "Inf", NULL};

    if (pf_parse_number(text, value))
        return TRUE;
    *value = NAN;
    return g_strv_contains(not_finite, text);
}

static size_t split_fields(char *text, const char **fields)
{
    size_t count = 0;

    while (count < PF_GO_FIELD_LIMIT) {
        while (g_ascii_isspace(*text))
            text++;
        if (*text == '\0')
            break;
        fields[count++] = text;
        while (*text != '\0' && !g_ascii_isspace(*text))
            text++;
        if (*text != '\0')
            *text++ = '\0';
    }
    return count;
}

static gboolean is_digits(const char *text)
{
    return g_ascii_isdigit(text[0]) && text[strspn(text, DIGITS)] == '\0';
}

gboolean pf_go_parse_result(char *text, PfGoResult *result)
{
    const char *fields[PF_GO_FIELD_LIMIT];
    size_t field_count = split_fields(text, fields);
    size_t first = field_count;
    double backwards[PF_GO_FIELD_LIMIT / 2];

    /* Takes pairs from the end for as long as there are any. */
    for (result->count = 0; first >= 3; first -= 2) {
        if (is_digits(fields[first - 1]) ||
            !parse_value(fields[first - 2], &backwards[result->count]))
            break;
        result->count++;
    }
    for (size_t i = 0; i < result->count; i++) {
        result->values[i] = backwards[result->count - 1 - i];
        result->units[i] = fields[first + 2 * i + 1];
    }
    if (result->count == 0)
        return FALSE;

    /* A wide count leaves no space after what was printed. */
    const char *iterations = fields[first - 1];
    return g_ascii_isdigit(iterations[strlen(iterations) - 1]);
}
