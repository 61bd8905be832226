#include "formats/holoscan/record.h"

#include "base/error.h"
#include "base/words.h"
#include "io/lines.h"

#include <string.h>

#define MOST_HOPS 2000

#define HOP_SEPARATOR ") -> ("
#define SEPARATOR_LENGTH (sizeof HOP_SEPARATOR - 1)
#define USUAL_JSON_HEAD "{\"version\":1,\"clock\":\"monotonic\",\"unit\":\"ns\",\"message_id\":"
#define USUAL_JSON_PATH_KEY ",\"path\":"
#define MOST_DIGITS 19
#define WORD_DIGITS 8
#define EACH_BYTE(byte) (G_GUINT64_CONSTANT(0x0101010101010101) * (byte))

void pf_flow_record_clear(PfFlowRecord *self)
{
    g_clear_pointer(&self->hops, g_free);
    g_clear_pointer(&self->tokener, json_tokener_free);
}

/* Returns: the place for the hop that follows the record's route. */
static inline PfHop *next_hop(PfFlowRecord *self)
{
    size_t index = self->route->hop_count;

    if (index == self->hop_capacity) {
        self->hop_capacity = 2 * index + 1;
        self->hops = g_renew(PfHop, self->hops, self->hop_capacity);
    }
    return &self->hops[index];
}

/* Most of a log is digits, so they are converted a machine word at a time: neighbours are joined
 * into pairs, then fours, then all eight. Returns: whether @text starts with eight digits. */
static inline gboolean read_eight_digits(const char *text, guint64 *value)
{
    guint64 word = 0;

    memcpy(&word, text, sizeof word);
    word = GUINT64_FROM_LE(word) ^ EACH_BYTE('0');
    if (((word | (word + EACH_BYTE(0x7F - 9))) & EACH_BYTE(0x80)) != 0)
        return FALSE;
    word = (word * (1 + (10 << 8)) >> 8) & 0x00FF00FF00FF00FF;
    word = (word * (1 + (100 << 16)) >> 16) & 0x0000FFFF0000FFFF;
    *value = word * (1 + (G_GUINT64_CONSTANT(10000) << 32)) >> 32;
    return TRUE;
}

/* Returns: (nullable): the end of the digits at @text; NULL if they are no 64-bit time. */
static inline const char *read_time(const char *text, const char *end, gint64 *time)
{
    const char *cursor = text;
    guint64 value = 0;
    guint64 eight = 0;

    for (int word = 0; word < MOST_DIGITS / WORD_DIGITS; word++) {
        if (end - cursor < WORD_DIGITS || !read_eight_digits(cursor, &eight))
            break;
        value = value * 100000000 + eight;
        cursor += WORD_DIGITS;
    }
    for (; *cursor >= '0' && *cursor <= '9'; cursor++)
        value = value * 10 + (*cursor - '0');
    *time = (gint64)value;
    return cursor > text && cursor - text <= MOST_DIGITS && value <= G_MAXINT64 ? cursor : NULL;
}

/* Reads the ",START,END" after a name; @end is the record's last bracket.
 * Returns: (nullable): the end of the hop; NULL if it does not end with these times. */
static inline const char *read_times(const char *text, const char *end, PfHop *hop)
{
    const char *cursor = text[0] == ',' ? read_time(text + 1, end, &hop->start) : NULL;

    if (cursor == NULL || *cursor++ != ',')
        return NULL;
    if (cursor[0] == '-' && cursor[1] == '1' && cursor + 2 != end) {
        hop->end = PF_NO_END;
        cursor += 2;
    } else {
        cursor = read_time(cursor, end, &hop->end);
    }
    if (cursor == NULL || cursor == end)
        return cursor;
    if ((size_t)(end - cursor) < SEPARATOR_LENGTH ||
        memcmp(cursor, HOP_SEPARATOR, SEPARATOR_LENGTH) != 0)
        return NULL;
    return cursor;
}

static void follow_name(PfFlowRecord *self, PfRoutes *routes, const char *name, size_t length)
{
    for (size_t i = 0; i < PF_ROUTE_GUESSES && self->route->guesses[i] != NULL; i++) {
        PfRoute *guess = self->route->guesses[i];

        if (guess->name_length == length && memcmp(name, guess->name, length) == 0) {
            self->route = guess;
            return;
        }
    }

    PfRoute *next = pf_routes_extend(routes, self->route, name, length);
    pf_route_expect(self->route, next);
    self->route = next;
}

/* Looks for the name's end: the last comma but one of the hop. */
static const char *read_unexpected_hop(PfFlowRecord *self, PfRoutes *routes, const char *text,
                                       const char *end, GError **error)
{
    const char *separator = memmem(text, end - text, HOP_SEPARATOR, SEPARATOR_LENGTH);
    const char *hop_end = separator != NULL ? separator : end;
    const char *last_comma = memrchr(text, ',', hop_end - text);
    const char *name_end = last_comma != NULL ? memrchr(text, ',', last_comma - text) : NULL;

    if (name_end == NULL || read_times(name_end, end, next_hop(self)) == NULL) {
        g_autofree char *excerpt = pf_excerpt(text, hop_end - text);

        pf_fail(error, "expected NAME,START,END in hop %zu, found %s", self->route->hop_count + 1,
                excerpt);
        return NULL;
    }

    follow_name(self, routes, text, name_end - text);
    return hop_end;
}

/* Extends the record's route by the hop at @text. Returns: (nullable): the end of that hop. */
static inline const char *read_hop(PfFlowRecord *self, PfRoutes *routes, const char *text,
                                   const char *end, GError **error)
{
    PfHop *hop = next_hop(self);

    for (size_t i = 0; i < PF_ROUTE_GUESSES && self->route->guesses[i] != NULL; i++) {
        PfRoute *guess = self->route->guesses[i];
        size_t length = guess->name_length;

        if (length >= (size_t)(end - text) || text[length] != ',' ||
            memcmp(text, guess->name, length) != 0)
            continue;

        const char *hop_end = read_times(text + length, end, hop);
        if (hop_end != NULL) {
            self->route = guess;
            return hop_end;
        }
    }
    return read_unexpected_hop(self, routes, text, end, error);
}

static gboolean parse_text(PfFlowRecord *self, PfRoutes *routes, const char *text, size_t length,
                           GError **error)
{
    const char *end = text + length - 1;

    if (*end != ')')
        return pf_fail(error, "expected \")\" at the end of the record");
    for (const char *cursor = text + 1;; cursor += SEPARATOR_LENGTH) {
        cursor = read_hop(self, routes, cursor, end, error);
        if (cursor == NULL || cursor == end)
            return cursor != NULL;
    }
}

static gboolean require_word(json_object *object, const char *key, const char *word, GError **error)
{
    const char *found = pf_json_string(object, key, error);

    if (found == NULL || strcmp(found, word) == 0)
        return found != NULL;

    g_autofree char *excerpt = pf_excerpt(found, -1);
    return pf_fail(error, "expected \"%s\" for \"%s\", found %s", word, key, excerpt);
}

static gboolean check_json_header(json_object *object, GError **error)
{
    gint64 version = 0;

    if (!pf_json_count(object, "version", &version, error))
        return FALSE;
    if (version != 1)
        return pf_fail(error, "expected a record of version 1, found %" G_GINT64_FORMAT, version);
    if (!require_word(object, "clock", "monotonic", error) ||
        !require_word(object, "unit", "ns", error))
        return FALSE;

    json_object *id = pf_json_member(object, "message_id", json_type_int, error);
    if (id == NULL)
        return FALSE;
    return json_object_get_int64(id) >= 0 || pf_fail(error, "\"message_id\" is negative");
}

static gboolean read_json_time(json_object *number, gint64 *time)
{
    *time = json_object_get_int64(number);
    return json_object_is_type(number, json_type_int) && *time >= 0 &&
           (*time < G_MAXINT64 || json_object_get_uint64(number) == G_MAXINT64);
}

static gboolean read_json_hop(PfFlowRecord *self, PfRoutes *routes, json_object *triple,
                              GError **error)
{
    PfHop *hop = next_hop(self);
    gboolean is_triple =
        json_object_is_type(triple, json_type_array) && json_object_array_length(triple) == 3;
    json_object *name = is_triple ? json_object_array_get_idx(triple, 0) : NULL;

    if (!json_object_is_type(name, json_type_string) ||
        !read_json_time(json_object_array_get_idx(triple, 1), &hop->start) ||
        !read_json_time(json_object_array_get_idx(triple, 2), &hop->end) || hop->end < hop->start) {
        g_autofree char *excerpt = pf_excerpt(json_object_to_json_string(triple), -1);

        return pf_fail(error,
                       "expected [NAME, START, END] with 0 <= START <= END in hop %zu, found %s",
                       self->route->hop_count + 1, excerpt);
    }
    follow_name(self, routes, json_object_get_string(name), json_object_get_string_len(name));
    return TRUE;
}

/* The SDK's writers start every record alike, which leaves only the path to be parsed.
 * Returns: (transfer full) (nullable): the path; NULL if the record is written in any other way. */
static json_object *parse_usual_path(json_tokener *tokener, const char *text, size_t length)
{
    const char *end = text + length - 1;
    gint64 id = 0;

    if (strncmp(text, USUAL_JSON_HEAD, strlen(USUAL_JSON_HEAD)) != 0 || *end != '}' ||
        length > PF_JSON_VALUE_LIMIT)
        return NULL;

    const char *key = read_time(text + strlen(USUAL_JSON_HEAD), end, &id);
    if (key == NULL || strncmp(key, USUAL_JSON_PATH_KEY, strlen(USUAL_JSON_PATH_KEY)) != 0)
        return NULL;

    const char *start = key + strlen(USUAL_JSON_PATH_KEY);
    g_autoptr(json_object) path =
        pf_json_parse_stretch(tokener, start, pf_json_stretch_length(start, end - start));
    if (json_object_is_type(path, json_type_array) &&
        start + json_tokener_get_parse_end(tokener) == end)
        return g_steal_pointer(&path);
    json_tokener_reset(tokener);
    return NULL;
}

/* Returns: (transfer full) (nullable): the path, or NULL with @error set. */
static json_object *parse_any_path(json_tokener *tokener, const char *text, size_t length,
                                   GError **error)
{
    g_autoptr(json_object) object = pf_json_parse_line(tokener, text, length, error);

    if (object == NULL || !check_json_header(object, error))
        return NULL;
    return json_object_get(pf_json_member(object, "path", json_type_array, error));
}

static gboolean parse_json(PfFlowRecord *self, PfRoutes *routes, const char *text, size_t length,
                           GError **error)
{
    if (self->tokener == NULL)
        self->tokener = pf_json_tokener_new();

    g_autoptr(json_object) path = parse_usual_path(self->tokener, text, length);
    if (path == NULL)
        path = parse_any_path(self->tokener, text, length, error);
    if (path == NULL)
        return FALSE;
    for (size_t i = 0; i < json_object_array_length(path); i++) {
        if (!read_json_hop(self, routes, json_object_array_get_idx(path, i), error))
            return FALSE;
    }
    return self->route->hop_count > 0 || pf_fail(error, "\"path\" has no hop");
}

gboolean pf_flow_record_parse(PfFlowRecord *self, PfRoutes *routes, const char *text, size_t length,
                              GError **error)
{
    while (text[length - 1] == ' ' || text[length - 1] == '\t' || text[length - 1] == '\r')
        length--;
    self->route = &routes->root;
    self->is_json = text[0] == '{';
    if (!(self->is_json ? parse_json : parse_text)(self, routes, text, length, error))
        return FALSE;
    return self->route->hop_count <= MOST_HOPS ||
           pf_fail(error, "the path has %zu operators, more than the limit of %d",
                   self->route->hop_count, MOST_HOPS);
}

static gboolean is_record(const char *line, size_t length)
{
    g_auto(PfFlowRecord) record = {0};
    g_auto(PfRoutes) routes = {0};

    pf_routes_init(&routes);
    return pf_starts_flow_record(line[0]) &&
           pf_flow_record_parse(&record, &routes, line, length, NULL);
}

static gboolean has_record_on_line(const char *path, size_t number)
{
    g_autoptr(PfLines) lines = pf_lines_open(path, NULL);

    for (const PfLine *line; lines != NULL && (line = pf_lines_next(lines)) != NULL;) {
        if (line->number == number)
            return line->is_complete && is_record(line->text, line->length);
    }
    return FALSE;
}

gboolean pf_flow_records_recognise(const PfFile *file, const GString *head)
{
    const char *line = head->str;
    size_t number = 1;

    for (const char *end; (end = strchr(line, '\n')) != NULL; line = end + 1, number++) {
        if (is_record(line, end - line))
            return TRUE;
    }

    /* The first record may reach beyond the head. Other JSON files are not read to their end. */
    return (line[0] == '(' ||
            g_regex_match_simple("^\\{.*\"path\"\\s*:\\s*\\[\\s*\\[", line, G_REGEX_RAW, 0)) &&
           has_record_on_line(file->path, number);
}
