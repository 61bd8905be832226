#include "formats/caliper/selection.h"

#include "base/error.h"
#include "base/words.h"

#include <string.h>

struct PfSelection {
    GPtrArray *names;
    gint *is_found;
};

PfSelection *pf_selection_new(PfArena *arena, const char *const *names)
{
    PfSelection *self = pf_arena_new0(arena, PfSelection);

    self->names = pf_arena_list(arena);
    for (const char *const *name = names; name != NULL && *name != NULL; name++)
        g_ptr_array_add(self->names, (gpointer)*name);
    self->is_found = pf_arena_own(arena, g_new0(gint, self->names->len), g_free);
    return self;
}

gboolean pf_selection_wants(const PfSelection *self, const char *name)
{
    return self->names->len == 0 ||
           g_ptr_array_find_with_equal_func(self->names, name, g_str_equal, NULL);
}

void pf_selection_mark_found(PfSelection *self, const char *name)
{
    for (guint i = 0; i < self->names->len; i++) {
        if (strcmp(self->names->pdata[i], name) == 0)
            g_atomic_int_set(&self->is_found[i], TRUE);
    }
}

gboolean pf_selection_finish(const PfSelection *self, GError **error)
{
    for (guint i = 0; i < self->names->len; i++) {
        if (!self->is_found[i]) {
            g_autofree char *name = pf_printable(self->names->pdata[i]);
            return pf_fail(error, "run: there is no run \"%s\"", name);
        }
    }
    return TRUE;
}
