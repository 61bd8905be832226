/* The first half of finishing a builder: the run's nodes, and what is known about each. */
#include "base/words.h"
#include "kinds/calltree/builder_private.h"
#include "stats/moments.h"

#include <string.h>

#define MOST_LABEL_VALUES 8U

/* Gives parents what they take from their children. */
static void pass_states_up(PfCallBuilder *builder)
{
    guint count = pf_paths_count(builder->paths);
    g_autofree double *child_orders = g_new(double, count);

    for (guint path = 0; path < count; path++)
        child_orders[path] = INFINITY;
    for (guint path = count - 1; path != PF_EMPTY_PATH; path--) {
        guint above = pf_paths_parent(builder->paths, path);
        PfPathState *state = pf_call_builder_state(builder, path);
        PfPathState *parent = pf_call_builder_state(builder, above);

        if (isinf(state->frame.order))
            state->frame.order = child_orders[path];
        child_orders[above] = MIN(child_orders[above], state->frame.order);
        parent->frame.ran_on_worker |= state->frame.ran_on_worker;
        parent->frame.ran_elsewhere |= state->frame.ran_elsewhere;
        parent->is_in_tree |= state->is_in_tree;
        parent->is_in_series |= state->is_in_series;
    }
}

static int compare_siblings(const void *a, const void *b, void *data)
{
    const PfCallBuilder *builder = data;
    const PfPathState *states = &g_array_index(builder->states, PfPathState, 0);
    guint left = *(const guint *)a;
    guint right = *(const guint *)b;

    if (states[left].frame.order != states[right].frame.order)
        return states[left].frame.order < states[right].frame.order ? -1 : 1;
    return strcmp(pf_paths_name(builder->paths, left), pf_paths_name(builder->paths, right));
}

/* Returns: (transfer full): the *@member_count paths of the tree, each family together and in
 * order. Most families are small, so they are counted apart and then sorted one by one. */
static guint *list_members(PfCallBuilder *builder, guint *member_count)
{
    guint count = pf_paths_count(builder->paths);
    g_autofree guint *next = g_new0(guint, count + 1);
    guint *members = g_new0(guint, count);

    for (guint path = 1; path < count; path++)
        next[pf_paths_parent(builder->paths, path) + 1] +=
            pf_call_builder_state(builder, path)->is_in_tree;
    for (guint path = 0; path < count; path++)
        next[path + 1] += next[path];
    *member_count = next[count];
    for (guint path = 1; path < count; path++) {
        if (pf_call_builder_state(builder, path)->is_in_tree)
            members[next[pf_paths_parent(builder->paths, path)]++] = path;
    }
    for (guint parent = 0, first = 0; parent < count; first = next[parent++]) {
        if (next[parent] > first + 1)
            qsort_r(members + first, next[parent] - first, sizeof *members, compare_siblings,
                    builder);
    }
    return members;
}

/* @names has the run's copy of each name that has one so far. */
static void add_node(PfCallBuilder *builder, guint path, guint *nodes, const char **names)
{
    PfCallRun *run = builder->run;
    const PfCallFrame *frame = pf_call_builder_frame(builder, path);
    const char **name = &names[pf_paths_name_number(builder->paths, path)];

    if (*name == NULL)
        *name = pf_arena_copy(run->arena, pf_paths_name(builder->paths, path));
    nodes[path] = run->path_count++;
    run->nodes[nodes[path]] = (PfCallNode){
        .name = *name,
        .location = frame->location,
        .parent = nodes[pf_paths_parent(builder->paths, path)],
        .is_gpu = frame->is_gpu,
        .is_process = frame->is_process,
        .stands_for_caller = frame->stands_for_caller,
        .is_on_worker = frame->ran_on_worker && !frame->ran_elsewhere,
    };
}

static guint *add_nodes(PfCallBuilder *builder)
{
    PfCallRun *run = builder->run;
    guint count = pf_paths_count(builder->paths);
    g_autofree guint *members = list_members(builder, &run->node_count);
    g_autofree guint *order = pf_paths_depth_first(builder->paths, members, run->node_count);
    g_autofree const char **names = g_new0(const char *, pf_paths_name_count(builder->paths));
    guint *nodes = g_new(guint, count);

    for (guint path = 0; path < count; path++)
        nodes[path] = PF_NO_NODE;
    run->nodes = pf_arena_own(run->arena, g_new(PfCallNode, count), g_free);
    for (guint i = 0; i < run->node_count; i++)
        add_node(builder, order[i], nodes, names);
    for (guint path = 1; path < count; path++) {
        if (nodes[path] == PF_NO_NODE && pf_call_builder_state(builder, path)->is_in_series)
            add_node(builder, path, nodes, names);
    }
    return nodes;
}

static const char *list_texts(PfArena *arena, GHashTable *texts)
{
    guint count = 0;
    g_autofree char **values = (char **)g_hash_table_get_keys_as_array(texts, &count);

    qsort(values, count, sizeof *values, pf_compare_strings);
    values[MIN(count, MOST_LABEL_VALUES)] = NULL;

    g_autofree char *list = g_strjoinv(", ", values);
    if (count <= MOST_LABEL_VALUES)
        return pf_arena_copy(arena, list);
    return pf_arena_printf(arena, "%s and %u more", list, count - MOST_LABEL_VALUES);
}

static void add_labels(PfCallBuilder *builder, const guint *nodes)
{
    PfCallRun *run = builder->run;
    size_t width = builder->label_count;
    GHashTableIter cells;
    gpointer cell = NULL;
    gpointer texts = NULL;

    run->labels = pf_arena_own(run->arena, g_new0(const char *, (width * run->node_count)), g_free);
    g_hash_table_iter_init(&cells, builder->labels);
    while (g_hash_table_iter_next(&cells, &cell, &texts)) {
        guint node = nodes[GPOINTER_TO_SIZE(cell) / width];

        run->labels[node * width + GPOINTER_TO_SIZE(cell) % width] = list_texts(run->arena, texts);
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

static void add_call_times(PfCallBuilder *builder, const guint *nodes)
{
    PfCallRun *run = builder->run;
    const PfTracedCall *calls = &g_array_index(builder->calls, PfTracedCall, 0);
    guint end = 0;

    run->call_times = pf_arena_own(run->arena, g_new0(PfCallTimes, run->node_count), g_free);
    g_array_sort(builder->calls, compare_calls);
    for (guint first = 0; first < builder->calls->len; first = end) {
        while (end < builder->calls->len && calls[end].path == calls[first].path)
            end++;

        guint node = nodes[calls[first].path];
        guint count = end - first;
        if (node < run->node_count)
            run->call_times[node] =
                (PfCallTimes){count, percentile(calls + first, count, 50),
                              percentile(calls + first, count, 95), calls[end - 1].duration};
    }
}

guint *pf_call_builder_make_tree(PfCallBuilder *builder)
{
    pass_states_up(builder);

    guint *nodes = add_nodes(builder);
    if (g_hash_table_size(builder->labels) > 0)
        add_labels(builder, nodes);
    if (builder->calls->len > 0)
        add_call_times(builder, nodes);
    return nodes;
}
