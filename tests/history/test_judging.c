#include "base/values.h"
#include "history/history.h"
#include "history/trend.h"
#include "report/plot.h"
#include "unit.h"

#include <math.h>
#include <string.h>

#define QUIET_NIGHTS 20

/* A job with one source, which is run night after night. */
typedef struct {
    PfArena *arena;
    const char *path;
    int night;
    const char *since, *watch;
    gboolean is_branch;
    PfSource *source;  /* tonight's */
    GPtrArray *checks; /* of the last night */
} Job;

static void clear_job(Job *job)
{
    pf_arena_free(job->arena);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Job, clear_job)

static Job new_job(void)
{
    return (Job){.arena = pf_arena_new(), .path = pf_test_file("")};
}

static const char *date_of(const Job *job, int night)
{
    g_autoptr(GDateTime) first = pf_date_time("2027-01-01");
    g_autoptr(GDateTime) day = g_date_time_add_days(first, night);

    return pf_arena_own(job->arena, g_date_time_format(day, "%F"), g_free);
}

static void begin_night(Job *job)
{
    static const PfKey keys[] = {{"path", PF_KEY_TEXT, NULL, ""},
                                 {"since", PF_KEY_DATE, NULL, ""},
                                 {"watch", PF_KEY_TEXT, NULL, ""},
                                 {NULL}};
    PfSettings *settings = pf_settings_new(job->arena, "job.ini", 1, "source", "app", "2027-01-01");

    if (job->since != NULL)
        pf_settings_add_literal(settings, "since", job->since);
    if (job->watch != NULL)
        pf_settings_add_literal(settings, "watch", job->watch);
    ck_assert(pf_settings_accept(settings, keys, NULL));
    job->source =
        pf_arena_own(job->arena, pf_source_new(settings, NULL), (GDestroyNotify)pf_source_free);
    pf_measure(job->source, "clock", "", "night", job->night, "count");
}

/* Adds a series near @value: it wobbles by half a percent from night to night. */
static PfWatched *watch(const Job *job, const char *metric, double value)
{
    static const double wobble[] = {1, 1.004, 0.997, 1.001, 0.995, 1.005, 0.998};

    return pf_watch(job->arena, job->source->watched, "frame", "", metric,
                    value * wobble[job->night % G_N_ELEMENTS(wobble)], "ms");
}

/* Returns: (nullable): the night's first check. */
static const PfCheck *end_night(Job *job)
{
    PfNight night = {.job = "/job.ini",
                     .date = date_of(job, job->night),
                     .label = pf_arena_printf(job->arena, "c%d", job->night),
                     .skips_recording = job->is_branch};
    g_autoptr(PfHistory) history = pf_history_open(job->path, &night, NULL);
    PfHistoryRules rules = {.threshold = 3};

    job->checks = pf_arena_list(job->arena);
    ck_assert(pf_history_judge(history, job->source, &rules, job->arena, job->checks, NULL));
    ck_assert(pf_history_commit(history, NULL));
    job->night++;
    return job->checks->len > 0 ? job->checks->pdata[0] : NULL;
}

/* Returns: the check of the last of @nights nights at @value. */
static const PfCheck *play(Job *job, int nights, double value)
{
    const PfCheck *check = NULL;

    for (int i = 0; i < nights; i++) {
        begin_night(job);
        watch(job, "mean", value);
        check = end_night(job);
    }
    return check;
}

PF_TEST(history_tells_of_a_step_in_its_first_nights_until_it_is_fixed)
{
    for (int good_nights = 1; good_nights < 8; good_nights++) {
        g_auto(Job) job = new_job();
        gboolean has_failed = FALSE;

        ck_assert(!play(&job, good_nights, 100)->is_told);
        play(&job, PF_CONFIRMING_RUNS - 1, 125);
        while (job.night < 30) {
            const PfCheck *check = play(&job, 1, 125);

            ck_assert(check->is_told || check->outcome <= PF_OUTCOME_SUSPECT);
            ck_assert(!has_failed || check->outcome == PF_OUTCOME_REGRESSION);
            ck_assert_double_eq_tol(check->change, 25, 3);
            ck_assert_str_eq(check->since, date_of(&job, good_nights));
            has_failed = check->outcome == PF_OUTCOME_REGRESSION;
        }
        ck_assert_int_eq(has_failed, good_nights > 1);

        const PfCheck *fixed = play(&job, 1, 100);
        ck_assert(!fixed->is_told && fixed->outcome > PF_OUTCOME_SUSPECT);
    }
}

PF_TEST(history_goes_on_telling_of_an_early_step_when_the_nights_get_noisier)
{
    static const double later[] = {34, 33, 31, 35, 34, 30, 34};
    g_auto(Job) job = new_job();

    play(&job, 2, 26);
    play(&job, 2, 33);
    for (size_t i = 0; i < G_N_ELEMENTS(later); i++) {
        const PfCheck *check = play(&job, 1, later[i]);

        ck_assert(check->is_told || check->outcome <= PF_OUTCOME_SUSPECT);
    }
}

PF_TEST(history_finds_a_small_step_after_three_nights)
{
    g_auto(Job) job = new_job();

    play(&job, 3, 100);

    const PfCheck *check = play(&job, 15, 107);
    ck_assert_int_eq(check->outcome, PF_OUTCOME_REGRESSION);
    ck_assert_double_eq_tol(check->change, 7, 0.5);
    ck_assert_str_eq(check->label_after, "c3");
}

PF_TEST(history_does_not_forget_a_step_after_its_only_good_night)
{
    g_auto(Job) job = new_job();

    play(&job, 1, 100);

    const PfCheck *check = play(&job, 3 * PF_REACH - 1, 150);
    ck_assert(check->is_told && check->doubt == PF_DOUBT_FIRST_NIGHTS);

    check = play(&job, PF_REACH + 2, 150);
    ck_assert_int_eq(check->outcome, PF_OUTCOME_REGRESSION);
    ck_assert_double_eq_tol(check->change, 50, 1);
    ck_assert_str_eq(check->label_after, "c1");
}

PF_TEST(history_finds_a_later_step_on_top_of_an_unproven_one)
{
    g_auto(Job) job = new_job();

    play(&job, 1, 100);
    play(&job, QUIET_NIGHTS, 150);

    const PfCheck *check = play(&job, PF_CONFIRMING_RUNS, 180);
    ck_assert_int_eq(check->outcome, PF_OUTCOME_REGRESSION);
    ck_assert_double_eq_tol(check->change, 20, 1);
}

PF_TEST(history_takes_slow_first_nights_for_no_regression)
{
    g_auto(Job) job = new_job();

    play(&job, 2, 150);
    while (job.night < 30) {
        const PfCheck *check = play(&job, 1, 100);

        ck_assert(!check->is_told && check->outcome > PF_OUTCOME_SUSPECT);
    }
}

PF_TEST(history_suspects_a_jump_and_confirms_it_on_the_third_run)
{
    g_auto(Job) job = new_job();

    ck_assert_int_eq(play(&job, PF_LEAST_RUNS - 1, 100)->outcome, PF_OUTCOME_NOT_ENOUGH_DATA);
    ck_assert_int_eq(play(&job, 5, 100)->outcome, PF_OUTCOME_NO_CHANGE);

    const PfCheck *first = play(&job, 1, 120);
    ck_assert_int_eq(first->outcome, PF_OUTCOME_SUSPECT);
    ck_assert(isnan(first->change_low));
    ck_assert_int_eq(play(&job, 1, 120)->outcome, PF_OUTCOME_SUSPECT);

    const PfCheck *check = play(&job, 1, 120);
    ck_assert_int_eq(check->outcome, PF_OUTCOME_REGRESSION);
    ck_assert_double_eq_tol(check->before, 100, 0.2);
    ck_assert_double_eq_tol(check->after, 120, 0.2);
    ck_assert(check->change_low < 20 && 20 < check->change_high && check->change_high < 22);
    ck_assert_str_eq(check->since, "2027-01-11");
    ck_assert_str_eq(check->label_before, "c9");
    ck_assert_str_eq(check->label_after, "c10");
    ck_assert_uint_eq(check->runs_since, 3);
}

PF_TEST(history_suspects_a_jump_like_an_ordinary_spike_on_its_second_run)
{
    g_auto(Job) job = new_job();

    play(&job, QUIET_NIGHTS, 100);
    ck_assert_int_eq(play(&job, 1, 110)->outcome, PF_OUTCOME_NO_CHANGE);
    ck_assert_int_eq(play(&job, 1, 110)->outcome, PF_OUTCOME_SUSPECT);
    ck_assert_int_eq(play(&job, 1, 110)->outcome, PF_OUTCOME_REGRESSION);
}

PF_TEST(history_fails_until_the_series_recovers)
{
    g_auto(Job) job = new_job();

    play(&job, QUIET_NIGHTS, 100);
    play(&job, 2, 120);
    for (int i = 0; i < PF_REACH; i++)
        ck_assert_int_eq(play(&job, 1, 120)->outcome, PF_OUTCOME_REGRESSION);
    ck_assert_int_eq(play(&job, 1, 101)->outcome, PF_OUTCOME_NO_CHANGE);
    ck_assert_int_eq(play(&job, 2, 101)->outcome, PF_OUTCOME_NO_CHANGE);
    ck_assert_int_eq(play(&job, 8, 101)->outcome, PF_OUTCOME_NO_CHANGE);
}

PF_TEST(history_forgives_spikes_of_one_and_two_nights)
{
    g_auto(Job) job = new_job();

    for (int length = 1; length < PF_CONFIRMING_RUNS; length++) {
        for (int i = 0; i < QUIET_NIGHTS; i++)
            ck_assert_int_ge(play(&job, 1, 100)->outcome, PF_OUTCOME_NOT_ENOUGH_DATA);
        ck_assert_int_eq(play(&job, length, 150)->outcome, PF_OUTCOME_SUSPECT);
    }
    for (int i = 0; i < QUIET_NIGHTS; i++)
        ck_assert_int_eq(play(&job, 1, 100)->outcome, PF_OUTCOME_NO_CHANGE);
}

PF_TEST(history_adds_up_steps_from_the_last_good_level)
{
    g_auto(Job) job = new_job();

    play(&job, QUIET_NIGHTS, 100);
    ck_assert_int_eq(play(&job, QUIET_NIGHTS, 102)->outcome, PF_OUTCOME_NO_CHANGE);
    ck_assert_double_eq_tol(play(&job, QUIET_NIGHTS, 104)->change, 4, 0.2);

    const PfCheck *standing = play(&job, 1, 130);
    const PfCheck *further = pf_history_further_jump(standing);
    ck_assert_int_eq(standing->outcome, PF_OUTCOME_REGRESSION);
    ck_assert_int_eq(further->outcome, PF_OUTCOME_SUSPECT);
    ck_assert_double_eq_tol(further->change, 30, 1);
    ck_assert_uint_eq(further->runs_since, 1);
    ck_assert_double_eq_tol(play(&job, 4, 130)->change, 30, 0.5);

    const PfCheck *partly_mended = play(&job, 5, 115);
    ck_assert_int_eq(partly_mended->outcome, PF_OUTCOME_REGRESSION);
    ck_assert_double_eq_tol(partly_mended->change, 15, 0.5);
    ck_assert_str_eq(partly_mended->since, date_of(&job, 2 * QUIET_NIGHTS));
}

PF_TEST(history_follows_the_origin_and_direction_of_a_series)
{
    g_auto(Job) job = new_job();

    for (int i = 0; i < QUIET_NIGHTS + 3; i++) {
        gboolean has_changed = i >= QUIET_NIGHTS;

        begin_night(&job);
        watch(&job, "rate", has_changed ? 50 : 60)->lower_is_worse = TRUE;
        watch(&job, "small overhead", has_changed ? 1 : -1)->origin = -100;
        watch(&job, "large overhead", has_changed ? 21 : 10)->origin = -100;
        watch(&job, "drops", has_changed ? 5 : 0);
        end_night(&job);
    }

    PfCheck **checks = (PfCheck **)job.checks->pdata;
    ck_assert_int_eq(checks[0]->outcome, PF_OUTCOME_REGRESSION);
    ck_assert_double_eq_tol(checks[0]->change, -16.7, 0.3);
    ck_assert_int_eq(checks[1]->outcome, PF_OUTCOME_NO_CHANGE);
    ck_assert_double_eq_tol(checks[2]->change, 10, 0.1);
    ck_assert_int_eq(checks[3]->outcome, PF_OUTCOME_REGRESSION);
    ck_assert(isnan(checks[3]->change));
}

PF_TEST(history_takes_a_series_that_flips_between_two_values_for_noise)
{
    static const char pattern[] = "..x...x.x....x..x.....x...x..x....xxx";
    g_auto(Job) job = new_job();
    const PfCheck *check = NULL;

    for (const char *night = pattern; *night != '\0'; night++)
        check = play(&job, 1, *night == 'x' ? 130 : 100);
    ck_assert(!pf_outcome_fails(check->outcome));
}

PF_TEST(history_converts_a_new_unit)
{
    g_auto(Job) job = new_job();
    const PfCheck *check = NULL;

    for (int i = 0; i < QUIET_NIGHTS + 3; i++) {
        begin_night(&job);

        PfWatched *watched = watch(&job, "mean", i < QUIET_NIGHTS ? 2 : 3000);
        watched->unit = i < QUIET_NIGHTS ? "ms" : "us";
        watched->must_persist = TRUE;
        check = end_night(&job);
        ck_assert_uint_eq(job.checks->len, 1);
    }
    ck_assert_int_eq(check->outcome, PF_OUTCOME_REGRESSION);
    ck_assert_double_eq_tol(check->before, 2000, 5);
}

PF_TEST(history_keeps_the_start_and_size_of_a_regression_for_years)
{
    g_auto(Job) job = new_job();

    play(&job, QUIET_NIGHTS, 100);
    play(&job, 2, 110);
    for (size_t runs = 3; runs < (size_t)6 * PF_REACH; runs++) {
        const PfCheck *check = play(&job, 1, 110);

        ck_assert_int_eq(check->outcome, PF_OUTCOME_REGRESSION);
        ck_assert_double_eq_tol(check->change, 10, 0.5);
        ck_assert_str_eq(check->label_before, "c19");
        ck_assert_str_eq(check->label_after, "c20");
        ck_assert_uint_eq(check->runs_since, runs);
        ck_assert_uint_le(check->trend->run_count, (size_t)3 * PF_REACH);
    }

    const PfCheck *fixed = play(&job, 1, 100);
    ck_assert_int_eq(fixed->outcome, PF_OUTCOME_NO_CHANGE);
    ck_assert_double_eq(fixed->after, fixed->watched->value);
}

PF_TEST(history_gives_a_drift_its_whole_size_and_its_start)
{
    static const struct {
        double rate;
        int nights;
    } drifts[] = {{1.003, 200}, {1.0002, 500}};

    for (size_t i = 0; i < G_N_ELEMENTS(drifts); i++) {
        g_auto(Job) job = new_job();
        const PfCheck *check = play(&job, QUIET_NIGHTS, 100);
        double size = 100 * (pow(drifts[i].rate, drifts[i].nights) - 1);

        for (int night = 1; night <= drifts[i].nights; night++)
            check = play(&job, 1, 100 * pow(drifts[i].rate, night));
        ck_assert_int_eq(check->outcome, PF_OUTCOME_REGRESSION);
        ck_assert_int_eq(check->shape, PF_SHAPE_DRIFT);
        ck_assert_double_eq_tol(check->change, size, 1.5);
        ck_assert_double_eq_tol(check->runs_since, drifts[i].nights, 0.12 * drifts[i].nights);
    }
}

PF_TEST(history_is_not_held_to_a_few_fast_nights)
{
    g_auto(Job) job = new_job();

    play(&job, QUIET_NIGHTS, 100);
    ck_assert_int_eq(play(&job, 4, 50)->outcome, PF_OUTCOME_IMPROVEMENT);
    for (int i = 0; i < QUIET_NIGHTS; i++)
        ck_assert_int_eq(play(&job, 1, 100)->outcome, PF_OUTCOME_NO_CHANGE);
    play(&job, QUIET_NIGHTS, 50);
    ck_assert_int_eq(play(&job, 3, 100)->outcome, PF_OUTCOME_REGRESSION);
}

PF_TEST(history_misses_work_for_as_long_as_it_is_short)
{
    g_auto(Job) job = new_job();

    for (int night = 0; night < 3 * QUIET_NIGHTS; night++) {
        gboolean is_short = night / QUIET_NIGHTS == 1;

        begin_night(&job);
        watch(&job, "mean", is_short ? 50 : 100);
        pf_watch_work(job.arena, job.source->watched, "frame", "", "samples")->value =
            is_short ? 30 : 3000;
        /* The gain of the short nights is doubted later, with those against baselines. */
        ck_assert_int_ge(end_night(&job)->outcome,
                         is_short ? PF_OUTCOME_IMPROVEMENT : PF_OUTCOME_NOT_ENOUGH_DATA);
        ck_assert_uint_eq(job.checks->len, 1 + is_short);
        ck_assert(!is_short ||
                  ((const PfCheck *)job.checks->pdata[1])->outcome == PF_OUTCOME_NO_DATA);
    }
}

static void regress(Job *job)
{
    play(job, 11, 150);
    ck_assert_int_eq(play(job, 6, 235)->outcome, PF_OUTCOME_REGRESSION);
}

PF_TEST(history_does_not_revive_a_fixed_regression_for_a_slow_night)
{
    static const double nights[] = {150, 160, 152, 150, 150};
    g_auto(Job) job = new_job();

    regress(&job);
    for (size_t i = 0; i < G_N_ELEMENTS(nights); i++) {
        const PfCheck *check = play(&job, 1, nights[i]);

        ck_assert_int_eq(check->outcome, PF_OUTCOME_NO_CHANGE);
        ck_assert_double_eq_tol(check->before, 150, 3);
        ck_assert_double_eq_tol(check->after, nights[i], 1);
    }
}

PF_TEST(history_dates_a_smaller_regression_after_a_fix_by_itself)
{
    g_auto(Job) job = new_job();

    regress(&job);
    play(&job, 1, 150);
    for (int night = 1; night <= 8; night++) {
        const PfCheck *check = play(&job, 1, 175);

        ck_assert_int_eq(check->outcome, night < 3 ? PF_OUTCOME_SUSPECT : PF_OUTCOME_REGRESSION);
        ck_assert_double_eq_tol(check->after, 175, 3);
        ck_assert_str_eq(check->label_after, "c18");
    }
}

PF_TEST(history_takes_one_good_night_among_bad_ones_for_no_fix)
{
    g_auto(Job) job = new_job();

    regress(&job);
    play(&job, 1, 150);

    const PfCheck *check = play(&job, 1, 235);
    ck_assert_int_eq(check->outcome, PF_OUTCOME_REGRESSION);
    ck_assert_str_eq(check->label_after, "c11");
}

PF_TEST(history_quotes_a_partial_fix_at_what_is_measured_now)
{
    static const double levels[] = {170, 210};

    for (size_t i = 0; i < G_N_ELEMENTS(levels); i++) {
        g_auto(Job) job = new_job();

        regress(&job);
        for (int night = 0; night < 5; night++) {
            const PfCheck *check = play(&job, 1, levels[i]);

            ck_assert_int_eq(check->outcome, PF_OUTCOME_REGRESSION);
            ck_assert_double_eq_tol(check->after, levels[i], 2);
            ck_assert_str_eq(check->label_after, "c11");
        }
    }
}

/* Returns: the check of a branch at @value, with three repeats so far apart if @spread is above 0.
 */
static const PfCheck *try_branch(Job *job, double value, double spread)
{
    begin_night(job);

    PfWatched *series =
        pf_watch(job->arena, job->source->watched, "frame", "", "mean", value, "ms");
    for (int i = -1; spread > 0 && i <= 1; i++)
        pf_watched_add_replicate(series, value + i * spread, NULL, 0);
    job->is_branch = TRUE;
    return end_night(job);
}

PF_TEST(history_fails_a_branch_only_for_more_than_a_spike)
{
    static const struct {
        double spike, branch, spread;
        PfOutcome outcome;
    } cases[] = {
        {100, 101, 0, PF_OUTCOME_NO_CHANGE},  {100, 110, 0, PF_OUTCOME_NOT_ENOUGH_DATA},
        {100, 110, 1, PF_OUTCOME_REGRESSION}, {100, 110, 10, PF_OUTCOME_NOT_ENOUGH_DATA},
        {100, 120, 0, PF_OUTCOME_REGRESSION}, {120, 120, 0, PF_OUTCOME_NOT_ENOUGH_DATA},
        {120, 150, 0, PF_OUTCOME_REGRESSION},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_auto(Job) job = new_job();

        play(&job, 10, 100);
        play(&job, 1, cases[i].spike);
        play(&job, 10, 100);

        const PfCheck *check = try_branch(&job, cases[i].branch, cases[i].spread);
        ck_assert_msg(check->outcome == cases[i].outcome, "case %zu: %d", i, check->outcome);
        ck_assert_int_eq(check->is_told, check->outcome == PF_OUTCOME_NOT_ENOUGH_DATA);
    }
}

PF_TEST(history_fails_a_branch_for_a_small_rise_of_a_series_that_never_varies)
{
    g_auto(Job) job = new_job();

    for (int night = 0; night < QUIET_NIGHTS; night++) {
        begin_night(&job);
        watch(&job, "mean", 100)->value = 100;
        end_night(&job);
    }
    ck_assert_int_eq(try_branch(&job, 105, 0)->outcome, PF_OUTCOME_REGRESSION);
}

PF_TEST(history_tells_a_change_of_everything_as_shared)
{
    enum {
        SERIES_COUNT = 12
    };
    g_auto(Job) job = new_job();

    for (int night = 0; night < QUIET_NIGHTS + 3; night++) {
        begin_night(&job);
        for (int i = 0; i < SERIES_COUNT; i++)
            watch(&job, "mean",
                  night < QUIET_NIGHTS ? 10
                  : i == 0             ? 100
                                       : 21)
                ->subject = pf_arena_printf(job.arena, "benchmark %d", i);
        end_night(&job);
    }
    for (guint i = 0; i < SERIES_COUNT; i++) {
        const PfCheck *check = job.checks->pdata[i];

        ck_assert_int_eq(check->outcome, PF_OUTCOME_REGRESSION);
        ck_assert_int_eq(check->shape, i == 0 ? PF_SHAPE_STEP : PF_SHAPE_SHARED);
        ck_assert(i == 0 || fabs(check->shared_change - 110) < 2);
    }
}

PF_TEST(history_says_that_a_condition_changed)
{
    g_auto(Job) job = new_job();

    for (int night = 0; night < 2 * QUIET_NIGHTS; night++) {
        begin_night(&job);
        watch(&job, "mean", 100);
        pf_source_add_condition(job.source, "cluster", night < QUIET_NIGHTS ? "alpha" : "beta");
        end_night(&job);
        ck_assert_uint_eq(job.source->unjudged->len,
                          night >= QUIET_NIGHTS && night < QUIET_NIGHTS + PF_LEAST_RUNS);
    }
}

PF_TEST(history_judges_a_backfilled_night_against_what_precedes_it)
{
    g_auto(Job) job = new_job();

    play(&job, QUIET_NIGHTS, 100);
    job.night++;
    ck_assert_int_eq(play(&job, 5, 120)->outcome, PF_OUTCOME_REGRESSION);
    job.night = QUIET_NIGHTS;

    const PfCheck *check = play(&job, 1, 120);
    ck_assert_int_eq(check->outcome, PF_OUTCOME_SUSPECT);
    ck_assert_uint_eq(check->trend->run_count, QUIET_NIGHTS + 1);
    job.night = QUIET_NIGHTS + 6;
    ck_assert_str_eq(play(&job, 1, 120)->since, date_of(&job, QUIET_NIGHTS));
}

static size_t missing_tonight(Job *job)
{
    size_t count = 0;

    play(job, 1, 100);
    for (guint i = 0; i < job->checks->len; i++)
        count += ((const PfCheck *)job->checks->pdata[i])->outcome == PF_OUTCOME_NO_DATA;
    return count;
}

PF_TEST(history_misses_a_series_until_it_returns_or_is_given_up)
{
    g_auto(Job) job = new_job();

    begin_night(&job);
    watch(&job, "p99", 7)->must_persist = TRUE;
    watch(&job, "optional", 7);
    end_night(&job);
    ck_assert_uint_eq(missing_tonight(&job), 1);
    ck_assert_uint_eq(missing_tonight(&job), 1);
    ck_assert_str_eq(((const PfCheck *)job.checks->pdata[1])->metric, "p99");
    ck_assert_double_eq(((const PfCheck *)job.checks->pdata[1])->before, 7);

    job.watch = "mean";
    ck_assert_uint_eq(missing_tonight(&job), 0);
    job.watch = NULL;
    job.since = date_of(&job, 0);
    ck_assert_uint_eq(missing_tonight(&job), 1);
    job.since = date_of(&job, 1);
    ck_assert_uint_eq(missing_tonight(&job), 0);

    begin_night(&job);
    watch(&job, "p99", NAN)->must_persist = TRUE;
    ck_assert_int_eq(end_night(&job)->outcome, PF_OUTCOME_NO_DATA);
}

PF_TEST(history_does_not_miss_a_series_that_had_stopped_mattering)
{
    g_auto(Job) job = new_job();

    for (int i = 0; i < 2; i++) {
        begin_night(&job);

        PfWatched *watched = watch(&job, "p99", 7);
        watched->must_persist = TRUE;
        watched->rule = i == 0 ? PF_WATCH_BY_DEFAULT : PF_WATCH_NEVER;
        end_night(&job);
    }
    ck_assert_uint_eq(missing_tonight(&job), 0);
}

static void watch_parts(const Job *job, const char *metric, const PfPart *parts, size_t count)
{
    double total = 0;

    for (size_t i = 0; i < count; i++)
        total += parts[i].value;

    PfWatched *watched = watch(job, metric, total);
    watched->parts = parts;
    watched->part_count = count;
    watched->breakdown = "regions";
    watched->may_be_renamed = strcmp(metric, "slice") == 0;
}

/* More parts than are kept. The slice holds the smallest; a larger one grows outside it. */
PF_TEST(history_blames_a_part_of_the_series_own_slice)
{
    enum {
        PART_COUNT = 1500,
        SLICE = 3,
        LARGE_CULPRIT = 200
    };
    g_auto(Job) job = new_job();
    PfPart parts[PART_COUNT];

    for (int night = 0; night < QUIET_NIGHTS + 4; night++) {
        for (int i = 0; i < PART_COUNT; i++)
            parts[i] =
                (PfPart){pf_arena_printf(job.arena, "region %d", i), NULL, i < SLICE ? 1 : 2};
        parts[1].value += night >= QUIET_NIGHTS ? 1 : 0;
        parts[LARGE_CULPRIT].value += night >= QUIET_NIGHTS ? 500 : 0;
        parts[2].value += night == QUIET_NIGHTS + 3 ? 5 : 0; /* tonight's spike is not the step */
        begin_night(&job);
        watch_parts(&job, "whole", parts, PART_COUNT);
        watch_parts(&job, "slice", parts, SLICE);
        end_night(&job);
    }

    PfCheck **checks = (PfCheck **)job.checks->pdata;
    ck_assert_str_eq(checks[0]->culprit, "region 200");
    ck_assert_double_gt(checks[0]->culprit_share, 95);
    ck_assert_str_eq(checks[1]->culprit, "region 1");
    ck_assert_double_eq_tol(checks[1]->culprit_share, 100, 1e-6);
}

PF_TEST(history_credits_a_part_that_is_gone)
{
    static const PfPart parts[] = {{"decode", NULL, 50}, {"app.copy", "copy", 20}};
    g_auto(Job) job = new_job();
    const PfCheck *check = NULL;

    for (int night = 0; night < QUIET_NIGHTS + 3; night++) {
        begin_night(&job);
        watch_parts(&job, "mean", parts, night < QUIET_NIGHTS ? 2 : 1);
        check = end_night(&job);
    }
    ck_assert_int_eq(check->outcome, PF_OUTCOME_IMPROVEMENT);
    ck_assert_str_eq(check->shown_culprit, "copy");
}

PF_TEST(history_chart_marks_the_step_and_mutes_what_is_not_judged)
{
    g_auto(Job) job = new_job();

    play(&job, 5, 50);
    job.since = date_of(&job, 5);
    play(&job, QUIET_NIGHTS, 100);

    const PfPlot *plot = (const PfPlot *)pf_history_chart(play(&job, 3, 120), job.arena, "mean");
    const PfSeries *old_machine = plot->series->pdata[0];
    ck_assert_int_eq(old_machine->colour, PF_COLOUR_FAINT);
    ck_assert_uint_eq(old_machine->points->len, 5);
    ck_assert_uint_eq(plot->x.guides->len, 1);
    ck_assert_str_eq(g_array_index(plot->x.guides, PfGuide, 0).label, "c24 → c25");
}
