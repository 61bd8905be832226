/* The second half of finishing a builder: each metric by node, by iteration and by rank. */
#include "kinds/calltree/builder_private.h"

#include <string.h>

#define NOWHERE G_MAXUINT

/* Where each entry goes in one of a column's arrays. */
typedef struct {
    guint *places; /* (nullable): by entry; NOWHERE for one that has no part in it */
    guint length;
} Layout;

/* A metric may not take the name of a row that the analysis adds. */
static const char *const derived_names[] = {
    "order", "inclusive", "exclusive", "inclusive_share", "rank_min", "rank_max", "imbalance", NULL,
};

static const PfCallEntry *entry_at(const PfCallBuilder *builder, guint index)
{
    return &g_array_index(builder->entries, PfCallEntry, index);
}

static Layout new_layout(PfCallBuilder *builder)
{
    Layout layout = {
        .places = pf_arena_own(builder->arena, g_new(guint, builder->entries->len + 1), g_free)};

    for (guint i = 0; i < builder->entries->len; i++)
        layout.places[i] = NOWHERE;
    return layout;
}

static Layout lay_out_by_node(PfCallBuilder *builder, const guint *nodes)
{
    Layout layout = new_layout(builder);

    layout.length = builder->run->node_count;
    for (guint i = 0; i < builder->entries->len; i++) {
        if (entry_at(builder, i)->is_in_tree)
            layout.places[i] = nodes[entry_at(builder, i)->path];
    }
    return layout;
}

static int compare_iterations(gconstpointer a, gconstpointer b, gpointer builder)
{
    const PfCallEntry *left = entry_at(builder, *(const guint *)a);
    const PfCallEntry *right = entry_at(builder, *(const guint *)b);

    if (left->at != right->at)
        return left->at < right->at ? -1 : 1;
    return (left->path > right->path) - (left->path < right->path);
}

static Layout lay_out_by_iteration(PfCallBuilder *builder, const guint *nodes)
{
    g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(guint));
    GArray *rows = builder->run->series_rows;

    for (guint i = 0; i < builder->entries->len; i++) {
        if (entry_at(builder, i)->at != PF_OUTSIDE_SERIES)
            g_array_append_val(members, i);
    }
    if (members->len == 0)
        return (Layout){0};

    Layout layout = new_layout(builder);
    const guint *sorted = &g_array_index(members, guint, 0);
    g_array_sort_with_data(members, compare_iterations, builder);
    for (guint i = 0; i < members->len; i++) {
        const PfCallEntry *entry = entry_at(builder, sorted[i]);
        PfSeriesRow row = {nodes[entry->path], entry->at};

        if (i == 0 || compare_iterations(&sorted[i - 1], &sorted[i], builder) != 0)
            g_array_append_val(rows, row);
        layout.places[sorted[i]] = rows->len - 1;
    }
    layout.length = rows->len;
    return layout;
}

static int compare_ranks(gconstpointer a, gconstpointer b)
{
    return (*(const guint *)a > *(const guint *)b) - (*(const guint *)a < *(const guint *)b);
}

static void list_ranks(PfCallBuilder *builder)
{
    if (g_hash_table_size(builder->ranks) == 0)
        pf_call_builder_add_rank(builder, 0);

    g_autoptr(GList) ranks = g_hash_table_get_keys(builder->ranks);

    for (const GList *link = ranks; link != NULL; link = link->next) {
        guint rank = GPOINTER_TO_UINT(link->data);
        g_array_append_val(builder->run->ranks, rank);
    }
    g_array_sort(builder->run->ranks, compare_ranks);
}

/* A counting sort of the entries of the tree by rank. */
static Layout lay_out_by_rank(PfCallBuilder *builder, const Layout *by_node)
{
    PfCallRun *run = builder->run;
    Layout layout = new_layout(builder);
    guint *starts = pf_arena_own(run->arena, g_new0(guint, run->ranks->len + 1), g_free);
    guint position = 0;

    for (guint i = 0; i < builder->entries->len; i++) {
        guint rank = entry_at(builder, i)->rank;

        if (!entry_at(builder, i)->is_in_tree)
            continue;
        if (g_array_index(run->ranks, guint, position) != rank)
            g_array_binary_search(run->ranks, &rank, compare_ranks, &position);
        layout.places[i] = position;
        starts[position + 1]++;
    }
    for (guint i = 0; i < run->ranks->len; i++)
        starts[i + 1] += starts[i];

    g_autofree guint *next = g_memdup2(starts, run->ranks->len * sizeof *starts);
    layout.length = starts[run->ranks->len];
    run->rank_starts = starts;
    run->entry_nodes = pf_arena_own(run->arena, g_new(guint, layout.length), g_free);
    for (guint i = 0; i < builder->entries->len; i++) {
        if (layout.places[i] == NOWHERE)
            continue;
        layout.places[i] = next[layout.places[i]]++;
        run->entry_nodes[layout.places[i]] = by_node->places[i];
    }
    return layout;
}

/* Returns: (transfer full): the @values of the first @count entries, combined in their places. */
static double *gather(const double *values, guint count, PfCombine how, const Layout *layout)
{
    double *gathered = g_new(double, layout->length + 1); /* never NULL, even for an empty tree */

    for (guint i = 0; i < layout->length; i++)
        gathered[i] = NAN;
    for (guint i = 0; i < count; i++) {
        if (layout->places[i] < layout->length && !isnan(values[i]))
            pf_combine(how, &gathered[layout->places[i]], values[i]);
    }
    return gathered;
}

/* Returns: (nullable): the metric's values in @layout, sums divided by @divisor. */
static double *reduce(PfCallBuilder *builder, const PfCallTally *tally, const Layout *layout,
                      double divisor)
{
    PfCombine how = tally->metric.combine;
    guint count = MIN(tally->length, builder->entries->len);

    if (layout->places == NULL)
        return NULL;

    double *values = gather(tally->values, count, how, layout);
    if (how == PF_COMBINE_MEAN && tally->counts != NULL) {
        g_autofree double *weights = gather(tally->counts, count, PF_COMBINE_SUM, layout);

        for (guint i = 0; i < layout->length; i++)
            values[i] /= weights[i];
    }
    for (guint i = 0; how == PF_COMBINE_SUM && divisor != 1 && i < layout->length; i++)
        values[i] /= divisor;
    return pf_arena_own(builder->run->arena, values, g_free);
}

static gboolean shares_alias(const GPtrArray *tallies, const PfCallMetric *metric)
{
    for (guint i = 0; i < tallies->len; i++) {
        const PfCallMetric *other = &((const PfCallTally *)tallies->pdata[i])->metric;

        if (other != metric &&
            (strcmp(other->alias, metric->alias) == 0 || strcmp(other->native, metric->alias) == 0))
            return TRUE;
    }
    return FALSE;
}

static void name_metrics(PfCallBuilder *builder)
{
    const GPtrArray *tallies = builder->tallies;

    for (guint i = 0; i < tallies->len; i++) {
        PfCallMetric *metric = &((PfCallTally *)tallies->pdata[i])->metric;

        if (metric->shown == NULL)
            metric->shown = shares_alias(tallies, metric) ? metric->native : metric->alias;
        if (g_strv_contains(derived_names, metric->shown))
            metric->shown = pf_arena_printf(builder->run->arena, "%s (stored)", metric->shown);
    }
}

/* Returns: (nullable): how many samples each node's own value stands on. */
static double *count_samples(PfCallBuilder *builder, const PfCallTally *tally,
                             const Layout *by_node)
{
    if (tally->counts == NULL)
        return NULL;

    guint count = MIN(tally->length, builder->entries->len);
    double *samples = gather(tally->counts, count, PF_COMBINE_SUM, by_node);
    return pf_arena_own(builder->run->arena, samples, g_free);
}

PfCallRun *pf_call_builder_finish(PfCallBuilder *self)
{
    PfCallRun *run = self->run;
    g_autofree guint *nodes = pf_call_builder_make_tree(self);

    list_ranks(self);
    name_metrics(self);

    Layout by_node = lay_out_by_node(self, nodes);
    Layout by_iteration = lay_out_by_iteration(self, nodes);
    Layout by_rank = run->ranks->len > 1 ? lay_out_by_rank(self, &by_node) : (Layout){0};
    for (guint i = 0; i < self->tallies->len; i++) {
        const PfCallTally *tally = self->tallies->pdata[i];
        PfCallColumn column = {.metric = tally->metric,
                               .outside = tally->outside / run->ranks->len};

        column.series = reduce(self, tally, &by_iteration, run->ranks->len);
        if (tally->is_in_tree)
            column.stored = reduce(self, tally, &by_node, run->ranks->len);
        if (tally->is_in_tree && tally->metric.combine == PF_COMBINE_SUM) {
            column.by_rank = reduce(self, tally, &by_rank, 1);
            column.sample_counts = count_samples(self, tally, &by_node);
        }
        g_array_append_val(run->columns, column);
    }
    return g_steal_pointer(&self->run);
}
