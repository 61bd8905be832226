/* Steps through the outer objects and arrays of a JSON file, and has json-c parse what is inside.
 *
 * The first failure sticks: later calls return FALSE or NULL, and pf_json_cursor_finish reports it.
 *
 *     if (pf_json_enter_object(cursor))
 *         while ((key = pf_json_next_key(cursor)) != NULL)
 *             ... take, skip or enter the member's value ...
 */
#pragma once

#include "io/json.h"

typedef struct PfJsonCursor PfJsonCursor;

/* Returns: (transfer full) (nullable): a cursor before the file's value, or NULL with @error set.
 */
PfJsonCursor *pf_json_cursor_open(const char *path, GError **error);

/* Returns: (transfer full): a cursor in the borrowed @text, whose failures name no place. A long
 * line is parsed faster in small pieces, which stay in the processor's cache. */
PfJsonCursor *pf_json_cursor_new_for_text(const char *text, size_t length);
void pf_json_cursor_free(PfJsonCursor *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfJsonCursor, pf_json_cursor_free)

/* Returns: the first character of the next value; NUL at the end or after a failure. */
char pf_json_peek(PfJsonCursor *self);

/* Each fails unless the next value is of that type. */
gboolean pf_json_enter_object(PfJsonCursor *self);
gboolean pf_json_enter_array(PfJsonCursor *self);

/* Returns: (nullable): the next member's key, valid until the next; NULL on leaving the object. */
const char *pf_json_next_key(PfJsonCursor *self);

/* Returns: whether another element follows; FALSE on leaving the array. */
gboolean pf_json_next_element(PfJsonCursor *self);

/* Returns: (transfer full) (nullable): the next value; NULL for `null` or after a failure. */
json_object *pf_json_take(PfJsonCursor *self);

/* For writers that print numbers with printf, and so may print `inf`. Takes the next value as it is
 * spelt, up to @size - 1 letters, digits, signs and points, into @word. */
void pf_json_take_word(PfJsonCursor *self, char *word, size_t size);

/* Checks the next value and drops it, in little memory. */
void pf_json_skip(PfJsonCursor *self);

/* For json_elements.c. Returns: the @length bytes that were read ahead, valid until another value
 * is taken. Consuming must leave the cursor after an element of the same array. */
const char *pf_json_buffered(const PfJsonCursor *self, size_t *length);
void pf_json_consume(PfJsonCursor *self, size_t length);

/* Records @error (transfer full), after "FILE:LINE: ", unless the cursor has already failed. */
void pf_json_cursor_fail(PfJsonCursor *self, GError *error);

/* The same with a new error. */
void pf_json_cursor_refuse(PfJsonCursor *self, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Returns: FALSE with @error set after a failure, or if anything follows the file's value. */
gboolean pf_json_cursor_finish(PfJsonCursor *self, GError **error);
