/* Joins the builders of a run's processes, or of a file's pieces. */
#include "kinds/calltree/builder_private.h"

static void merge_frame(PfCallFrame *ours, const PfCallFrame *theirs, PfArena *arena)
{
    if (ours->location == NULL)
        ours->location = pf_arena_copy(arena, theirs->location);
    ours->order = MIN(ours->order, theirs->order);
    ours->is_gpu |= theirs->is_gpu;
    ours->is_process |= theirs->is_process;
    ours->stands_for_caller |= theirs->stands_for_caller;
    ours->ran_on_worker |= theirs->ran_on_worker;
    ours->ran_elsewhere |= theirs->ran_elsewhere;
}

/* Returns: (transfer full): the number here of each entry of @other. */
static guint *merge_entries(PfCallBuilder *self, const PfCallBuilder *other, const guint *paths)
{
    guint *entries = g_new(guint, other->entries->len);

    for (guint i = 0; i < other->entries->len; i++) {
        PfCallEntry entry = g_array_index(other->entries, PfCallEntry, i);

        entry.path = paths[entry.path];
        entries[i] = pf_call_builder_find_entry(self, &entry);
    }
    return entries;
}

static void merge_tallies(PfCallBuilder *self, const PfCallBuilder *other, const guint *entries)
{
    for (guint i = 0; i < other->tallies->len; i++) {
        const PfCallTally *theirs = other->tallies->pdata[i];
        PfCallTally *ours = pf_call_builder_column(self, &theirs->metric, theirs->is_in_tree);

        pf_call_builder_add_outside(ours, theirs->outside);
        for (guint entry = 0; entry < MIN(theirs->length, other->entries->len); entry++) {
            if (!isnan(theirs->values[entry]))
                pf_call_tally_add(ours, entries[entry], theirs->values[entry],
                                  theirs->counts != NULL ? theirs->counts[entry] : NAN);
        }
    }
}

static void merge_labels(PfCallBuilder *self, const PfCallBuilder *other, const guint *paths)
{
    GHashTableIter cells;
    gpointer cell = NULL;
    gpointer texts = NULL;

    g_hash_table_iter_init(&cells, other->labels);
    while (g_hash_table_iter_next(&cells, &cell, &texts)) {
        g_autoptr(GList) links = g_hash_table_get_keys(texts);

        for (const GList *link = links; link != NULL; link = link->next)
            pf_call_builder_add_label(self, paths[GPOINTER_TO_SIZE(cell) / other->label_count],
                                      GPOINTER_TO_SIZE(cell) % other->label_count, link->data);
    }
}

gboolean pf_call_builder_merge(PfCallBuilder *self, const PfCallBuilder *other, GError **error)
{
    g_autofree guint *paths = pf_paths_adopt(self->paths, other->paths);
    g_autofree guint *entries = merge_entries(self, other, paths);
    g_autoptr(GList) ranks = g_hash_table_get_keys(other->ranks);

    for (guint i = 1; i < other->states->len; i++)
        merge_frame(pf_call_builder_frame(self, paths[i]),
                    &g_array_index(other->states, PfPathState, i).frame, self->run->arena);
    merge_tallies(self, other, entries);
    merge_labels(self, other, paths);
    for (guint i = 0; i < other->calls->len; i++) {
        const PfTracedCall *call = &g_array_index(other->calls, PfTracedCall, i);

        pf_call_builder_add_call(self, paths[call->path], call->duration);
    }
    for (const GList *link = ranks; link != NULL; link = link->next)
        pf_call_builder_add_rank(self, GPOINTER_TO_UINT(link->data));
    self->run->names_its_ranks |= other->run->names_its_ranks;
    self->run->is_sampled |= other->run->is_sampled;
    return pf_call_builder_check(self, 0, error);
}
