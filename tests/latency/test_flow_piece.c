#include "formats/holoscan/flow_piece.h"
#include "unit.h"

#include <string.h>

#define WINDOW_US 20

/* Each record of the chain is within the window of the one before, but not of the last kept one. */
static const char log_text[] = "1:\n"
                               "(a,0,5) -> (b,10,100) \n"
                               "(a,0,5) -> (b,10,115) \n"
                               "(a,0,5) -> (b,10,130) \n"
                               "(a,0,5) -> (b,10,145) \n"
                               "(a,0,5) -> (b,10,160) \n"
                               "(a,0,5) -> (c,10,161) \n"
                               "(a,0,5) -> (b,10,162) \n"
                               "\n"
                               "2:\n"
                               "(a,0,5) -> (b,10,150) \n"
                               "(a,0,6) -> (b,10,163) \n";

static void append_kept(GString *kept, const PfFlowPiece *piece, size_t lines_before,
                        size_t line_count)
{
    for (size_t line = 1; line <= line_count; line++) {
        for (guint i = 0; i < piece->tracks->len; i++) {
            const PfLatencyTrack *track = piece->tracks->pdata[i];

            for (size_t j = 0; j < track->trip_count; j++) {
                const PfTrip *trip = pf_track_trip(track, j);

                if (trip->line == line)
                    g_string_append_printf(kept, "%zu:%.0f ", lines_before + line,
                                           trip->latency_ns / 1000);
            }
        }
    }
}

static void check_cuts(const char *path, gint64 first_cut, gint64 second_cut)
{
    const PfPiece extents[] = {
        {path, 0, first_cut}, {path, first_cut, second_cut}, {path, second_cut, G_MAXINT64}};
    PfFlowPiece pieces[G_N_ELEMENTS(extents)] = {{0}};
    PfRecordMark last_kept = {0};
    g_autoptr(GString) kept = g_string_new(NULL);
    size_t lines = 0;
    size_t duplicates = 0;

    for (size_t i = 0; i < G_N_ELEMENTS(extents); i++) {
        g_autoptr(PfLines) piece_lines = pf_lines_open_piece(&extents[i], NULL);

        ck_assert(pf_flow_piece_read(&pieces[i], piece_lines, WINDOW_US, NULL));
        pf_flow_piece_follow(&pieces[i], &last_kept, WINDOW_US);
        append_kept(kept, &pieces[i], lines, pf_lines_count(piece_lines));
        lines += pf_lines_count(piece_lines);
        duplicates += pieces[i].duplicate_count;
    }
    ck_assert_str_eq(kept->str, "2:100 4:130 6:160 7:161 8:162 12:163 ");
    ck_assert_uint_eq(duplicates, 3);
    for (size_t i = 0; i < G_N_ELEMENTS(extents); i++)
        pf_flow_piece_clear(&pieces[i]);
}

PF_TEST(flow_duplicates_do_not_depend_on_where_a_file_is_cut)
{
    const char *path = pf_test_file(log_text);
    gint64 size = (gint64)strlen(log_text);

    for (gint64 first = 1; first < size; first += 3) {
        for (gint64 second = first; second <= size; second += 11)
            check_cuts(path, first, second);
    }
}
