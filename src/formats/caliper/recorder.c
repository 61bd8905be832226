/* Files records under their path, rank and iteration. */
#include "base/error.h"
#include "formats/caliper/recorder_private.h"

#include <string.h>

#define LEAST_TALLY_LENGTH 512U
#define LARGEST_EXACT_INTEGER 0x1p53

static void free_tally(gpointer pointer)
{
    PfTally *tally = pointer;

    g_free(tally->values);
    g_free(tally->weights);
    g_free(tally);
}

PfRecorder *pf_recorder_new(const PfReadOptions *options)
{
    PfRecorder *self = g_new0(PfRecorder, 1);

    self->options = options;
    self->arena = pf_arena_new();
    self->run = pf_call_run_new();
    self->paths = pf_paths_new();
    self->states = pf_arena_array(self->arena, sizeof(PfPathState));
    self->samples = pf_arena_array(self->arena, sizeof(PfSample));
    self->calls = pf_arena_array(self->arena, sizeof(PfTracedCall));
    self->tallies = g_ptr_array_new_with_free_func(free_tally);
    self->tallies_by_name = g_hash_table_new(g_str_hash, g_str_equal);
    self->ranks = g_hash_table_new(NULL, NULL);
    self->last_rank = PF_NO_RANK;
    self->labels = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);
    return self;
}

void pf_recorder_free(PfRecorder *self)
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

PfCallRun *pf_recorder_run(const PfRecorder *self)
{
    return self->run;
}

PfPathState *pf_recorder_state(PfRecorder *self, guint path)
{
    guint known = self->states->len;

    if (path >= known) {
        g_array_set_size(self->states, pf_paths_count(self->paths));
        for (guint i = known; i < self->states->len; i++)
            g_array_index(self->states, PfPathState, i) =
                (PfPathState){.slot = INFINITY, .entered_at = NAN};
    }
    return &g_array_index(self->states, PfPathState, path);
}

PfTally *pf_recorder_tally(PfRecorder *self, const char *native, const char *alias,
                           const char *unit)
{
    PfTally *tally = g_hash_table_lookup(self->tallies_by_name, native);

    if (tally == NULL) {
        tally = g_new0(PfTally, 1);
        tally->metric = pf_caliper_metric(self->run->arena, native, alias, unit);
        g_ptr_array_add(self->tallies, tally);
        g_hash_table_insert(self->tallies_by_name, (gpointer)pf_arena_copy(self->arena, native),
                            tally);
    }
    return tally;
}

static double *lengthen(double *values, guint old_length, guint length)
{
    values = g_renew(double, values, length);
    for (guint i = old_length; i < length; i++)
        values[i] = NAN;
    return values;
}

void pf_tally_add(PfTally *tally, guint sample, double value, double weight)
{
    gboolean is_mean = tally->metric.combine == PF_COMBINE_MEAN;

    if (sample >= tally->length) {
        guint length = MAX(sample + sample / 2, LEAST_TALLY_LENGTH);

        tally->values = lengthen(tally->values, tally->length, length);
        if (is_mean)
            tally->weights = lengthen(tally->weights, tally->length, length);
        tally->length = length;
    }
    pf_combine(tally->metric.combine, &tally->values[sample], value);
    if (is_mean)
        pf_combine(PF_COMBINE_SUM, &tally->weights[sample], weight);
}

static gboolean has_mark(const PfContext *context, PfRecorderMark mark)
{
    return (context->has_marks >> mark & 1U) != 0;
}

static gboolean note_rank(PfRecorder *self, const PfContext *context, guint *rank, GError **error)
{
    double number = context->marks[PF_MARK_RANK];

    *rank = PF_NO_RANK;
    if (!has_mark(context, PF_MARK_RANK)) {
        self->has_unranked_record = TRUE;
        return TRUE;
    }
    if (number < 0 || number >= PF_NO_RANK || number != (guint)number)
        return pf_fail(error, "expected a rank from 0 to %u, found %g", PF_NO_RANK - 1, number);

    *rank = (guint)number;
    if (*rank != self->last_rank)
        g_hash_table_add(self->ranks, GUINT_TO_POINTER(*rank));
    self->last_rank = *rank;
    self->run->names_its_ranks = TRUE;
    return TRUE;
}

static gboolean find_iteration(const PfContext *context, PfRecorderMark mark, gint64 *at,
                               GError **error)
{
    double number = context->marks[mark];

    *at = PF_NO_ITERATION;
    if (!has_mark(context, mark))
        return TRUE;
    if (fabs(number) > LARGEST_EXACT_INTEGER || number != trunc(number))
        return pf_fail(error, "expected a whole number for the iteration, found %g", number);
    *at = (gint64)number;
    return TRUE;
}

/* A begin event is recorded outside its region, and an end event inside. */
static void trace_call(PfRecorder *self, const PfContext *context)
{
    double now = context->marks[PF_MARK_TIME];

    if (!context->ends_event) {
        guint entered = pf_paths_join(self->paths, context->regions, context->event);
        pf_recorder_state(self, entered)->entered_at = now;
        return;
    }

    PfPathState *state = pf_recorder_state(self, context->regions);
    PfTracedCall call = {context->regions, now - state->entered_at};
    if (call.duration >= 0 && strcmp(pf_paths_name(self->paths, context->regions),
                                     pf_paths_name(self->paths, context->event)) == 0) {
        g_array_append_val(self->calls, call);
        state->entered_at = NAN;
    }
}

void pf_recorder_add_labels(PfRecorder *self, guint path, guint labels)
{
    GHashTable *known = g_hash_table_lookup(self->labels, GUINT_TO_POINTER(path));

    if (known == NULL) {
        known = g_hash_table_new(NULL, NULL);
        g_hash_table_insert(self->labels, GUINT_TO_POINTER(path), known);
    }
    g_hash_table_add(known, GUINT_TO_POINTER(labels));
}

static guint path_of(PfRecorder *self, const PfContext *context)
{
    gboolean is_sampled = context->stack != PF_EMPTY_PATH;

    if (is_sampled && context->leaf_priority == PF_SAMPLED_LEAF_PRIORITY)
        return context->stack;
    return pf_paths_join(self->paths, is_sampled ? context->stack : context->regions,
                         context->leaf);
}

static guint find_sample(PfRecorder *self, PfPathState *state, const PfSample *wanted)
{
    if (state->last_sample > 0) {
        const PfSample *last = &g_array_index(self->samples, PfSample, state->last_sample - 1);

        if (last->rank == wanted->rank && last->at == wanted->at &&
            last->is_profile == wanted->is_profile)
            return state->last_sample - 1;
    }
    g_array_append_vals(self->samples, wanted, 1);
    state->last_sample = self->samples->len;
    return state->last_sample - 1;
}

static void add_sample(PfRecorder *self, const PfSample *sample, const PfContext *context,
                       const PfReading *readings, size_t count)
{
    PfPathState *state = pf_recorder_state(self, sample->path);
    guint index = find_sample(self, state, sample);
    double weight = has_mark(context, PF_MARK_COUNT) ? context->marks[PF_MARK_COUNT] : 1;

    state->is_in_profile |= sample->is_profile;
    state->is_in_series |= !sample->is_profile;
    state->is_gpu |= context->leaf_priority > PF_SAMPLED_LEAF_PRIORITY;
    if (sample->is_profile && has_mark(context, PF_MARK_SLOT))
        state->slot = MIN(state->slot, context->marks[PF_MARK_SLOT]);
    if (sample->is_profile && context->labels != PF_EMPTY_PATH)
        pf_recorder_add_labels(self, sample->path, context->labels);

    for (size_t i = 0; i < count; i++) {
        const PfReading *reading = &readings[i];
        PfAttribute *attribute = reading->attribute;
        const PfDeclaration *declared = &attribute->declared;

        if (attribute->tally == NULL)
            attribute->tally =
                pf_recorder_tally(self, declared->name, declared->alias, declared->unit);

        PfTally *tally = attribute->tally;
        gboolean is_mean = tally->metric.combine == PF_COMBINE_MEAN;
        tally->is_in_profile |= sample->is_profile;
        pf_tally_add(tally, index, is_mean ? reading->value * weight : reading->value, weight);
    }
}

gboolean pf_recorder_check_limits(const PfRecorder *self, size_t metric_count, GError **error)
{
    if (metric_count > PF_METRIC_LIMIT)
        return pf_fail(error, "the run has more metrics than the limit of %u", PF_METRIC_LIMIT);
    return pf_paths_count(self->paths) - 1 <= PF_CALL_PATH_LIMIT ||
           pf_fail(error, "the run has more call paths than the limit of %u", PF_CALL_PATH_LIMIT);
}

gboolean pf_recorder_add(PfRecorder *self, const PfContext *context, const PfReading *readings,
                         size_t count, GError **error)
{
    gboolean is_profile = context->channel != PF_CHANNEL_TIME_SERIES;
    guint rank = PF_NO_RANK;
    gint64 at = PF_NO_ITERATION;

    if (!pf_recorder_check_limits(self, count, error) || !note_rank(self, context, &rank, error))
        return FALSE;
    if (context->channel == PF_CHANNEL_OTHER)
        return TRUE;
    if (!find_iteration(context, is_profile ? PF_MARK_SERIES : PF_MARK_BLOCK, &at, error))
        return FALSE;
    if (context->event != PF_EMPTY_PATH && has_mark(context, PF_MARK_TIME))
        trace_call(self, context);

    PfSample sample = {path_of(self, context), rank, is_profile, at};
    if (sample.path != PF_EMPTY_PATH && (is_profile || at != PF_NO_ITERATION))
        add_sample(self, &sample, context, readings, count);
    return pf_recorder_check_limits(self, self->tallies->len, error);
}

gboolean pf_recorder_has_profile(const PfRecorder *self)
{
    for (guint i = 0; i < self->tallies->len; i++) {
        if (((const PfTally *)self->tallies->pdata[i])->is_in_profile)
            return TRUE;
    }
    return FALSE;
}

void pf_recorder_settle_ranks(PfRecorder *self, guint fallback)
{
    guint lowest = g_hash_table_size(self->ranks) > 0 ? PF_NO_RANK : fallback;
    GHashTableIter ranks;
    gpointer rank = NULL;

    g_hash_table_iter_init(&ranks, self->ranks);
    while (g_hash_table_iter_next(&ranks, &rank, NULL))
        lowest = MIN(lowest, GPOINTER_TO_UINT(rank));
    g_hash_table_add(self->ranks, GUINT_TO_POINTER(lowest));

    for (guint i = 0; self->has_unranked_record && i < self->samples->len; i++) {
        PfSample *sample = &g_array_index(self->samples, PfSample, i);

        if (sample->rank == PF_NO_RANK)
            sample->rank = lowest;
    }
}
