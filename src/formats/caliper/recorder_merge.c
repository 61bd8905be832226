/* Joins the recorders of a run's processes. */
#include "formats/caliper/recorder_private.h"

/* Returns: (transfer full): the number here of each path of @other. */
static guint *merge_paths(PfRecorder *self, const PfRecorder *other)
{
    guint *paths = g_new0(guint, pf_paths_count(other->paths));

    for (guint i = 1; i < pf_paths_count(other->paths); i++)
        paths[i] = pf_paths_child(self->paths, paths[pf_paths_parent(other->paths, i)],
                                  pf_paths_name(other->paths, i));
    for (guint i = 1; i < other->states->len; i++) {
        const PfPathState *theirs = &g_array_index(other->states, PfPathState, i);
        PfPathState *ours = pf_recorder_state(self, paths[i]);
        GHashTable *labels = g_hash_table_lookup(other->labels, GUINT_TO_POINTER(i));
        g_autoptr(GList) label_paths = labels != NULL ? g_hash_table_get_keys(labels) : NULL;

        ours->is_in_profile |= theirs->is_in_profile;
        ours->is_in_series |= theirs->is_in_series;
        ours->is_gpu |= theirs->is_gpu;
        ours->slot = MIN(ours->slot, theirs->slot);
        for (const GList *link = label_paths; link != NULL; link = link->next)
            pf_recorder_add_labels(self, paths[i], paths[GPOINTER_TO_UINT(link->data)]);
    }
    return paths;
}

static void merge_tally(PfRecorder *self, const PfTally *theirs, guint first_sample)
{
    const PfCallMetric *metric = &theirs->metric;
    PfTally *ours = pf_recorder_tally(self, metric->native, metric->alias, metric->unit);

    ours->is_in_profile |= theirs->is_in_profile;
    for (guint i = 0; i < theirs->length; i++) {
        if (!isnan(theirs->values[i]))
            pf_tally_add(ours, first_sample + i, theirs->values[i],
                         theirs->weights != NULL ? theirs->weights[i] : 1);
    }
}

gboolean pf_recorder_merge(PfRecorder *self, const PfRecorder *other, GError **error)
{
    g_autofree guint *paths = merge_paths(self, other);
    g_autoptr(GList) ranks = g_hash_table_get_keys(other->ranks);

    for (guint i = 0; i < other->tallies->len; i++)
        merge_tally(self, other->tallies->pdata[i], self->samples->len);
    for (guint i = 0; i < other->samples->len; i++) {
        PfSample sample = g_array_index(other->samples, PfSample, i);

        sample.path = paths[sample.path];
        g_array_append_val(self->samples, sample);
    }
    for (guint i = 0; i < other->calls->len; i++) {
        PfTracedCall call = g_array_index(other->calls, PfTracedCall, i);

        call.path = paths[call.path];
        g_array_append_val(self->calls, call);
    }
    for (const GList *link = ranks; link != NULL; link = link->next)
        g_hash_table_add(self->ranks, link->data);
    self->run->names_its_ranks |= other->run->names_its_ranks;
    return pf_recorder_check_limits(self, self->tallies->len, error);
}
