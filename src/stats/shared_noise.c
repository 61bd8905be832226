#include "stats/shared_noise.h"

#include "stats/median.h"
#include "stats/noise.h"
#include "stats/ranking.h"

#include <math.h>

#define LEAST_PEERS 4
#define LEAST_RUNS 16
/* A series' shared noise is read from so many peers, those whose changes are most like its own. */
#define NEAREST_PEERS 7
/* Most of them must be so many standard errors more alike than by chance. */
#define LEAST_LIKENESS_ERRORS 2
/* Keeps a near copy of the series from outweighing all others. */
#define LEAST_UNLIKENESS 0.02
/* A peer counts as at most so far from the others, and a change as so many times the mean one. */
#define STRAY_SCATTERS 1.5
#define LARGEST_CHANGE 3
/* The shared noise is taken out if it leaves no more than this share of the noise. */
#define MOST_NOISE_LEFT 0.8

/* The last changes from run to run. Tonight's has no say in who resembles whom. */
typedef struct {
    double changes[PF_REACH];
    double size; /* the root of their sum of squares */
} Pattern;

struct PfPeers {
    const double *const *residuals;
    size_t count, runs;
    size_t changes; /* in a pattern */
    Pattern patterns[PF_MOST_PEERS];
};

static double known(double value)
{
    return isnan(value) ? 0 : value;
}

static double product(const PfPeers *self, const Pattern *a, const Pattern *b)
{
    double sum = 0;

    for (size_t i = 0; i < self->changes; i++)
        sum += a->changes[i] * b->changes[i];
    return sum;
}

static void trace(const PfPeers *self, const double *values, Pattern *pattern)
{
    const double *first = values + self->runs - 2 - self->changes;
    double mean = 0;

    for (size_t i = 0; i < self->changes; i++) {
        pattern->changes[i] = known(first[i + 1] - first[i]);
        mean += fabs(pattern->changes[i]) / self->changes;
    }
    for (size_t i = 0; i < self->changes; i++)
        pattern->changes[i] =
            CLAMP(pattern->changes[i], -LARGEST_CHANGE * mean, LARGEST_CHANGE * mean);
    pattern->size = sqrt(product(self, pattern, pattern));
}

PfPeers *pf_peers_new(const double *const *residuals, size_t count, size_t runs)
{
    PfPeers *self = g_new0(PfPeers, 1);

    g_assert(count <= PF_MOST_PEERS);
    if (count <= LEAST_PEERS || runs < LEAST_RUNS)
        return self;
    self->residuals = residuals;
    self->count = count;
    self->runs = runs;
    self->changes = MIN(runs - 2, PF_REACH);
    for (size_t i = 0; i < count; i++)
        trace(self, residuals[i], &self->patterns[i]);
    return self;
}

void pf_peers_exclude(PfPeers *self, size_t index)
{
    self->patterns[index].size = 0;
}

/* The peers from which one series' shared noise is read. */
typedef struct {
    size_t count;
    const double *residuals[NEAREST_PEERS];
    double factors[NEAREST_PEERS]; /* to the size of the series' own noise */
    double weights[NEAREST_PEERS];
    double scatter; /* of a peer's word on a run */
} Nearest;

static Nearest find_nearest(const PfPeers *self, const double *residuals, const Pattern *own)
{
    double likeness[PF_MOST_PEERS]; /* the correlation of the changes */
    Nearest nearest = {0};

    for (size_t i = 0; i < self->count; i++) {
        double sizes = own->size * self->patterns[i].size;

        likeness[i] = self->residuals[i] != residuals && sizes > 0
                          ? product(self, own, &self->patterns[i]) / sizes
                          : 0;
    }

    g_autoptr(GArray) best = pf_highest(likeness, self->count, 0, NEAREST_PEERS);
    double middle =
        best->len >= LEAST_PEERS ? MIN(likeness[pf_index_at(best, best->len / 2)], 1) : 0;
    if (middle < LEAST_LIKENESS_ERRORS / sqrt(self->changes))
        return nearest;

    nearest.count = best->len;
    nearest.scatter = own->size * sqrt((1 - middle * middle) / (2 * self->changes));
    for (guint i = 0; i < best->len; i++) {
        guint peer = pf_index_at(best, i);

        nearest.residuals[i] = self->residuals[peer];
        nearest.factors[i] = own->size / self->patterns[peer].size;
        nearest.weights[i] = 1 / (1 + LEAST_UNLIKENESS - pow(likeness[peer], 2));
    }
    return nearest;
}

/* Returns: the peers' weighted mean for @run, with those that stray from the rest drawn in. */
static double consensus(const Nearest *nearest, size_t run)
{
    double values[NEAREST_PEERS];
    double sorted[NEAREST_PEERS];
    double sum = 0;
    double weight = 0;

    for (size_t i = 0; i < nearest->count; i++)
        sorted[i] = values[i] = known(nearest->residuals[i][run]) * nearest->factors[i];

    double median = pf_median(sorted, nearest->count);
    for (size_t i = 0; i < nearest->count; i++) {
        sum += nearest->weights[i] * CLAMP(values[i] - median, -STRAY_SCATTERS * nearest->scatter,
                                           STRAY_SCATTERS * nearest->scatter);
        weight += nearest->weights[i];
    }
    return median + sum / weight;
}

gboolean pf_shared_noise(const PfPeers *self, const double *residuals, double *noise)
{
    Pattern own;
    Pattern shared;
    Pattern left;

    if (self->count == 0)
        return FALSE;
    trace(self, residuals, &own);

    Nearest nearest = find_nearest(self, residuals, &own);
    if (nearest.count == 0)
        return FALSE;
    for (size_t run = 0; run < self->runs; run++)
        noise[run] = consensus(&nearest, run);
    trace(self, noise, &shared);
    if (shared.size == 0)
        return FALSE;

    double factor = product(self, &own, &shared) / pow(shared.size, 2);
    g_autofree double *rest = g_new(double, self->runs);
    for (size_t run = 0; run < self->runs; run++) {
        noise[run] *= factor;
        rest[run] = residuals[run] - noise[run];
    }
    trace(self, rest, &left);
    return left.size <= MOST_NOISE_LEFT * own.size;
}
