#include "history/trend.h"

#include "stats/student.h"

#include <math.h>
#include <string.h>

/* A false step would fail the job night after night, so even a report with one series asks for
 * this much more evidence than `history steps` does. */
#define NIGHTLY_STRICTNESS 2.2
/* A series much younger than this has not yet shown how far it wanders, and needs more still. */
#define YOUNG_RUNS 16.0
/* The chance that noise makes some series of a report suspect. */
#define SUSPECT_CHANCE 0.03
/* The chance that noise lets one night of a standing regression pass. */
#define FIX_CHANCE 0.001
/* An improvement is news for this many runs. */
#define RECENT_RUNS 7
/* Rounding must not decide about a change of exactly the threshold. */
#define ROUNDING 1e-9

typedef struct {
    PfCheck *check;
    PfTrend *trend;
    const PfTrendRules *rules;
    double t_95;
    PfArena *arena;
} Judge;

gboolean pf_change_counts(double before, double after, double origin, double threshold)
{
    return after != before &&
           100 * fabs(after - before) >= (threshold - ROUNDING) * fabs(before - origin);
}

static const PfLevel *level_at(const Judge *judge, guint index)
{
    return &g_array_index(judge->trend->levels, PfLevel, index);
}

static gboolean is_worse(const Judge *judge, const PfLevel *before, const PfLevel *after)
{
    return judge->check->watched->lower_is_worse ? after->value < before->value
                                                 : after->value > before->value;
}

static gboolean counts(const Judge *judge, const PfLevel *before, const PfLevel *after)
{
    return pf_change_counts(before->value, after->value, judge->check->watched->origin,
                            judge->rules->threshold);
}

static gboolean has_recovered(const Judge *judge, const PfLevel *good, const PfLevel *now)
{
    double margin = judge->t_95 * hypot(good->error, now->error);

    return !is_worse(judge, good, now) || !counts(judge, good, now) ||
           fabs(now->value - good->value) < margin;
}

/* Returns: (nullable): the level before the first step for the worse that was never made good. */
static const PfLevel *last_good_level(const Judge *judge)
{
    const PfLevel *good = NULL;

    for (guint i = 1; i < judge->trend->levels->len; i++) {
        const PfLevel *previous = level_at(judge, i - 1);
        const PfLevel *level = level_at(judge, i);

        if (is_worse(judge, previous, level))
            good = good != NULL ? good : previous;
        else if (good != NULL && has_recovered(judge, good, level))
            good = NULL;
    }
    return good;
}

static void compare(const Judge *judge, PfOutcome outcome, const PfLevel *before,
                    const PfLevel *after)
{
    PfCheck *check = judge->check;
    double base = before->value - check->watched->origin;

    check->outcome = outcome;
    check->before = before->value;
    check->after = after->value;
    if (base == 0)
        return;

    double ratio = (after->value - check->watched->origin) / base;
    double margin = 100 * judge->t_95 * hypot(after->error, ratio * before->error) / fabs(base);
    check->change = 100 * (after->value - before->value) / fabs(base);
    check->change_low = check->change - margin;
    check->change_high = check->change + margin;
}

/* A slight step long ago adds to the size, but the commits to look at are those of the step that
 * took the series past the threshold. Returns: the first run after that one. */
static size_t regression_start(const Judge *judge, const PfLevel *good, const PfLevel *now)
{
    const PfLevel *level = good + 1;

    while (level < now && !counts(judge, good, level))
        level++;
    return level->start;
}

static void report_step(const Judge *judge, PfOutcome outcome, const PfLevel *before,
                        const PfLevel *after)
{
    PfTrend *trend = judge->trend;
    PfCheck *check = judge->check;

    trend->before = *before;
    trend->after = *after;
    trend->step =
        outcome == PF_OUTCOME_REGRESSION ? regression_start(judge, before, after) : after->start;
    compare(judge, outcome, before, after);
    check->since = trend->points.runs[trend->step]->date;
    check->label_before = trend->points.runs[trend->step - 1]->label;
    check->label_after = trend->points.runs[trend->step]->label;
    check->runs_since = trend->points.count - trend->step;
}

static void report_further_jump(const Judge *judge, const PfLevel *good, const PfLevel *jump)
{
    Judge copy = *judge;

    copy.check = pf_arena_own(judge->arena, g_memdup2(judge->check, sizeof(PfCheck)), g_free);
    copy.trend = pf_arena_own(judge->arena, g_memdup2(judge->trend, sizeof(PfTrend)), g_free);
    copy.check->trend = copy.trend;
    report_step(&copy, PF_OUTCOME_SUSPECT, good, jump);
    judge->trend->further_jump = copy.check;
}

static void report_no_change(const Judge *judge, const PfLevel *level)
{
    const PfPoints *points = &judge->trend->points;
    PfLevel tonight = {.value = points->values[points->count - 1], .error = level->run_error};

    compare(judge, PF_OUTCOME_NO_CHANGE, level, &tonight);
}

static void decide(const Judge *judge, const PfLevel *jump, double jump_chance)
{
    guint level_count = judge->trend->levels->len;
    const PfLevel *now = level_at(judge, level_count - 1);
    const PfLevel *previous = level_count > 1 ? now - 1 : NULL;
    const PfLevel *good = last_good_level(judge);
    gboolean has_regressed = good != NULL && counts(judge, good, now);
    gboolean is_suspect = jump_chance < SUSPECT_CHANCE / judge->rules->series_count &&
                          is_worse(judge, now, jump) && counts(judge, now, jump);
    /* A fix is believed from its first run, so that the job does not fail for two more nights. */
    gboolean is_fixed = has_regressed && jump_chance < FIX_CHANCE && !is_worse(judge, now, jump) &&
                        has_recovered(judge, good, jump);
    gboolean has_improved = previous != NULL && is_worse(judge, now, previous) &&
                            counts(judge, previous, now) &&
                            judge->trend->points.count - now->start <= RECENT_RUNS;

    if (is_fixed)
        report_no_change(judge, good);
    else if (has_regressed)
        report_step(judge, PF_OUTCOME_REGRESSION, good, now);
    else if (is_suspect)
        report_step(judge, PF_OUTCOME_SUSPECT, now, jump);
    else if (has_improved)
        report_step(judge, PF_OUTCOME_IMPROVEMENT, previous, now);
    else
        report_no_change(judge, now);
    if (has_regressed && is_suspect)
        report_further_jump(judge, good, jump);
}

static void shift_level(PfLevel *level, size_t offset)
{
    level->start += offset;
    level->end += offset;
}

void pf_trend_judge(PfCheck *check, const PfPoints *points, const PfTrendRules *rules,
                    PfArena *arena)
{
    const PfWatched *watched = check->watched;
    PfTrend *trend = pf_arena_new0(arena, PfTrend);
    size_t first = 0;

    while (rules->since != NULL && first < points->count &&
           strcmp(points->runs[first]->date, rules->since) < 0)
        first++;
    *trend = (PfTrend){*points, first, .levels = pf_arena_array(arena, sizeof(PfLevel))};
    check->trend = points->count > 0 ? trend : NULL;

    if (!isfinite(watched->value)) {
        check->outcome = watched->must_persist ? PF_OUTCOME_NO_DATA : PF_OUTCOME_NOT_ENOUGH_DATA;
        check->before = points->count > 0 ? points->values[points->count - 1] : NAN;
        return;
    }
    check->after = watched->value;
    if (points->count - first < PF_LEAST_RUNS)
        return;

    size_t count = points->count - first;
    double strictness = NIGHTLY_STRICTNESS + pow(YOUNG_RUNS / count, 2) + log(rules->series_count);
    g_auto(PfLevels) found =
        pf_find_levels(points->values + first, count, watched->origin, strictness);
    g_array_append_vals(trend->levels, found.levels->data, found.levels->len);
    for (guint i = 0; i < trend->levels->len; i++)
        shift_level(&g_array_index(trend->levels, PfLevel, i), first);
    shift_level(&found.jump, first);

    Judge judge = {check, trend, rules, pf_student_95(found.freedom), arena};
    decide(&judge, &found.jump, found.jump_chance);
}
