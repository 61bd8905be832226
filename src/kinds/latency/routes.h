/* The paths met in one piece of a log, as a tree of operator names, with the trips along each. */
#pragma once

#include <glib.h>

#define PF_ROUTE_GUESSES 4

/* Ends each name in a path's key. Valid UTF-8 never holds this byte. */
#define PF_NAME_END "\xFF"

/* One message's trip along a path. Times are whole nanoseconds, which a double holds and adds
 * exactly up to 104 days. */
typedef struct {
    guint line; /* from 1 at the start of the piece */
    gboolean is_json;
    double start_ns; /* rounded; the two kinds of record have different clocks */
    double latency_ns;
    /* Operators at the even positions and the edges between them at the odd ones. An operator that
     * was not timed (an end of -1, or the hop that closes a cycle) is NaN. */
    double stages_ns[];
} PfTrip;

/* The trips along one path. */
typedef struct {
    char *key;
    size_t hop_count;
    gboolean is_cycle; /* the last operator occurs earlier too */
    /* PfTrips with their stages, end to end. A GArray would keep up to twice the memory. */
    char *trips;
    size_t trip_size, trip_count, capacity;
} PfTrack;

/* A sequence of names: a path, or the beginning of one. */
typedef struct PfRoute {
    const struct PfRoute *parent;
    const char *name; /* the last one */
    size_t name_length;
    size_t hop_count;
    struct PfRoute *guesses[PF_ROUTE_GUESSES]; /* continuations seen lately; the rest are NULL */
    PfTrack *track;                            /* (nullable) */
} PfRoute;

typedef struct {
    PfRoute root;
    GHashTable *known;
    GPtrArray *tracks; /* PfTrack, in order of first appearance; take a reference to keep them */
} PfRoutes;

void pf_routes_init(PfRoutes *self);
void pf_routes_clear(PfRoutes *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PfRoutes, pf_routes_clear)

/* Returns: (transfer none): @parent followed by @name, in which invalid UTF-8 is mended. */
PfRoute *pf_routes_extend(PfRoutes *self, const PfRoute *parent, const char *name, size_t length);

/* Returns: (transfer none): the track of the path that ends at @route. */
PfTrack *pf_routes_track(PfRoutes *self, PfRoute *route);

/* Makes @next the first of @self's guesses. */
void pf_route_expect(PfRoute *self, PfRoute *next);

/* Makes room for exactly @capacity trips, which is no fewer than it has. */
void pf_track_reserve(PfTrack *self, size_t capacity);

static inline size_t pf_stage_count(size_t hop_count)
{
    return 2 * hop_count - 1;
}

static inline PfTrip *pf_track_trip(const PfTrack *self, size_t index)
{
    return (PfTrip *)(self->trips + index * self->trip_size);
}
