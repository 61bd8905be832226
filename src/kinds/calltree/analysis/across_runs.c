#include "kinds/calltree/analysis/across_runs.h"

#include "report/quantity.h"
#include "stats/median.h"

#include <math.h>
#include <string.h>

double pf_inclusive_figure(const PfCallProfile *profile, guint node,
                           G_GNUC_UNUSED gconstpointer unused)
{
    return profile->inclusive[node];
}

double pf_exclusive_figure(const PfCallProfile *profile, guint node,
                           G_GNUC_UNUSED gconstpointer unused)
{
    return profile->exclusive[node];
}

double pf_stored_figure(const PfCallProfile *profile, guint node, gconstpointer metric)
{
    const PfCallMetric *wanted = metric;
    const PfCallColumn *column = pf_call_run_column(profile->run, wanted->native);

    if (column == NULL)
        return NAN;
    return column->stored[node] * pf_unit_factor(column->metric.unit, wanted->unit);
}

static guint measured_nodes(const PfCallProfile *profile)
{
    return profile->column != NULL ? profile->run->node_count : 0;
}

static const guint *keys_of(const PfCallProfile *profile, PfGrouping grouping)
{
    return grouping == PF_BY_PATH ? profile->paths : profile->regions;
}

/* Leaves room for a value from each node. */
static void make_room(PfAcrossRuns *self, const GPtrArray *profiles, PfGrouping grouping)
{
    self->starts = g_new0(guint, self->key_count + 1);
    self->counts = g_new0(guint, self->key_count + 1);
    for (guint i = 0; i < profiles->len; i++) {
        const PfCallProfile *profile = profiles->pdata[i];
        const guint *keys = keys_of(profile, grouping);

        for (guint node = 0; node < measured_nodes(profile); node++)
            self->starts[keys[node] + 1]++;
    }
    for (guint key = 0; key < self->key_count; key++)
        self->starts[key + 1] += self->starts[key];
    self->values = g_new0(double, self->starts[self->key_count] + 1);
}

PfAcrossRuns pf_across_runs(const PfCallIndex *index, const GPtrArray *profiles,
                            PfGrouping grouping, PfNodeFigure figure, gconstpointer data)
{
    PfAcrossRuns self = {.key_count =
                             grouping == PF_BY_PATH ? index->path_count : index->region_count};
    g_autofree guint *last_run = g_new0(guint, self.key_count + 1);

    make_room(&self, profiles, grouping);
    for (guint run = 1; run <= profiles->len; run++) {
        const PfCallProfile *profile = profiles->pdata[run - 1];
        const guint *keys = keys_of(profile, grouping);

        for (guint node = 0; node < measured_nodes(profile); node++) {
            guint key = keys[node];
            if (grouping == PF_BY_PATH && key == PF_EMPTY_PATH)
                continue;

            double value = figure(profile, node, data);
            if (isnan(value))
                continue;
            self.counts[key] += last_run[key] != run;
            last_run[key] = run;
            self.values[self.starts[key] + self.counts[key] - 1] += value;
        }
    }
    return self;
}

void pf_across_runs_clear(PfAcrossRuns *self)
{
    g_free(self->starts);
    g_free(self->counts);
    g_free(self->values);
}

double *pf_across_runs_medians(const PfAcrossRuns *self, guint runs)
{
    double *medians = g_new0(double, self->key_count + 1);
    g_autofree double *padded = g_new(double, runs + 1);

    for (guint key = 0; key < self->key_count; key++) {
        double *values = self->values + self->starts[key];
        guint count = self->counts[key];

        if (count >= runs) {
            medians[key] = pf_median(values, count);
        } else if (2 * count >= runs) {
            memcpy(padded, values, count * sizeof *padded);
            memset(padded + count, 0, (runs - count) * sizeof *padded);
            medians[key] = pf_median(padded, runs);
        }
    }
    return medians;
}

double *pf_median_by_path(const PfCallIndex *index, const GPtrArray *profiles, PfNodeFigure figure,
                          gconstpointer data)
{
    g_auto(PfAcrossRuns) figures = pf_across_runs(index, profiles, PF_BY_PATH, figure, data);

    return pf_across_runs_medians(&figures, 0);
}

double pf_median_of_runs(const GPtrArray *profiles, size_t offset)
{
    g_autofree double *values = g_new(double, profiles->len + 1);
    size_t count = 0;

    for (guint i = 0; i < profiles->len; i++) {
        values[count] = G_STRUCT_MEMBER(double, profiles->pdata[i], offset);
        count += !isnan(values[count]);
    }
    return pf_median(values, count);
}
