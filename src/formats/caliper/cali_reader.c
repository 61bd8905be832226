#include "formats/caliper/cali_reader.h"

#include "base/error.h"
#include "base/words.h"
#include "formats/caliper/cali_nodes.h"

#include <math.h>
#include <string.h>

typedef struct {
    PfRecorder *recorder;
    PfCaliNodes *nodes;
    /* Most records list the same attributes as the one before, so the last list is remembered. */
    GString *attribute_ids;
    GPtrArray *attributes; /* PfCaliAttribute; NULL for one that does not count in this list */
    GArray *readings;      /* PfReading, with room for one of each attribute */
    size_t redefinitions;  /* of nodes, when that list was read */
    size_t lines_read;
} Reader;

typedef struct {
    const PfCaliAttribute *attribute;
    const char *text;
} Entry;

gboolean pf_cali_recognise(const GString *head)
{
    return g_str_has_prefix(head->str + strspn(head->str, "\r\n"), "__rec=");
}

/* A hidden attribute does not count, nor one that comes again later in the list. */
static void blank_overridden_attributes(GPtrArray *attributes)
{
    g_autoptr(GHashTable) later = g_hash_table_new(NULL, NULL);

    for (guint i = attributes->len; i > 0; i--) {
        const PfCaliAttribute *attribute = attributes->pdata[i - 1];

        if (attribute->is_hidden ||
            (attribute->is_numeric && !g_hash_table_add(later, (gpointer)attribute)))
            attributes->pdata[i - 1] = NULL;
    }
}

static gboolean list_attributes(Reader *reader, char *ids, GError **error)
{
    size_t redefinitions = pf_cali_nodes_redefinitions(reader->nodes);

    if (ids != NULL && reader->attribute_ids->len > 0 && reader->redefinitions == redefinitions &&
        strcmp(ids, reader->attribute_ids->str) == 0)
        return TRUE;

    reader->redefinitions = redefinitions;
    g_string_assign(reader->attribute_ids, ids != NULL ? ids : "");
    g_ptr_array_set_size(reader->attributes, 0);
    while (ids != NULL) {
        const PfCaliAttribute *attribute = pf_cali_take_attribute(reader->nodes, &ids, error);

        if (attribute == NULL)
            return FALSE;
        g_ptr_array_add(reader->attributes, (gpointer)attribute);
    }
    blank_overridden_attributes(reader->attributes);
    g_array_set_size(reader->readings, reader->attributes->len);
    return TRUE;
}

static gboolean fail_list_lengths(GError **error)
{
    return pf_fail(error, "\"attr\" and \"data\" have different numbers of values");
}

static gboolean read_record(Reader *reader, PfCaliLine *line, GError **error)
{
    PfContext context = {0};
    size_t count = 0;

    while (line->ref != NULL) {
        const PfCaliNode *node = pf_cali_take_node(reader->nodes, &line->ref, error);

        if (node == NULL)
            return FALSE;
        pf_recorder_join(reader->recorder, &context, &node->context);
    }
    if (!list_attributes(reader, line->attr, error))
        return FALSE;

    PfReading *readings = (PfReading *)reader->readings->data;
    for (guint i = 0; i < reader->attributes->len; i++) {
        const PfCaliAttribute *attribute = reader->attributes->pdata[i];
        double number = NAN;

        if (line->data == NULL)
            return fail_list_lengths(error);

        if (attribute != NULL && attribute->is_plain_metric &&
            pf_cali_take_short_number(&line->data, &number)) {
            readings[count++] = (PfReading){attribute->meaning, number};
            continue;
        }

        const char *text = pf_cali_take_text(&line->data);
        if (attribute == NULL)
            continue;
        if (attribute->is_numeric && !pf_cali_number(text, &number, error))
            return FALSE;
        if (pf_recorder_enter(reader->recorder, &context, attribute->meaning, text, number))
            readings[count++] = (PfReading){attribute->meaning, number};
    }
    if (line->data != NULL)
        return fail_list_lengths(error);
    return pf_recorder_add(reader->recorder, &context, readings, count, error);
}

static void append_chain(GArray *entries, const PfCaliNode *node)
{
    guint end = entries->len;

    for (const PfCaliNode *link = node; link != NULL; link = link->parent)
        end++;
    g_array_set_size(entries, end);
    for (const PfCaliNode *link = node; link != NULL; link = link->parent)
        g_array_index(entries, Entry, --end) = (Entry){link->attribute, link->text};
}

static gboolean list_entries(Reader *reader, PfCaliLine *line, GArray *entries, GError **error)
{
    while (line->ref != NULL) {
        const PfCaliNode *node = pf_cali_take_node(reader->nodes, &line->ref, error);

        if (node == NULL)
            return FALSE;
        append_chain(entries, node);
    }
    while (line->attr != NULL && line->data != NULL) {
        Entry entry = {pf_cali_take_attribute(reader->nodes, &line->attr, error),
                       pf_cali_take_text(&line->data)};

        if (entry.attribute == NULL)
            return FALSE;
        g_array_append_val(entries, entry);
    }
    return (line->attr == NULL && line->data == NULL) || fail_list_lengths(error);
}

static int compare_entry_names(gconstpointer a, gconstpointer b)
{
    return strcmp(((const Entry *)a)->attribute->name, ((const Entry *)b)->attribute->name);
}

/* Several entries of one name are a list, written the way Adiak writes one. */
static gboolean set_metadata(PfCallRun *run, const Entry *entries, guint count, GError **error)
{
    const PfCaliAttribute *attribute = entries->attribute;
    PfMetadata item = {attribute->name, entries->text, NAN, attribute->is_date};
    g_autoptr(GString) list = g_string_new(NULL);

    if (count > 1) {
        for (guint i = 0; i < count; i++)
            g_string_append_printf(list, "%c%s", i == 0 ? '[' : ',', entries[i].text);
        item.text = g_string_append_c(list, ']')->str;
    } else if (attribute->is_numeric && !pf_cali_number(item.text, &item.number, error)) {
        return FALSE;
    }
    pf_call_run_set_metadata(run, item);
    return TRUE;
}

static gboolean read_globals(Reader *reader, PfCaliLine *line, GError **error)
{
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(Entry));
    guint end = 0;

    if (!list_entries(reader, line, entries, error))
        return FALSE;
    g_array_sort(entries, compare_entry_names);
    for (guint first = 0; first < entries->len; first = end) {
        const Entry *entry = &g_array_index(entries, Entry, first);

        while (end < entries->len &&
               compare_entry_names(entry, &g_array_index(entries, Entry, end)) == 0)
            end++;
        if (!entry->attribute->is_hidden &&
            !set_metadata(pf_recorder_run(reader->recorder), entry, end - first, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean fail_kind(const Reader *reader, const char *kind, GError **error)
{
    if (kind == NULL && reader->lines_read == 0)
        return pf_fail(error, "this is no Caliper profile. A text table such as runtime-report's "
                              "cannot be read: use CALI_CONFIG=spot or runtime-profile");
    if (kind == NULL)
        return pf_fail(error, "expected a record, but the line has no \"__rec\"");

    g_autofree char *excerpt = pf_excerpt(kind, -1);
    return pf_fail(error, "expected a node, ctx or globals record, found %s", excerpt);
}

static gboolean is_blank(const PfLine *line)
{
    return line->text[0] != '_' && strspn(line->text, " \t") == line->length;
}

static gboolean read_line(Reader *reader, PfLine *line, GError **error)
{
    PfCaliLine fields;

    if (!pf_cali_split(line, &fields, error))
        return FALSE;
    if (fields.kind == NULL)
        return fail_kind(reader, NULL, error);
    if (strcmp(fields.kind, "ctx") == 0)
        return line->is_complete
                   ? read_record(reader, &fields, error)
                   : pf_fail(error, "the file ends inside a record; was the job killed?");
    if (strcmp(fields.kind, "node") == 0)
        return pf_cali_nodes_define(reader->nodes, &fields, error);
    if (strcmp(fields.kind, "globals") == 0)
        return read_globals(reader, &fields, error);
    return fail_kind(reader, fields.kind, error);
}

gboolean pf_cali_read(PfRecorder *recorder, const char *path, GError **error)
{
    g_autoptr(PfLines) lines = pf_lines_open(path, error);
    if (lines == NULL)
        return FALSE;

    g_autoptr(PfCaliNodes) nodes = pf_cali_nodes_new(recorder);
    g_autoptr(GString) attribute_ids = g_string_new(NULL);
    g_autoptr(GPtrArray) attributes = g_ptr_array_new();
    g_autoptr(GArray) readings = g_array_new(FALSE, FALSE, sizeof(PfReading));
    Reader reader = {.recorder = recorder,
                     .nodes = nodes,
                     .attribute_ids = attribute_ids,
                     .attributes = attributes,
                     .readings = readings};

    for (PfLine *line = pf_lines_next(lines); line != NULL; line = pf_lines_next(lines)) {
        if (is_blank(line))
            continue;
        if (!read_line(&reader, line, error))
            return pf_lines_blame(lines, error);
        reader.lines_read++;
    }
    if (!pf_lines_finish(lines, error))
        return FALSE;
    return reader.lines_read > 0 || pf_fail(error, "%s: the file is empty", path);
}
