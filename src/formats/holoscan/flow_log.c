#include "formats/holoscan/flow_log.h"

#include "base/error.h"
#include "base/parallel.h"
#include "base/words.h"
#include "formats/holoscan/flow_piece.h"

#define MOST_WARNINGS_OF_A_KIND 5

typedef struct {
    PfSource *source;
    gint64 window_us;
    PfFlowLog *log;
    GArray *extents;    /* PfPiece, one for each of the log's pieces */
    GHashTable *by_key; /* a track's key -> its entry in the log's paths */
    size_t next_piece;  /* to be joined */
    size_t empty_files;
} Reading;

static void clear_reading(Reading *self)
{
    g_array_unref(self->extents);
    g_hash_table_unref(self->by_key);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reading, clear_reading)

static const char *file_path(const PfSource *source, guint file)
{
    return ((const PfFile *)source->files->pdata[file])->path;
}

static gboolean read_piece(size_t index, gpointer data, GError **error)
{
    const Reading *self = data;
    PfFlowPiece piece = {0}; /* not in place, where threads would share cache lines */
    gboolean is_read = pf_flow_piece_read(&piece, &g_array_index(self->extents, PfPiece, index),
                                          self->window_us, error);

    g_array_index(self->log->pieces, PfFlowPiece, index) = piece;
    return is_read;
}

static void add_stretch(Reading *self, PfStretch stretch)
{
    GArray *path = g_hash_table_lookup(self->by_key, stretch.track->key);

    if (path == NULL) {
        path = g_array_new(FALSE, FALSE, sizeof(PfStretch));
        g_ptr_array_add(self->log->paths, path);
        g_hash_table_insert(self->by_key, stretch.track->key, path);
    }
    g_array_append_val(path, stretch);
}

static void join_file(Reading *self, guint file)
{
    PfRecordCounts *counts = &self->log->counts;
    const char *path = file_path(self->source, file);
    size_t records_before = counts->records;
    size_t lines = 0;
    PfRecordMark last_kept = {0};

    while (self->next_piece < self->extents->len &&
           g_array_index(self->extents, PfPiece, self->next_piece).path == path) {
        PfFlowPiece *piece = &g_array_index(self->log->pieces, PfFlowPiece, self->next_piece++);

        pf_flow_piece_follow(piece, &last_kept, self->window_us);
        for (guint i = 0; i < piece->tracks->len; i++)
            add_stretch(self, (PfStretch){piece->tracks->pdata[i], file, lines});
        lines += piece->line_count;
        counts->records += piece->record_count;
        counts->duplicates += piece->duplicate_count;
        if (piece->ends_in_cut_record && ++counts->cut_lines <= MOST_WARNINGS_OF_A_KIND)
            pf_source_warn(self->source, "%s:%zu: the last line is cut off, and was left out", path,
                           lines);
    }
    if (counts->records == records_before && ++self->empty_files <= MOST_WARNINGS_OF_A_KIND)
        pf_source_warn(self->source, "%s holds no flow record", path);
}

static void warn_of_more(PfSource *source, size_t count, const char *trouble)
{
    if (count > MOST_WARNINGS_OF_A_KIND)
        pf_source_warn(source, "%zu more file%s with %s", count - MOST_WARNINGS_OF_A_KIND,
                       pf_plural(count - MOST_WARNINGS_OF_A_KIND), trouble);
}

PfFlowLog *pf_flow_log_read(PfSource *source, gint64 window_us, GError **error)
{
    g_autoptr(PfFlowLog) self = g_new0(PfFlowLog, 1);
    g_auto(Reading) reading = {source, window_us, self, g_array_new(FALSE, FALSE, sizeof(PfPiece)),
                               g_hash_table_new(g_str_hash, g_str_equal)};

    self->paths = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    self->pieces = g_array_new(FALSE, TRUE, sizeof(PfFlowPiece));
    g_array_set_clear_func(self->pieces, (GDestroyNotify)pf_flow_piece_clear);
    for (guint file = 0; file < source->files->len; file++) {
        if (!pf_split_file(file_path(source, file), reading.extents, error))
            return NULL;
    }
    g_array_set_size(self->pieces, reading.extents->len);
    if (!pf_parallel_for(reading.extents->len, read_piece, &reading, error))
        return NULL;

    for (guint file = 0; file < source->files->len; file++) {
        join_file(&reading, file);
        if (!pf_check_path_count(self->paths->len, error)) {
            g_prefix_error(error, "%s: ", file_path(source, file));
            return NULL;
        }
    }
    if (self->counts.records == 0) {
        g_ptr_array_set_size(source->warnings, 0);
        pf_fail(error, "%s holds no complete flow record%s", file_path(source, 0),
                source->files->len > 1 ? ", nor does any other file of the source" : "");
        return NULL;
    }
    warn_of_more(source, self->counts.cut_lines, "a last line that is cut off");
    warn_of_more(source, reading.empty_files, "no flow record");
    return g_steal_pointer(&self);
}

void pf_flow_log_free(PfFlowLog *self)
{
    g_ptr_array_unref(self->paths);
    g_array_unref(self->pieces);
    g_free(self);
}
