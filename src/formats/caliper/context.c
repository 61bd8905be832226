/* What each attribute means, and how its entries add up to a record's context. */
#include "formats/caliper/recorder_private.h"

#include <string.h>

/* By priority, lowest first. */
static const char *const leaf_names[] = {
    "source.function#cali.sampler.pc",
    "rocm.activity",
    "rocm.kernel.name",
    "cupti.activity.kind",
    "cupti.kernel.name",
};

static guint8 marks_set_by(const char *name, const PfReadOptions *options)
{
    const gboolean sets[PF_MARKS] = {
        [PF_MARK_RANK] = strcmp(name, "mpi.rank") == 0,
        [PF_MARK_SERIES] = strcmp(name, options->series) == 0,
        [PF_MARK_BLOCK] = strcmp(name, "block") == 0,
        [PF_MARK_SLOT] = pf_is_order_name(name),
        [PF_MARK_COUNT] = strcmp(name, "count") == 0,
        [PF_MARK_TIME] = strcmp(name, "time.offset.ns") == 0,
    };
    guint8 marks = 0;

    for (guint mark = 0; mark < PF_MARKS; mark++)
        marks |= sets[mark] << mark;
    return marks;
}

PfAttribute *pf_recorder_declare(PfRecorder *self, const PfDeclaration *declaration)
{
    PfAttribute *attribute = pf_arena_new0(self->arena, PfAttribute);
    const char *name = pf_arena_copy(self->arena, declaration->name);

    attribute->declared = *declaration;
    attribute->declared.name = name;
    attribute->declared.alias = pf_arena_copy(self->arena, declaration->alias);
    attribute->declared.unit = pf_arena_copy(self->arena, declaration->unit);
    attribute->is_metric = declaration->is_measured && pf_is_metric_name(name);
    attribute->is_stack = strcmp(name, "source.function#callpath.address") == 0;
    attribute->is_channel = strcmp(name, "spot.channel") == 0;
    attribute->is_label = g_strv_contains(self->options->labels, name);
    attribute->begins_event = g_str_has_prefix(name, "event.begin#");
    attribute->ends_event = g_str_has_prefix(name, "event.end#");
    attribute->tells_thread =
        strcmp(name, "pthread.is_master") == 0 || strcmp(name, "omp.thread.type") == 0;
    attribute->outside = NAN;
    attribute->marks = marks_set_by(name, self->options);
    for (size_t i = 0; i < G_N_ELEMENTS(leaf_names); i++) {
        if (strcmp(name, leaf_names[i]) == 0)
            attribute->leaf_priority = PF_SAMPLED_LEAF_PRIORITY + i;
    }
    return attribute;
}

gboolean pf_attribute_is_plain_metric(const PfAttribute *self)
{
    return self->is_metric && self->marks == 0 && !self->is_label && !self->declared.is_nested;
}

static PfChannel channel_called(const char *name)
{
    if (strcmp(name, "regionprofile") == 0)
        return PF_CHANNEL_PROFILE;
    return strcmp(name, "timeseries") == 0 ? PF_CHANNEL_TIME_SERIES : PF_CHANNEL_OTHER;
}

static void enter_text(PfPaths *paths, PfContext *context, const PfAttribute *attribute,
                       const char *text)
{
    if (attribute->is_stack)
        context->stack = pf_paths_child(paths, context->stack, text);
    else if (attribute->declared.is_nested)
        context->regions = pf_paths_child(paths, context->regions, text);

    if (attribute->tells_thread)
        context->is_on_worker |= strcmp(text, "false") == 0 || strcmp(text, "worker") == 0;
    if (attribute->is_channel)
        context->channel = channel_called(text);
    if (attribute->leaf_priority > 0 && attribute->leaf_priority >= context->leaf_priority) {
        context->leaf = pf_paths_child(paths, PF_EMPTY_PATH, text);
        context->leaf_priority = attribute->leaf_priority;
    }
    if (attribute->is_label) {
        guint name = pf_paths_child(paths, context->labels, attribute->declared.name);
        context->labels = pf_paths_child(paths, name, text);
    }
}

gboolean pf_recorder_enter(PfRecorder *self, PfContext *context, const PfAttribute *attribute,
                           const char *text, double number)
{
    if (text != NULL)
        enter_text(self->paths, context, attribute, text);
    if (isnan(number)) {
        if (text != NULL && (attribute->begins_event || attribute->ends_event)) {
            context->event = pf_paths_child(self->paths, PF_EMPTY_PATH, text);
            context->ends_event = attribute->ends_event;
        }
        return FALSE;
    }

    context->has_marks |= attribute->marks;
    for (guint mark = 0; attribute->marks >> mark != 0; mark++) {
        if (attribute->marks & 1U << mark)
            context->marks[mark] = number;
    }
    return attribute->is_metric;
}

void pf_recorder_join(PfRecorder *self, PfContext *context, const PfContext *more)
{
    context->regions = pf_paths_join(self->paths, context->regions, more->regions);
    context->stack = pf_paths_join(self->paths, context->stack, more->stack);
    context->labels = pf_paths_join(self->paths, context->labels, more->labels);
    if (more->channel != PF_CHANNEL_UNSTATED)
        context->channel = more->channel;
    if (more->leaf_priority >= context->leaf_priority) {
        context->leaf = more->leaf;
        context->leaf_priority = more->leaf_priority;
    }
    if (more->event != PF_EMPTY_PATH) {
        context->event = more->event;
        context->ends_event = more->ends_event;
    }

    context->is_on_worker |= more->is_on_worker;
    context->has_marks |= more->has_marks;
    for (guint mark = 0; more->has_marks >> mark != 0; mark++) {
        if (more->has_marks & 1U << mark)
            context->marks[mark] = more->marks[mark];
    }
}
