#include "kinds/overhead/kind.h"

#include "base/words.h"
#include "kinds/overhead/analysis/measurements.h"
#include "kinds/overhead/analysis/watch.h"
#include "kinds/overhead/charts/section.h"

static void warn_of_failed_runs(PfSource *source, const PfCampaign *campaign)
{
    const PfGroup *first = NULL;
    size_t failed = 0;

    for (guint i = 0; i < campaign->groups->len; i++) {
        const PfGroup *group = campaign->groups->pdata[i];

        failed += group->failed_runs;
        if (first == NULL && failed > 0)
            first = group;
    }
    if (first != NULL)
        pf_source_warn(source, "%zu run%s failed, starting with %s in %s", failed,
                       pf_plural(failed), first->benchmark, first->context);
}

static gboolean analyse(PfSource *source, G_GNUC_UNUSED GError **error)
{
    PfCampaign *campaign = source->model;

    pf_campaign_analyse(campaign);
    warn_of_failed_runs(source, campaign);
    pf_overhead_measure(source, campaign);
    pf_overhead_watch(source, campaign);
    return TRUE;
}

const PfKind pf_kind_overhead = {
    .title = "Collector overheads",
    .analyse = analyse,
    .section = &pf_overhead_section,
};
