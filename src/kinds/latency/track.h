/* Many trips of one shape, packed end to end: the form in which latencies are kept. */
#pragma once

#include <glib.h>

/* Ends each operator's name in the key of a chain. Valid UTF-8 never holds this byte. */
#define PF_NAME_END "\xFF"

/* One message's way through a pipeline, or one request. Times are whole nanoseconds, which a double
 * holds and adds exactly up to 104 days. */
typedef struct {
    guint line;               /* 0 if unknown */
    guint clock : 1;          /* the starts of trips on different clocks cannot be compared */
    guint may_repeat : 1;     /* its message may have been logged more than once */
    guint saw_clock_step : 1; /* its times are impossible */
    guint has_failed : 1;
    guint opened_connection : 1;
    double start_ns; /* rounded; NaN if unknown */
    double latency_ns;
    double stages_ns[]; /* NaN for one that was not timed */
} PfTrip;

typedef struct {
    char *key; /* the subject, or the names of a chain's operators */
    /* A chain has its operators at the even stages, and the waits between them at the odd ones. */
    size_t operator_count;    /* 0 unless it is a chain */
    const char **stage_names; /* (nullable): of any other track */
    size_t stage_count;
    GPtrArray *ids; /* (nullable): a string for each trip, by which a user can look it up */
    char *trips;    /* a GArray would keep up to twice the memory */
    size_t trip_size, trip_count, capacity;
} PfLatencyTrack;

/* @key is (transfer full): the operators' names, each followed by PF_NAME_END. */
PfLatencyTrack *pf_track_new_chain(char *key, size_t operator_count);

/* Borrows the @stage_names themselves, but not their array. */
PfLatencyTrack *pf_track_new(const char *subject, const char *const *stage_names,
                             size_t stage_count);
void pf_track_free(PfLatencyTrack *self);

/* Makes room for exactly @capacity trips, which is no fewer than it has. */
void pf_track_reserve(PfLatencyTrack *self, size_t capacity);

static inline size_t pf_chain_stage_count(size_t operator_count)
{
    return 2 * operator_count - 1;
}

static inline PfTrip *pf_track_trip(const PfLatencyTrack *self, size_t index)
{
    return (PfTrip *)(self->trips + index * self->trip_size);
}

/* Returns: a new last trip, all of which the caller fills in. */
static inline PfTrip *pf_track_append(PfLatencyTrack *self)
{
    if (self->trip_count == self->capacity)
        pf_track_reserve(self, 2 * self->capacity + 1);
    return pf_track_trip(self, self->trip_count++);
}
