#include "kinds/overhead/kind.h"

#include "base/words.h"
#include "kinds/overhead/analysis/measurements.h"
#include "kinds/overhead/analysis/selection.h"
#include "kinds/overhead/analysis/watch.h"
#include "kinds/overhead/charts/section.h"

static const PfKey keys[] = {
    {.name = "benchmark",
     .type = PF_KEY_TEXT,
     .help = "keep only the benchmark of this name",
     .repeats = TRUE},
    {.name = "co-run-set",
     .type = PF_KEY_TEXT,
     .help = "keep only this set of benchmarks that ran together, such as a:b, and the solo runs",
     .repeats = TRUE},
    {.name = "metric",
     .type = PF_KEY_TEXT,
     .help = "keep only the time series and summaries whose column matches this glob",
     .repeats = TRUE},
    {.name = "time-axis",
     .type = PF_KEY_CHOICE,
     .fallback = "both",
     .help = "draw time series against seconds, against the percent of the run, or both",
     .choices = (const char *const[]){"both", "absolute", "percent", NULL}},
    {.name = "iterations",
     .type = PF_KEY_CHOICE,
     .fallback = "average",
     .help = "draw a time series as the average of the iterations, or as a line for each of the "
             "first 10",
     .choices = (const char *const[]){"average", "overlay", NULL}},
    {NULL},
};

static void warn_of_failed_runs(PfSource *source, const PfCampaignFigures *figures)
{
    for (guint i = 0; i < figures->groups->len; i++) {
        const PfGroup *group = figures->groups->pdata[i];

        if (group->failed_runs > 0) {
            pf_source_warn(source, "%zu run%s failed, starting with %s in %s", figures->failed_runs,
                           pf_plural(figures->failed_runs), group->benchmark, group->context);
            return;
        }
    }
}

static gboolean analyse(PfSource *source, G_GNUC_UNUSED GError **error)
{
    PfCampaign *campaign = source->model;

    pf_overhead_select_runs(source, campaign->runs);
    pf_campaign_analyse(campaign, source->arena);
    warn_of_failed_runs(source, campaign->figures);
    pf_overhead_measure(source, campaign->figures);
    pf_overhead_watch(source, campaign->figures);
    return TRUE;
}

const PfKind pf_kind_overhead = {
    .title = "Collector overheads",
    .keys = keys,
    .analyse = analyse,
    .section = &pf_overhead_section,
};
