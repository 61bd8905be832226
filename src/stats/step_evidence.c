#include "stats/step_evidence.h"

#include <glib.h>
#include <math.h>

#define FITTING_ROUNDS 3
/* Half of all spikes, and of all steps, are expected to be smaller than this many deviations. */
#define TYPICAL_SIZE 6.0
/* Before any data: this many spikes in each direction, in so many runs. */
#define PRIOR_SPIKES 0.5
#define PRIOR_RUNS 40.0
/* Before any data, the correlation is 0 give or take this. */
#define CORRELATION_SPREAD 0.4
/* The rest of the series counts as at most this many runs towards the noise near a step. */
#define MOST_BORROWED_RUNS 8.0
/* The noise near a step is at least this share of the whole series'. */
#define LEAST_NOISE_SHARE 0.6
/* How far a step may move, and the runs on either side that decide where to. */
#define FARTHEST_MOVE 6
#define MOVE_REACH 10
/* A level that this many earlier runs have reached is one of the series' habits. */
#define HABIT_RUNS 3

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
    double score;                      /* log likelihood plus log prior */
} Fit;

static double gaussian_density(double x, double variance)
{
    return exp(-x * x / (2 * variance)) / sqrt(2 * G_PI * variance);
}

static double cauchy_density(double x, double scale)
{
    return scale / (G_PI * (scale * scale + x * x));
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

static void update_noise(const Window *window, Fit *fit)
{
    double guess = window->guess.deviation;
    double weight = window->borrowed_runs;
    double squares = weight * guess * guess;
    double products = 0;
    double earlier_squares = 0;
    double spikes[2] = {PRIOR_SPIKES, PRIOR_SPIKES};

    for (size_t i = 0; i < window->count; i++) {
        double here = residual(window, fit, i);

        weight += fit->weights[i];
        squares += fit->weights[i] * here * here;
        spikes[here > 0] += 1 - fit->weights[i];
        if (i > 0) {
            double earlier = residual(window, fit, i - 1);
            double both = fit->weights[i] * fit->weights[i - 1];

            products += both * earlier * here;
            earlier_squares += both * earlier * earlier;
        }
    }

    double deviation = fmax(sqrt(squares / fmax(weight, 1)), LEAST_NOISE_SHARE * guess);
    double shrinkage = pow(deviation / CORRELATION_SPREAD, 2) / 2;
    double correlation = products / (earlier_squares + shrinkage);
    fit->noise = (PfNoise){deviation, CLAMP(correlation, 0, PF_MOST_CORRELATION)};
    fit->spike_rate[DOWN] = spikes[DOWN] / (window->count + PRIOR_RUNS);
    fit->spike_rate[UP] = spikes[UP] / (window->count + PRIOR_RUNS);
}

static double log_prior(const Window *window, const Fit *fit)
{
    double ratio = window->guess.deviation / fit->noise.deviation;
    double sum = window->borrowed_runs * (log(ratio) - ratio * ratio / 2);

    for (int direction = DOWN; direction <= UP; direction++)
        sum += PRIOR_SPIKES * log(fit->spike_rate[direction]) -
               PRIOR_RUNS * fit->spike_rate[direction];
    return sum - pow(fit->noise.correlation / CORRELATION_SPREAD, 2) / 2;
}

/* Expectation-maximisation, from the medians. */
static void fit_levels(const Window *window, size_t split, Fit *fit)
{
    double spike_limit = PF_SPIKE_DEVIATIONS * window->guess.deviation;

    fit->split = split;
    fit->level[BEFORE] = pf_typical_value(window->values, split);
    fit->level[AFTER] = pf_typical_value(window->values + split, window->count - split);
    for (size_t i = 0; i < window->count; i++)
        fit->weights[i] = fabs(residual(window, fit, i)) <= spike_limit;
    for (int round = 0; round < FITTING_ROUNDS; round++) {
        update_level(window, fit, BEFORE);
        update_level(window, fit, AFTER);
        update_noise(window, fit);
        fit->score = weigh_runs(window, fit, 0, window->count) + log_prior(window, fit);
    }
}

static size_t likeliest_split(const Window *window, const Fit *fit)
{
    size_t from = fit->split - MIN(fit->split, MOVE_REACH);
    size_t to = MIN(fit->split + MOVE_REACH, window->count);
    size_t first = fit->split - MIN(fit->split - 1, FARTHEST_MOVE);
    size_t last = MIN(fit->split + FARTHEST_MOVE, window->count - 1);
    size_t best_split = fit->split;
    double best = -INFINITY;
    Fit moved = *fit;

    for (moved.split = first; moved.split <= last; moved.split++) {
        double log_likelihood = weigh_runs(window, &moved, from, to);

        if (log_likelihood > best) {
            best = log_likelihood;
            best_split = moved.split;
        }
    }
    return best_split;
}

/* A step could have had any size, and is credited only with the chance of having about this one
 * (Laplace's approximation). Returns: the logarithm of that chance. */
static double size_credit(const Window *window, const Fit *fit)
{
    double before = pf_noise_effective_count(&fit->noise, fit->split);
    double after = pf_noise_effective_count(&fit->noise, window->count - fit->split);
    double size = (fit->level[AFTER] - fit->level[BEFORE]) / fit->noise.deviation;

    return log(cauchy_density(size, TYPICAL_SIZE) * sqrt(2 * G_PI * (1 / before + 1 / after)));
}

/* A series that flips between two values will now and then stay at the rarer one for a while.
 * Returns: the evidence that the new level is visited more often than it used to be. */
static double evidence_beyond_habit(const Window *window, const Fit *fit)
{
    double visits[2] = {0, 0};

    for (size_t i = 0; i < window->count; i++) {
        double value = window->values[i];

        visits[i >= fit->split] +=
            fabs(value - fit->level[AFTER]) < fabs(value - fit->level[BEFORE]);
    }
    if (visits[BEFORE] < HABIT_RUNS)
        return INFINITY;

    double runs[2] = {fit->split, window->count - fit->split};
    double pooled = (visits[BEFORE] + visits[AFTER]) / window->count;
    double evidence = 0;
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
    size_t split = likeliest_split(&window, &step);
    if (split != step.split)
        fit_levels(&window, split, &step);
    fit_levels(&window, count, &flat);

    *position = from + split;
    return fmin(step.score + size_credit(&window, &step) - flat.score,
                evidence_beyond_habit(&window, &step));
}
