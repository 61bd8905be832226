#include "stats/shift.h"

#include <math.h>

/* The noise is that of so many runs before and after a place: older noise hides nothing. */
#define NOISE_RUNS_BEFORE 48
#define NOISE_RUNS_AFTER 12
/* A few runs may agree closely by luck, so the noise also counts one run that is this far off, or
 * else a few that are as far off as the repeats say. */
#define PRIOR_DEVIATION 0.015
#define RUNS_FROM_REPEATS 4
/* Neighbouring changes share a run, and so are worth less than one each. */
#define FREEDOM_PER_CHANGE 0.67
/* This share of the tested runs must have shifted. */
#define SHIFTED_SHARE 0.75
/* An earlier spike is like a shift if it is this share of its size; for one or two runs, less. */
#define LIKE_SHARE 0.85
#define LIKE_SHARE_OF_JUMP 0.7
/* One that is this many times its size is not. */
#define UNLIKE_FACTOR 5
/* Before any data, a series counts as having had so many spikes to each side, and other runs. */
#define PRIOR_SPIKES 0.3
#define PRIOR_CALM_RUNS 15
/* Evidence from the size is lowered by the first over the number of runs before; once those can be
 * trusted, by at most the second. */
#define YOUNG_RUNS 40.0
#define MOST_FOR_YOUTH 2
/* Real spikes come in spells, so they are less rare than independent ones would be. */
#define RARITY_DISCOUNT 1.8
/* A run counts as at most so many deviations off its level, or beyond what most runs reached. */
#define STRAY_DEVIATIONS 2
#define FARTHEST_CREDITED 1.5
#define WITNESSED_SHARE 0.4

double pf_deviation_at(const PfTrack *track, size_t split, double *freedom)
{
    size_t from = split - MIN(split, NOISE_RUNS_BEFORE);
    size_t to = MAX(split, MIN(split + NOISE_RUNS_AFTER, track->count - 1));
    double seen = pf_change_deviation(track->values + from, to - from, 1);
    double runs = FREEDOM_PER_CHANGE * (to - from - 1);
    gboolean has_repeats = track->repeat_error > 0;
    double prior =
        has_repeats ? MIN(track->repeat_error, MAX(2 * seen, PRIOR_DEVIATION)) : PRIOR_DEVIATION;
    double prior_runs = has_repeats ? RUNS_FROM_REPEATS : 1;
    double variance = (runs * seen * seen + prior_runs * prior * prior) / (runs + prior_runs);

    if (freedom != NULL)
        *freedom = runs + prior_runs;
    return MAX(track->noise_widening * sqrt(variance / (1 - track->correlation)),
               PF_LEAST_DEVIATION);
}

void pf_background_init(PfBackground *self, const PfTrack *track, const double *residuals,
                        size_t start, size_t split)
{
    size_t first = split - MIN(split, PF_REACH);

    self->track = track;
    self->start = MAX(start, first);
    self->split = split;
    self->deviation = pf_deviation_at(track, split, &self->freedom);
    self->level = pf_typical_value(track->values + self->start, split - self->start,
                                   STRAY_DEVIATIONS * self->deviation);
    self->residual_count = split - first;
    for (size_t i = first; i < split; i++)
        self->residuals[i - first] = i < start ? residuals[i] : track->values[i] - self->level;
}

/* Returns: the highest distance that @wanted of the @count @distances reach. */
static double reached_by(const double *distances, size_t count, size_t wanted)
{
    double lowest[PF_REACH];
    size_t room = count - wanted + 1;

    g_assert(room >= 1 && room <= PF_REACH);
    for (size_t i = 0; i < room; i++)
        lowest[i] = INFINITY;
    for (size_t i = 0; i < count; i++) {
        size_t place = room - 1;

        if (distances[i] >= lowest[place])
            continue;
        for (; place > 0 && lowest[place - 1] > distances[i]; place--)
            lowest[place] = lowest[place - 1];
        lowest[place] = distances[i];
    }
    return lowest[room - 1];
}

/* A t-test in which each run counts for what the run before it did not foretell. */
static double size_evidence(const PfBackground *self, const double *distances, size_t runs,
                            double reached, int direction)
{
    double correlation = self->track->correlation;
    double fresh = 1 - correlation;
    double deviation = self->deviation;
    double previous = direction * self->residuals[self->residual_count - 1];
    double sum = 0;

    previous = CLAMP(previous, -STRAY_DEVIATIONS * deviation, STRAY_DEVIATIONS * deviation);
    for (size_t i = 0; i < runs; i++) {
        double distance = CLAMP(distances[i], reached - STRAY_DEVIATIONS * deviation,
                                reached + FARTHEST_CREDITED * deviation);

        sum += (i == 0 ? 1 : fresh) * (distance - correlation * previous);
        previous = distance;
    }

    double later = (runs - 1) * fresh * fresh;
    double variance =
        (1 - correlation * correlation) * (1 + later) +
        pow(fresh + later, 2) / pf_effective_runs(self->split - self->start, correlation);
    double t = MAX(sum, 0) / (deviation * sqrt(variance));

    /* Wallace's approximation turns t into a normal z; this is z * z / 2. */
    return (self->freedom - 0.5) / 2 * log1p(t * t / self->freedom);
}

/* Returns: how many earlier runs were spikes like these @distances, of which enough @reached so
 * far. Those far beyond them are another matter; the last of them has no say in that. */
static size_t count_spikes(const PfBackground *self, const double *distances, size_t runs,
                           double reached, int direction)
{
    double spike = PF_SPIKE_DEVIATIONS * self->deviation;
    double least = MAX(reached * (runs < PF_CONFIRMING_RUNS ? LIKE_SHARE_OF_JUMP : LIKE_SHARE),
                       LIKE_SHARE * spike);
    double most = runs < PF_CONFIRMING_RUNS ? INFINITY : 0;
    size_t count = 0;

    for (size_t i = 0; i + 1 < runs; i++)
        most = MAX(most, UNLIKE_FACTOR * distances[i] + spike);
    for (size_t i = 0; i < self->residual_count; i++)
        count += direction * self->residuals[i] >= least && direction * self->residuals[i] <= most;
    return count;
}

/* Returns: -log of the chance that @shifted of so many @runs are spikes, after @spikes earlier
 * ones. Each makes the next likelier, since their rate is not known. */
static double rarity_of(const PfBackground *self, size_t spikes, size_t runs, size_t shifted)
{
    double seen = spikes + PRIOR_SPIKES;
    double calm = self->residual_count - spikes + PRIOR_CALM_RUNS;
    double chance = 1;

    for (size_t i = 0; i < shifted; i++)
        chance *= (seen + i) / (seen + calm + i) * (runs - i) / (i + 1);
    for (size_t i = 0; i < runs - shifted; i++)
        chance *= (calm + i) / (seen + calm + shifted + i);
    return seen / (seen + calm) < (double)shifted / runs ? -log(chance) : 0;
}

static gboolean is_witnessed(const PfBackground *self, size_t runs, int direction)
{
    const PfTrack *track = self->track;
    double limit = PF_SPIKE_DEVIATIONS * self->deviation;
    double shift = pf_typical_value(track->values + self->split, runs, limit) - self->level;
    double seen = pf_typical_value(track->witness + self->split, runs, limit) -
                  pf_typical_value(track->witness + self->start, self->split - self->start, limit);

    return direction * seen >= direction * shift * WITNESSED_SHARE;
}

PfShift pf_test_shift(const PfBackground *self, size_t runs, int direction)
{
    size_t shifted = MAX(MIN(runs, PF_CONFIRMING_RUNS), (size_t)lround(SHIFTED_SHARE * runs));
    double distances[PF_REACH];
    PfShift shift = {0};

    for (size_t i = 0; i < runs; i++)
        distances[i] = direction * (self->track->values[self->split + i] - self->level);

    double reached = reached_by(distances, runs, shifted);
    if (reached <= 0 || (self->track->witness != NULL && !is_witnessed(self, runs, direction)))
        return shift;
    shift.size = size_evidence(self, distances, runs, reached, direction);
    shift.spikes = count_spikes(self, distances, runs, reached, direction);

    double rarity = rarity_of(self, shift.spikes, runs, shifted);
    double lowest = reached;
    for (size_t i = 0; i < runs; i++)
        lowest = MIN(lowest, distances[i]);
    if (shifted < runs && lowest > PF_SPIKE_DEVIATIONS * self->deviation)
        rarity = MAX(rarity, rarity_of(self, count_spikes(self, distances, runs, lowest, direction),
                                       runs, runs));

    /* A young series has not yet shown how far it wanders. */
    double youth = YOUNG_RUNS / self->split;
    if (self->split >= PF_FEWEST_RUNS_TO_TRUST)
        youth = MIN(youth, MOST_FOR_YOUTH);
    shift.evidence = MIN(shift.size - youth, rarity - RARITY_DISCOUNT);
    return shift;
}
