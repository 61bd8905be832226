#include "formats/otlp/span_files.h"

#include "base/error.h"
#include "formats/damage.h"
#include "io/input.h"
#include "io/pieces.h"
#include "report/kind.h"

#include <string.h>

#define ZSTD_MAGIC "\x28\xB5\x2F\xFD"
#define LENGTH_BYTES 4
#define FIRST_PROTOBUF_FIELD '\x0A'
#define WHITE_SPACE " \t\r\n"

typedef struct {
    PfSource *source;
    PfOpenTraces *traces;
    guint file;
    size_t span_count; /* in that file */
    size_t cut_lines;
} Reading;

typedef struct {
    PfSpanList list;
    gboolean is_cut;
} Piece;

/* The Collector's file exporter puts a length before each message that is not plain JSON.
 * Returns: (nullable): the setting that made it do so. */
static const char *binary_setting(const GString *head)
{
    if (head->len < LENGTH_BYTES + strlen(ZSTD_MAGIC) || head->str[0] != '\0')
        return NULL;
    if (memcmp(head->str + LENGTH_BYTES, ZSTD_MAGIC, strlen(ZSTD_MAGIC)) == 0)
        return "compression: zstd";
    if (head->str[LENGTH_BYTES] == FIRST_PROTOBUF_FIELD && pf_head_has(head, "service.name"))
        return "format: proto";
    return NULL;
}

/* A file of several signals may have no spans as far as its head goes. */
static gboolean has_spans_later(const char *path)
{
    g_autoptr(PfLines) lines = pf_lines_open(path, NULL);

    for (const PfLine *line; lines != NULL && (line = pf_lines_next(lines)) != NULL;) {
        if (g_str_has_prefix(line->text, "{\"resourceSpans\""))
            return TRUE;
    }
    return FALSE;
}

gboolean pf_otlp_recognise(const PfFile *file, const GString *head)
{
    const char *start = head->str + strspn(head->str, WHITE_SPACE);

    if (start[0] != '{')
        return binary_setting(head) != NULL;
    if (strstr(start, "\"resourceSpans\"") != NULL ||
        (strstr(start, "\"batches\"") != NULL && strstr(start, "Spans\"") != NULL))
        return TRUE;
    return (g_str_has_prefix(start, "{\"resourceMetrics\"") ||
            g_str_has_prefix(start, "{\"resourceLogs\"")) &&
           has_spans_later(file->path);
}

static gboolean parse_piece(gpointer state, PfLines *lines, G_GNUC_UNUSED gconstpointer data,
                            GError **error)
{
    Piece *piece = state;

    pf_span_list_init(&piece->list);
    for (const PfLine *line; (line = pf_lines_next(lines)) != NULL;) {
        g_autoptr(PfJsonCursor) cursor = pf_json_cursor_new_for_text(line->text, line->length);
        guint spans_before = piece->list.spans->len;

        piece->list.line = line->number;
        if (pf_json_peek(cursor) != '\0')
            pf_span_list_add_export(&piece->list, cursor);
        if (pf_json_cursor_finish(cursor, line->is_complete ? error : NULL))
            continue;
        if (line->is_complete)
            return FALSE;
        g_array_set_size(piece->list.spans, spans_before);
        piece->is_cut = TRUE;
    }
    return TRUE;
}

static gboolean add_spans(Reading *self, const PfSpanList *list, size_t lines_before,
                          GError **error)
{
    self->span_count += list->spans->len;
    return pf_open_traces_add(self->traces, list, self->file, lines_before, error);
}

static gboolean join_piece(gpointer state, const PfPiecePlace *place, gpointer data, GError **error)
{
    Reading *self = data;
    const Piece *piece = state;

    if (piece->is_cut) {
        self->cut_lines++;
        pf_warn_of_cut_line(self->source, place->path, place->lines_before + place->line_count);
    }
    return add_spans(self, &piece->list, place->lines_before, error) ||
           pf_blame_file(place->path, error);
}

static void clear_piece(gpointer piece)
{
    pf_span_list_clear(&((Piece *)piece)->list);
}

static gboolean read_documents(Reading *self, const char *path, GError **error)
{
    g_autoptr(PfJsonCursor) cursor = pf_json_cursor_open(path, error);

    if (cursor == NULL)
        return FALSE;
    while (pf_json_peek(cursor) == '{') {
        g_auto(PfSpanList) list = {0};
        GError *failure = NULL;

        pf_span_list_init(&list);
        pf_span_list_add_export(&list, cursor);
        if (!add_spans(self, &list, 0, &failure))
            pf_json_cursor_fail(cursor, failure);
    }
    return pf_json_cursor_finish(cursor, error);
}

/* An export that is laid out for reading has a first line that ends with an opening bracket. */
static gboolean takes_many_lines(const GString *head)
{
    return g_regex_match_simple("\\A\\s*+\\{(?:[^\\r\\n]{0,80}[[{,:])?[ \\t]*+[\\r\\n]", head->str,
                                G_REGEX_RAW, 0);
}

static gboolean read_file(Reading *self, const char *path, GError **error)
{
    static const PfPieceReader reader = {
        .state_size = sizeof(Piece),
        .parse = parse_piece,
        .join = join_piece,
        .clear = clear_piece,
    };
    g_autoptr(GString) head = pf_read_head(path, PF_HEAD_BYTES, error);

    if (head == NULL)
        return FALSE;
    if (binary_setting(head) != NULL)
        return pf_fail(error,
                       "%s is not JSON: take \"%s\" out of the settings of the Collector's file "
                       "exporter",
                       path, binary_setting(head));
    return takes_many_lines(head) ? read_documents(self, path, error)
                                  : pf_read_in_pieces(path, &reader, self, error);
}

gboolean pf_read_span_files(PfSource *source, PfOpenTraces *traces, size_t *cut_lines,
                            GError **error)
{
    Reading self = {.source = source, .traces = traces};

    for (; self.file < source->files->len; self.file++) {
        const char *path = ((const PfFile *)source->files->pdata[self.file])->path;

        self.span_count = 0;
        if (!read_file(&self, path, error))
            return FALSE;
        if (self.span_count == 0)
            pf_source_warn(source, "%s holds no span", path);
    }
    *cut_lines = self.cut_lines;
    return TRUE;
}
