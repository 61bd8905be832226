#include "pipeline/judge.h"

#include "history/earlier_side.h"
#include "pipeline/cut_files.h"
#include "pipeline/finding_ids.h"
#include "pipeline/finding_life.h"
#include "pipeline/history_stage.h"
#include "pipeline/idle_acceptances.h"
#include "pipeline/pairing.h"
#include "pipeline/stale_inputs.h"
#include "report/kind.h"
#include "verdict/acceptance.h"
#include "verdict/baseline.h"
#include "verdict/culprit.h"
#include "verdict/findings.h"
#include "verdict/limit.h"
#include "verdict/shares.h"
#include "verdict/watch_key.h"
#include "verdict/wording.h"

#include <math.h>

static gboolean has_baseline(const PfSource *source)
{
    return source->failure == NULL &&
           (source->baseline != NULL || pf_source_compares_earlier_runs(source));
}

static void judge_baselines(const PfJob *job, PfReport *report)
{
    PfArena *arena = report->document->arena;
    PfStrictness strictness = {0};

    pf_pair_baselines(report);
    for (guint i = 0; i < report->sources->len; i++) {
        if (has_baseline(report->sources->pdata[i]))
            strictness.subject_count += pf_count_watched_subjects(report->sources->pdata[i]);
    }
    for (guint i = 0; i < report->sources->len; i++) {
        PfSource *source = report->sources->pdata[i];

        strictness.threshold = pf_job_threshold(job, source);
        if (!has_baseline(source))
            continue;

        PfOtherSide other = source->baseline != NULL ? pf_baseline_side(source, arena)
                                                     : pf_earlier_side(source, &strictness, arena);
        pf_baseline_judge(source, other, &strictness, arena, report->checks);
    }
}

/* @finding_id is nullable. Returns: whether the outcome of @check changed. */
static gboolean accept_check(const PfJob *job, PfCheck *check, const char *finding_id)
{
    PfOutcome outcome = check->outcome;
    double threshold = pf_job_threshold(job, check->source);

    for (guint i = 0; i < job->acceptances->len; i++)
        pf_acceptance_apply(job->acceptances->pdata[i], check, finding_id, threshold);

    /* An accepted step must not hide a new jump on top of it. */
    if (check->outcome == PF_OUTCOME_ACCEPTED && pf_history_further_jump(check) != NULL) {
        *check = *pf_history_further_jump(check);
        for (guint i = 0; i < job->acceptances->len; i++)
            pf_acceptance_apply(job->acceptances->pdata[i], check, finding_id, threshold);
    }
    return check->outcome != outcome;
}

/* Returns: whether the outcome of any check changed. */
static gboolean accept_by_id(const PfJob *job, const PfReport *report)
{
    gboolean has_changed = FALSE;

    for (guint i = 0; i < report->findings->len; i++) {
        const PfFinding *finding = report->findings->pdata[i];

        for (guint j = 0; j < finding->checks->len; j++)
            has_changed |= accept_check(job, finding->checks->pdata[j], finding->id);
    }
    return has_changed;
}

static void measure_changes(PfSource *source)
{
    for (guint i = 0; i < source->watched->len; i++) {
        const PfWatched *series = source->watched->pdata[i];

        if (series->check != NULL && isfinite(series->check->change) && !series->counts_work)
            pf_measure(source, series->subject, series->context,
                       series->change_metric != NULL
                           ? series->change_metric
                           : pf_arena_printf(source->arena, "%s_change_percent", series->metric),
                       series->check->change, "%");
    }
    if (source->failure == NULL && source->format->kind->measure_changes != NULL)
        source->format->kind->measure_changes(source);
}

static void find_findings(PfReport *report, const GPtrArray *open)
{
    pf_settle_checks(report);
    pf_gather_findings(report);
    pf_recognise_findings(report, open);
}

/* Limits come after the changes are settled, since a limit may bound one. */
static void tell_findings(const PfJob *job, PfReport *report, PfHistory *history,
                          const GPtrArray *open)
{
    GPtrArray *still_open = pf_arena_list(report->document->arena);

    for (guint i = 0; i < report->checks->len; i++)
        accept_check(job, report->checks->pdata[i], NULL);
    find_findings(report, open);
    /* What is left of a finding may have another cause, and so another id. */
    while (accept_by_id(job, report))
        find_findings(report, open);
    for (guint i = 0; i < report->sources->len; i++)
        measure_changes(report->sources->pdata[i]);
    pf_judge_limits(job->limits, report);
    find_findings(report, open);

    /* What a branch mends is not resolved until it is merged. */
    if (!job->skips_recording)
        pf_resolve_findings(job, report, open, still_open);
    pf_order_findings(report);
    pf_word_findings(report);
    if (history != NULL) {
        pf_list_open_findings(report, still_open);
        pf_history_keep_findings(history, still_open);
        pf_keep_accepted_shortfalls(history, report);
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

    pf_check_watch_keys(report);
    for (guint i = 0; i < job->acceptances->len; i++)
        pf_acceptance_check_names(job->acceptances->pdata[i], report);

    /* The history goes first, because it may find a source stale. */
    PfHistory *history =
        pf_settings_has(job->report, "history") ? pf_judge_history(job, report, &error) : NULL;
    if (error != NULL)
        pf_report_add_error(report, error);
    judge_baselines(job, report);
    pf_allow_for_displacement(report->checks);

    const GPtrArray *open = history != NULL
                                ? pf_history_open_findings(history, report->document->arena)
                                : pf_list_spent_findings(job);
    if (history != NULL && !job->skips_recording)
        pf_hold_open_regressions(job, report, history, open);
    pf_agree_on_culprits(report->checks);
    pf_share_culprits(report->checks);
    tell_findings(job, report, history, open);
    pf_tell_of_cut_files(report);
    pf_tell_of_stale_inputs(job, report);
    report->status = status_of(report);
    pf_tell_of_idle_acceptances(job, report);
    return history;
}
