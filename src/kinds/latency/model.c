#include "kinds/latency/model.h"

#define SAME_BUDGET_MS 1e-5

static void free_subject(gpointer pointer)
{
    PfSubjectLog *subject = pointer;

    g_array_unref(subject->stretches);
    g_free(subject);
}

static void free_log(gpointer pointer)
{
    pf_latency_log_drop_trips(pointer);
    g_free(pointer);
}

PfLatencyLog *pf_latency_log_new(PfSource *source, const PfTraffic *traffic)
{
    PfLatencyLog *self = pf_arena_own(source->arena, g_new0(PfLatencyLog, 1), free_log);

    self->run_of_file = pf_arena_own(source->arena, g_new(guint, source->files->len), g_free);
    for (guint i = 0; i < source->files->len; i++)
        self->run_of_file[i] = i;
    self->budgets_ms = pf_arena_array(source->arena, sizeof(double));
    self->traffic = traffic;
    self->counts = pf_arena_array(source->arena, sizeof(PfLogCount));
    self->subjects = g_ptr_array_new_with_free_func(free_subject);
    self->by_key = g_hash_table_new(g_str_hash, g_str_equal);
    self->tracks = g_ptr_array_new_with_free_func((GDestroyNotify)pf_track_free);
    source->model = self;
    return self;
}

void pf_latency_log_add_budget(PfLatencyLog *self, double budget_ms)
{
    for (guint i = 0; i < self->budgets_ms->len; i++) {
        if (G_APPROX_VALUE(g_array_index(self->budgets_ms, double, i), budget_ms, SAME_BUDGET_MS))
            return;
    }
    g_array_append_val(self->budgets_ms, budget_ms);
}

void pf_latency_log_count(PfLatencyLog *self, const char *metric, size_t count)
{
    g_array_append_vals(self->counts, &(PfLogCount){metric, count}, 1);
}

PfSubjectLog *pf_latency_log_add_track(PfLatencyLog *self, PfLatencyTrack *track, guint file,
                                       size_t lines_before)
{
    PfSubjectLog *subject = g_hash_table_lookup(self->by_key, track->key);
    PfStretch stretch = {.track = track, .file = file, .lines_before = lines_before};

    if (subject == NULL) {
        subject = g_new0(PfSubjectLog, 1);
        subject->stretches = g_array_new(FALSE, FALSE, sizeof(PfStretch));
        subject->is_unordered = self->is_unordered;
        g_ptr_array_add(self->subjects, subject);
        g_hash_table_insert(self->by_key, track->key, subject);
    }
    g_ptr_array_add(self->tracks, track);
    g_array_append_val(subject->stretches, stretch);
    subject->trip_count += track->trip_count;
    return subject;
}

void pf_latency_log_drop_trips(PfLatencyLog *self)
{
    g_clear_pointer(&self->by_key, g_hash_table_unref);
    g_clear_pointer(&self->subjects, g_ptr_array_unref);
    g_clear_pointer(&self->tracks, g_ptr_array_unref);
}
