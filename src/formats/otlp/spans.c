#include "formats/otlp/spans.h"

#include "base/error.h"
#include "base/words.h"

#include <string.h>

#define STRING_BLOCK_BYTES 16384
#define STATUS_ERROR 2
#define MOST_TIME_DIGITS 19
#define YEAR_2001_NS G_GINT64_CONSTANT(1000000000000000000)

/* The 64-bit FNV-1a hash. */
#define HASH_BASIS G_GUINT64_CONSTANT(0xCBF29CE484222325)
#define HASH_PRIME G_GUINT64_CONSTANT(0x100000001B3)

/* The second is Grafana Tempo's. */
static const char *const resources_keys[] = {"resourceSpans", "batches", NULL};
static const char *const scopes_keys[] = {"scopeSpans", "instrumentationLibrarySpans", NULL};
static const char *const spans_keys[] = {"spans", NULL};
static const char *const methods[] = {"GET",   "POST",    "PUT",   "DELETE",  "HEAD",
                                      "PATCH", "OPTIONS", "TRACE", "CONNECT", NULL};

void pf_span_list_init(PfSpanList *self)
{
    *self = (PfSpanList){
        .spans = g_array_new(FALSE, FALSE, sizeof(PfOtlpSpan)),
        .strings = g_string_chunk_new(STRING_BLOCK_BYTES),
        .scratch = g_string_new(NULL),
    };
}

void pf_span_list_clear(PfSpanList *self)
{
    if (self->spans == NULL)
        return;
    g_array_unref(self->spans);
    g_string_chunk_free(self->strings);
    g_string_free(self->scratch, TRUE);
    *self = (PfSpanList){0};
}

/* A writer may leave out a member that has its default, which for a string is "". */
static const char *text_of(json_object *value)
{
    return json_object_is_type(value, json_type_string) ? json_object_get_string(value) : "";
}

static const char *attribute(json_object *owner, const char *key)
{
    json_object *attributes = json_object_object_get(owner, "attributes");
    size_t count = pf_json_length(attributes);

    for (size_t i = 0; i < count; i++) {
        json_object *pair = json_object_array_get_idx(attributes, i);

        if (strcmp(text_of(json_object_object_get(pair, "key")), key) == 0)
            return text_of(
                json_object_object_get(json_object_object_get(pair, "value"), "stringValue"));
    }
    return "";
}

/* Hexadecimal ids come in either case; others, such as base64 ones, are taken as they are.
 * Returns: 0 for an id that is empty or all zeros, which stands for none. */
static guint64 digest_id(const char *id)
{
    guint64 exact = HASH_BASIS;
    guint64 folded = HASH_BASIS;
    gboolean is_hexadecimal = TRUE;
    gboolean is_zero = TRUE;

    for (const guchar *byte = (const guchar *)id; *byte != '\0'; byte++) {
        exact = (exact ^ *byte) * HASH_PRIME;
        folded = (folded ^ (*byte | ('a' - 'A'))) * HASH_PRIME;
        is_hexadecimal &= g_ascii_isxdigit(*byte);
        is_zero &= *byte == '0';
    }
    return is_zero ? 0 : (is_hexadecimal ? folded : exact) | 1;
}

static gboolean parse_digits(const char *text, gint64 *number)
{
    guint64 sum = 0;
    size_t length = 0;

    for (; text[length] >= '0' && text[length] <= '9'; length++)
        sum = sum * 10 + (text[length] - '0');
    *number = (gint64)sum;
    return length > 0 && length <= MOST_TIME_DIGITS && text[length] == '\0' && sum <= G_MAXINT64;
}

/* A double would hold today's times only to 256 ns. */
static gboolean read_time(json_object *span, const char *key, gint64 *ns, GError **error)
{
    json_object *value = json_object_object_get(span, key);

    *ns = 0;
    if (value == NULL || parse_digits(json_object_get_string(value), ns))
        return TRUE;
    /* JavaScript writes a large whole number like this. */
    if (json_object_is_type(value, json_type_double) && json_object_get_double(value) >= 0 &&
        json_object_get_double(value) < (double)G_MAXINT64) {
        *ns = (gint64)json_object_get_double(value);
        return TRUE;
    }

    g_autofree char *excerpt = pf_excerpt(json_object_get_string(value), -1);
    return pf_fail(error, "expected nanoseconds since 1970 for \"%s\", found %s", key, excerpt);
}

/* Against the specification, some writers give an enumeration's name. */
static gboolean is_enumerated(json_object *value, int number, const char *name)
{
    return json_object_get_int(value) == number || strcmp(text_of(value), name) == 0;
}

static guint read_kind(json_object *span)
{
    json_object *kind = json_object_object_get(span, "kind");

    if (is_enumerated(kind, PF_OTLP_PRODUCER, "SPAN_KIND_PRODUCER"))
        return PF_OTLP_PRODUCER;
    return is_enumerated(kind, PF_OTLP_CONSUMER, "SPAN_KIND_CONSUMER") ? PF_OTLP_CONSUMER : 0;
}

static gboolean is_only_a_method(const char *name)
{
    return g_strv_contains(methods, g_str_has_prefix(name, "HTTP ") ? strchr(name, ' ') + 1 : name);
}

/* Until its service is known, a span's name is its own, and its subject is its route or "". */
static void name_span(PfSpanList *self, const char *service, PfOtlpSpan *span)
{
    const char *route = span->subject;

    g_string_append(g_string_append(g_string_assign(self->scratch, service), ": "), span->name);
    span->subject = span->name = g_string_chunk_insert_const(self->strings, self->scratch->str);
    if (route[0] != '\0') {
        g_string_append(g_string_append_c(self->scratch, ' '), route);
        span->subject = g_string_chunk_insert_const(self->strings, self->scratch->str);
    }
}

static gboolean add_span(PfSpanList *self, json_object *object, GError **error)
{
    const char *name = text_of(json_object_object_get(object, "name"));
    const char *route = is_only_a_method(name) ? attribute(object, "http.route") : "";
    const char *trace = pf_json_string(object, "traceId", error);
    const char *id = trace != NULL ? pf_json_string(object, "spanId", error) : NULL;
    if (id == NULL)
        return FALSE;

    PfOtlpSpan span = {
        .trace = digest_id(trace),
        .id = digest_id(id),
        .parent = digest_id(text_of(json_object_object_get(object, "parentSpanId"))),
        .trace_text = g_string_chunk_insert(self->strings, trace),
        .name = g_string_chunk_insert_const(self->strings, name),
        .subject = route[0] != '\0' ? g_string_chunk_insert_const(self->strings, route) : "",
        .line = self->line,
        .kind = read_kind(object),
        .has_failed =
            is_enumerated(json_object_object_get(json_object_object_get(object, "status"), "code"),
                          STATUS_ERROR, "STATUS_CODE_ERROR"),
    };
    if (!read_time(object, "startTimeUnixNano", &span.start_ns, error) ||
        !read_time(object, "endTimeUnixNano", &span.end_ns, error))
        return FALSE;
    if (span.start_ns == 0 && span.end_ns > YEAR_2001_NS)
        return pf_fail(error, "a span has an end, but no \"startTimeUnixNano\"");
    /* Spans without ids, as in the specification's examples, are not copies of each other. */
    if (span.id == 0)
        span.id = (digest_id(name) ^ (guint64)span.start_ns) * HASH_PRIME + (guint64)span.end_ns;
    if (span.trace == 0)
        span.trace = span.id;
    g_array_append_val(self->spans, span);
    return TRUE;
}

typedef void (*ElementReader)(PfSpanList *self, PfJsonCursor *cursor);

/* Reads the value of the member @key: each element if that is one of @keys, and otherwise nothing.
 */
static void read_member(PfSpanList *self, PfJsonCursor *cursor, const char *key,
                        const char *const *keys, ElementReader read_element)
{
    if (!g_strv_contains(keys, key) || pf_json_peek(cursor) == 'n') {
        pf_json_skip(cursor);
    } else if (pf_json_enter_array(cursor)) {
        while (pf_json_next_element(cursor))
            read_element(self, cursor);
    }
}

static void read_span(PfSpanList *self, PfJsonCursor *cursor)
{
    g_autoptr(json_object) span = pf_json_take(cursor);
    GError *failure = NULL;

    if (!add_span(self, span, &failure))
        pf_json_cursor_fail(cursor, failure);
}

static void read_scope(PfSpanList *self, PfJsonCursor *cursor)
{
    pf_json_enter_object(cursor);
    for (const char *key; (key = pf_json_next_key(cursor)) != NULL;)
        read_member(self, cursor, key, spans_keys, read_span);
}

static void read_resource(PfSpanList *self, PfJsonCursor *cursor)
{
    g_autoptr(json_object) resource = NULL;
    guint first = self->spans->len;

    pf_json_enter_object(cursor);
    for (const char *key; (key = pf_json_next_key(cursor)) != NULL;) {
        if (resource == NULL && strcmp(key, "resource") == 0)
            resource = pf_json_take(cursor);
        else
            read_member(self, cursor, key, scopes_keys, read_scope);
    }

    const char *service = attribute(resource, "service.name");
    for (guint i = first; i < self->spans->len; i++)
        name_span(self, service[0] != '\0' ? service : "unknown_service",
                  &g_array_index(self->spans, PfOtlpSpan, i));
}

void pf_span_list_add_export(PfSpanList *self, PfJsonCursor *cursor)
{
    pf_json_enter_object(cursor);
    for (const char *key; (key = pf_json_next_key(cursor)) != NULL;)
        read_member(self, cursor, key, resources_keys, read_resource);
}
