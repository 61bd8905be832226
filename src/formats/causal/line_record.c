#include "formats/causal/line_record.h"

#include "base/error.h"
#include "base/values.h"
#include "base/words.h"
#include "kinds/causal/model.h"

#include <math.h>
#include <string.h>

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
        record->name = pf_names_add(
            names, record->type == PF_RECORD_SAMPLES ? pf_causal_plain_location(name) : name);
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

gboolean pf_line_record_parse(PfLine *line, json_tokener *tokener, PfNames *names,
                              PfLineRecord *record, GError **error)
{
    *record = (PfLineRecord){.line = line->number};
    if (line->text[0] == '{') {
        g_autoptr(json_object) object =
            pf_json_parse_line(tokener, line->text, line->length, error);
        const char *type = object == NULL ? NULL : pf_json_string(object, "type", error);

        return type != NULL && read_fields(type, &(Fields){.object = object}, names, record, error);
    }

    char *end = line->text + line->length;
    if (strlen(line->text) != line->length)
        return pf_fail(error, "the line holds a NUL byte");
    for (char *tab = strchr(line->text, '\t'); tab != NULL; tab = strchr(tab + 1, '\t'))
        *tab = '\0';
    return read_fields(line->text, &(Fields){.start = line->text, .end = end}, names, record,
                       error);
}
