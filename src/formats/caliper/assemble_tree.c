#include "formats/caliper/assemble_tree.h"

#include "base/words.h"
#include "formats/caliper/recorder_private.h"
#include "stats/moments.h"

#include <string.h>

#define MOST_LABEL_VALUES 8U

/* Gives parents what they take from their children. */
static void pass_states_up(PfRecorder *recorder)
{
    guint count = pf_paths_count(recorder->paths);
    g_autofree double *child_slots = g_new(double, count);

    for (guint path = 0; path < count; path++)
        child_slots[path] = INFINITY;
    for (guint path = count - 1; path != PF_EMPTY_PATH; path--) {
        guint above = pf_paths_parent(recorder->paths, path);
        PfPathState *state = pf_recorder_state(recorder, path);
        PfPathState *parent = pf_recorder_state(recorder, above);

        if (isinf(state->slot))
            state->slot = child_slots[path];
        child_slots[above] = MIN(child_slots[above], state->slot);
        parent->is_in_profile |= state->is_in_profile;
        parent->is_in_series |= state->is_in_series;
    }
}

static int compare_siblings(gconstpointer a, gconstpointer b, gpointer data)
{
    const PfRecorder *recorder = data;
    const PfPathState *states = &g_array_index(recorder->states, PfPathState, 0);
    guint left = *(const guint *)a;
    guint right = *(const guint *)b;

    if (states[left].slot != states[right].slot)
        return states[left].slot < states[right].slot ? -1 : 1;
    return strcmp(pf_paths_name(recorder->paths, left), pf_paths_name(recorder->paths, right));
}

static void add_node(PfRecorder *recorder, guint path, guint *nodes)
{
    PfCallRun *run = recorder->run;

    nodes[path] = run->path_count++;
    run->nodes[nodes[path]] = (PfCallNode){
        .name = pf_arena_copy(run->arena, pf_paths_name(recorder->paths, path)),
        .parent = nodes[pf_paths_parent(recorder->paths, path)],
        .is_gpu = pf_recorder_state(recorder, path)->is_gpu,
    };
}

static guint *add_nodes(PfRecorder *recorder)
{
    PfCallRun *run = recorder->run;
    guint count = pf_paths_count(recorder->paths);
    g_autofree guint *members = g_new(guint, count);
    guint *nodes = g_new(guint, count);

    for (guint path = 0; path < count; path++) {
        nodes[path] = PF_NO_NODE;
        if (path != PF_EMPTY_PATH && pf_recorder_state(recorder, path)->is_in_profile)
            members[run->node_count++] = path;
    }
    g_qsort_with_data(members, (int)run->node_count, sizeof *members, compare_siblings, recorder);

    g_autofree guint *order = pf_paths_depth_first(recorder->paths, members, run->node_count);
    run->nodes = pf_arena_own(run->arena, g_new(PfCallNode, count), g_free);
    for (guint i = 0; i < run->node_count; i++)
        add_node(recorder, order[i], nodes);
    for (guint path = 1; path < count; path++) {
        if (nodes[path] == PF_NO_NODE && pf_recorder_state(recorder, path)->is_in_series)
            add_node(recorder, path, nodes);
    }
    return nodes;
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

static const char *list_label_values(const PfRecorder *recorder, GHashTable *label_paths,
                                     const char *name)
{
    g_autoptr(GHashTable) distinct = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GList) links = g_hash_table_get_keys(label_paths);
    guint count = 0;

    for (const GList *link = links; link != NULL; link = link->next) {
        const char *value = label_value(recorder->paths, GPOINTER_TO_UINT(link->data), name);

        if (value != NULL)
            g_hash_table_add(distinct, (gpointer)value);
    }

    g_autofree char **values = (char **)g_hash_table_get_keys_as_array(distinct, &count);
    qsort(values, count, sizeof *values, pf_compare_strings);
    values[MIN(count, MOST_LABEL_VALUES)] = NULL;

    g_autofree char *list = g_strjoinv(", ", values);
    if (count <= MOST_LABEL_VALUES)
        return pf_arena_copy(recorder->run->arena, list);
    return pf_arena_printf(recorder->run->arena, "%s and %u more", list, count - MOST_LABEL_VALUES);
}

static void add_labels(PfRecorder *recorder, const guint *nodes)
{
    PfCallRun *run = recorder->run;
    const char *const *names = recorder->options->labels;
    size_t width = g_strv_length((char **)names);
    GHashTableIter labelled;
    gpointer path = NULL;
    gpointer label_paths = NULL;

    run->labels = pf_arena_own(run->arena, g_new0(const char *, run->node_count *width), g_free);
    g_hash_table_iter_init(&labelled, recorder->labels);
    while (g_hash_table_iter_next(&labelled, &path, &label_paths)) {
        for (size_t i = 0; i < width; i++)
            run->labels[nodes[GPOINTER_TO_UINT(path)] * width + i] =
                list_label_values(recorder, label_paths, names[i]);
    }
}

static int compare_calls(gconstpointer a, gconstpointer b)
{
    const PfTracedCall *left = a;
    const PfTracedCall *right = b;

    if (left->path != right->path)
        return left->path < right->path ? -1 : 1;
    return pf_order(left->duration, right->duration);
}

/* The nearest-rank percentile of @count sorted calls. */
static double percentile(const PfTracedCall *calls, guint count, double percent)
{
    return calls[(guint)ceil(count * percent / 100) - 1].duration;
}

static void add_call_times(PfRecorder *recorder, const guint *nodes)
{
    PfCallRun *run = recorder->run;
    const PfTracedCall *calls = &g_array_index(recorder->calls, PfTracedCall, 0);
    guint end = 0;

    run->call_times = pf_arena_own(run->arena, g_new0(PfCallTimes, run->node_count), g_free);
    g_array_sort(recorder->calls, compare_calls);
    for (guint first = 0; first < recorder->calls->len; first = end) {
        while (end < recorder->calls->len && calls[end].path == calls[first].path)
            end++;

        guint node = nodes[calls[first].path];
        guint count = end - first;
        if (node < run->node_count)
            run->call_times[node] =
                (PfCallTimes){count, percentile(calls + first, count, 50),
                              percentile(calls + first, count, 95), calls[end - 1].duration};
    }
}

guint *pf_assemble_tree(PfRecorder *recorder)
{
    pass_states_up(recorder);

    guint *nodes = add_nodes(recorder);
    if (g_hash_table_size(recorder->labels) > 0)
        add_labels(recorder, nodes);
    if (recorder->calls->len > 0)
        add_call_times(recorder, nodes);
    return nodes;
}
