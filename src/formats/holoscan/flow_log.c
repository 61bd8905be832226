#include "formats/holoscan/flow_log.h"

#include "base/words.h"
#include "formats/damage.h"
#include "formats/holoscan/flow_piece.h"
#include "io/input.h"
#include "io/pieces.h"

#define MOST_WARNINGS_OF_A_KIND 5

typedef struct {
    PfSource *source;
    PfLatencyLog *log;
    gint64 window_us;
    PfRecordMark last_kept; /* in the current file */
    size_t records, records_before_file;
    size_t duplicates, cut_lines, empty_files;
} Reading;

static gboolean parse_piece(gpointer piece, PfLines *lines, gconstpointer data, GError **error)
{
    return pf_flow_piece_read(piece, lines, ((const Reading *)data)->window_us, error);
}

static void end_file(Reading *self, const char *path)
{
    if (self->records == self->records_before_file &&
        ++self->empty_files <= MOST_WARNINGS_OF_A_KIND)
        pf_source_warn(self->source, "%s holds no flow record", path);
    self->records_before_file = self->records;
    self->last_kept = (PfRecordMark){0};
}

static gboolean join_piece(gpointer state, const PfPiecePlace *place, gpointer data, GError **error)
{
    Reading *self = data;
    PfFlowPiece *piece = state;
    gsize track_count = 0;

    pf_flow_piece_follow(piece, &self->last_kept, self->window_us);

    g_autofree gpointer *tracks = g_ptr_array_steal(piece->tracks, &track_count);
    for (gsize i = 0; i < track_count; i++)
        pf_latency_log_add_track(self->log, tracks[i], place->file, place->lines_before);
    self->records += piece->record_count;
    self->duplicates += piece->duplicate_count;
    if (piece->ends_in_cut_record && ++self->cut_lines <= MOST_WARNINGS_OF_A_KIND)
        pf_warn_of_cut_line(self->source, place->path, place->lines_before + place->line_count);
    if (place->ends_file)
        end_file(self, place->path);
    return pf_check_path_count(self->log->subjects->len, error) ||
           pf_blame_file(place->path, error);
}

static void warn_of_more(PfSource *source, size_t count, const char *trouble)
{
    if (count > MOST_WARNINGS_OF_A_KIND)
        pf_source_warn(source, "%zu more file%s with %s", count - MOST_WARNINGS_OF_A_KIND,
                       pf_plural(count - MOST_WARNINGS_OF_A_KIND), trouble);
}

gboolean pf_flow_log_read(PfSource *source, PfLatencyLog *log, gint64 window_us, GError **error)
{
    static const PfPieceReader reader = {
        .state_size = sizeof(PfFlowPiece),
        .parse = parse_piece,
        .join = join_piece,
        .clear = (GDestroyNotify)pf_flow_piece_clear,
        .keeps_all = TRUE,
    };
    Reading self = {.source = source, .log = log, .window_us = window_us};

    if (!pf_read_files_in_pieces(source->files, &reader, &self, error))
        return FALSE;
    if (self.records == 0)
        return pf_fail_for_lack_of(source, "complete flow record", error);
    warn_of_more(source, self.cut_lines, "a last line that is cut off");
    warn_of_more(source, self.empty_files, "no flow record");
    pf_latency_log_count(log, "records", self.records);
    pf_latency_log_count(log, "duplicate_records", self.duplicates);
    pf_latency_log_count(log, "truncated_lines", self.cut_lines);
    return TRUE;
}
