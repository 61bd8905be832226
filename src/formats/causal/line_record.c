#include "formats/causal/line_record.h"

#include "base/error.h"
#include "base/values.h"
#include "base/words.h"
#include "formats/causal/code_names.h"
#include "io/json.h"
#include "kinds/causal/model.h"

#include <math.h>
#include <string.h>

/* A number of this many digits cannot overflow. */
#define SAFE_DIGITS 18

/* Most of a profile is the same `samples` lines over and over, in the same order, each time with a
 * higher count. Only the first of each is parsed whole; the others are known by their prefix. */
typedef struct Prefix {
    char *text; /* of the line, up to its count */
    size_t length;
    guint name;
    struct Prefix *next; /* (nullable): the one that followed it last time */
} Prefix;

struct PfLineParser {
    PfNames *names;
    json_tokener *tokener;
    GHashTable *prefixes; /* by their text */
    Prefix *latest;       /* (nullable) */
};

/* The fields of a line: a JSON object, or else key=value strings that follow each other. */
typedef struct {
    json_object *object;
    const char *start, *end;
} Fields;

static const char *get_text(const Fields *fields, const char *key, GError **error)
{
    if (fields->object != NULL)
        return pf_json_string(fields->object, key, error);

    size_t length = strlen(key);
    for (const char *field = fields->start; field < fields->end; field += strlen(field) + 1) {
        if (strncmp(field, key, length) == 0 && field[length] == '=')
            return field + length + 1;
    }
    pf_fail(error, "\"%s\" is missing", key);
    return NULL;
}

static gboolean fail_field(const char *key, const char *expected, const char *found, GError **error)
{
    g_autofree char *excerpt = pf_excerpt(found, -1);

    return pf_fail(error, "expected %s for \"%s\", found %s", expected, key, excerpt);
}

static gboolean get_count(const Fields *fields, const char *key, gint64 *count, GError **error)
{
    if (fields->object != NULL)
        return pf_json_count(fields->object, key, count, error);

    const char *text = get_text(fields, key, error);
    return text != NULL && (pf_parse_count(text, count) || fail_field(key, "a count", text, error));
}

/* Coz prints negative times and differences as unsigned numbers. */
static gboolean get_wrapped(const Fields *fields, const char *key, gint64 *value, GError **error)
{
    if (fields->object != NULL)
        return pf_json_wrapped(fields->object, key, value, error);

    const char *text = get_text(fields, key, error);
    return text != NULL &&
           (pf_parse_wrapped(text, value) || fail_field(key, "a whole number", text, error));
}

static gboolean get_level(const Fields *fields, int *level, GError **error)
{
    const char *text = fields->object != NULL
                           ? json_object_get_string(
                                 pf_json_member(fields->object, "speedup", json_type_double, error))
                           : get_text(fields, "speedup", error);
    double fraction = 0;

    if (text == NULL)
        return FALSE;
    if (!pf_parse_number(text, &fraction) || fraction < 0 || fraction > 1)
        return fail_field("speedup", "a number from 0 to 1", text, error);
    *level = (int)rint(PF_HIGHEST_LEVEL * fraction);
    return TRUE;
}

static gboolean get_name(const Fields *fields, const char *key, PfNames *names,
                         PfLineRecord *record, GError **error)
{
    const char *name = get_text(fields, key, error);

    if (name != NULL)
        record->name =
            pf_names_add(names, record->type == PF_RECORD_SAMPLES ? pf_plain_location(name) : name);
    return name != NULL;
}

static PfRecordType find_type(const char *name)
{
    static const struct {
        const char *name;
        PfRecordType type;
    } types[] = {
        {"samples", PF_RECORD_SAMPLES},
        {"experiment", PF_RECORD_EXPERIMENT},
        {"throughput-point", PF_RECORD_THROUGHPUT},
        {"throughput_point", PF_RECORD_THROUGHPUT},
        {"progress-point", PF_RECORD_THROUGHPUT},
        {"progress_point", PF_RECORD_THROUGHPUT},
        {"latency-point", PF_RECORD_LATENCY},
        {"latency_point", PF_RECORD_LATENCY},
        {"runtime", PF_RECORD_RUNTIME},
        {"startup", PF_RECORD_STARTUP},
        {"shutdown", PF_RECORD_SHUTDOWN},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(types); i++) {
        if (strcmp(name, types[i].name) == 0)
            return types[i].type;
    }
    return PF_RECORD_UNKNOWN;
}

static gboolean read_fields(const char *type, const Fields *fields, PfNames *names,
                            PfLineRecord *record, GError **error)
{
    record->type = find_type(type);
    switch (record->type) {
    case PF_RECORD_UNKNOWN:
        record->name = pf_names_add(names, type);
        return TRUE;
    case PF_RECORD_STARTUP:
    case PF_RECORD_SHUTDOWN:
        return TRUE;
    case PF_RECORD_EXPERIMENT:
        return get_name(fields, "selected", names, record, error) &&
               get_level(fields, &record->level, error) &&
               get_wrapped(fields, "duration", &record->amount, error);
    case PF_RECORD_THROUGHPUT:
        return get_name(fields, "name", names, record, error) &&
               get_count(fields, "delta", &record->amount, error);
    case PF_RECORD_LATENCY:
        return get_name(fields, "name", names, record, error) &&
               get_count(fields, "arrivals", &record->amount, error) &&
               get_count(fields, "departures", &record->departures, error) &&
               get_wrapped(fields, "difference", &record->in_flight, error);
    case PF_RECORD_RUNTIME:
        return get_wrapped(fields, "time", &record->amount, error);
    case PF_RECORD_SAMPLES:
        return get_name(fields, "location", names, record, error) &&
               get_count(fields, "count", &record->amount, error);
    }
    g_assert_not_reached();
}

static void free_prefix(gpointer prefix)
{
    g_free(((Prefix *)prefix)->text);
    g_free(prefix);
}

PfLineParser *pf_line_parser_new(PfNames *names)
{
    PfLineParser *self = g_new0(PfLineParser, 1);

    self->names = names;
    self->tokener = pf_json_tokener_new();
    self->prefixes = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_prefix);
    return self;
}

void pf_line_parser_free(PfLineParser *self)
{
    json_tokener_free(self->tokener);
    g_hash_table_unref(self->prefixes);
    g_free(self);
}

/* Returns: the length of @line up to its final count, and then that in @count; 0 if it has none. */
static size_t find_final_count(const PfLine *line, gint64 *count)
{
    gboolean is_json = line->text[0] == '{';
    const char *key = is_json ? "\"count\":" : "\tcount=";
    size_t key_length = strlen(key);
    size_t end = line->length - is_json;
    size_t start = end;

    while (start > 0 && g_ascii_isdigit(line->text[start - 1]))
        start--;
    if (start == end || end - start > SAFE_DIGITS || (is_json && line->text[end] != '}') ||
        start < key_length || memcmp(line->text + start - key_length, key, key_length) != 0)
        return 0;
    *count = 0;
    for (size_t i = start; i < end; i++)
        *count = 10 * *count + (line->text[i] - '0');
    return start;
}

/* Returns: (nullable): the prefix that is the first @length bytes of @text. */
static Prefix *find_prefix(const PfLineParser *self, const char *text, size_t length)
{
    Prefix *likeliest = self->latest != NULL ? self->latest->next : NULL;
    if (likeliest != NULL && likeliest->length == length &&
        memcmp(likeliest->text, text, length) == 0)
        return likeliest;

    g_autofree char *key = g_strndup(text, length);
    return g_hash_table_lookup(self->prefixes, key);
}

static gboolean parse_json(const PfLineParser *self, const char *text, const char *end,
                           PfLineRecord *record, GError **error)
{
    g_autoptr(json_object) object = pf_json_parse_line(self->tokener, text, end - text, error);
    const char *type = object == NULL ? NULL : pf_json_string(object, "type", error);

    return type != NULL &&
           read_fields(type, &(Fields){.object = object}, self->names, record, error);
}

static gboolean parse_text(const PfLineParser *self, char *text, const char *end,
                           PfLineRecord *record, GError **error)
{
    if (text + strlen(text) != end)
        return pf_fail(error, "the line holds a NUL byte");
    for (char *tab = strchr(text, '\t'); tab != NULL; tab = strchr(tab + 1, '\t'))
        *tab = '\0';
    return read_fields(text, &(Fields){.start = text, .end = end}, self->names, record, error);
}

/* Writers append, so the run after one that was killed begins in the middle of a line.
 * Returns: where the line's last record begins. */
static char *find_last_record(const PfLine *line)
{
    /* JCoz writes no startup record, and begins with an experiment. */
    static const char *const openings[] = {"startup\ttime=", "{\"type\":\"startup\"",
                                           "{\"type\": \"startup\"", "experiment\tselected="};
    char *start = line->text;
    char *last_nul = memrchr(start, '\0', line->length);
    char *rest = last_nul != NULL ? last_nul + 1 : start;

    for (size_t i = 0; i < G_N_ELEMENTS(openings); i++) {
        for (char *found = strstr(rest, openings[i]); found != NULL;
             found = strstr(found + 1, openings[i]))
            start = MAX(start, found);
    }
    return start;
}

static gboolean parse_whole(const PfLineParser *self, PfLine *line, PfLineRecord *record,
                            GError **error)
{
    char *text = find_last_record(line);
    const char *end = line->text + line->length;

    record->follows_cut = text != line->text;
    return text[0] == '{' ? parse_json(self, text, end, record, error)
                          : parse_text(self, text, end, record, error);
}

gboolean pf_line_parser_parse(PfLineParser *self, PfLine *line, PfLineRecord *record,
                              GError **error)
{
    gint64 count = 0;
    size_t length = find_final_count(line, &count);
    Prefix *prefix = length > 0 ? find_prefix(self, line->text, length) : NULL;

    *record = (PfLineRecord){.line = line->number};
    if (prefix == NULL) {
        g_autofree char *text = length > 0 ? g_strndup(line->text, length) : NULL;

        if (!parse_whole(self, line, record, error))
            return FALSE;
        if (text == NULL || record->type != PF_RECORD_SAMPLES || record->follows_cut ||
            record->amount != count)
            return TRUE;
        prefix = g_new(Prefix, 1);
        *prefix = (Prefix){.text = g_steal_pointer(&text), .length = length, .name = record->name};
        g_hash_table_insert(self->prefixes, prefix->text, prefix);
    }
    if (self->latest != NULL)
        self->latest->next = prefix;
    self->latest = prefix;
    record->type = PF_RECORD_SAMPLES;
    record->name = prefix->name;
    record->amount = count;
    return TRUE;
}
