#include "verdict/shortfall.h"

#include "stats/median.h"
#include "stats/moments.h"
#include "stats/student.h"
#include "verdict/work.h"

#include <math.h>
#include <stdlib.h>

/* Counts that are small by chance do not fail: this many deviations of a Poisson count. */
#define CHANCE_DEVIATIONS 3

/* The share of unchanged sources in which some count may look short. */
#define FALSE_ALARM_RATE 0.002
/* A smaller fall is never told. */
#define LEAST_FALL 0.03
/* A fall this large needs only to be beyond chance, and so many of the reference's deviations. */
#define LARGE_FALL 0.15
#define DEVIATIONS_IN_LARGE_FALL 5
/* Whole numbers that agree still hide this much noise. */
#define ROUNDING_DEVIATION 0.3
/* Chance seldom makes every count a multiple of this. */
#define ROUND_COUNT 100
/* With this many degrees of freedom, Student's t is the normal distribution. */
#define NORMAL_FREEDOM 1000

/* What a hint lacks of 100% must grow by this factor, and by so many points. */
#define GROWTH_OF_HINTED_LOSS 2.5
#define LEAST_HINTED_LOSS 2

/* It takes so many nights to show how many runs are usual. */
#define LEAST_NIGHTS_FOR_RUNS 3

struct PfWorkJudge {
    size_t series_count; /* of those that count work */
    gboolean has_shortfall;
    gboolean has_uneven_count; /* in the reference */
    GHashTable *paces;      /* a subject -> the PfCheck that best tells how long its work takes */
    GHashTable *slower;     /* the subjects that are in a finding */
    const PfCheck *slowest; /* (nullable): of the paces */
    const PfCheck *slowest_told; /* (nullable): of those whose subject is in a finding */
};

typedef struct {
    const double *counts; /* sorted */
    size_t length;
    double usual; /* their median */
    gboolean has_set_rate;
    gboolean is_round; /* so are the counts of the other series */
} Reference;

static PfExtremes extremes_of_runs(const PfWatched *series)
{
    PfExtremes extremes = {series->value, series->value};

    for (guint i = 0; i < series->replicates->len; i++) {
        double value = g_array_index(series->replicates, PfReplicate, i).value;

        extremes.lowest = fmin(extremes.lowest, value);
        extremes.highest = fmax(extremes.highest, value);
    }
    return extremes;
}

/* Returns: how many times as long as before @pace (nullable) takes, but at least 1. */
static double slowdown_of(const PfCheck *pace, gboolean in_slowest_run)
{
    if (pace == NULL)
        return 1;

    double tonight =
        in_slowest_run ? extremes_of_runs(pace->watched).highest : pace->watched->value;
    return fmax(1, tonight / pace->before);
}

/* @other is nullable. Another series stands in where `watch` leaves out the one that sets the
 * pace. */
static gboolean outranks(const PfCheck *pace, const PfCheck *other)
{
    if (other == NULL)
        return TRUE;
    if (pace->watched->sets_pace != other->watched->sets_pace)
        return pace->watched->sets_pace;
    return slowdown_of(pace, FALSE) > slowdown_of(other, FALSE);
}

static void consider_pace(PfWorkJudge *self, const PfCheck *check)
{
    const PfWatched *series = check->watched;
    if (series->lower_is_worse || series->counts_events || !(check->before > 0))
        return;

    if (outranks(check, g_hash_table_lookup(self->paces, check->subject)))
        g_hash_table_insert(self->paces, (gpointer)check->subject, (gpointer)check);
    if (outranks(check, self->slowest))
        self->slowest = check;
}

static void consider_finding(PfWorkJudge *self, const PfCheck *check)
{
    if (check->outcome > PF_OUTCOME_SUSPECT && !pf_check_is_unproven(check))
        return;

    const PfCheck *pace = g_hash_table_lookup(self->paces, check->subject);
    g_hash_table_add(self->slower, (gpointer)check->subject);
    if (pace != NULL && outranks(pace, self->slowest_told))
        self->slowest_told = pace;
}

PfWorkJudge *pf_work_judge_new(const PfSource *source, const GPtrArray *checks, guint first)
{
    PfWorkJudge *self = g_new0(PfWorkJudge, 1);
    gboolean needs_paces = FALSE;

    self->paces = g_hash_table_new(g_str_hash, g_str_equal);
    self->slower = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < source->watched->len; i++) {
        const PfWatched *series = source->watched->pdata[i];

        self->series_count += series->counts_work && series->loss_hint == NULL;
        needs_paces |= series->counts_work && !pf_watched_counts_runs(series);
    }
    if (!needs_paces)
        return self;

    for (guint i = first; i < checks->len; i++)
        consider_pace(self, checks->pdata[i]);
    for (guint i = first; i < checks->len; i++)
        consider_finding(self, checks->pdata[i]);
    return self;
}

void pf_work_judge_free(PfWorkJudge *self)
{
    g_hash_table_unref(self->paces);
    g_hash_table_unref(self->slower);
    g_free(self);
}

void pf_work_judge_preview(PfWorkJudge *self, const PfWatched *reference)
{
    if (reference->loss_hint == NULL && !pf_watched_counts_runs(reference))
        self->has_uneven_count |= fmod(reference->value, ROUND_COUNT) != 0;
}

/* Returns: whether most runs of the reference did exactly the same work, or its only one did a
 * round amount. */
static gboolean is_set_amount(const Reference *reference)
{
    size_t quarter = reference->length / 4;

    if (reference->length == 1)
        return reference->is_round;
    return reference->counts[quarter] == reference->counts[reference->length - 1 - quarter];
}

/* Returns: the factor by which slowness may have cut the count of @check. Subjects often take
 * turns in one loop, so one that is found to be slower holds up all. Mere noise in the pace cuts
 * only a count that varies. */
static double explained_fall(const PfWorkJudge *self, const PfCheck *check,
                             const Reference *reference, gboolean in_one_run)
{
    const PfCheck *own = g_hash_table_lookup(self->paces, check->subject);
    double told = slowdown_of(self->slowest_told, in_one_run);

    if (is_set_amount(reference))
        return told;
    return fmax(told, slowdown_of(own != NULL ? own : self->slowest, in_one_run));
}

static double deviation_of(const double *counts, size_t count)
{
    PfMoments moments = pf_moments_of(counts, count);

    return fmax(sqrt(pf_sample_variance(&moments)), ROUNDING_DEVIATION);
}

/* Returns: how far below the @counts a further one falls with probability @tail. */
static double predicted_margin(const double *counts, size_t count, double tail)
{
    if (count < 2)
        return INFINITY;
    return pf_student_critical(tail, count - 1) * deviation_of(counts, count) *
           sqrt(1 + 1.0 / count);
}

/* Returns: the largest fall that is still noise. The lowest of the counts may be a run that was
 * itself cut short, and must hide nothing. */
static double noise_margin(const Reference *reference, double tail)
{
    if (reference->length == 1 && reference->is_round)
        return 1;

    const double *counts = reference->counts;
    size_t length = reference->length;
    size_t strays = length > 2;
    double proven = fmin(predicted_margin(counts, length, tail),
                         predicted_margin(counts + 1, length - 1, tail));
    double chance_variance = reference->has_set_rate ? 1 : reference->usual * (1 + 1.0 / length);
    double chance = pf_student_critical(tail, NORMAL_FREEDOM) * sqrt(chance_variance);
    double spread = DEVIATIONS_IN_LARGE_FALL * deviation_of(counts + strays, length - strays);

    return fmin(proven, fmax(LARGE_FALL * reference->usual, fmax(chance, spread)));
}

static gboolean falls_beyond_noise(const PfWorkJudge *self, const PfCheck *check,
                                   const Reference *reference, gboolean in_one_run)
{
    const PfWatched *series = check->watched;
    double tonight = in_one_run ? extremes_of_runs(series).lowest : series->value;
    double fall = reference->usual - tonight * explained_fall(self, check, reference, in_one_run);
    size_t chances = self->series_count * (in_one_run ? MAX(series->replicates->len, 1) : 1);

    return !series->follows_load && fall >= LEAST_FALL * reference->usual &&
           fall > noise_margin(reference, FALSE_ALARM_RATE / chances);
}

/* Once the subject is found to be slower, that says it better. */
static gboolean rises_beyond_noise(const PfWorkJudge *self, const PfCheck *check,
                                   const Reference *reference)
{
    double rise = check->watched->value - reference->usual;

    return check->watched->favours_slow && !g_hash_table_contains(self->slower, check->subject) &&
           rise >= LEAST_FALL * reference->usual &&
           rise > noise_margin(reference, FALSE_ALARM_RATE / self->series_count);
}

/* A client needs a moment between two requests, which weighs more as they get faster. */
static gboolean hints_at_loss(const PfWorkJudge *self, const PfCheck *check,
                              const Reference *reference)
{
    const PfCheck *pace = g_hash_table_lookup(self->paces, check->subject);
    double speed_up = pace != NULL ? fmax(1, pace->before / pace->watched->value) : 1;
    double usual_loss = 100 - reference->counts[reference->length / 4];

    return 100 - check->watched->value >
           GROWTH_OF_HINTED_LOSS * speed_up * usual_loss + LEAST_HINTED_LOSS;
}

static gboolean conclude(PfCheck *check, PfOutcome outcome, double after)
{
    check->outcome = outcome;
    check->after = after;
    check->change = 100 * (after / check->before - 1);
    return TRUE;
}

/* Runs are not drawn by chance: one is missed if three nights in four had it. */
static gboolean misses_runs(double runs, const Reference *reference)
{
    return runs < PF_LEAST_SHARE_OF_WORK * reference->usual ||
           (reference->length >= LEAST_NIGHTS_FOR_RUNS &&
            runs < reference->counts[reference->length / 4]);
}

static gboolean falls_short(const PfWorkJudge *self, PfCheck *check, double *counts, size_t count)
{
    const PfWatched *series = check->watched;
    if (count == 0 || !isfinite(series->value))
        return FALSE;

    double usual = pf_median(counts, count);
    double least = fmin(PF_LEAST_SHARE_OF_WORK * usual, usual - CHANCE_DEVIATIONS * sqrt(usual));
    double lowest = extremes_of_runs(series).lowest;

    qsort(counts, count, sizeof *counts, pf_compare_doubles);

    Reference reference = {.counts = counts,
                           .length = count,
                           .usual = usual,
                           .has_set_rate = series->has_set_rate,
                           .is_round = !self->has_uneven_count && fmod(usual, ROUND_COUNT) == 0};
    check->before = usual;
    if (pf_watched_counts_runs(series))
        return misses_runs(series->value, &reference) &&
               conclude(check, PF_OUTCOME_SUSPECT, series->value);
    if (series->loss_hint != NULL)
        return hints_at_loss(self, check, &reference) &&
               conclude(check, PF_OUTCOME_SUSPECT, series->value);
    if (series->value < least)
        return conclude(check, PF_OUTCOME_NO_DATA, series->value);
    if (falls_beyond_noise(self, check, &reference, FALSE) ||
        rises_beyond_noise(self, check, &reference))
        return conclude(check, PF_OUTCOME_SUSPECT, series->value);
    /* A history knows only the typical run of each night, and not how far single ones vary. */
    if (lowest < least ||
        (is_set_amount(&reference) && falls_beyond_noise(self, check, &reference, TRUE)))
        return conclude(check, PF_OUTCOME_SUSPECT, lowest);
    return FALSE;
}

gboolean pf_judge_work(PfWorkJudge *self, PfCheck *check, double *counts, size_t count)
{
    const PfWatched *series = check->watched;
    gboolean is_short = falls_short(self, check, counts, count);
    Reference reference = {.counts = counts, .length = count};

    self->has_shortfall |= is_short;
    if (series->unseen_loss != NULL && !self->has_shortfall && count > 0 &&
        series->value != check->before && !is_set_amount(&reference))
        pf_source_unjudged((PfSource *)check->source, "%s", series->unseen_loss);
    return is_short;
}

gboolean pf_check_shows_short_runs(const PfCheck *check)
{
    const PfWatched *series = check->watched;

    if (series == NULL || check->outcome > PF_OUTCOME_SUSPECT)
        return FALSE;
    if (series->counts_work)
        return !pf_watched_counts_runs(series) && check->after == series->value;
    return check->outcome == PF_OUTCOME_NO_DATA && series->may_be_renamed;
}
