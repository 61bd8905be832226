/* pandas' default JSON: {column: {row label: cell, ...}, ...}. */
#include "base/error.h"
#include "base/names.h"
#include "base/words.h"
#include "formats/mantis/readers.h"
#include "io/input.h"
#include "io/json_cursor.h"

#include <string.h>

typedef struct {
    PfTimedRun *run;
    guint last_column; /* the number of the last one that gave it a cell, from 1 */
} Row;

typedef struct {
    PfRunTable *table;
    PfJsonCursor *cursor;
    PfObjectPool *pool; /* of the current cell */
    PfNames *labels;
    GArray *rows;  /* Row, by the number of its label */
    GArray *order; /* guint: the labels in the benchmark's column */
    guint column_number;
} Reader;

static PfObject *convert(PfObjectPool *pool, json_object *value);

static void append(PfObjectPool *pool, PfObject *container, PfObject *item)
{
    pf_object_append(pool, container, &item, 1);
}

static PfObject *convert_array(PfObjectPool *pool, json_object *array)
{
    PfObject *list = pf_object_new(pool, PF_OBJECT_LIST);

    for (size_t i = 0, count = json_object_array_length(array); i < count; i++)
        append(pool, list, convert(pool, json_object_array_get_idx(array, i)));
    return list;
}

static PfObject *convert_members(PfObjectPool *pool, json_object *object)
{
    PfObject *dict = pf_object_new(pool, PF_OBJECT_DICT);
    struct json_object_iter member;

    json_object_object_foreachC(object, member)
    {
        append(pool, dict, pf_object_new_text(pool, member.key, strlen(member.key)));
        append(pool, dict, convert(pool, member.val));
    }
    return dict;
}

/* The result borrows its texts from @value. The recursion is bounded by PF_JSON_DEPTH_LIMIT. */
static PfObject *convert(PfObjectPool *pool, json_object *value)
{
    switch (json_object_get_type(value)) {
    case json_type_int:
    case json_type_double:
        return pf_object_new_number(pool, json_object_get_double(value));
    case json_type_string:
        return pf_object_new_text(pool, json_object_get_string(value),
                                  json_object_get_string_len(value));
    case json_type_array:
        return convert_array(pool, value);
    case json_type_object:
        return convert_members(pool, value);
    case json_type_boolean:
        return pf_object_new_bool(pool, json_object_get_boolean(value));
    default:
        return pf_object_new(pool, PF_OBJECT_NONE);
    }
}

static gboolean read_cell(Reader *self, const PfRunColumn *column, guint label, GError **error)
{
    if (label == self->rows->len) {
        Row added = {pf_run_table_new_row(self->table, error)};

        if (added.run == NULL)
            return FALSE;
        g_array_append_val(self->rows, added);
    }

    Row *row = &g_array_index(self->rows, Row, label);
    if (row->last_column == self->column_number)
        return pf_fail(error, "a column has this row twice");
    row->last_column = self->column_number;
    if (column->role == PF_ROLE_BENCHMARK)
        g_array_append_val(self->order, label);

    g_autoptr(json_object) value = pf_json_take(self->cursor);
    pf_object_pool_clear(self->pool);
    return pf_run_table_set(self->table, row->run, column, convert(self->pool, value), error);
}

static gboolean blame_row(const Reader *self, guint label, GError **error)
{
    g_autofree char *excerpt = pf_excerpt(pf_names_get(self->labels, label), -1);

    g_prefix_error(error, "row %s: ", excerpt);
    return FALSE;
}

static gboolean read_column(Reader *self, const char *name, GError **error)
{
    PfObject heading = {.type = PF_OBJECT_TEXT, .text = name, .length = strlen(name)};
    PfRunColumn column;
    const char *key = NULL;

    self->column_number++;
    if (!pf_run_table_add_column(self->table, &heading, &column, error))
        return FALSE;
    pf_json_enter_object(self->cursor);
    while ((key = pf_json_next_key(self->cursor)) != NULL) {
        guint label = pf_names_add(self->labels, key);

        if (!read_cell(self, &column, label, error))
            return blame_row(self, label, error);
    }
    return TRUE;
}

static gboolean add_rows(const Reader *self, GError **error)
{
    if (!pf_run_table_check_columns(self->table, error))
        return FALSE;
    for (guint i = 0; i < self->order->len; i++) {
        guint label = g_array_index(self->order, guint, i);

        if (!pf_run_table_add_row(self->table, g_array_index(self->rows, Row, label).run, error))
            return blame_row(self, label, error);
    }
    return TRUE;
}

gboolean pf_mantis_read_json(PfRunTable *table, const char *path, GError **error)
{
    g_autoptr(PfJsonCursor) cursor = pf_json_cursor_open(path, error);
    if (cursor == NULL)
        return FALSE;

    g_autoptr(PfObjectPool) pool = pf_object_pool_new();
    g_autoptr(PfNames) labels = pf_names_new();
    g_autoptr(GArray) rows = g_array_new(FALSE, FALSE, sizeof(Row));
    g_autoptr(GArray) order = g_array_new(FALSE, FALSE, sizeof(guint));
    Reader reader = {table, cursor, pool, labels, rows, order};
    const char *name = NULL;

    pf_json_enter_object(cursor);
    while ((name = pf_json_next_key(cursor)) != NULL) {
        GError *fault = NULL;

        if (!read_column(&reader, name, &fault))
            pf_json_cursor_fail(cursor, fault);
    }
    if (!pf_json_cursor_finish(cursor, error))
        return FALSE;
    return add_rows(&reader, error) || pf_blame_file(path, error);
}
