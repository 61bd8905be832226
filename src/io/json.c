#include "io/json.h"

#include "base/error.h"
#include "base/words.h"

#include <locale.h>
#include <string.h>

#define MIB ((size_t)1 << 20)
#define HIGH_BITS G_GUINT64_CONSTANT(0x8080808080808080)

/* On every call json-c copies the thread's locale, under a lock that all threads share. glibc skips
 * that for its constant "C" locale, which behaves like the one that the program starts with. */
static void use_constant_locale(void)
{
    if (uselocale((locale_t)0) == LC_GLOBAL_LOCALE)
        uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

json_tokener *pf_json_tokener_new(void)
{
    json_tokener *tokener = json_tokener_new_ex(PF_JSON_DEPTH_LIMIT);

    use_constant_locale();
    return tokener;
}

static gboolean is_ascii(char byte)
{
    return (guchar)byte < 0x80;
}

size_t pf_json_stretch_length(const char *text, size_t length)
{
    size_t end = 0;

    for (guint64 word = 0; end + sizeof word <= length; end += sizeof word) {
        memcpy(&word, text + end, sizeof word);
        if ((word & HIGH_BITS) != 0)
            break;
    }
    while (end < length && is_ascii(text[end]) == is_ascii(text[0]))
        end++;
    return end;
}

json_object *pf_json_parse_stretch(json_tokener *tokener, const char *text, size_t length)
{
    int strictness = length == 0 || is_ascii(text[0]) ? JSON_TOKENER_STRICT : 0;

    json_tokener_set_flags(tokener, strictness | JSON_TOKENER_ALLOW_TRAILING_CHARS);
    return json_tokener_parse_ex(tokener, text, (int)length);
}

gboolean pf_json_size_add(PfJsonSize *self, const char *text, size_t length, GError **error)
{
    self->bytes += length;
    if (self->bytes > PF_JSON_ELEMENT_LIMIT_MIB * MIB)
        return pf_fail(error, "one JSON element is larger than the limit of %d MiB",
                       PF_JSON_ELEMENT_LIMIT_MIB);
    for (size_t i = 0; i < length; i++)
        self->values += text[i] == ',' || text[i] == '[' || text[i] == '{';
    return self->values <= PF_JSON_VALUE_LIMIT ||
           pf_fail(error, "one JSON element has more values than the limit of %d",
                   PF_JSON_VALUE_LIMIT);
}

gboolean pf_json_fail(enum json_tokener_error status, GError **error)
{
    if (status == json_tokener_error_depth)
        return pf_fail(error, "the JSON is nested deeper than the limit of %d",
                       PF_JSON_DEPTH_LIMIT);
    return pf_fail(error, "broken JSON: %s", json_tokener_error_desc(status));
}

json_object *pf_json_parse_line(json_tokener *tokener, const char *text, size_t length,
                                GError **error)
{
    if (length > PF_JSON_VALUE_LIMIT && !pf_json_size_add(&(PfJsonSize){0}, text, length, error))
        return NULL;

    g_autoptr(json_object) object = NULL;
    enum json_tokener_error status = json_tokener_continue;
    size_t at = 0;

    while (status == json_tokener_continue && at < length) {
        object = pf_json_parse_stretch(tokener, text + at,
                                       pf_json_stretch_length(text + at, length - at));
        status = json_tokener_get_error(tokener);
        at += json_tokener_get_parse_end(tokener);
    }
    if (json_object_is_type(object, json_type_object) && at == length)
        return g_steal_pointer(&object);

    if (status == json_tokener_continue)
        pf_fail(error, "broken JSON: the line ends inside the object");
    else if (status == json_tokener_success)
        pf_fail(error, "expected one JSON object on the line");
    else
        pf_json_fail(status, error);
    json_tokener_reset(tokener);
    return NULL;
}

static gboolean fail_member(const char *key, const char *expected, json_object *found,
                            GError **error)
{
    gboolean is_string = json_object_is_type(found, json_type_string);
    g_autofree char *excerpt =
        pf_excerpt(found != NULL ? json_object_get_string(found) : "null", -1);

    return pf_fail(error, "expected %s for \"%s\", found %s%s", expected, key,
                   is_string ? "the string " : "", excerpt);
}

static const char *describe_type(json_type type)
{
    switch (type) {
    case json_type_int:
        return "a whole number";
    case json_type_double:
        return "a number";
    case json_type_string:
        return "a string";
    case json_type_array:
        return "an array";
    case json_type_object:
        return "an object";
    default:
        return json_type_to_name(type);
    }
}

json_object *pf_json_member(json_object *object, const char *key, json_type type, GError **error)
{
    json_object *member = NULL;

    if (!json_object_object_get_ex(object, key, &member)) {
        pf_fail(error, "\"%s\" is missing", key);
        return NULL;
    }

    json_type found = json_object_get_type(member);
    if (found == type || (type == json_type_double && found == json_type_int))
        return member;
    fail_member(key, describe_type(type), member, error);
    return NULL;
}

const char *pf_json_string(json_object *object, const char *key, GError **error)
{
    return json_object_get_string(pf_json_member(object, key, json_type_string, error));
}

const char *pf_json_text(json_object *object, const char *key)
{
    return json_object_get_string(json_object_object_get(object, key));
}

gboolean pf_json_is_number(json_object *value)
{
    return json_object_is_type(value, json_type_double) ||
           json_object_is_type(value, json_type_int);
}

size_t pf_json_length(json_object *value)
{
    return json_object_is_type(value, json_type_array) ? json_object_array_length(value) : 0;
}

gboolean pf_json_wrapped(json_object *object, const char *key, gint64 *value, GError **error)
{
    json_object *member = pf_json_member(object, key, json_type_int, error);
    if (member == NULL)
        return FALSE;

    *value = json_object_get_int64(member);
    if (*value == G_MAXINT64)
        *value = (gint64)json_object_get_uint64(member);
    return TRUE;
}

gboolean pf_json_count(json_object *object, const char *key, gint64 *count, GError **error)
{
    if (!pf_json_wrapped(object, key, count, error))
        return FALSE;
    return *count >= 0 || fail_member(key, "a count", json_object_object_get(object, key), error);
}
