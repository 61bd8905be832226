/* In indented JSON, an object ends at the next brace that stands in the column of its opening one.
 * That is only a guess at where to cut: json-c must then find exactly one object in each cut. At
 * the first that it does not, the cursor goes on alone, and so names any error and its line. */
#include "io/json_elements.h"

#include "base/parallel.h"

#define ELEMENTS_PER_TASK 16
#define MOST_FRUITLESS_GUESSES 4

typedef struct {
    const char *start, *end;
    gpointer record; /* NULL unless it was parsed */
} Cut;

typedef struct {
    const PfElementReader *reader;
    PfJsonRepeats *repeats;
    GArray *cuts;
} Batch;

/* Returns: (transfer full) (nullable): the record of @element, or NULL with @error set. */
static gpointer new_record(const PfElementReader *reader, json_object *element, GError **error)
{
    g_autofree gpointer record = g_malloc0(reader->record_size);

    if (reader->parse(element, record, error))
        return g_steal_pointer(&record);
    reader->clear(record);
    return NULL;
}

static void free_record(const PfElementReader *reader, gpointer record)
{
    if (record != NULL)
        reader->clear(record);
    g_free(record);
}

/* Returns: whether a comma, a new line and a whole object follow at @text, and then that in @cut.
 */
static gboolean find_next(const char *text, const char *end, Cut *cut)
{
    if (text == end || *text++ != ',')
        return FALSE;
    text += text < end && *text == '\r';
    if (text == end || *text != '\n')
        return FALSE;

    const char *start = text + 1;
    while (start < end && (*start == ' ' || *start == '\t'))
        start++;
    if (end - start < 2 || start[0] != '{' || (start[1] != '\n' && start[1] != '\r'))
        return FALSE;

    const char *brace = pf_find_in_column(start, end, '}', start - text);
    if (brace != NULL)
        *cut = (Cut){.start = start, .end = brace + 1};
    return brace != NULL;
}

static gboolean parse_cuts(size_t task, gpointer data, G_GNUC_UNUSED GError **error)
{
    const Batch *batch = data;
    g_autoptr(json_tokener) tokener = pf_json_tokener_new();
    g_autoptr(GString) text = g_string_new(NULL);
    size_t first = task * ELEMENTS_PER_TASK;

    for (size_t i = first; i < MIN(first + ELEMENTS_PER_TASK, batch->cuts->len); i++) {
        Cut *cut = &g_array_index(batch->cuts, Cut, i);

        pf_json_repeats_strip(batch->repeats, tokener, cut->start, cut->end, text);

        g_autoptr(json_object) element = pf_json_parse_line(tokener, text->str, text->len, NULL);
        if (element == NULL)
            break;
        cut->record = new_record(batch->reader, element, NULL);
    }
    return TRUE;
}

static void join(PfJsonCursor *cursor, const PfElementReader *reader, gconstpointer record,
                 gpointer data)
{
    GError *error = NULL;

    if (!reader->join(record, data, &error))
        pf_json_cursor_fail(cursor, error);
}

/* Reads the elements that the cursor holds whole. Returns: whether there were some, and every
 * guess was right. */
static gboolean read_buffered(PfJsonCursor *cursor, const PfElementReader *reader,
                              PfJsonRepeats *repeats, gpointer data)
{
    g_autoptr(GArray) cuts = g_array_new(FALSE, FALSE, sizeof(Cut));
    size_t length = 0;
    const char *text = pf_json_buffered(cursor, &length);
    const char *end = text + length;
    gboolean is_right = TRUE;

    for (Cut cut = {.end = text}; find_next(cut.end, end, &cut);)
        g_array_append_val(cuts, cut);
    pf_parallel_for((cuts->len + ELEMENTS_PER_TASK - 1) / ELEMENTS_PER_TASK, parse_cuts,
                    &(Batch){.reader = reader, .repeats = repeats, .cuts = cuts}, NULL);
    for (guint i = 0; i < cuts->len; i++) {
        const Cut *cut = &g_array_index(cuts, Cut, i);

        is_right = is_right && cut->record != NULL;
        if (is_right) {
            pf_json_consume(cursor, cut->end - text);
            text = cut->end;
            join(cursor, reader, cut->record, data);
        }
        free_record(reader, cut->record);
    }
    return is_right && cuts->len > 0;
}

void pf_json_read_elements(PfJsonCursor *cursor, const PfElementReader *reader,
                           PfJsonRepeats *repeats, gpointer data)
{
    size_t fruitless = 0; /* guesses in a row; each may search all that is buffered */

    if (!pf_json_enter_array(cursor))
        return;
    while (pf_json_next_element(cursor)) {
        g_autoptr(json_object) element = pf_json_take(cursor);
        GError *error = NULL;
        gpointer record = new_record(reader, element, &error);

        if (record == NULL) {
            pf_json_cursor_fail(cursor, error);
            return;
        }
        join(cursor, reader, record, data);
        free_record(reader, record);
        if (fruitless < MOST_FRUITLESS_GUESSES)
            fruitless = read_buffered(cursor, reader, repeats, data) ? 0 : fruitless + 1;
    }
}
