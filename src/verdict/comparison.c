#include "verdict/comparison.h"

#include "stats/comparison.h"
#include "stats/median.h"
#include "stats/student.h"
#include "verdict/blindness.h"

#include <math.h>
#include <stdlib.h>

/* A change is proven if noise gives it less often than the first, shared out among the report's
 * subjects. The second is added to their number: a few series say little about the noise. */
#define FALSE_ALARM_BUDGET 0.01
#define SPARE_SUBJECTS 5

/* The spread of two runs tells next to nothing, so the test leans on its prior, and asks more. */
#define BAR_FOR_TWO_RUNS 0.6

/* How far two processes of one program differ, which repeats within one do not show. */
#define PROCESS_NOISE 0.015

/* In percent. A run that is so much worse than every run of the reference is far worse. */
#define FAR_WORSE 25

/* The chance that an unchanged report tells of some small change that it cannot prove. */
#define IDLE_DOUBT_RATE 0.05

/* A run that fell to nothing has no logarithm. */
#define LEAST_SHARE_OF_FIGURE 1e-6

/* Two ticks of the coarsest clock in use. */
#define COARSEST_CLOCK_S 0.02

#define MOST_ADVISED_RUNS 100

/* A side as logarithms that rise for the worse, or for the better if it is mirrored. */
typedef struct {
    PfRuns runs;
    double sign;
    double *values;
} Side;

static void clear_side(Side *side)
{
    g_free(side->values);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Side, clear_side)

static const PfReplicate *replicate_at(const PfWatched *series, guint index)
{
    return &g_array_index(series->replicates, PfReplicate, index);
}

/* A series without replicates is one run. Every value is taken to be at least @least. */
static Side side_of(const PfWatched *series, double least)
{
    guint count = MAX(series->replicates->len, 1);
    Side side = {.sign = series->lower_is_worse ? -1 : 1, .values = g_new(double, count)};
    g_autofree double *variances = g_new(double, count);
    size_t known = 0;

    side.values[0] = side.sign * log(fmax(series->value - series->origin, least));
    for (guint i = 0; i < series->replicates->len; i++) {
        double size = fmax(replicate_at(series, i)->value - series->origin, least);

        side.values[i] = side.sign * log(size);
        if (isfinite(replicate_at(series, i)->variance))
            variances[known++] = replicate_at(series, i)->variance / (size * size);
    }
    qsort(side.values, count, sizeof *side.values, pf_compare_doubles);
    side.runs = (PfRuns){
        .values = side.values,
        .count = count,
        .within_variance = known > 0 ? pf_median(variances, known) : 0,
        .shared_variance = series->shares_process ? PROCESS_NOISE * PROCESS_NOISE : 0,
    };
    return side;
}

double pf_series_run_variance(const PfWatched *series)
{
    if (!(series->value > series->origin))
        return NAN;

    g_auto(Side) side = side_of(series, LEAST_SHARE_OF_FIGURE * (series->value - series->origin));
    return pf_run_variance(&side.runs);
}

/* Of two runs, a stray one would be half of the median. */
static double reference_figure(const PfWatched *series, const Side *side)
{
    PfSteadyRuns steady = pf_steady_runs(&side->runs);

    if (side->runs.count == 2 && steady.moments.count == 1)
        return series->origin + exp(side->sign * steady.moments.mean);
    return series->value;
}

/* Nothing has no ratio to something. A time of 0 is only below its clock's resolution. */
static void compare_with_nothing(PfCheck *check, const PfWatched *before, const PfWatched *after)
{
    double seconds = (after->value - after->origin) * pf_unit_factor(after->unit, "s");
    gboolean is_exact = isnan(seconds) || seconds > COARSEST_CLOCK_S;

    for (guint i = 0; i < before->replicates->len; i++)
        is_exact &= replicate_at(before, i)->value == before->value;
    if (after->value == before->value) {
        check->outcome = PF_OUTCOME_NO_CHANGE;
        return;
    }

    gboolean is_worse = (after->value > before->value) != after->lower_is_worse;
    check->doubt = PF_DOUBT_NOISE;
    check->is_told = is_worse && !is_exact;
    if (is_exact)
        check->outcome = is_worse ? PF_OUTCOME_REGRESSION : PF_OUTCOME_IMPROVEMENT;
}

static double worse_by(const PfCheck *check, double change)
{
    return check->watched->lower_is_worse ? -change : change;
}

/* Returns: the runs a side, each a process of its own, that would prove a change of @percent; 0 if
 * no number would. */
static size_t count_needed_runs(const PfEvidence *evidence, const Side *side, double percent,
                                double bar)
{
    double allowed_error =
        fabs(log1p(percent / 100)) / (pf_student_critical(bar, evidence->freedom) + 1);
    double variance = pow(evidence->run_deviation, 2) + side->runs.shared_variance;
    double needed = ceil(2 * variance / pow(allowed_error, 2));

    return needed <= MOST_ADVISED_RUNS ? (size_t)needed : 0;
}

static size_t count_processes(const Side *side)
{
    return side->runs.shared_variance > 0 ? 1 : side->runs.count;
}

/* The larger a change for the worse is, the less evidence it needs to be mentioned. */
static gboolean is_worth_telling(const PfCheck *check, const PfEvidence *evidence,
                                 const PfStrictness *strictness)
{
    static const struct {
        double percent, chance;
    } bars[] = {{10, 0.005}, {PF_LARGEST_UNSEEN_CHANGE, 0.025}, {25, 0.1}, {50, 1}};
    double chance = pf_student_tail(fabs(log1p(check->change / 100)) / evidence->standard_error,
                                    evidence->freedom);

    for (size_t i = 0; i < G_N_ELEMENTS(bars); i++) {
        if (fabs(check->change) >= bars[i].percent &&
            chance < bars[check->watched->counts_events ? 0 : i].chance)
            return TRUE;
    }
    return chance * strictness->subject_count < IDLE_DOUBT_RATE;
}

static void explain_doubt(PfCheck *check, const PfEvidence *evidence, const Side *before,
                          const Side *after, const PfStrictness *strictness, double bar)
{
    size_t fewest = MIN(count_processes(before), count_processes(after));
    double worse = worse_by(check, check->change);
    double sought =
        worse >= strictness->threshold ? check->change : pf_largest_unseen(strictness->threshold);
    size_t needed = count_needed_runs(evidence, after, sought, bar);

    check->doubt = fewest < 3 ? PF_DOUBT_FEW_RUNS : PF_DOUBT_NOISE;
    check->runs_needed = needed > 0 ? MAX(needed, MAX(fewest + 1, 3)) : 0;
    check->may_be_large = pf_check_is_blind(check, strictness->threshold);
    check->is_told =
        worse >= strictness->threshold && is_worth_telling(check, evidence, strictness);
}

static void set_change(PfCheck *check, const PfEvidence *evidence)
{
    double origin = check->watched->origin;
    double ratio = (check->after - origin) / (check->before - origin);
    double margin = exp(pf_student_95(evidence->freedom) * evidence->standard_error);

    check->change = 100 * (ratio - 1);

    /* Where no event happened, there is no rate to put an interval around. */
    if (check->watched->counts_events && check->before == 0 && check->after == 0)
        return;
    check->change_low = 100 * (ratio / margin - 1);
    check->change_high = 100 * (ratio * margin - 1);
}

void pf_compare_sides(PfCheck *check, const PfWatched *before, const PfWatched *after,
                      double usual_run_variance, const PfStrictness *strictness)
{
    check->before = before->value;
    check->after = after->value;
    if (before->value <= before->origin) {
        compare_with_nothing(check, before, after);
        return;
    }

    double least = LEAST_SHARE_OF_FIGURE * (before->value - before->origin);
    g_auto(Side) reference = side_of(before, least);
    g_auto(Side) tonight = side_of(after, least);
    PfEvidence worse = pf_weigh_runs(&tonight.runs, &reference.runs, usual_run_variance);
    PfEvidence better = pf_weigh_runs(&reference.runs, &tonight.runs, usual_run_variance);
    double bar = FALSE_ALARM_BUDGET / (strictness->subject_count + SPARE_SUBJECTS);

    if (reference.runs.count == 2)
        bar *= BAR_FOR_TWO_RUNS;
    check->before = reference_figure(before, &reference);
    set_change(check, &worse);
    if (worse_by(check, check->change) >= strictness->threshold && worse.chance < bar)
        check->outcome = PF_OUTCOME_REGRESSION;
    else if (-worse_by(check, check->change) >= strictness->threshold && better.chance < bar)
        check->outcome = PF_OUTCOME_IMPROVEMENT;
    else if (fabs(check->change) < strictness->threshold &&
             !pf_check_is_blind(check, strictness->threshold))
        check->outcome = PF_OUTCOME_NO_CHANGE;
    else
        explain_doubt(check, &worse, &reference, &tonight, strictness, bar);
}

size_t pf_count_far_worse_runs(const PfWatched *before, const PfWatched *after)
{
    if (after->counts_events || !(before->value > before->origin))
        return 0;

    double least = LEAST_SHARE_OF_FIGURE * (before->value - before->origin);
    g_auto(Side) reference = side_of(before, least);
    g_auto(Side) tonight = side_of(after, least);
    double far = reference.values[reference.runs.count - 1] + log1p(FAR_WORSE / 100.0);
    size_t count = 0;

    for (size_t i = 0; i < tonight.runs.count; i++)
        count += tonight.values[i] > far;
    return count;
}
