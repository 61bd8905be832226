#include "stats/step_evidence.h"

#include <glib.h>
#include <math.h>

#define FITTING_ROUNDS 2
/* Half of all spikes, and of all steps, are expected to be smaller than this many deviations. */
#define TYPICAL_SIZE 6.0
/* Before any data: this many spikes in each direction, in so many runs. */
#define PRIOR_SPIKES 0.5
#define PRIOR_RUNS 40.0
/* A few runs may agree closely by luck, so every fit also counts one that is this far off. */
#define PRIOR_DEVIATION 0.015
/* The rest of the series counts as at most this many runs towards the noise near a step. */
#define MOST_BORROWED_RUNS 8.0
/* The noise near a step is at least this share of the whole series'. */
#define LEAST_NOISE_SHARE 0.6
/* How far a step may move, and the runs on either side that decide where to. */
#define FARTHEST_MOVE 6
#define MOVE_REACH 10
/* A level is one of the series' habits if this many earlier spikes came this near to it. */
#define HABIT_RUNS 3
#define HABIT_DEVIATIONS 2
/* What a second rate of visits must earn, in log odds, before it counts as evidence. */
#define HABIT_CHANGE_COST 2.0

/* What the correlation between neighbouring runs may be, and how likely that is before any data. */
static const struct {
    double value, prior;
} correlations[] = {{0, 0.4}, {0.3, 0.2}, {0.55, 0.2}, {PF_MOST_CORRELATION, 0.2}};

enum {
    BEFORE,
    AFTER
};
enum {
    DOWN,
    UP
};

typedef struct {
    const double *values;
    size_t count;
    PfNoise guess;
    double borrowed_runs;
} Window;

typedef struct {
    size_t split; /* the first run after the step; the window's count if there is none */
    double level[2];
    PfNoise noise;
    double spike_rate[2];
    double weights[2 * PF_STEP_REACH]; /* the probability that each run is not a spike */
} Fit;

static double gaussian_density(double x, double variance)
{
    return exp(-x * x / (2 * variance)) / sqrt(2 * G_PI * variance);
}

static double cauchy_density(double x, double scale)
{
    return scale / (G_PI * (scale * scale + x * x));
}

/* Returns: the logarithm of the sum of the numbers whose @logarithms these are. */
static double log_sum(const double *logarithms, size_t count)
{
    double largest = -INFINITY;
    double sum = 0;

    for (size_t i = 0; i < count; i++)
        largest = fmax(largest, logarithms[i]);
    for (size_t i = 0; i < count; i++)
        sum += exp(logarithms[i] - largest);
    return largest + log(sum);
}

static double residual(const Window *window, const Fit *fit, size_t i)
{
    return window->values[i] - fit->level[i >= fit->split];
}

/* Predicts each run from @from to before @to from the one before it, passing over spikes, and sets
 * its weight. Returns: their log likelihood. */
static double weigh_runs(const Window *window, Fit *fit, size_t from, size_t to)
{
    double correlation = fit->noise.correlation;
    double variance = fit->noise.deviation * fit->noise.deviation;
    double fresh_variance = variance * (1 - correlation * correlation);
    double ordinary_rate = 1 - fit->spike_rate[DOWN] - fit->spike_rate[UP];
    double spike_size = TYPICAL_SIZE * fit->noise.deviation;
    double expected = 0;
    double log_likelihood = 0;

    for (size_t i = from; i < to; i++) {
        double surprise = residual(window, fit, i) - expected;
        double ordinary = ordinary_rate * gaussian_density(surprise, variance);
        double spike = fit->spike_rate[surprise > 0] * 2 * cauchy_density(surprise, spike_size);
        double weight = ordinary / (ordinary + spike);

        log_likelihood += log(ordinary + spike);
        fit->weights[i] = weight;
        expected = correlation * (expected + weight * surprise);
        variance = fresh_variance + correlation * correlation * (1 - weight) * variance;
    }
    return log_likelihood;
}

static void update_level(const Window *window, Fit *fit, int side)
{
    size_t end = side == BEFORE ? fit->split : window->count;
    double sum = 0;
    double weight = 0;

    for (size_t i = side == BEFORE ? 0 : fit->split; i < end; i++) {
        sum += fit->weights[i] * window->values[i];
        weight += fit->weights[i];
    }
    if (weight > 0)
        fit->level[side] = sum / weight;
}

static void update_spike_rates(const Window *window, Fit *fit)
{
    double spikes[2] = {PRIOR_SPIKES, PRIOR_SPIKES};

    for (size_t i = 0; i < window->count; i++)
        spikes[residual(window, fit, i) > 0] += 1 - fit->weights[i];
    fit->spike_rate[DOWN] = spikes[DOWN] / (window->count + PRIOR_RUNS);
    fit->spike_rate[UP] = spikes[UP] / (window->count + PRIOR_RUNS);
}

static void update_noise(const Window *window, Fit *fit, double correlation)
{
    double guess = window->guess.deviation;
    double freedom = window->borrowed_runs - (fit->split < window->count ? 2 : 1);
    double squares = window->borrowed_runs * guess * guess + PRIOR_DEVIATION * PRIOR_DEVIATION;
    double link = 0; /* to the run before, which counts only as far as it is no spike */
    double earlier = 0;

    for (size_t i = 0; i < window->count; i++) {
        double here = residual(window, fit, i);
        double surprise = here - link * earlier;

        freedom += fit->weights[i];
        squares += fit->weights[i] * surprise * surprise / (1 - link * link);
        link = correlation * fit->weights[i];
        earlier = here;
    }
    fit->noise.correlation = correlation;
    fit->noise.deviation = fmax(sqrt(squares / fmax(freedom, 1)), LEAST_NOISE_SHARE * guess);
}

static double noise_credit(const Window *window, const Fit *fit)
{
    double ratio = window->guess.deviation / fit->noise.deviation;
    double sum = window->borrowed_runs * (log(ratio) - ratio * ratio / 2) -
                 pow(PRIOR_DEVIATION / fit->noise.deviation, 2) / 2;

    for (int direction = DOWN; direction <= UP; direction++)
        sum += PRIOR_SPIKES * log(fit->spike_rate[direction]) -
               PRIOR_RUNS * fit->spike_rate[direction];
    return sum;
}

/* Returns: the width of the range in which the level of so many @runs could lie. */
static double leeway(const Fit *fit, size_t runs)
{
    return fit->noise.deviation * sqrt(2 * G_PI / pf_noise_effective_count(&fit->noise, runs));
}

/* Levels could have had any value, and are credited only with the chance of having about these
 * (Laplace's approximation). This is what makes a step pay for its second level. */
static double level_credit(const Window *window, const Fit *fit)
{
    double chance = leeway(fit, fit->split);

    if (fit->split < window->count)
        chance *= leeway(fit, window->count - fit->split) *
                  cauchy_density(fit->level[AFTER] - fit->level[BEFORE],
                                 TYPICAL_SIZE * fit->noise.deviation);
    return log(chance);
}

/* Finds the levels and the spikes by expectation-maximisation, from the medians. */
static void fit_levels(const Window *window, size_t split, Fit *fit)
{
    double spike_limit = PF_SPIKE_DEVIATIONS * window->guess.deviation;

    /* Without a step, a stray stretch must get the chance to be explained as wider noise. */
    if (split == window->count)
        spike_limit *= 2;

    fit->split = split;
    fit->level[BEFORE] = pf_typical_value(window->values, split);
    fit->level[AFTER] = pf_typical_value(window->values + split, window->count - split);
    for (size_t i = 0; i < window->count; i++)
        fit->weights[i] = fabs(residual(window, fit, i)) <= spike_limit;
    for (int round = 0; round <= FITTING_ROUNDS; round++) {
        if (round > 0)
            weigh_runs(window, fit, 0, window->count);
        update_level(window, fit, BEFORE);
        update_level(window, fit, AFTER);
        update_spike_rates(window, fit);
        update_noise(window, fit, window->guess.correlation);
    }
}

/* A few runs cannot tell their correlation, so this averages over all that it might be.
 * Returns: the log probability of the window under @fit. */
static double log_probability(const Window *window, const Fit *fit)
{
    double scores[G_N_ELEMENTS(correlations)];

    for (size_t i = 0; i < G_N_ELEMENTS(correlations); i++) {
        Fit trial = *fit;

        update_noise(window, &trial, correlations[i].value);
        scores[i] = log(correlations[i].prior) + noise_credit(window, &trial) +
                    level_credit(window, &trial) + weigh_runs(window, &trial, 0, window->count);
    }
    return log_sum(scores, G_N_ELEMENTS(correlations));
}

/* Returns: the median of the places near @fit's where the step may be, each by its likelihood. */
static size_t median_split(const Window *window, const Fit *fit)
{
    size_t from = fit->split - MIN(fit->split, MOVE_REACH);
    size_t to = MIN(fit->split + MOVE_REACH, window->count);
    size_t first = fit->split - MIN(fit->split - 1, FARTHEST_MOVE);
    size_t places = MIN(fit->split + FARTHEST_MOVE, window->count - 1) - first + 1;
    double scores[2 * FARTHEST_MOVE + 1] = {0};
    Fit moved = *fit;

    for (size_t i = 0; i < places; i++) {
        moved.split = first + i;
        scores[i] = weigh_runs(window, &moved, from, to);
    }

    double total = log_sum(scores, places);
    size_t median = 0;
    double share = exp(scores[0] - total);
    while (share < 0.5 && median + 1 < places)
        share += exp(scores[++median] - total);
    return first + median;
}

/* A series that flips between two values will now and then stay at the rarer one for a while.
 * Returns: the evidence that the new level is visited more often than it used to be. */
static double evidence_beyond_habit(const Window *window, const Fit *fit)
{
    double reach = HABIT_DEVIATIONS * fit->noise.deviation;
    double visits[2] = {0, 0};

    for (size_t i = 0; i < window->count; i++) {
        double value = window->values[i];
        double distance = fabs(value - fit->level[AFTER]);

        if (i >= fit->split)
            visits[AFTER] += distance < fabs(value - fit->level[BEFORE]);
        else if (fit->weights[i] < 0.5)
            visits[BEFORE] += distance < reach;
    }
    if (visits[BEFORE] < HABIT_RUNS)
        return INFINITY;

    double runs[2] = {fit->split, window->count - fit->split};
    double pooled = (visits[BEFORE] + visits[AFTER]) / window->count;
    double evidence = -HABIT_CHANGE_COST;
    for (int side = BEFORE; side <= AFTER; side++) {
        double others = runs[side] - visits[side];

        if (visits[side] > 0)
            evidence += visits[side] * log(visits[side] / runs[side] / pooled);
        if (others > 0)
            evidence += others * log(others / runs[side] / (1 - pooled));
    }
    return evidence;
}

double pf_step_evidence(const PfRunSeries *series, size_t start, size_t end, size_t *position)
{
    size_t from = *position - MIN(*position - start, PF_STEP_REACH);
    size_t count = MIN(end, *position + PF_STEP_REACH) - from;
    Window window = {series->values + from, count, series->noise,
                     fmin(series->count - count, MOST_BORROWED_RUNS)};
    Fit step = {0};
    Fit flat = {0};

    fit_levels(&window, *position - from, &step);
    size_t split = median_split(&window, &step);
    if (split != step.split)
        fit_levels(&window, split, &step);
    fit_levels(&window, count, &flat);

    *position = from + split;
    return fmin(log_probability(&window, &step) - log_probability(&window, &flat),
                evidence_beyond_habit(&window, &step));
}
