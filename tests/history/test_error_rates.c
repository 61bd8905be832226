/* Seeded simulations of whole reports. PF_SIMULATED_REPORTS=N runs more of them, and with
 * CK_FORK=no prints their rates. */
#include "history/trend.h"
#include "unit.h"

#include <math.h>
#include <stdio.h>

#define SERIES_A_REPORT 40
#define DEVIATION 0.02
#define THRESHOLD 3

typedef struct {
    const char *name;
    double correlation;
    double spike_rate;
    double least_spike, most_spike; /* percent */
    double shared;                  /* the deviation of what all series of a night have in common */
} Noise;

static const Noise noises[] = {{"plain", 0, 0}, {"correlated", 0.6, 0}, {"spiky", 0, 0.05, 6, 30}};
static const Noise two_valued = {"two-valued", 0, 0.2, 19, 21};

typedef struct {
    size_t nights;
    size_t series_count;
    size_t step_age; /* of the step in the first series */
    double step;     /* 0.1 is 10% */
    size_t changed_series;
} Scenario;

typedef struct {
    double failing, suspect; /* percent of the reports */
} Rates;

static double gaussian(GRand *random)
{
    return sqrt(-2 * log(1 - g_rand_double(random))) * cos(2 * G_PI * g_rand_double(random));
}

static void fill(double *values, const Scenario *scenario, const Noise *noise, GRand *random)
{
    double wander = gaussian(random);

    for (size_t i = 0; i < scenario->nights; i++) {
        gboolean is_spike = g_rand_double(random) < noise->spike_rate;

        wander = noise->correlation * wander +
                 sqrt(1 - noise->correlation * noise->correlation) * gaussian(random);
        values[i] = 100 + 100 * DEVIATION * wander;
        values[i] +=
            is_spike ? g_rand_double_range(random, noise->least_spike, noise->most_spike) : 0;
        values[i] *= i + scenario->step_age >= scenario->nights ? 1 + scenario->step : 1;
    }
}

#define MOST_NIGHTS (3 * PF_REACH)

typedef struct {
    PfTrend trends[SERIES_A_REPORT];
    double values[SERIES_A_REPORT][MOST_NIGHTS];
    PfPastRun runs[MOST_NIGHTS];
    size_t nights;
} Report;

static void fill_report(Report *report, const Scenario *scenario, const Noise *noise, GRand *random)
{
    Scenario unchanged = {.nights = scenario->nights};

    report->nights = scenario->nights;
    for (size_t i = 0; i < scenario->series_count; i++)
        fill(report->values[i], i < scenario->changed_series ? scenario : &unchanged, noise,
             random);
    for (size_t night = 0; night < scenario->nights; night++) {
        double machine = exp(noise->shared * gaussian(random));

        report->runs[night] = (PfPastRun){.number = (gint64)night, .date = "2026-01-01"};
        for (size_t i = 0; i < scenario->series_count; i++)
            report->values[i][night] *= machine;
    }
}

/* Returns: the worst outcome of the first @told of the @count series. */
static PfOutcome judge(Report *report, size_t count, size_t told)
{
    static const PfWatched series = {0};
    g_autoptr(GPtrArray) trends = g_ptr_array_new();
    PfOutcome worst = PF_OUTCOME_NO_CHANGE;

    for (size_t i = 0; i < count; i++) {
        report->trends[i] = (PfTrend){.series = &series,
                                      .runs = report->runs,
                                      .run_count = report->nights,
                                      .values = report->values[i]};
        g_ptr_array_add(trends, &report->trends[i]);
    }
    pf_trends_judge(trends,
                    &(PfTrendRules){.threshold = THRESHOLD, .series_count = SERIES_A_REPORT});
    for (size_t i = 0; i < count; i++) {
        worst = i < told ? MIN(worst, report->trends[i].change.outcome) : worst;
        pf_trend_clear(&report->trends[i]);
    }
    return worst;
}

static Rates simulate(const Scenario *scenario, const Noise *noise, size_t reports)
{
    const char *wanted = g_getenv("PF_SIMULATED_REPORTS");
    g_autoptr(GRand) random = g_rand_new_with_seed(scenario->nights + scenario->step_age);
    g_autofree Report *report = g_new0(Report, 1);
    Rates rates = {0};

    if (wanted != NULL)
        reports = g_ascii_strtoull(wanted, NULL, 10);
    for (size_t i = 0; i < reports; i++) {
        fill_report(report, scenario, noise, random);

        PfOutcome worst =
            judge(report, scenario->series_count, scenario->step > 0 ? 1 : scenario->series_count);
        rates.failing += pf_outcome_fails(worst) ? 100.0 / reports : 0;
        rates.suspect += worst == PF_OUTCOME_SUSPECT ? 100.0 / reports : 0;
    }
    if (wanted != NULL)
        printf("%-10s %4zu nights, %+3.0f%% for %2zu: %5.1f%% fail, %5.1f%% suspect\n", noise->name,
               scenario->nights, 100 * scenario->step, scenario->step_age, rates.failing,
               rates.suspect);
    return rates;
}

PF_TEST(history_rates_on_unchanged_data)
{
    static const size_t lengths[] = {6, 10, 15, 30, 60, 190};

    for (size_t i = 0; i < G_N_ELEMENTS(noises); i++) {
        Rates mean = {0};

        for (size_t j = 0; j < G_N_ELEMENTS(lengths); j++) {
            Scenario unchanged = {lengths[j], SERIES_A_REPORT, 0, 0};
            Rates rates = simulate(&unchanged, &noises[i], 1000 / lengths[j] + 30);

            mean.failing += rates.failing / G_N_ELEMENTS(lengths);
            mean.suspect += rates.suspect / G_N_ELEMENTS(lengths);
        }
        ck_assert_double_le(mean.failing, 2);
        /* Tonight's spike cannot be told from the first run of a step. */
        if (noises[i].spike_rate == 0)
            ck_assert_double_le(mean.suspect, 5);
    }
}

PF_TEST(history_rates_on_a_series_that_flips_between_two_values)
{
    static const Scenario young = {15, SERIES_A_REPORT, 0, 0};
    static const Scenario grown = {60, SERIES_A_REPORT, 0, 0};

    ck_assert_double_le(simulate(&young, &two_valued, 100).failing, 35);
    ck_assert_double_le(simulate(&grown, &two_valued, 100).failing, 15);
}

PF_TEST(history_rates_of_finding_a_step)
{
    static const struct {
        Scenario scenario;
        double least_failing[G_N_ELEMENTS(noises)];
    } cases[] = {
        {{12, 8, 3, 0.20, 1}, {55, 55, 35}},    {{60, 8, 3, 0.10, 1}, {85, 80, 20}},
        {{60, 8, 5, 0.10, 1}, {95, 90, 70}},    {{60, 8, 10, 0.05, 1}, {70, 15, 60}},
        {{190, 8, 100, 0.08, 1}, {95, 85, 95}},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(noises); i++) {
        for (size_t j = 0; j < G_N_ELEMENTS(cases); j++)
            ck_assert_double_ge(simulate(&cases[j].scenario, &noises[i], 100).failing,
                                cases[j].least_failing[i]);
    }
}

PF_TEST(history_rates_on_a_shared_machine)
{
    static const Noise shared = {.name = "shared", .shared = 0.1};
    static const Scenario unchanged = {60, SERIES_A_REPORT, 0, 0, 0};
    static const Scenario one_slower = {60, SERIES_A_REPORT, 10, 0.1, 1};
    static const Scenario half_faster = {60, SERIES_A_REPORT, 10, -0.2, SERIES_A_REPORT / 2};

    ck_assert_double_le(simulate(&unchanged, &shared, 50).failing, 4);
    ck_assert_double_ge(simulate(&one_slower, &shared, 50).failing, 80);
    ck_assert_double_le(simulate(&half_faster, &shared, 50).failing, 4);
}

PF_TEST(history_rates_of_suspecting_a_jump)
{
    static const Scenario first_night = {60, 8, 1, 0.2, 1};
    static const Scenario second_night = {60, 8, 2, 0.2, 1};

    for (size_t i = 0; i < G_N_ELEMENTS(noises); i++) {
        Rates second = simulate(&second_night, &noises[i], 100);

        ck_assert_double_ge(simulate(&first_night, &noises[i], 100).suspect,
                            noises[i].spike_rate == 0 ? 95 : 10);
        ck_assert_double_ge(second.suspect + second.failing, 85);
    }
}

PF_TEST(history_never_passes_a_night_for_being_slower)
{
    static const double factors[] = {1.01, 1.05, 1.3, 4, 100};
    g_autoptr(GRand) random = g_rand_new_with_seed(1);
    g_autofree Report *report = g_new0(Report, 1);
    size_t failures = 0;

    for (size_t trial = 0; trial < 600; trial++) {
        Scenario scenario = {12 + trial % 50, 8, 3 + trial % 4, 0.05 + 0.05 * (trial % 7), 1};

        fill_report(report, &scenario, &noises[trial % G_N_ELEMENTS(noises)], random);
        if (judge(report, scenario.series_count, 1) != PF_OUTCOME_REGRESSION)
            continue;
        failures++;
        report->values[0][scenario.nights - 1] *= factors[trial % G_N_ELEMENTS(factors)];
        ck_assert_int_eq(judge(report, scenario.series_count, 1), PF_OUTCOME_REGRESSION);
    }
    ck_assert_uint_gt(failures, 300);
}
