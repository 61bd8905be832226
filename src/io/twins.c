#include "io/twins.h"

struct PfTwins {
    const char *const *kinds;
    GHashTable *best; /* name to PfFile */
};

static size_t rank_of(const PfTwins *self, const PfFile *file)
{
    size_t rank = 0;

    while (self->kinds[rank] != NULL && !pf_file_is(file, self->kinds[rank]))
        rank++;
    return rank;
}

PfTwins *pf_twins_new(const GPtrArray *files, const char *const *kinds)
{
    PfTwins *self = g_new(PfTwins, 1);

    self->kinds = kinds;
    self->best = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < files->len; i++) {
        PfFile *file = files->pdata[i];
        g_autofree char *name = pf_twins_name(self, file);
        const PfFile *twin = pf_twins_best(self, name);

        if (twin == NULL || rank_of(self, file) < rank_of(self, twin))
            g_hash_table_insert(self->best, g_steal_pointer(&name), file);
    }
    return self;
}

void pf_twins_free(PfTwins *self)
{
    g_hash_table_unref(self->best);
    g_free(self);
}

char *pf_twins_name(const PfTwins *self, const PfFile *file)
{
    g_autofree char *stem = pf_file_stem(file);
    gboolean is_of_a_kind = self->kinds[rank_of(self, file)] != NULL;

    return g_canonicalize_filename(is_of_a_kind ? stem : file->plain_path, NULL);
}

const PfFile *pf_twins_best(const PfTwins *self, const char *name)
{
    return g_hash_table_lookup(self->best, name);
}
