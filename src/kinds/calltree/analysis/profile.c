#include "kinds/calltree/analysis/profile.h"

#include "kinds/calltree/analysis/main_metric.h"

#include <math.h>
#include <string.h>

/* Puts the recorded values of one rank in @values, with NaN for a node that has no record. */
static void list_recorded(const PfCallProfile *self, guint position, double *values)
{
    const PfCallRun *run = self->run;

    if (run->ranks->len == 1) {
        memcpy(values, self->column->stored, run->node_count * sizeof *values);
        return;
    }
    for (guint node = 0; node < run->node_count; node++)
        values[node] = NAN;
    for (guint i = run->rank_starts[position]; i < run->rank_starts[position + 1]; i++) {
        double *value = &values[run->entry_nodes[i]];
        double entry = self->column->by_rank[i];

        if (!isnan(entry))
            *value = isnan(*value) ? entry : *value + entry;
    }
}

void pf_call_profile_on_rank(const PfCallProfile *self, guint position, double *inclusive,
                             double *exclusive)
{
    const PfCallRun *run = self->run;
    gboolean is_inclusive = self->column->metric.is_inclusive;

    /* Until a node's turn, @exclusive holds its record and @inclusive the sum of its children. */
    list_recorded(self, position, exclusive);
    memset(inclusive, 0, run->node_count * sizeof *inclusive);
    for (guint node = run->node_count; node-- > 0;) {
        double recorded = exclusive[node];

        if (isnan(recorded)) {
            exclusive[node] = 0;
        } else if (is_inclusive) {
            exclusive[node] = recorded - inclusive[node];
            inclusive[node] = recorded;
        } else {
            inclusive[node] += recorded;
        }
        if (run->nodes[node].parent != PF_NO_NODE)
            inclusive[run->nodes[node].parent] += inclusive[node];
    }
}

static void widen_range(PfCallProfile *self, const double *inclusive)
{
    size_t bytes = self->run->node_count * sizeof *inclusive;

    if (self->rank_min == NULL) {
        self->rank_min = g_memdup2(inclusive, bytes);
        self->rank_max = g_memdup2(inclusive, bytes);
    }
    for (guint node = 0; node < self->run->node_count; node++) {
        self->rank_min[node] = MIN(self->rank_min[node], inclusive[node]);
        self->rank_max[node] = MAX(self->rank_max[node], inclusive[node]);
    }
}

static void average_ranks(PfCallProfile *self, double divisor)
{
    const PfCallRun *run = self->run;
    g_autofree double *inclusive = g_new(double, run->node_count);
    g_autofree double *exclusive = g_new0(double, run->node_count);

    self->inclusive = g_new0(double, run->node_count);
    self->exclusive = g_new0(double, run->node_count);
    for (guint position = 0; position < run->ranks->len; position++) {
        pf_call_profile_on_rank(self, position, inclusive, exclusive);
        for (guint node = 0; node < run->node_count; node++) {
            self->inclusive[node] += inclusive[node];
            self->exclusive[node] += exclusive[node];
        }
        if (run->ranks->len > 1)
            widen_range(self, inclusive);
    }

    self->total = 0;
    for (guint node = 0; node < run->node_count; node++) {
        self->inclusive[node] /= divisor;
        self->exclusive[node] /= divisor;
        if (run->nodes[node].parent == PF_NO_NODE)
            self->total += self->inclusive[node];
    }
}

static double *copy_stored(const PfCallProfile *self, PfOverRanks how)
{
    const PfCallColumn *column = pf_call_run_summary(self->run, &self->column->metric, how);

    return column != NULL ? g_memdup2(column->stored, self->run->node_count * sizeof(double))
                          : NULL;
}

void pf_call_profile_init(PfCallProfile *self, const PfCallRun *run, const PfCallMetric *metric)
{
    *self = (PfCallProfile){
        .run = run,
        .column = metric != NULL ? pf_find_main_column(run, metric) : NULL,
        .is_summary = run->summarised_ranks > 0,
        .ranks = run->summarised_ranks > 0 ? run->summarised_ranks : run->ranks->len,
        .total = NAN,
    };
    if (self->column == NULL)
        return;

    gboolean sums_ranks =
        self->column->metric.over_ranks == PF_OVER_RANKS_SUM &&
        pf_call_run_summary(run, &self->column->metric, PF_OVER_RANKS_MEAN) != NULL;
    average_ranks(self, sums_ranks ? self->ranks : run->ranks->len);
    if (sums_ranks && self->column->metric.is_inclusive) {
        self->rank_min = copy_stored(self, PF_OVER_RANKS_MIN);
        self->rank_max = copy_stored(self, PF_OVER_RANKS_MAX);
    }
}

void pf_call_profile_clear(PfCallProfile *self)
{
    g_free(self->inclusive);
    g_free(self->exclusive);
    g_free(self->rank_min);
    g_free(self->rank_max);
    g_free(self->paths);
}

gboolean pf_call_profiles_are_alike(const PfCallProfile *a, const PfCallProfile *b)
{
    return a->ranks == b->ranks &&
           pf_call_runs_differ_in(a->run, b->run, PF_METADATA_CONDITION) == NULL;
}
