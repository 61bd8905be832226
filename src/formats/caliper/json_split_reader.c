#include "formats/caliper/json_split_reader.h"

#include "base/error.h"
#include "base/pattern.h"
#include "base/values.h"
#include "formats/caliper/cali_line.h"
#include "io/input.h"
#include "io/json_cursor.h"

#include <math.h>
#include <string.h>

#define NO_PARENT (-1)

/* Room for the largest double, printed with %f. */
#define LONGEST_NUMBER 330

/* Neither a number nor text stands for null. */
typedef struct {
    double number;
    const char *text;
} Value;

typedef struct {
    const char *label;
    gint64 parent;
} Node;

typedef struct {
    PfAttribute *attribute;
    gboolean is_value;
    PfContext **chains; /* by node, each made when it is first needed */
} Column;

typedef struct {
    PfRecorder *recorder;
    PfArena *arena;
    PfJsonCursor *cursor;
    GArray *values; /* Value, row after row */
    size_t row_count, row_width;
    GArray *nodes; /* Node */
    json_object *titles, *column_metadata;
    gboolean has_data;
} Reader;

gboolean pf_json_split_recognise(const GString *head)
{
    g_autoptr(GRegex) opening =
        pf_regex_new("^[[:space:]]*\\{[[:space:]]*\"data\"[[:space:]]*:[[:space:]]*\\[[[:space:]]*"
                     "\\[",
                     NULL);

    return pf_head_opening(head) == '{' && (strstr(head->str, "\"column_metadata\"") != NULL ||
                                            pf_regex_matches(opening, head->str));
}

/* Caliper prints a cell as it does in a .cali file, where a number may be `inf` or `nan`. */
static Value take_cell(Reader *reader)
{
    char first = pf_json_peek(reader->cursor);
    Value cell = {.number = NAN};

    if (first == '"' || first == 't' || first == 'f' || first == '[' || first == '{') {
        g_autoptr(json_object) text = pf_json_take(reader->cursor);

        cell.text = pf_arena_copy(reader->arena, json_object_get_string(text));
        return cell;
    }

    char word[LONGEST_NUMBER];
    GError *error = NULL;
    pf_json_take_word(reader->cursor, word, sizeof word);
    if (strcmp(word, "null") != 0 && !pf_cali_number(word, &cell.number, &error))
        pf_json_cursor_fail(reader->cursor, error);
    return cell;
}

static void keep_row(Reader *reader)
{
    size_t width = 0;

    if (!pf_json_enter_array(reader->cursor))
        return;
    for (; pf_json_next_element(reader->cursor); width++) {
        Value cell = take_cell(reader);

        g_array_append_val(reader->values, cell);
        if (width == PF_JSON_VALUE_LIMIT)
            pf_json_cursor_refuse(reader->cursor, "a row has more values than the limit of %d",
                                  PF_JSON_VALUE_LIMIT);
    }
    if (reader->row_count++ == 0)
        reader->row_width = width;
    if (width != reader->row_width)
        pf_json_cursor_refuse(reader->cursor, "the rows of \"data\" differ in length");
}

static void keep_node(Reader *reader)
{
    g_autoptr(json_object) object = pf_json_take(reader->cursor);
    const char *label = pf_json_text(object, "label");
    json_object *parent = json_object_object_get(object, "parent");
    Node node = {pf_arena_copy(reader->arena, label),
                 parent != NULL ? json_object_get_int64(parent) : NO_PARENT};

    if (label == NULL)
        pf_json_cursor_refuse(reader->cursor, "expected a \"label\" in each of \"nodes\"");
    else if (parent != NULL && (!pf_json_is_number(parent) || node.parent < 0))
        pf_json_cursor_refuse(reader->cursor, "expected the index of a node for \"parent\"");
    g_array_append_val(reader->nodes, node);
}

static void keep_elements(Reader *reader, void (*keep)(Reader *))
{
    if (!pf_json_enter_array(reader->cursor))
        return;
    while (pf_json_next_element(reader->cursor))
        keep(reader);
}

/* Metadata has no declared type here, so only a plain decimal counts as a number. */
static double metadata_number(const char *text)
{
    const char *digits = text + (text[0] == '-');
    const char *end = digits + strspn(digits, "0123456789");
    double number = NAN;

    if (end == digits || (digits[0] == '0' && end > digits + 1))
        return NAN;
    if (end[0] == '.' && g_ascii_isdigit(end[1]))
        end += 1 + strspn(end + 1, "0123456789");
    return *end == '\0' && pf_parse_number(text, &number) ? number : NAN;
}

static void release(gpointer object)
{
    json_object_put(object);
}

static json_object *take_owned(Reader *reader)
{
    return pf_arena_own(reader->arena, pf_json_take(reader->cursor), release);
}

static void read_member(Reader *reader, const char *key)
{
    if (strcmp(key, "data") == 0) {
        reader->has_data = TRUE;
        keep_elements(reader, keep_row);
    } else if (strcmp(key, "nodes") == 0) {
        keep_elements(reader, keep_node);
    } else if (strcmp(key, "columns") == 0) {
        reader->titles = take_owned(reader);
    } else if (strcmp(key, "column_metadata") == 0) {
        reader->column_metadata = take_owned(reader);
    } else {
        const char *text = json_object_get_string(take_owned(reader));

        if (text != NULL)
            pf_call_run_set_metadata(pf_recorder_run(reader->recorder),
                                     (PfMetadata){key, text, metadata_number(text)});
    }
}

static gboolean check_layout(const Reader *reader, GError **error)
{
    if (!reader->has_data || !json_object_is_type(reader->titles, json_type_array) ||
        !json_object_is_type(reader->column_metadata, json_type_array))
        return pf_fail(error, "expected json-split, with the arrays \"data\", \"columns\" and "
                              "\"column_metadata\"");

    size_t width = json_object_array_length(reader->titles);
    if (json_object_array_length(reader->column_metadata) != width ||
        (reader->row_count > 0 && reader->row_width != width))
        return pf_fail(error, "\"columns\", \"column_metadata\" and the rows differ in length");
    for (size_t i = 0; i < width; i++) {
        if (!json_object_is_type(json_object_array_get_idx(reader->titles, i), json_type_string))
            return pf_fail(error, "expected a string for each of \"columns\"");
        if (pf_json_member(json_object_array_get_idx(reader->column_metadata, i), "is_value",
                           json_type_boolean, error) == NULL)
            return FALSE;
    }
    return TRUE;
}

/* A column's title is its attribute's alias, if the query gave it one. */
static const char *attribute_titled(const char *title, gboolean is_value)
{
    if (!is_value && strcmp(title, "Function") == 0)
        return "source.function#cali.sampler.pc";
    return !is_value && strcmp(title, "Kernel") == 0 ? "cupti.kernel.name" : title;
}

static Column declare_column(Reader *reader, size_t index)
{
    json_object *metadata = json_object_array_get_idx(reader->column_metadata, index);
    const char *title = json_object_get_string(json_object_array_get_idx(reader->titles, index));
    Column column = {.is_value =
                         json_object_get_boolean(json_object_object_get(metadata, "is_value"))};
    PfDeclaration declaration = {
        .name = attribute_titled(title, column.is_value),
        .alias = pf_json_text(metadata, "attribute.alias"),
        .unit = pf_json_text(metadata, "attribute.unit"),
        .is_nested = strcmp(title, "path") == 0,
        .is_measured = column.is_value,
    };

    column.attribute = pf_recorder_declare(reader->recorder, &declaration);
    if (!column.is_value)
        column.chains =
            pf_arena_own(reader->arena, g_new0(PfContext *, reader->nodes->len), g_free);
    return column;
}

/* Returns: (nullable): the context of the chain that ends at node @last, or NULL with @error. */
static const PfContext *make_chain(Reader *reader, const Column *column, gint64 last,
                                   GError **error)
{
    const Node *nodes = (const Node *)reader->nodes->data;
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(gint64));
    gint64 index = last;

    for (; index != NO_PARENT; index = nodes[index].parent) {
        if (index >= reader->nodes->len || pending->len > reader->nodes->len) {
            pf_fail(error, "the parents of node %" G_GINT64_FORMAT " lead to no root", last);
            return NULL;
        }
        if (column->chains[index] != NULL)
            break;
        g_array_append_val(pending, index);
    }

    PfContext context = index != NO_PARENT ? *column->chains[index] : (PfContext){0};
    for (guint i = pending->len; i > 0; i--) {
        index = g_array_index(pending, gint64, i - 1);
        pf_recorder_enter(reader->recorder, &context, column->attribute, nodes[index].label,
                          metadata_number(nodes[index].label));
        column->chains[index] =
            pf_arena_own(reader->arena, g_memdup2(&context, sizeof context), g_free);
    }
    return column->chains[last];
}

static gboolean join_chain(Reader *reader, PfContext *context, const Column *column,
                           const Value *value, GError **error)
{
    double index = value->number;

    if (!(index >= 0 && index < reader->nodes->len && index == trunc(index)))
        return pf_fail(error, "expected the index of one of the %u nodes", reader->nodes->len);

    const PfContext *chain = column->chains[(guint)index];
    if (chain == NULL)
        chain = make_chain(reader, column, (guint)index, error);
    if (chain != NULL)
        pf_recorder_join(reader->recorder, context, chain);
    return chain != NULL;
}

static gboolean add_row(Reader *reader, const Column *columns, const Value *row,
                        PfReading *readings, GError **error)
{
    PfContext context = {0};
    size_t count = 0;

    for (size_t i = 0; i < reader->row_width; i++) {
        if (row[i].text == NULL && !isfinite(row[i].number))
            continue;
        if (!columns[i].is_value) {
            if (!join_chain(reader, &context, &columns[i], &row[i], error))
                return FALSE;
        } else if (pf_recorder_enter(reader->recorder, &context, columns[i].attribute, row[i].text,
                                     row[i].number)) {
            readings[count++] = (PfReading){columns[i].attribute, row[i].number};
        }
    }
    return pf_recorder_add(reader->recorder, &context, readings, count, error);
}

static gboolean add_rows(Reader *reader, GError **error)
{
    size_t width = reader->row_width;
    g_autofree Column *columns = g_new0(Column, width);
    g_autofree PfReading *readings = g_new0(PfReading, width);

    for (size_t i = 0; i < width; i++)
        columns[i] = declare_column(reader, i);
    for (size_t i = 0; width > 0 && i < reader->row_count; i++) {
        if (!add_row(reader, columns, &g_array_index(reader->values, Value, i * width), readings,
                     error)) {
            g_prefix_error(error, "row %zu of \"data\": ", i + 1);
            return FALSE;
        }
    }
    return TRUE;
}

gboolean pf_json_split_read(PfRecorder *recorder, const char *path, GError **error)
{
    g_autoptr(PfJsonCursor) cursor = pf_json_cursor_open(path, error);
    if (cursor == NULL)
        return FALSE;

    g_autoptr(PfArena) arena = pf_arena_new();
    Reader reader = {recorder, arena, cursor, .values = pf_arena_array(arena, sizeof(Value)),
                     .nodes = pf_arena_array(arena, sizeof(Node))};
    if (pf_json_enter_object(cursor)) {
        for (const char *key = pf_json_next_key(cursor); key != NULL;
             key = pf_json_next_key(cursor))
            read_member(&reader, key);
    }
    if (!pf_json_cursor_finish(cursor, error))
        return FALSE;
    return (check_layout(&reader, error) && add_rows(&reader, error)) || pf_blame_file(path, error);
}
