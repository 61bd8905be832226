/* The paths met in one piece of a log, as a tree of operator names, with the trips along each. */
#pragma once

#include "kinds/latency/track.h"

#define PF_ROUTE_GUESSES 4

/* A sequence of names: a path, or the beginning of one. */
typedef struct PfRoute {
    const struct PfRoute *parent;
    const char *name; /* the last one */
    size_t name_length;
    size_t hop_count;
    struct PfRoute *guesses[PF_ROUTE_GUESSES]; /* continuations seen lately; the rest are NULL */
    PfLatencyTrack *track;                     /* (nullable) */
    gboolean is_cycle; /* its last operator occurs earlier too; known once it has a track */
} PfRoute;

typedef struct {
    PfRoute root;
    GHashTable *known;
    /* PfLatencyTrack, in order of first appearance. Take a reference to keep them. */
    GPtrArray *tracks;
} PfRoutes;

void pf_routes_init(PfRoutes *self);
void pf_routes_clear(PfRoutes *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(PfRoutes, pf_routes_clear)

/* Returns: (transfer none): @parent followed by @name, in which invalid UTF-8 is mended. */
PfRoute *pf_routes_extend(PfRoutes *self, const PfRoute *parent, const char *name, size_t length);

/* Returns: (transfer none): the track of the path that ends at @route. */
PfLatencyTrack *pf_routes_track(PfRoutes *self, PfRoute *route);

/* Makes @next the first of @self's guesses. */
void pf_route_expect(PfRoute *self, PfRoute *next);
