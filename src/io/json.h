/* Strict JSON through json-c, one line or one element at a time, so that no file is held whole. */
#pragma once

#include <glib.h>
#include <json.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_object, json_object_put)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_tokener, json_tokener_free)

#define PF_JSON_DEPTH_LIMIT 100

/* Returns: (transfer full): a parser for pf_json_parse_line; one thread uses it at a time. */
json_tokener *pf_json_tokener_new(void);

/* Returns: (transfer full) (nullable): the object that is all of @text, or NULL with @error set. */
json_object *pf_json_parse_line(json_tokener *tokener, const char *text, size_t length,
                                GError **error);

/* Returns: (transfer none) (nullable): the member, or NULL with @error set if @object has none of
 * that @type. json_type_double stands for any number. */
json_object *pf_json_member(json_object *object, const char *key, json_type type, GError **error);

/* Returns: (nullable): the member as text, which lives as long as @object. */
const char *pf_json_string(json_object *object, const char *key, GError **error);

/* Reads a member that is a whole number from 0 to 2^63 - 1. */
gboolean pf_json_count(json_object *object, const char *key, gint64 *count, GError **error);

/* Reads a member that is a 64-bit integer; values from 2^63 on wrap to negative ones. */
gboolean pf_json_wrapped(json_object *object, const char *key, gint64 *value, GError **error);
