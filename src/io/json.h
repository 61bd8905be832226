/* Strict JSON through json-c, one line or one element at a time, so that no file is held whole. */
#pragma once

#include <glib.h>
#include <json.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_object, json_object_put)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_tokener, json_tokener_free)

#define PF_JSON_DEPTH_LIMIT 100
#define PF_JSON_ELEMENT_LIMIT_MIB 64
#define PF_JSON_VALUE_LIMIT 4000000

/* How much has been seen of one element. json-c takes up to 800 bytes for a value. */
typedef struct {
    size_t bytes;
    size_t values; /* at most: its commas and opening brackets */
} PfJsonSize;

/* Counts @text in. Returns: FALSE with @error set if the element has outgrown a limit. */
gboolean pf_json_size_add(PfJsonSize *self, const char *text, size_t length, GError **error);

/* Sets @error to what the parser's @status means. Returns: FALSE. */
gboolean pf_json_fail(enum json_tokener_error status, GError **error);

/* Returns: (transfer full): a parser for pf_json_parse_line; one thread uses it at a time. */
json_tokener *pf_json_tokener_new(void);

/* In strict mode json-c 0.18 takes every byte past ASCII for a control character. So text is parsed
 * in stretches that are all ASCII or have none, and only the former strictly; outside a string the
 * latter are an error in any mode. Returns: the length of the stretch that @text starts with. */
size_t pf_json_stretch_length(const char *text, size_t length);

/* Like json_tokener_parse_ex, for a stretch or the rest of one. It stops after the value. */
json_object *pf_json_parse_stretch(json_tokener *tokener, const char *text, size_t length);

/* Returns: (transfer full) (nullable): the object that is all of @text, or NULL with @error set. */
json_object *pf_json_parse_line(json_tokener *tokener, const char *text, size_t length,
                                GError **error);

/* Returns: (transfer none) (nullable): the member, or NULL with @error set if @object has none of
 * that @type. json_type_double stands for any number. */
json_object *pf_json_member(json_object *object, const char *key, json_type type, GError **error);

/* Returns: (nullable): the member as text, which lives as long as @object. */
const char *pf_json_string(json_object *object, const char *key, GError **error);

/* Returns: (nullable): an optional member of any type, as text. @object may be anything. */
const char *pf_json_text(json_object *object, const char *key);

gboolean pf_json_is_number(json_object *value);

/* Returns: how many elements @value has; 0 unless it is an array. */
size_t pf_json_length(json_object *value);

/* Reads a member that is a whole number from 0 to 2^63 - 1. */
gboolean pf_json_count(json_object *object, const char *key, gint64 *count, GError **error);

/* Reads a member that is a 64-bit integer; values from 2^63 on wrap to negative ones. */
gboolean pf_json_wrapped(json_object *object, const char *key, gint64 *value, GError **error);
