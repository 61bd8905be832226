#include "kinds/overhead/model.h"

#include "stats/moments.h"
#include "stats/thinning.h"

#include <math.h>

/* A long series keeps the extremes of this many stretches, and two samples around each percent. */
#define KEPT_STRETCHES 200
#define MOST_KEPT_SAMPLES ((size_t)2 * (KEPT_STRETCHES + 101))

PfCampaign *pf_campaign_new(PfArena *arena, const char *reference)
{
    PfCampaign *self = pf_arena_new0(arena, PfCampaign);

    self->reference = reference;
    self->runs = pf_arena_list(arena);
    return self;
}

PfTimedRun *pf_timed_run_new(PfArena *arena, guint file)
{
    PfTimedRun *self = pf_arena_new0(arena, PfTimedRun);

    *self = (PfTimedRun){
        .set = PF_SOLO,
        .file = file,
        .iteration = PF_NO_ITERATION,
        .duration_s = NAN,
    };
    return self;
}

static void free_recording(gpointer pointer)
{
    PfRecording *recording = pointer;

    g_free(recording->entries);
    g_free(recording->samples);
    g_free(recording);
}

PfRecording *pf_timed_run_record(PfTimedRun *run, PfArena *arena, const char *column,
                                 gboolean is_summary, size_t capacity)
{
    PfRecording *recording = pf_arena_own(arena, g_new(PfRecording, 1), free_recording);

    *recording = (PfRecording){
        .column = column,
        .unit = "",
        .topic = column,
        .is_summary = is_summary,
        .entries = is_summary ? g_new(PfSummaryEntry, capacity) : NULL,
        .samples = is_summary ? NULL : g_new(PfTimedSample, capacity),
    };
    if (run->recordings == NULL)
        run->recordings = pf_arena_list(arena);
    g_ptr_array_add(run->recordings, recording);
    return recording;
}

double pf_recording_length_s(const PfRecording *self)
{
    return fmax(fmax(self->run->duration_s, 0), self->end_s);
}

static double time_at_percent(const PfRecording *self, double percent)
{
    return percent / 100 * pf_recording_length_s(self);
}

/* Returns: the position of the first sample after @time_s; the count if there is none. */
static size_t first_after(const PfRecording *self, double time_s)
{
    size_t later = 0;

    /* In this form the halving needs no branch, which no processor could predict. */
    for (size_t left = self->count; left > 0; left /= 2)
        later += self->samples[later + left / 2].time_s <= time_s ? left - left / 2 : 0;
    return later;
}

double pf_recording_at_percent(const PfRecording *self, double percent)
{
    double time_s = time_at_percent(self, percent);
    size_t later = first_after(self, time_s);

    if (later == 0 || later == self->count)
        return self->samples[later == 0 ? 0 : later - 1].value;

    const PfTimedSample *left = &self->samples[later - 1];
    const PfTimedSample *right = &self->samples[later];
    double slope = (right->value - left->value) / (right->time_s - left->time_s);
    return left->value + slope * (time_s - left->time_s);
}

static int compare_times(gconstpointer a, gconstpointer b, G_GNUC_UNUSED gpointer unused)
{
    return pf_order(((const PfTimedSample *)a)->time_s, ((const PfTimedSample *)b)->time_s);
}

static void sort_samples(PfRecording *self)
{
    for (size_t i = 1; i < self->count; i++) {
        if (self->samples[i].time_s < self->samples[i - 1].time_s) {
            g_qsort_with_data(self->samples, (gint)self->count, sizeof(PfTimedSample),
                              compare_times, NULL);
            return;
        }
    }
}

static void add_up_samples(PfRecording *self)
{
    double sum = 0;
    double min = INFINITY;
    double max = -INFINITY;
    double integral = 0;

    for (size_t i = 0; i < self->count; i++) {
        const PfTimedSample *sample = &self->samples[i];
        const PfTimedSample *previous = i > 0 ? sample - 1 : sample;

        sum += sample->value;
        min = MIN(min, sample->value);
        max = MAX(max, sample->value);
        integral += (sample->time_s - previous->time_s) * (sample->value + previous->value) / 2;
    }
    self->valid_samples = self->count;
    self->sum = sum;
    self->min = min;
    self->max = max;
    self->integral = integral;
    self->end_s = self->samples[self->count - 1].time_s;
    for (int i = 0; i < PF_QUARTERS; i++)
        self->at_quarters[i] = pf_recording_at_percent(self, 25 * (i + 1));
}

static void thin_samples(PfRecording *self)
{
    g_autoptr(GArray) extremes =
        pf_thin(&self->samples->value, sizeof(PfTimedSample), self->count, KEPT_STRETCHES);
    g_autofree guint8 *is_kept = g_new0(guint8, self->count);
    g_autofree PfTimedSample *all = self->samples;
    size_t kept = 0;

    for (guint i = 0; i < extremes->len; i++)
        is_kept[g_array_index(extremes, guint, i)] = TRUE;
    for (int percent = 0; percent <= 100; percent++) {
        size_t later = first_after(self, time_at_percent(self, percent));

        is_kept[later > 0 ? later - 1 : 0] = is_kept[MIN(later, self->count - 1)] = TRUE;
    }

    /* Each sample is written, and only a kept one is not overwritten: that needs no branch. */
    self->samples = g_new(PfTimedSample, MOST_KEPT_SAMPLES + 1);
    for (size_t i = 0; i < self->count; i++) {
        self->samples[kept] = all[i];
        kept += is_kept[i];
    }
    self->count = kept;
}

void pf_timed_run_close(PfTimedRun *run)
{
    for (guint i = 0; run->recordings != NULL && i < run->recordings->len; i++) {
        PfRecording *recording = run->recordings->pdata[i];

        recording->run = run;
        if (recording->is_summary || recording->count == 0)
            continue;
        sort_samples(recording);
        add_up_samples(recording);
        if (recording->count > 2 * MOST_KEPT_SAMPLES)
            thin_samples(recording);
    }
}
