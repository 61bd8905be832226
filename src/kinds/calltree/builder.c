/* Files values under their path, rank and iteration. */
#include "base/error.h"
#include "kinds/calltree/builder_private.h"

#define LEAST_TALLY_LENGTH 512U

static void free_tally(gpointer pointer)
{
    PfCallTally *tally = pointer;

    g_free(tally->values);
    g_free(tally->counts);
    g_free(tally);
}

PfCallBuilder *pf_call_builder_new(guint label_count)
{
    PfCallBuilder *self = g_new0(PfCallBuilder, 1);

    self->arena = pf_arena_new();
    self->run = pf_call_run_new();
    self->paths = pf_paths_new();
    self->states = pf_arena_array(self->arena, sizeof(PfPathState));
    self->entries = pf_arena_array(self->arena, sizeof(PfCallEntry));
    self->calls = pf_arena_array(self->arena, sizeof(PfTracedCall));
    self->tallies = g_ptr_array_new_with_free_func(free_tally);
    self->tallies_by_name = g_hash_table_new(g_str_hash, g_str_equal);
    self->ranks = g_hash_table_new(NULL, NULL);
    self->last_rank = PF_NO_RANK;
    self->label_count = label_count;
    self->labels = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);
    return self;
}

void pf_call_builder_free(PfCallBuilder *self)
{
    if (self == NULL)
        return;
    g_hash_table_unref(self->labels);
    g_hash_table_unref(self->ranks);
    g_hash_table_unref(self->tallies_by_name);
    g_ptr_array_unref(self->tallies);
    pf_paths_free(self->paths);
    pf_call_run_free(self->run);
    pf_arena_free(self->arena);
    g_free(self);
}

PfCallRun *pf_call_builder_run(const PfCallBuilder *self)
{
    return self->run;
}

PfPaths *pf_call_builder_paths(const PfCallBuilder *self)
{
    return self->paths;
}

PfPathState *pf_call_builder_state(PfCallBuilder *self, guint path)
{
    guint known = self->states->len;

    if (path >= known) {
        g_array_set_size(self->states, pf_paths_count(self->paths));
        for (guint i = known; i < self->states->len; i++)
            g_array_index(self->states, PfPathState, i).frame.order = INFINITY;
    }
    return &g_array_index(self->states, PfPathState, path);
}

PfCallFrame *pf_call_builder_frame(PfCallBuilder *self, guint path)
{
    return &pf_call_builder_state(self, path)->frame;
}

PfCallTally *pf_call_builder_find_column(const PfCallBuilder *self, const char *native)
{
    return g_hash_table_lookup(self->tallies_by_name, native);
}

static const char *valid_copy(PfArena *arena, const char *text)
{
    g_autofree char *valid = text != NULL ? g_utf8_make_valid(text, -1) : NULL;

    return pf_arena_copy(arena, valid);
}

static PfCallMetric copy_metric(PfArena *arena, const PfCallMetric *metric)
{
    PfCallMetric copy = *metric;

    copy.native = valid_copy(arena, metric->native);
    copy.alias = metric->alias != NULL ? valid_copy(arena, metric->alias) : copy.native;
    copy.shown = valid_copy(arena, metric->shown);
    copy.other_name = valid_copy(arena, metric->other_name);
    copy.unit = metric->unit != NULL ? valid_copy(arena, metric->unit) : "";
    copy.summarises = valid_copy(arena, metric->summarises);
    return copy;
}

PfCallTally *pf_call_builder_column(PfCallBuilder *self, const PfCallMetric *metric,
                                    gboolean is_in_tree)
{
    PfCallTally *tally = pf_call_builder_find_column(self, metric->native);

    if (tally == NULL) {
        tally = g_new0(PfCallTally, 1);
        tally->metric = copy_metric(self->run->arena, metric);
        tally->outside = NAN;
        g_ptr_array_add(self->tallies, tally);
        g_hash_table_insert(self->tallies_by_name,
                            (gpointer)pf_arena_copy(self->arena, metric->native), tally);
    }
    tally->is_in_tree |= is_in_tree;
    return tally;
}

guint pf_call_builder_find_entry(PfCallBuilder *self, const PfCallEntry *wanted)
{
    PfPathState *state = pf_call_builder_state(self, wanted->path);

    if (state->last_entry > 0) {
        const PfCallEntry *last = &g_array_index(self->entries, PfCallEntry, state->last_entry - 1);

        if (last->rank == wanted->rank && last->at == wanted->at &&
            last->is_in_tree == wanted->is_in_tree)
            return state->last_entry - 1;
    }
    state->is_in_tree |= wanted->is_in_tree;
    state->is_in_series |= !wanted->is_in_tree;
    g_array_append_vals(self->entries, wanted, 1);
    state->last_entry = self->entries->len;
    return state->last_entry - 1;
}

guint pf_call_builder_entry(PfCallBuilder *self, const PfCallPlace *place)
{
    PfCallEntry wanted = {
        .path = place->path,
        .rank = place->rank,
        .is_in_tree = !place->is_only_series,
        .at = place->has_iteration ? place->iteration : PF_OUTSIDE_SERIES,
    };

    return pf_call_builder_find_entry(self, &wanted);
}

static double *lengthen(double *values, guint old_length, guint length)
{
    values = g_renew(double, values, length);
    for (guint i = old_length; i < length; i++)
        values[i] = NAN;
    return values;
}

void pf_call_tally_add(PfCallTally *tally, guint entry, double value, double count)
{
    if (entry >= tally->length) {
        guint length = MAX(entry + entry / 2, LEAST_TALLY_LENGTH);

        tally->values = lengthen(tally->values, tally->length, length);
        if (tally->counts != NULL)
            tally->counts = lengthen(tally->counts, tally->length, length);
        tally->length = length;
    }
    pf_combine(tally->metric.combine, &tally->values[entry], value);
    if (isnan(count))
        return;
    if (tally->counts == NULL)
        tally->counts = lengthen(NULL, 0, tally->length);
    pf_combine(PF_COMBINE_SUM, &tally->counts[entry], count);
}

void pf_call_builder_add(PfCallBuilder *self, PfCallTally *column, guint entry, double value,
                         double count)
{
    column->is_in_tree |= g_array_index(self->entries, PfCallEntry, entry).is_in_tree;
    if (column->metric.combine == PF_COMBINE_MEAN) {
        double weight = isnan(count) ? 1 : count;

        pf_call_tally_add(column, entry, value * weight, weight);
    } else {
        pf_call_tally_add(column, entry, value, self->run->is_sampled ? count : NAN);
    }
}

void pf_call_builder_add_outside(PfCallTally *column, double value)
{
    if (column->metric.combine == PF_COMBINE_SUM && !isnan(value))
        pf_combine(PF_COMBINE_SUM, &column->outside, value);
}

void pf_call_builder_add_rank(PfCallBuilder *self, guint rank)
{
    if (rank != self->last_rank)
        g_hash_table_add(self->ranks, GUINT_TO_POINTER(rank));
    self->last_rank = rank;
}

void pf_call_builder_settle_ranks(PfCallBuilder *self, guint fallback)
{
    guint lowest = g_hash_table_size(self->ranks) > 0 ? PF_NO_RANK : fallback;
    GHashTableIter ranks;
    gpointer rank = NULL;

    g_hash_table_iter_init(&ranks, self->ranks);
    while (g_hash_table_iter_next(&ranks, &rank, NULL))
        lowest = MIN(lowest, GPOINTER_TO_UINT(rank));
    pf_call_builder_add_rank(self, lowest);

    for (guint i = 0; i < self->entries->len; i++) {
        PfCallEntry *entry = &g_array_index(self->entries, PfCallEntry, i);

        if (entry->rank == PF_NO_RANK)
            entry->rank = lowest;
    }
}

void pf_call_builder_add_label(PfCallBuilder *self, guint path, guint label, const char *text)
{
    gpointer cell = GSIZE_TO_POINTER((gsize)path * self->label_count + label);
    GHashTable *texts = g_hash_table_lookup(self->labels, cell);

    if (texts == NULL) {
        texts = g_hash_table_new(g_str_hash, g_str_equal);
        g_hash_table_insert(self->labels, cell, texts);
    }
    if (!g_hash_table_contains(texts, text))
        g_hash_table_add(texts, (gpointer)valid_copy(self->arena, text));
}

void pf_call_builder_add_call(PfCallBuilder *self, guint path, double duration_ns)
{
    PfTracedCall call = {.path = path, .duration = duration_ns};

    g_array_append_val(self->calls, call);
}

gboolean pf_call_builder_has_tree(const PfCallBuilder *self)
{
    for (guint i = 0; i < self->tallies->len; i++) {
        if (((const PfCallTally *)self->tallies->pdata[i])->is_in_tree)
            return TRUE;
    }
    return FALSE;
}

gboolean pf_call_builder_check(const PfCallBuilder *self, size_t columns, GError **error)
{
    if (MAX(self->tallies->len, columns) > PF_METRIC_LIMIT)
        return pf_fail(error, "the run has more metrics than the limit of %u", PF_METRIC_LIMIT);
    return pf_paths_count(self->paths) - 1 <= PF_CALL_PATH_LIMIT ||
           pf_fail(error, "the run has more call paths than the limit of %u", PF_CALL_PATH_LIMIT);
}
