/* Finds each record's path, rank and iteration, and hands it to the builder. */
#include "base/error.h"
#include "formats/caliper/recorder_private.h"
#include "formats/caliper/run_facts.h"

#include <string.h>

#define LARGEST_EXACT_INTEGER 0x1p53

PfRecorder *pf_recorder_new(const PfReadOptions *options)
{
    PfRecorder *self = g_new0(PfRecorder, 1);

    self->options = options;
    self->arena = pf_arena_new();
    self->builder = pf_call_builder_new(g_strv_length((char **)options->labels));
    self->paths = pf_call_builder_paths(self->builder);
    self->outside = pf_arena_list(self->arena);
    self->entered_at = pf_arena_array(self->arena, sizeof(double));
    return self;
}

void pf_recorder_free(PfRecorder *self)
{
    if (self == NULL)
        return;
    pf_call_builder_free(self->builder);
    pf_arena_free(self->arena);
    g_free(self);
}

PfCallBuilder *pf_recorder_builder(const PfRecorder *self)
{
    return self->builder;
}

PfCallRun *pf_recorder_run(const PfRecorder *self)
{
    return pf_call_builder_run(self->builder);
}

static gboolean has_mark(const PfContext *context, PfRecorderMark mark)
{
    return (context->has_marks >> mark & 1U) != 0;
}

static gboolean note_rank(PfRecorder *self, const PfContext *context, PfCallPlace *place,
                          GError **error)
{
    double number = context->marks[PF_MARK_RANK];

    if (!has_mark(context, PF_MARK_RANK))
        return TRUE;
    if (number < 0 || number >= PF_NO_RANK || number != (guint)number)
        return pf_fail(error, "expected a rank from 0 to %u, found %g", PF_NO_RANK - 1, number);

    place->rank = (guint)number;
    pf_call_builder_add_rank(self->builder, place->rank);
    pf_recorder_run(self)->names_its_ranks = TRUE;
    return TRUE;
}

static gboolean find_iteration(const PfContext *context, PfCallPlace *place, GError **error)
{
    PfRecorderMark mark = place->is_only_series ? PF_MARK_BLOCK : PF_MARK_SERIES;
    double number = context->marks[mark];

    if (!has_mark(context, mark))
        return TRUE;
    if (fabs(number) > LARGEST_EXACT_INTEGER || number != trunc(number))
        return pf_fail(error, "expected a whole number for the iteration, found %g", number);
    place->has_iteration = TRUE;
    place->iteration = (gint64)number;
    return TRUE;
}

static double *entered_at(PfRecorder *self, guint path)
{
    static const double never = NAN;

    while (self->entered_at->len <= path)
        g_array_append_vals(self->entered_at, &never, 1);
    return &g_array_index(self->entered_at, double, path);
}

/* A begin event is recorded outside its region, and an end event inside. */
static void trace_call(PfRecorder *self, const PfContext *context)
{
    double now = context->marks[PF_MARK_TIME];

    if (!context->ends_event) {
        *entered_at(self, pf_paths_join(self->paths, context->regions, context->event)) = now;
        return;
    }

    double *start = entered_at(self, context->regions);
    if (now >= *start && pf_paths_name_number(self->paths, context->regions) ==
                             pf_paths_name_number(self->paths, context->event)) {
        pf_call_builder_add_call(self->builder, context->regions, now - *start);
        *start = NAN;
    }
}

/* Returns: (nullable): the last value of the attribute @name in the label path @labels. */
static const char *label_value(const PfPaths *paths, guint labels, const char *name)
{
    while (labels != PF_EMPTY_PATH) {
        guint attribute = pf_paths_parent(paths, labels);

        if (strcmp(pf_paths_name(paths, attribute), name) == 0)
            return pf_paths_name(paths, labels);
        labels = pf_paths_parent(paths, attribute);
    }
    return NULL;
}

static void describe_frame(PfRecorder *self, guint path, const PfContext *context)
{
    PfCallFrame *frame = pf_call_builder_frame(self->builder, path);
    const char *const *names = self->options->labels;

    frame->is_gpu |= context->leaf_priority > PF_SAMPLED_LEAF_PRIORITY;
    frame->ran_on_worker |= context->is_on_worker;
    frame->ran_elsewhere |= !context->is_on_worker;
    if (has_mark(context, PF_MARK_SLOT))
        frame->order = MIN(frame->order, context->marks[PF_MARK_SLOT]);
    for (guint i = 0; context->labels != PF_EMPTY_PATH && names[i] != NULL; i++) {
        const char *value = label_value(self->paths, context->labels, names[i]);

        if (value != NULL)
            pf_call_builder_add_label(self->builder, path, i, value);
    }
}

void pf_recorder_store(PfRecorder *self, const PfCallPlace *place, const PfContext *context,
                       const PfReading *readings, size_t count)
{
    guint entry = pf_call_builder_entry(self->builder, place);
    double measurements = has_mark(context, PF_MARK_COUNT) ? context->marks[PF_MARK_COUNT] : NAN;

    if (!place->is_only_series)
        describe_frame(self, place->path, context);
    for (size_t i = 0; i < count; i++)
        pf_call_builder_add(self->builder, readings[i].attribute->column, entry, readings[i].value,
                            measurements);
}

static void add_column(PfRecorder *self, PfAttribute *attribute)
{
    const PfDeclaration *declared = &attribute->declared;
    PfCallMetric metric =
        pf_caliper_metric(self->arena, declared->name, declared->alias, declared->unit);

    if (self->options->marks_inclusive)
        pf_caliper_mark_inclusive(&metric, self->arena);
    if (self->options->shows_native_names)
        metric.shown = metric.native;
    attribute->column = pf_call_builder_column(self->builder, &metric, FALSE);
    attribute->is_exclusive = !metric.is_inclusive;
    attribute->is_inclusive_sum = metric.is_inclusive && metric.combine == PF_COMBINE_SUM;
}

static void add_inside(PfRecorder *self, const PfCallPlace *place, const PfContext *context,
                       const PfReading *readings, size_t count)
{
    gboolean is_leaf = context->leaf != PF_EMPTY_PATH && context->stack == PF_EMPTY_PATH;
    gboolean has_inclusive_sum = FALSE;

    for (size_t i = 0; i < count; i++) {
        PfAttribute *attribute = readings[i].attribute;

        if (attribute->column == NULL)
            add_column(self, attribute);
        attribute->is_on_regions |= !is_leaf;
        has_inclusive_sum |= attribute->is_inclusive_sum;
    }
    pf_recorder_run(self)->is_sampled |= context->stack != PF_EMPTY_PATH;
    if (is_leaf && has_inclusive_sum)
        pf_recorder_hold_leaf(self, place, context, readings, count);
    else
        pf_recorder_store(self, place, context, readings, count);
}

/* For a record outside any region. Only a metric that also occurs inside one gets a column, so
 * these sums are kept until the file ends. */
static void add_outside(PfRecorder *self, const PfReading *readings, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        PfAttribute *attribute = readings[i].attribute;

        if (isnan(attribute->outside)) {
            attribute->outside = 0;
            g_ptr_array_add(self->outside, attribute);
        }
        attribute->outside += readings[i].value;
    }
}

static guint path_of(PfRecorder *self, const PfContext *context)
{
    gboolean is_sampled = context->stack != PF_EMPTY_PATH;

    if (is_sampled && context->leaf_priority == PF_SAMPLED_LEAF_PRIORITY)
        return context->stack;
    return pf_paths_join(self->paths, is_sampled ? context->stack : context->regions,
                         context->leaf);
}

gboolean pf_recorder_add(PfRecorder *self, const PfContext *context, const PfReading *readings,
                         size_t count, GError **error)
{
    PfCallPlace place = {.rank = PF_NO_RANK,
                         .is_only_series = context->channel == PF_CHANNEL_TIME_SERIES};

    if (!pf_call_builder_check(self->builder, count, error) ||
        !note_rank(self, context, &place, error))
        return FALSE;
    if (context->channel == PF_CHANNEL_OTHER)
        return TRUE;
    if (!find_iteration(context, &place, error))
        return FALSE;
    if (context->event != PF_EMPTY_PATH && has_mark(context, PF_MARK_TIME))
        trace_call(self, context);

    place.path = path_of(self, context);
    if (place.path != PF_EMPTY_PATH && (!place.is_only_series || place.has_iteration))
        add_inside(self, &place, context, readings, count);
    else if (!place.is_only_series)
        add_outside(self, readings, count);
    return pf_call_builder_check(self->builder, 0, error);
}

void pf_recorder_close(PfRecorder *self, guint fallback_rank)
{
    pf_recorder_store_leaves(self);
    for (guint i = 0; i < self->outside->len; i++) {
        const PfAttribute *attribute = self->outside->pdata[i];
        PfCallTally *column = pf_call_builder_find_column(self->builder, attribute->declared.name);

        if (column != NULL)
            pf_call_builder_add_outside(column, attribute->outside);
    }
    pf_call_builder_settle_ranks(self->builder, fallback_rank);
}

PfCallRun *pf_recorder_finish(PfRecorder *self)
{
    PfCallRun *run = pf_call_builder_finish(self->builder);

    pf_caliper_interpret_run(run);
    return run;
}
