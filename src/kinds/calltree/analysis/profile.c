#include "kinds/calltree/analysis/profile.h"

#include "kinds/calltree/analysis/main_metric.h"
#include "report/quantity.h"

#include <math.h>
#include <string.h>

/* The total is told from the elapsed time once it is this many times as long. */
#define LEAST_OVERLAP 1.02

/* With less of the total than this, a root called "main" is a stray record, not the program. */
#define LEAST_SHARE_OF_MAIN 0.001

/* A program's own clock may leave out its start and end, so it proves less. */
#define LEAST_OVERLAP_OF_STATED 1.1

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

    if (run->node_count == 0)
        return;

    /* Until a node's turn, @exclusive holds its record and @inclusive the sum of its children. */
    list_recorded(self, position, exclusive);
    memset(inclusive, 0, run->node_count * sizeof *inclusive);
    for (guint node = run->node_count; node-- > 0;) {
        double recorded = exclusive[node] * self->unit_factor;

        if (isnan(recorded)) {
            exclusive[node] = 0;
        } else if (is_inclusive) {
            exclusive[node] = recorded - inclusive[node];
            inclusive[node] = recorded;
        } else {
            exclusive[node] = recorded;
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
    g_autofree double *inclusive = g_new0(double, run->node_count);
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
    if (column == NULL)
        return NULL;

    double *values = g_new(double, self->run->node_count);
    for (guint node = 0; node < self->run->node_count; node++)
        values[node] = column->stored[node] * self->unit_factor;
    return values;
}

static void add_up_samples(PfCallProfile *self)
{
    const PfCallRun *run = self->run;

    self->inclusive_samples = g_new0(double, run->node_count);
    self->samples = 0;
    for (guint node = run->node_count; node-- > 0;) {
        guint parent = run->nodes[node].parent;
        double *above = parent != PF_NO_NODE ? &self->inclusive_samples[parent] : &self->samples;

        self->inclusive_samples[node] += fmax(self->column->sample_counts[node], 0);
        *above += self->inclusive_samples[node];
    }
}

/* What a thread does is mostly a root of its own, so the roots may have run at once. Few profiles
 * say which did. But a root called "main" lasts as long as the program, and a run may state how
 * long it took. Returns: how long the roots took by the clock; NaN if nothing tells. */
static double span_of_roots(const PfCallProfile *self)
{
    const PfCallRun *run = self->run;
    double stated = run->elapsed_s * pf_unit_factor("s", self->unit);
    double of_main = NAN;
    double of_workers = 0;
    gboolean is_in_main = FALSE;
    guint roots = 0;

    for (guint node = 0; node < run->node_count; node++) {
        const PfCallNode *own = &run->nodes[node];

        if (own->parent == PF_NO_NODE) {
            roots += self->inclusive[node] > (LEAST_OVERLAP - 1) * self->total;
            is_in_main = g_ascii_strcasecmp(own->name, "main") == 0;
            of_main = is_in_main ? self->inclusive[node] : of_main;
        }
        if (own->is_on_worker) {
            of_workers += self->exclusive[node];
            of_main -= is_in_main ? self->exclusive[node] : 0;
        }
    }
    if (of_main > LEAST_SHARE_OF_MAIN * self->total)
        return stated >= self->total ? self->total : of_main;
    if (of_workers > 0 && of_workers < self->total)
        return self->total - of_workers;
    return roots > 1 && stated > 0 && self->total > LEAST_OVERLAP_OF_STATED * stated ? stated : NAN;
}

static void find_elapsed_time(PfCallProfile *self)
{
    double span = span_of_roots(self);

    self->elapsed = isnan(span) ? self->total + fmax(self->outside, 0) : span;
    self->sums_threads = self->total > LEAST_OVERLAP * span;
}

void pf_call_profile_init(PfCallProfile *self, const PfCallRun *run, const PfCallMetric *metric)
{
    *self = (PfCallProfile){
        .run = run,
        .column = metric != NULL ? pf_find_main_column(run, metric) : NULL,
        .unit = metric != NULL ? metric->unit : "",
        .is_summary = run->summarised_ranks > 0,
        .ranks = run->summarised_ranks > 0 ? run->summarised_ranks : run->ranks->len,
        .total = NAN,
        .outside = NAN,
        .elapsed = NAN,
        .samples = NAN,
    };
    if (self->column == NULL)
        return;

    const PfCallMetric *own = &self->column->metric;
    gboolean sums_ranks = own->over_ranks == PF_OVER_RANKS_SUM &&
                          pf_call_run_summary(run, own, PF_OVER_RANKS_MEAN) != NULL;

    self->unit_factor = pf_main_unit_factor(own, metric);
    self->outside = self->column->outside * self->unit_factor / (sums_ranks ? self->ranks : 1);
    average_ranks(self, sums_ranks ? self->ranks : run->ranks->len);
    if (sums_ranks && own->is_inclusive) {
        self->rank_min = copy_stored(self, PF_OVER_RANKS_MIN);
        self->rank_max = copy_stored(self, PF_OVER_RANKS_MAX);
    }
    if (self->column->sample_counts != NULL)
        add_up_samples(self);
    if (own->measures == PF_MEASURES_TIME && !run->is_sampled)
        find_elapsed_time(self);
}

void pf_call_profile_clear(PfCallProfile *self)
{
    g_free(self->inclusive);
    g_free(self->exclusive);
    g_free(self->rank_min);
    g_free(self->rank_max);
    g_free(self->inclusive_samples);
    g_free(self->paths);
    g_free(self->regions);
}

guint pf_end_of_night(const GPtrArray *profiles, guint first)
{
    guint end = first + 1;

    while (end < profiles->len &&
           pf_profile_at(profiles, end)->night == pf_profile_at(profiles, first)->night)
        end++;
    return end;
}
