#include "kinds/latency/track.h"

static PfLatencyTrack *new_track(char *key, size_t stage_count)
{
    PfLatencyTrack *self = g_new0(PfLatencyTrack, 1);

    self->key = key;
    self->stage_count = stage_count;
    self->trip_size = sizeof(PfTrip) + stage_count * sizeof(double);
    return self;
}

PfLatencyTrack *pf_track_new_chain(char *key, size_t operator_count)
{
    PfLatencyTrack *self = new_track(key, pf_chain_stage_count(operator_count));

    self->operator_count = operator_count;
    return self;
}

PfLatencyTrack *pf_track_new(const char *subject, const char *const *stage_names,
                             size_t stage_count)
{
    PfLatencyTrack *self = new_track(g_utf8_make_valid(subject, -1), stage_count);

    self->stage_names = g_memdup2(stage_names, stage_count * sizeof *stage_names);
    return self;
}

void pf_track_free(PfLatencyTrack *self)
{
    g_clear_pointer(&self->ids, g_ptr_array_unref);
    g_free(self->stage_names);
    g_free(self->trips);
    g_free(self->key);
    g_free(self);
}

void pf_track_reserve(PfLatencyTrack *self, size_t capacity)
{
    self->trips = g_realloc_n(self->trips, capacity, self->trip_size);
    self->capacity = capacity;
}
