#include "kinds/latency/analysis/samples.h"

#include <math.h>

#define NS_PER_S 1e9

/* A message that reaches the leaf through several ports is logged for each, this close together. */
#define ONE_FRAME_NS 20e3

static gboolean are_one_frame(const PfTrip *a, const PfTrip *b)
{
    return !a->is_json && a->start_ns == b->start_ns &&
           fabs(a->latency_ns - b->latency_ns) <= ONE_FRAME_NS;
}

static void count_frames(const PfSamples *self, PfFileSpan *span)
{
    const PfTrip *const *trips = self->trips + span->first_sample;
    size_t frames = 0;
    double total_ns = 0;

    for (size_t i = 1; i < span->sample_count; i++) {
        const PfTrip *earlier = trips[i - 1];
        const PfTrip *later = trips[i];

        if (earlier->is_json != later->is_json)
            continue;
        frames += !are_one_frame(earlier, later);
        total_ns +=
            (later->start_ns - earlier->start_ns) + (later->latency_ns - earlier->latency_ns);
    }
    if (total_ns > 0) {
        span->frames = frames;
        span->frame_seconds = total_ns / NS_PER_S;
    }
}

static void add_span(PfSamples *self, PfFileSpan span, const PfLatencyProfile *profile)
{
    size_t length = span.end - span.first;

    self->longest_file = MAX(self->longest_file, length);
    if (length <= profile->skip_first + profile->discard_last)
        return;
    span.run = profile->run_of_file[span.file];
    span.first_sample = span.first + profile->skip_first;
    span.sample_count = length - profile->skip_first - profile->discard_last;
    count_frames(self, &span);
    self->count += span.sample_count;
    g_array_append_val(self->spans, span);
}

void pf_samples_init(PfSamples *self, const GArray *stretches, const PfLatencyProfile *profile)
{
    const PfStretch *all = (const PfStretch *)stretches->data;
    size_t trip_count = 0;
    PfFileSpan span = {0};

    for (guint i = 0; i < stretches->len; i++)
        trip_count += all[i].track->trip_count;
    *self = (PfSamples){stretches, g_new(const PfTrip *, trip_count),
                        g_array_new(FALSE, FALSE, sizeof(PfFileSpan))};

    for (guint i = 0; i < stretches->len; i++) {
        for (guint j = 0; j < all[i].track->trip_count; j++)
            self->trips[span.end++] = pf_track_trip(all[i].track, j);
        if (i + 1 == stretches->len || all[i + 1].file != all[i].file) {
            span.file = all[i].file;
            add_span(self, span, profile);
            span.first = span.end;
        }
    }
}

void pf_samples_clear(PfSamples *self)
{
    g_clear_pointer(&self->trips, g_free);
    g_clear_pointer(&self->spans, g_array_unref);
}

const PfStretch *pf_samples_locate(const PfSamples *self, size_t index)
{
    const PfStretch *stretch = (const PfStretch *)self->stretches->data;

    for (; index >= stretch->track->trip_count; stretch++)
        index -= stretch->track->trip_count;
    return stretch;
}
