#include "formats/holoscan/routes.h"

#include <string.h>

/* An asynchronous buffer adds this to the name of the sender of a message that is read again. */
#define REREAD_SUFFIX "_old"

static guint hash_route(gconstpointer pointer)
{
    const PfRoute *route = pointer;
    GString name = {(char *)route->name, route->name_length};

    return g_string_hash(&name) + g_direct_hash(route->parent);
}

static gboolean are_equal_routes(gconstpointer a, gconstpointer b)
{
    const PfRoute *first = a;
    const PfRoute *second = b;

    return first->parent == second->parent && first->name_length == second->name_length &&
           memcmp(first->name, second->name, first->name_length) == 0;
}

static void free_route(gpointer pointer)
{
    PfRoute *route = pointer;

    g_free((char *)route->name);
    g_free(route);
}

void pf_routes_init(PfRoutes *self)
{
    *self = (PfRoutes){
        .known = g_hash_table_new_full(hash_route, are_equal_routes, free_route, NULL),
        .tracks = g_ptr_array_new_with_free_func((GDestroyNotify)pf_track_free),
    };
}

void pf_routes_clear(PfRoutes *self)
{
    g_clear_pointer(&self->known, g_hash_table_unref);
    g_clear_pointer(&self->tracks, g_ptr_array_unref);
}

static PfRoute *find_route(const PfRoutes *self, const PfRoute *parent, const char *name,
                           size_t length)
{
    return g_hash_table_lookup(self->known, &(PfRoute){parent, name, length});
}

PfRoute *pf_routes_extend(PfRoutes *self, const PfRoute *parent, const char *name, size_t length)
{
    PfRoute *route = find_route(self, parent, name, length);
    if (route != NULL)
        return route;

    g_autofree char *valid = g_utf8_make_valid(name, (gssize)length);
    route = find_route(self, parent, valid, strlen(valid));
    if (route == NULL) {
        route = g_new0(PfRoute, 1);
        route->parent = parent;
        route->name_length = strlen(valid);
        route->name = g_steal_pointer(&valid);
        route->hop_count = parent->hop_count + 1;
        g_hash_table_add(self->known, route);
    }
    return route;
}

static char *make_key(const PfRoute *last)
{
    g_autofree const char **names = g_new0(const char *, last->hop_count + 2);

    names[last->hop_count] = "";
    for (const PfRoute *route = last; route->parent != NULL; route = route->parent)
        names[route->hop_count - 1] = route->name;
    return g_strjoinv(PF_NAME_END, (char **)names);
}

static gboolean returns_to_earlier_operator(const PfRoute *last)
{
    g_autofree char *reread = g_strconcat(last->name, REREAD_SUFFIX, NULL);

    for (const PfRoute *route = last->parent; route->parent != NULL; route = route->parent) {
        if (strcmp(route->name, last->name) == 0 || strcmp(route->name, reread) == 0)
            return TRUE;
    }
    return FALSE;
}

PfLatencyTrack *pf_routes_track(PfRoutes *self, PfRoute *route)
{
    if (route->track != NULL)
        return route->track;

    route->track = pf_track_new_chain(make_key(route), route->hop_count);
    route->is_cycle = returns_to_earlier_operator(route);
    g_ptr_array_add(self->tracks, route->track);
    return route->track;
}

void pf_route_expect(PfRoute *self, PfRoute *next)
{
    for (size_t i = PF_ROUTE_GUESSES - 1; i > 0; i--)
        self->guesses[i] = self->guesses[i - 1];
    self->guesses[0] = next;
}
