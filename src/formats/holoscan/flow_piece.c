#include "formats/holoscan/flow_piece.h"

#include "base/error.h"
#include "formats/holoscan/record.h"

#include <math.h>
#include <string.h>

#define NS_PER_US 1000.0

static gboolean are_one_message(const PfRecordMark *a, const PfRecordMark *b)
{
    return a->path_key != NULL && b->path_key != NULL && a->first_start == b->first_start &&
           a->first_end == b->first_end &&
           (a->path_key == b->path_key || strcmp(a->path_key, b->path_key) == 0);
}

static gboolean repeats(const PfRecordMark *mark, const PfRecordMark *kept, gint64 window_us)
{
    return are_one_message(mark, kept) && ABS(mark->last_end - kept->last_end) <= window_us;
}

static void add_trip(PfLatencyTrack *track, const PfFlowRecord *record, size_t line)
{
    const PfHop *hops = record->hops;
    size_t last = track->operator_count - 1;
    double ns_per_tick = record->is_json ? 1 : NS_PER_US;
    PfTrip *trip = pf_track_append(track);
    gboolean runs_backwards = hops[last].end < hops[last].start;

    for (size_t i = 0; i < last; i++) {
        gboolean is_timed = hops[i].end != PF_NO_END;
        gint64 end = is_timed ? hops[i].end : hops[i].start;

        trip->stages_ns[2 * i] = is_timed ? ns_per_tick * (end - hops[i].start) : NAN;
        trip->stages_ns[2 * i + 1] = ns_per_tick * (hops[i + 1].start - end);
        runs_backwards |= end < hops[i].start;
    }

    gint64 last_duration = hops[last].end - hops[last].start;
    trip->stages_ns[2 * last] =
        record->route->is_cycle && last_duration == 0 ? NAN : ns_per_tick * last_duration;
    *trip = (PfTrip){
        .line = line,
        .clock = record->is_json,
        .may_repeat = !record->is_json,
        .saw_clock_step = runs_backwards,
        .start_ns = ns_per_tick * hops[0].start,
        .latency_ns = ns_per_tick * (hops[last].end - hops[0].start),
    };
}

static void add_record(PfFlowPiece *self, PfLatencyTrack *track, const PfFlowRecord *record,
                       size_t line, gint64 window_us)
{
    PfRecordMark mark = {record->is_json ? NULL : track->key, record->hops[0].start,
                         record->hops[0].end, record->hops[track->operator_count - 1].end};
    gboolean is_in_opening = self->opening->len == self->record_count &&
                             (self->record_count == 0 || are_one_message(&mark, &self->last_kept));

    self->record_count++;
    if (is_in_opening) {
        g_array_append_val(self->opening, mark);
    } else if (repeats(&mark, &self->last_kept, window_us)) {
        self->duplicate_count++;
        return;
    }
    self->last_kept = mark;
    add_trip(track, record, line);
}

gboolean pf_check_path_count(size_t count, GError **error)
{
    return count <= PF_PATH_LIMIT ||
           pf_fail(error, "the source has more distinct paths than the limit of %d", PF_PATH_LIMIT);
}

gboolean pf_flow_piece_read(PfFlowPiece *self, PfLines *lines, gint64 window_us, GError **error)
{
    g_auto(PfFlowRecord) record = {0};
    g_auto(PfRoutes) routes = {0};

    pf_routes_init(&routes);
    self->tracks = g_ptr_array_ref(routes.tracks);
    self->opening = g_array_new(FALSE, FALSE, sizeof(PfRecordMark));

    for (const PfLine *line; (line = pf_lines_next(lines)) != NULL;) {
        if (!pf_starts_flow_record(line->text[0]))
            continue;
        if (!line->is_complete) {
            self->ends_in_cut_record = TRUE;
            continue;
        }
        if (!pf_flow_record_parse(&record, &routes, line->text, line->length, error))
            return FALSE;
        add_record(self, pf_routes_track(&routes, record.route), &record, line->number, window_us);
        if (!pf_check_path_count(self->tracks->len, error))
            return FALSE;
    }
    for (guint i = 0; i < self->tracks->len; i++) {
        PfLatencyTrack *track = self->tracks->pdata[i];

        pf_track_reserve(track, track->trip_count);
    }
    return TRUE;
}

void pf_flow_piece_clear(PfFlowPiece *self)
{
    g_clear_pointer(&self->tracks, g_ptr_array_unref);
    g_clear_pointer(&self->opening, g_array_unref);
}

void pf_flow_piece_follow(PfFlowPiece *self, PfRecordMark *last_kept, gint64 window_us)
{
    if (self->record_count == 0)
        return;

    PfLatencyTrack *track = self->tracks->pdata[0];
    guint kept = 0;
    for (guint i = 0; i < self->opening->len; i++) {
        const PfRecordMark *mark = &g_array_index(self->opening, PfRecordMark, i);

        if (repeats(mark, last_kept, window_us))
            continue;
        *last_kept = *mark;
        memmove(pf_track_trip(track, kept++), pf_track_trip(track, i), track->trip_size);
    }

    size_t dropped = self->opening->len - kept;
    track->trip_count -= dropped;
    memmove(pf_track_trip(track, kept), pf_track_trip(track, kept + dropped),
            (track->trip_count - kept) * track->trip_size);
    self->duplicate_count += dropped;
    if (self->record_count > self->opening->len)
        *last_kept = self->last_kept;
}
