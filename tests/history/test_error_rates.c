/* Seeded simulations of whole reports. PF_SIMULATED_REPORTS=N runs more of them, and prints the
 * rates that docs/history.md quotes. */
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
} Noise;

static const Noise noises[] = {{"plain", 0, 0}, {"correlated", 0.6, 0}, {"spiky", 0, 0.05, 6, 30}};
static const Noise two_valued = {"two-valued", 0, 0.2, 19, 21};

typedef struct {
    size_t nights;
    size_t series_count;
    size_t step_age; /* of the step in the first series */
    double step;     /* 0.1 is 10% */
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

static PfOutcome judge(const PfPoints *points)
{
    g_autoptr(PfArena) arena = pf_arena_new();
    PfWatched watched = {.value = points->values[points->count - 1]};
    PfTrendRules rules = {NULL, THRESHOLD, SERIES_A_REPORT};
    PfCheck *check = pf_check_new(arena, pf_arena_list(arena), PF_AGAINST_HISTORY, NULL, &watched);

    pf_trend_judge(check, points, &rules, arena);
    return check->outcome;
}

static Rates simulate(const Scenario *scenario, const Noise *noise, size_t reports)
{
    static const PfPastRun run = {1, "2026-01-01", NULL};
    const char *wanted = g_getenv("PF_SIMULATED_REPORTS");
    g_autoptr(GRand) random = g_rand_new_with_seed(scenario->nights + scenario->step_age);
    g_autofree double *values = g_new0(double, scenario->nights);
    g_autofree const PfPastRun **runs = g_new0(const PfPastRun *, scenario->nights);
    PfPoints points = {scenario->nights, runs, values};
    Rates rates = {0};

    if (wanted != NULL)
        reports = g_ascii_strtoull(wanted, NULL, 10);
    for (size_t i = 0; i < scenario->nights; i++)
        runs[i] = &run;
    for (size_t report = 0; report < reports; report++) {
        PfOutcome worst = PF_OUTCOME_NO_CHANGE;

        for (size_t series = 0; series < scenario->series_count; series++) {
            fill(values, scenario, noise, random);

            PfOutcome outcome = judge(&points);
            worst = MIN(worst, outcome);
        }
        rates.failing += pf_outcome_fails(worst) ? 100.0 / reports : 0;
        rates.suspect += worst == PF_OUTCOME_SUSPECT ? 100.0 / reports : 0;
    }
    if (wanted != NULL)
        printf("%-10s %4zu nights, +%2.0f%% for %2zu: %5.1f%% fail, %5.1f%% suspect\n", noise->name,
               scenario->nights, 100 * scenario->step, scenario->step_age, rates.failing,
               rates.suspect);
    return rates;
}

PF_TEST(history_rates_on_unchanged_data)
{
    static const size_t lengths[] = {6, 8, 10, 15, 30, 60, 365};

    for (size_t i = 0; i < G_N_ELEMENTS(noises); i++) {
        Rates mean = {0};

        for (size_t j = 0; j < G_N_ELEMENTS(lengths); j++) {
            Scenario unchanged = {lengths[j], SERIES_A_REPORT, 0, 0};
            Rates rates = simulate(&unchanged, &noises[i], 3000 / lengths[j] + 40);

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
    ck_assert_double_le(simulate(&grown, &two_valued, 100).failing, 10);
}

PF_TEST(history_rates_of_finding_a_step)
{
    static const struct {
        Scenario scenario;
        double least_failing[G_N_ELEMENTS(noises)];
    } cases[] = {
        {{12, 1, 3, 0.20}, {80, 90, 55}},  {{60, 1, 3, 0.10}, {95, 90, 75}},
        {{60, 1, 5, 0.10}, {97, 93, 93}},  {{60, 1, 10, 0.05}, {70, 10, 55}},
        {{60, 1, 30, 0.10}, {97, 93, 97}}, {{365, 1, 200, 0.08}, {97, 97, 97}},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(noises); i++) {
        for (size_t j = 0; j < G_N_ELEMENTS(cases); j++)
            ck_assert_double_ge(simulate(&cases[j].scenario, &noises[i], 200).failing,
                                cases[j].least_failing[i]);
    }
}

PF_TEST(history_rates_of_suspecting_a_jump)
{
    static const Scenario first_night = {60, 1, 1, 0.15};
    static const Scenario second_night = {60, 1, 2, 0.15};

    for (size_t i = 0; i < G_N_ELEMENTS(noises); i++) {
        ck_assert_double_ge(simulate(&first_night, &noises[i], 200).suspect,
                            noises[i].spike_rate == 0 ? 97 : 15);
        ck_assert_double_ge(simulate(&second_night, &noises[i], 200).suspect, 90);
    }
}
