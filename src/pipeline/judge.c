#include "pipeline/judge.h"

#include "pipeline/history_stage.h"
#include "pipeline/pairing.h"
#include "verdict/acceptance.h"
#include "verdict/baseline.h"
#include "verdict/culprit.h"
#include "verdict/findings.h"
#include "verdict/limit.h"

static void add_error(PfReport *report, const GError *error)
{
    g_ptr_array_add(report->errors,
                    (gpointer)pf_arena_copy(report->document->arena, error->message));
}

static gboolean has_baseline(const PfSource *source)
{
    return source->failure == NULL &&
           (source->baseline != NULL || pf_source_compares_earlier_runs(source));
}

static void judge_baselines(const PfJob *job, PfReport *report)
{
    PfStrictness strictness = {0};

    pf_pair_baselines(report);
    for (guint i = 0; i < report->sources->len; i++) {
        if (has_baseline(report->sources->pdata[i]))
            strictness.series_count += pf_count_watched(report->sources->pdata[i]);
    }
    for (guint i = 0; i < report->sources->len; i++) {
        const PfSource *source = report->sources->pdata[i];

        strictness.threshold = pf_job_threshold(job, source);
        if (has_baseline(source))
            pf_baseline_judge(source, &strictness, report->document->arena, report->checks);
    }
}

static void judge_limits(const PfJob *job, PfReport *report)
{
    for (guint i = 0; i < job->limits->len; i++) {
        g_autoptr(GError) error = NULL;

        if (!pf_limit_judge(job->limits->pdata[i], report->sources, report->document->arena,
                            report->checks, &error))
            add_error(report, error);
    }
}

static void accept_check(const PfJob *job, PfCheck *check)
{
    for (guint i = 0; i < job->acceptances->len; i++)
        pf_acceptance_apply(job->acceptances->pdata[i], check,
                            pf_job_threshold(job, check->source));
}

static void apply_acceptances(const PfJob *job, const PfReport *report)
{
    for (guint i = 0; i < report->checks->len; i++) {
        PfCheck *check = report->checks->pdata[i];

        accept_check(job, check);
        /* An accepted step must not hide a new jump on top of it. */
        if (check->outcome == PF_OUTCOME_ACCEPTED && pf_history_further_jump(check) != NULL) {
            *check = *pf_history_further_jump(check);
            accept_check(job, check);
        }
    }
}

/* A mistyped `watch` would otherwise leave a source unjudged for ever. */
static void check_watch_keys(PfReport *report)
{
    for (guint i = 0; i < report->sources->len; i++) {
        const PfSource *source = report->sources->pdata[i];
        g_autoptr(GError) error = NULL;

        if (source->watched->len == 0 || !pf_settings_has(source->settings, "watch") ||
            pf_count_watched(source) > 0)
            continue;
        pf_settings_fail(source->settings, "watch", &error,
                         "watch: %s has no such metric to watch; it has \"%s\", for one",
                         source->name, ((const PfWatched *)source->watched->pdata[0])->metric);
        add_error(report, error);
    }
}

static PfStatus status_of(const PfReport *report)
{
    for (guint i = 0; i < report->sources->len; i++) {
        if (((const PfSource *)report->sources->pdata[i])->failure != NULL)
            return PF_STATUS_ERROR;
    }
    if (report->errors->len > 0)
        return PF_STATUS_ERROR;
    if (report->checks->len > 0 &&
        pf_outcome_fails(((const PfCheck *)report->checks->pdata[0])->outcome))
        return PF_STATUS_REGRESSION;
    return PF_STATUS_OK;
}

PfHistory *pf_judge(const PfJob *job, PfReport *report)
{
    g_autoptr(GError) error = NULL;

    check_watch_keys(report);

    /* The history goes first, because it may find a source stale. */
    PfHistory *history =
        pf_settings_has(job->report, "history") ? pf_judge_history(job, report, &error) : NULL;
    if (error != NULL)
        add_error(report, error);
    judge_baselines(job, report);
    judge_limits(job, report);
    pf_share_culprits(report->checks);
    apply_acceptances(job, report);
    pf_gather_findings(report);
    report->status = status_of(report);
    return history;
}
