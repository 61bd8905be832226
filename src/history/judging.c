#include "history/judging.h"

#include "history/missing.h"
#include "history/obstacles.h"
#include "history/shared_change.h"
#include "history/short_runs.h"
#include "verdict/blindness.h"

#include <math.h>

static void fill_check(PfCheck *check, const PfTrend *trend, PfBreakdowns *breakdowns)
{
    check->trend = trend;
    check->may_be_large = FALSE;
    pf_change_fill_check(&trend->change, check);
    pf_breakdowns_blame(breakdowns, check, &trend->change);
}

static const PfTrend *with_change(const PfTrend *trend, const PfChange *change, PfArena *arena)
{
    PfTrend *copy = pf_arena_new0(arena, PfTrend);

    *copy = *trend;
    copy->change = *change;
    return copy;
}

static PfCheck *make_check(const PfWindow *window, PfBreakdowns *breakdowns, const PfTrend *trend,
                           GPtrArray *checks)
{
    PfCheck *check = pf_check_new(window->records->arena, checks, PF_AGAINST_HISTORY,
                                  window->source, trend->series);

    fill_check(check, trend, breakdowns);
    return check;
}

static void check_further_jump(const PfWindow *window, PfBreakdowns *breakdowns, PfTrend *trend)
{
    g_autoptr(GPtrArray) aside = g_ptr_array_new();
    const PfTrend *copy = with_change(trend, &trend->further_jump, window->records->arena);

    trend->further_check = make_check(window, breakdowns, copy, aside);
}

static void judge_values(const PfWindow *window, PfBreakdowns *breakdowns, GPtrArray *checks)
{
    g_autoptr(GPtrArray) trends = g_ptr_array_new();

    for (guint i = 0; i < window->source->watched->len; i++) {
        PfRecord *record = window->records->list->pdata[i];

        if (!record->tonight->counts_work && isfinite(record->tonight->value) &&
            pf_source_watches(window->source, record->tonight))
            g_ptr_array_add(trends, &record->trend);
    }
    pf_trends_judge(trends, &window->rules);
    for (guint i = 0; i < trends->len; i++) {
        PfTrend *trend = trends->pdata[i];
        PfCheck *check = make_check(window, breakdowns, trend, checks);

        /* Nights add up, but a branch has only one. */
        pf_doubt_if_blind(check,
                          window->rules.is_at_once ? pf_check_resolution(check) : trend->resolution,
                          window->rules.threshold);
        if (trend->further_jump.outcome == PF_OUTCOME_SUSPECT)
            check_further_jump(window, breakdowns, trend);
    }
    pf_mark_shared_changes(checks, window->rules.threshold);
}

void pf_judge_window(const PfWindow *window, PfBreakdowns *breakdowns, GPtrArray *checks,
                     GPtrArray *renamed)
{
    g_autoptr(GPtrArray) missing = g_ptr_array_new();
    g_autoptr(GPtrArray) own = g_ptr_array_new();

    /* This goes first, because a run that lacks a region does not help to form a level. */
    pf_judge_missing(window, breakdowns, missing, renamed);
    judge_values(window, breakdowns, own);
    pf_judge_counts(window, own);
    g_ptr_array_extend(own, missing, NULL, NULL);
    if (!window->source->is_only_baseline)
        pf_tell_obstacles(window, own);

    /* A mere baseline is heard of only if it is measured anew each night, and has got worse. */
    for (guint i = 0; i < own->len; i++) {
        if (!window->source->is_only_baseline ||
            ((const PfCheck *)own->pdata[i])->outcome == PF_OUTCOME_REGRESSION)
            g_ptr_array_add(checks, own->pdata[i]);
    }
}

void pf_judge_anew(PfCheck *check, const PfChange *change, PfBreakdowns *breakdowns, PfArena *arena)
{
    gboolean is_shared = check->shape == PF_SHAPE_SHARED;

    fill_check(check, with_change(check->trend, change, arena), breakdowns);
    if (is_shared)
        check->shape = PF_SHAPE_SHARED;
}
