#include "kinds/utilization/analysis.h"

#include "kinds/utilization/model.h"
#include "stats/median.h"
#include "stats/moments.h"

#include <math.h>

#define SUBJECT "gpu"

static void summarise(PfUtilization *self)
{
    g_autoptr(GArray) pooled = g_array_new(FALSE, FALSE, sizeof(double));
    double sum = 0;

    for (guint i = 0; i < self->runs->len; i++) {
        const GArray *values = self->runs->pdata[i];

        g_array_append_vals(pooled, values->data, values->len);
    }
    self->count = pooled->len;
    self->min = self->max = NAN;
    for (guint i = 0; i < pooled->len; i++) {
        double value = g_array_index(pooled, double, i);

        sum += value;
        self->min = fmin(self->min, value);
        self->max = fmax(self->max, value);
    }
    self->mean = self->count > 0 ? sum / self->count : NAN;
    self->median = pf_median((double *)pooled->data, pooled->len);
}

static void measure(PfSource *source, const PfUtilization *self)
{
    const char *const metrics[] = {"mean", "min", "max", "median"};
    const double figures[] = {self->mean, self->min, self->max, self->median};

    pf_measure(source, SUBJECT, "", "count", self->count, "count");
    for (size_t i = 0; i < G_N_ELEMENTS(metrics); i++) {
        if (self->count > 0)
            pf_measure(source, SUBJECT, "", metrics[i], figures[i], "%");
        else
            pf_measure_gap(source, SUBJECT, "", metrics[i], "%");
    }
}

static void watch(PfSource *source, PfUtilization *self)
{
    PfWatched *mean =
        pf_watch(source->arena, source->watched, SUBJECT, "", "mean", self->mean, "%");

    mean->rule = PF_WATCH_ON_REQUEST;
    mean->shown_subject = "GPU utilisation";
    mean->must_persist = TRUE;
    for (guint i = 0; i < self->runs->len; i++) {
        const GArray *values = self->runs->pdata[i];

        if (values->len > 0)
            pf_watched_add_replicate(
                mean, pf_moments_of((const double *)values->data, values->len).mean, NULL, 0);
    }
    self->watched = mean;
    if (!pf_settings_has(source->settings, "watch") || !pf_source_watches(source, mean))
        return;

    PfWatched *work = pf_watch_work(source->arena, source->watched, SUBJECT, "", "samples");
    work->shown_subject = mean->shown_subject;
    work->follows_load = TRUE;
    for (guint i = 0; i < self->runs->len; i++)
        pf_watched_add_replicate(work, ((const GArray *)self->runs->pdata[i])->len, NULL, 0);
}

gboolean pf_utilization_analyse(PfSource *source, G_GNUC_UNUSED GError **error)
{
    summarise(source->model);
    measure(source, source->model);
    watch(source, source->model);
    return TRUE;
}
