/* The second half of finishing a recorder: each metric by node, by iteration and by rank. */
#include "formats/caliper/assemble_tree.h"
#include "formats/caliper/recorder_private.h"
#include "formats/caliper/run_facts.h"

#include <string.h>

#define NOWHERE G_MAXUINT

/* Where each sample goes in one of a column's arrays. */
typedef struct {
    guint *places; /* by sample; NOWHERE for one that has no part in it */
    guint length;
} Layout;

/* A metric may not take the name of a row that the analysis adds. */
static const char *const derived_names[] = {
    "order", "inclusive", "exclusive", "inclusive_share", "rank_min", "rank_max", "imbalance", NULL,
};

static const PfSample *sample_at(const PfRecorder *recorder, guint index)
{
    return &g_array_index(recorder->samples, PfSample, index);
}

static Layout new_layout(PfRecorder *recorder)
{
    Layout layout = {pf_arena_own(recorder->arena, g_new(guint, recorder->samples->len), g_free)};

    for (guint i = 0; i < recorder->samples->len; i++)
        layout.places[i] = NOWHERE;
    return layout;
}

static Layout lay_out_by_node(PfRecorder *recorder, const guint *nodes)
{
    Layout layout = new_layout(recorder);

    layout.length = recorder->run->node_count;
    for (guint i = 0; i < recorder->samples->len; i++) {
        if (sample_at(recorder, i)->is_profile)
            layout.places[i] = nodes[sample_at(recorder, i)->path];
    }
    return layout;
}

static int compare_iterations(gconstpointer a, gconstpointer b, gpointer recorder)
{
    const PfSample *left = sample_at(recorder, *(const guint *)a);
    const PfSample *right = sample_at(recorder, *(const guint *)b);

    if (left->at != right->at)
        return left->at < right->at ? -1 : 1;
    return (left->path > right->path) - (left->path < right->path);
}

static Layout lay_out_by_iteration(PfRecorder *recorder, const guint *nodes)
{
    g_autoptr(GArray) members = g_array_new(FALSE, FALSE, sizeof(guint));
    GArray *rows = recorder->run->series_rows;

    for (guint i = 0; i < recorder->samples->len; i++) {
        if (sample_at(recorder, i)->at != PF_NO_ITERATION)
            g_array_append_val(members, i);
    }
    if (members->len == 0)
        return (Layout){0};

    Layout layout = new_layout(recorder);
    const guint *sorted = &g_array_index(members, guint, 0);
    g_array_sort_with_data(members, compare_iterations, recorder);
    for (guint i = 0; i < members->len; i++) {
        const PfSample *sample = sample_at(recorder, sorted[i]);
        PfSeriesRow row = {nodes[sample->path], sample->at};

        if (i == 0 || compare_iterations(&sorted[i - 1], &sorted[i], recorder) != 0)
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

static void list_ranks(PfRecorder *recorder)
{
    g_autoptr(GList) ranks = g_hash_table_get_keys(recorder->ranks);

    for (const GList *link = ranks; link != NULL; link = link->next) {
        guint rank = GPOINTER_TO_UINT(link->data);
        g_array_append_val(recorder->run->ranks, rank);
    }
    g_array_sort(recorder->run->ranks, compare_ranks);
}

/* A counting sort of the profile samples by rank. */
static Layout lay_out_by_rank(PfRecorder *recorder, const Layout *by_node)
{
    PfCallRun *run = recorder->run;
    Layout layout = new_layout(recorder);
    guint *starts = pf_arena_own(run->arena, g_new0(guint, run->ranks->len + 1), g_free);
    guint position = 0;

    for (guint i = 0; i < recorder->samples->len; i++) {
        guint rank = sample_at(recorder, i)->rank;

        if (!sample_at(recorder, i)->is_profile)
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
    for (guint i = 0; i < recorder->samples->len; i++) {
        if (layout.places[i] == NOWHERE)
            continue;
        layout.places[i] = next[layout.places[i]]++;
        run->entry_nodes[layout.places[i]] = by_node->places[i];
    }
    return layout;
}

/* Returns: (transfer full): the @values of the first @count samples, combined in their places. */
static double *gather(const double *values, guint count, PfCombine how, const Layout *layout)
{
    double *gathered = g_new(double, layout->length);

    for (guint i = 0; i < layout->length; i++)
        gathered[i] = NAN;
    for (guint i = 0; i < count; i++) {
        if (layout->places[i] < layout->length && !isnan(values[i]))
            pf_combine(how, &gathered[layout->places[i]], values[i]);
    }
    return gathered;
}

/* Returns: (nullable): the metric's values in @layout, sums divided by @divisor. */
static double *reduce(PfRecorder *recorder, const PfTally *tally, const Layout *layout,
                      double divisor)
{
    PfCombine how = tally->metric.combine;
    guint count = MIN(tally->length, recorder->samples->len);

    if (layout->length == 0)
        return NULL;

    double *values = gather(tally->values, count, how, layout);
    if (how == PF_COMBINE_MEAN) {
        g_autofree double *weights = gather(tally->weights, count, PF_COMBINE_SUM, layout);

        for (guint i = 0; i < layout->length; i++)
            values[i] /= weights[i];
    }
    for (guint i = 0; how == PF_COMBINE_SUM && divisor != 1 && i < layout->length; i++)
        values[i] /= divisor;
    return pf_arena_own(recorder->run->arena, values, g_free);
}

static gboolean shares_alias(const GPtrArray *tallies, const PfCallMetric *metric)
{
    for (guint i = 0; i < tallies->len; i++) {
        const PfCallMetric *other = &((const PfTally *)tallies->pdata[i])->metric;

        if (other != metric &&
            (strcmp(other->alias, metric->alias) == 0 || strcmp(other->native, metric->alias) == 0))
            return TRUE;
    }
    return FALSE;
}

static void name_metrics(PfRecorder *recorder)
{
    const GPtrArray *tallies = recorder->tallies;
    PfArena *arena = recorder->run->arena;

    for (guint i = 0; recorder->options->marks_inclusive && i < tallies->len; i++)
        pf_caliper_mark_inclusive(&((PfTally *)tallies->pdata[i])->metric, arena);
    for (guint i = 0; i < tallies->len; i++) {
        PfCallMetric *metric = &((PfTally *)tallies->pdata[i])->metric;
        gboolean is_native = recorder->options->shows_native_names || shares_alias(tallies, metric);

        metric->shown = is_native ? metric->native : metric->alias;
        if (g_strv_contains(derived_names, metric->shown))
            metric->shown = pf_arena_printf(arena, "%s (stored)", metric->shown);
    }
}

PfCallRun *pf_recorder_finish(PfRecorder *self)
{
    PfCallRun *run = self->run;
    g_autofree guint *nodes = pf_assemble_tree(self);

    list_ranks(self);
    name_metrics(self);

    Layout by_node = lay_out_by_node(self, nodes);
    Layout by_iteration = lay_out_by_iteration(self, nodes);
    Layout by_rank = run->ranks->len > 1 ? lay_out_by_rank(self, &by_node) : (Layout){0};
    for (guint i = 0; i < self->tallies->len; i++) {
        const PfTally *tally = self->tallies->pdata[i];
        PfCallColumn column = {.metric = tally->metric, .outside = NAN};

        column.series = reduce(self, tally, &by_iteration, run->ranks->len);
        if (tally->is_in_profile)
            column.stored = reduce(self, tally, &by_node, run->ranks->len);
        if (tally->is_in_profile && tally->metric.combine == PF_COMBINE_SUM)
            column.by_rank = reduce(self, tally, &by_rank, 1);
        g_array_append_val(run->columns, column);
    }
    pf_caliper_interpret_run(run);
    return g_steal_pointer(&self->run);
}
