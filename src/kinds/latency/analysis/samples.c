#include "kinds/latency/analysis/samples.h"

#include "stats/moments.h"

#include <stdlib.h>

static int compare_stretches(gconstpointer a, gconstpointer b, gpointer data)
{
    const guint *run_of_file = data;
    guint first = ((const PfStretch *)a)->file;
    guint second = ((const PfStretch *)b)->file;
    int by_run = pf_order(run_of_file[first], run_of_file[second]);

    return by_run != 0 ? by_run : pf_order(first, second);
}

static int compare_starts(const void *a, const void *b)
{
    const PfTrip *first = ((const PfLatencySample *)a)->trip;
    const PfTrip *second = ((const PfLatencySample *)b)->trip;
    int by_start = pf_order(first->start_ns, second->start_ns);

    return by_start != 0 ? by_start : pf_order(first->line, second->line);
}

/* Returns: a negative latency for any trip that is impossible. */
static double latency_of(const PfTrip *trip)
{
    return trip->saw_clock_step ? -1 : trip->latency_ns;
}

/* Trimming counts impossible trips too, so that they do not shift the samples. */
static void trim(PfSamples *self, PfFileSpan *span, const PfLatencyProfile *profile)
{
    size_t samples_from = span->first + profile->skip_first;
    size_t samples_end = span->end - profile->discard_last;
    size_t kept = span->first;

    for (size_t i = span->first; i < span->end; i++) {
        gboolean is_sample = i >= samples_from && i < samples_end;

        if (i == samples_from)
            span->first_sample = kept;
        if (self->all[i].latency_ns >= 0) {
            self->all[kept++] = self->all[i];
            span->sample_count += is_sample;
        } else {
            self->clock_steps += is_sample;
        }
    }
    span->end = kept;
}

static void add_span(PfSamples *self, PfFileSpan span, const PfSubjectLog *subject,
                     const PfLatencyProfile *profile)
{
    size_t length = span.end - span.first;

    self->longest_file = MAX(self->longest_file, length);
    if (length <= profile->skip_first + profile->discard_last)
        return;
    if (subject->is_unordered)
        qsort(self->all + span.first, length, sizeof *self->all, compare_starts);
    span.run = profile->log->run_of_file[span.file];
    trim(self, &span, profile);
    self->count += span.sample_count;
    if (span.sample_count > 0)
        g_array_append_val(self->spans, span);
}

static void list_runs(PfSamples *self)
{
    const PfFileSpan *spans = (const PfFileSpan *)self->spans->data;
    PfRunSpan run = {.spans = spans};

    for (guint i = 0; i < self->spans->len; i++) {
        run.span_count++;
        run.sample_count += spans[i].sample_count;
        if (i + 1 == self->spans->len || spans[i + 1].run != spans[i].run) {
            g_array_append_val(self->runs, run);
            run = (PfRunSpan){.spans = &spans[i + 1]};
        }
    }
}

void pf_samples_init(PfSamples *self, PfSubjectLog *subject, const PfLatencyProfile *profile)
{
    g_array_sort_with_data(subject->stretches, compare_stretches, profile->log->run_of_file);
    *self = (PfSamples){
        .stretches = subject->stretches,
        .all = g_new(PfLatencySample, subject->trip_count),
        .spans = g_array_new(FALSE, FALSE, sizeof(PfFileSpan)),
        .runs = g_array_new(FALSE, FALSE, sizeof(PfRunSpan)),
    };

    const PfStretch *stretch = (const PfStretch *)subject->stretches->data;
    const PfStretch *end = stretch + subject->stretches->len;
    for (PfFileSpan span = {0}; stretch < end; stretch++) {
        for (size_t i = 0; i < stretch->track->trip_count; i++) {
            const PfTrip *trip = pf_track_trip(stretch->track, i);

            self->all[span.end++] =
                (PfLatencySample){.latency_ns = latency_of(trip), .trip = trip, .stretch = stretch};
        }
        if (stretch + 1 == end || stretch[1].file != stretch->file) {
            span.file = stretch->file;
            add_span(self, span, subject, profile);
            span.first = span.end;
        }
    }
    list_runs(self);
}

void pf_samples_clear(PfSamples *self)
{
    g_clear_pointer(&self->all, g_free);
    g_clear_pointer(&self->spans, g_array_unref);
    g_clear_pointer(&self->runs, g_array_unref);
}
