/* Reads a long JSON array of objects on all threads, if it is indented. The result, and any error,
 * are those of taking one element after another. */
#pragma once

#include "io/json_cursor.h"
#include "io/json_repeats.h"

typedef struct {
    size_t record_size; /* of what is learnt from one element; it starts zeroed */

    /* Runs on any thread, and may run twice for one element. */
    gboolean (*parse)(json_object *element, gpointer record, GError **error);

    /* Runs for one record after another. */
    gboolean (*join)(gconstpointer record, gpointer data, GError **error);

    /* Frees what is left in a record, which may still be zeroed. */
    GDestroyNotify clear;
} PfElementReader;

/* Reads the array that is next in @cursor, which keeps any failure. Its elements may reach
 * the reader with the arrays of @repeats emptied. */
void pf_json_read_elements(PfJsonCursor *cursor, const PfElementReader *reader,
                           PfJsonRepeats *repeats, gpointer data);
