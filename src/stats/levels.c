#include "stats/levels.h"

#include "stats/moments.h"
#include "stats/student.h"

#include <math.h>

/* Runs that noise would give more often than this are no jump. */
#define MOST_JUMP_CHANCE 0.005
/* A jump that has lasted this long without being confirmed is given up. */
#define LONGEST_JUMP 10
/* A short series cannot tell its correlation, and is taken to have at least this much. */
#define SHORT_SERIES 40
#define UNKNOWN_CORRELATION 0.6
/* One stray run is no jump in a series that had this many of half its size in so many runs. */
#define USUAL_SPIKES 2
#define SPIKE_MEMORY 128

typedef struct {
    const double *raw;
    double origin;
    double unit; /* of the linear scale; 0 on the logarithmic one */
    PfRunSeries series;
    double *residuals; /* of each run from its level, on the series' scale */
} Scaled;

/* Returns: (transfer full): the values on a scale where 0.01 is about one percent. */
static double *rescale(Scaled *self, size_t count)
{
    double *values = g_new(double, count);
    double mean_size = 0;
    gboolean is_positive = TRUE;

    for (size_t i = 0; i < count; i++) {
        mean_size += fabs(self->raw[i] - self->origin) / count;
        is_positive = is_positive && self->raw[i] > self->origin;
    }
    if (!is_positive)
        self->unit = mean_size > 0 ? mean_size : 1;
    for (size_t i = 0; i < count; i++) {
        double distance = self->raw[i] - self->origin;

        values[i] = is_positive ? log(distance) : distance / self->unit;
    }
    return values;
}

/* Sets the residuals of these runs too. The error is left for when the noise is known. */
static PfLevel measure_level(Scaled *self, size_t start, size_t end)
{
    const double *values = self->series.values;
    double median = pf_typical_value(values + start, end - start);
    double nearest = INFINITY;
    PfMoments raw = {0};
    double sum = 0;

    for (size_t i = start; i < end; i++)
        nearest = MIN(nearest, fabs(values[i] - median));
    for (size_t i = start; i < end; i++) {
        if (fabs(values[i] - median) <=
            nearest + PF_SPIKE_DEVIATIONS * self->series.noise.deviation) {
            pf_moments_add(&raw, self->raw[i]);
            sum += values[i];
        }
    }
    for (size_t i = start; i < end; i++)
        self->residuals[i] = values[i] - sum / raw.count;
    return (PfLevel){start, end, raw.mean, NAN, NAN};
}

/* Returns: the noise of the last runs before @end about their levels, without spikes. */
static PfNoise recent_noise(const Scaled *self, size_t end, size_t level_count, double *freedom)
{
    double guess = self->series.noise.deviation;
    double limit = (PF_SPIKE_DEVIATIONS + 1) * guess;
    double squares = 0;
    double products = 0;
    double previous = 0;
    double kept = 0;

    for (size_t i = end - MIN(end, PF_STEP_REACH); i < end; i++) {
        double residual = fabs(self->residuals[i]) <= limit ? self->residuals[i] : 0;

        kept += residual == self->residuals[i];
        squares += residual * residual;
        products += residual * previous;
        previous = residual;
    }

    double levels = end > PF_STEP_REACH ? 1 : level_count;
    double deviation = fmax(sqrt(squares / fmax(kept - levels, 1)), guess);
    double correlation =
        CLAMP(products / (fmax(kept, 1) * deviation * deviation), 0, PF_MOST_CORRELATION);
    *freedom = fmax((kept - levels) * (1 - correlation * correlation), 1);
    return (PfNoise){deviation, correlation};
}

static gboolean is_usual_spike(const Scaled *self, size_t start, double size)
{
    double limit = fmax(fabs(size) / 2, PF_SPIKE_DEVIATIONS * self->series.noise.deviation);
    size_t spikes = 0;

    for (size_t i = start - MIN(start, SPIKE_MEMORY); i < start; i++)
        spikes += self->residuals[i] * size > 0 && fabs(self->residuals[i]) > limit;
    return spikes >= USUAL_SPIKES;
}

/* Returns: the chance that noise would put all runs from @start on so far to one side of the level
 * that starts at @level_start. */
static double jump_chance(Scaled *self, size_t level_start, size_t start, size_t level_count)
{
    const double *values = self->series.values;
    size_t count = self->series.count;
    size_t first = MAX(level_start, start - MIN(start, PF_STEP_REACH));
    double level = values[first] - self->residuals[first];
    double lowest = INFINITY;
    double highest = -INFINITY;

    for (size_t i = start; i < count; i++) {
        lowest = MIN(lowest, values[i] - level);
        highest = MAX(highest, values[i] - level);
    }

    double size = lowest > 0 ? lowest : MIN(highest, 0);
    if (fabs(size) < self->series.noise.deviation)
        return 1;

    measure_level(self, level_start, start);
    size += level - (values[first] - self->residuals[first]);

    double freedom = 0;
    PfNoise noise = recent_noise(self, start, level_count, &freedom);
    double runs = count - start;
    if (runs == 1 && is_usual_spike(self, start, size))
        return 1;

    if (start < SHORT_SERIES)
        noise.correlation = fmax(noise.correlation, UNKNOWN_CORRELATION);

    double variance = 1 / pf_noise_effective_count(&noise, runs) +
                      1 / pf_noise_effective_count(&noise, start - level_start);
    return pf_student_tail(fabs(size) / (noise.deviation * sqrt(variance)), freedom);
}

/* Takes the jump, if there is one, off the end of the last level. */
static void find_jump(Scaled *self, PfLevels *found)
{
    size_t count = self->series.count;
    PfLevel *last = &g_array_index(found->levels, PfLevel, found->levels->len - 1);
    size_t earliest = MAX(last->start + PF_CONFIRMING_RUNS, PF_LEAST_RUNS - 1);

    found->jump = (PfLevel){count, count, NAN, NAN, NAN};
    found->jump_chance = MOST_JUMP_CHANCE;
    for (size_t start = count - 1; start >= earliest && count - start <= LONGEST_JUMP; start--) {
        double chance = jump_chance(self, last->start, start, found->levels->len);

        if (chance < found->jump_chance) {
            found->jump_chance = chance;
            found->jump.start = start;
        }
    }
    *last = measure_level(self, last->start, found->jump.start);
    if (found->jump.start < count)
        found->jump = measure_level(self, found->jump.start, count);
    else
        found->jump_chance = 1;
}

static void set_error(const Scaled *self, const PfNoise *noise, PfLevel *level)
{
    double unit = self->unit > 0 ? self->unit : level->value - self->origin;
    double runs = pf_noise_effective_count(noise, level->end - level->start);

    level->run_error = unit * noise->deviation;
    level->error = level->run_error / sqrt(runs);
}

PfLevels pf_find_levels(const double *values, size_t count, double origin, double strictness)
{
    g_assert(count >= PF_LEAST_RUNS);

    g_autofree double *residuals = g_new0(double, count);
    Scaled self = {.raw = values, .origin = origin, .residuals = residuals};
    g_autofree double *scaled = rescale(&self, count);
    self.series = (PfRunSeries){scaled, count, pf_noise_guess(scaled, count)};

    g_autoptr(GArray) ends = pf_find_steps(&self.series, strictness);
    PfLevels found = {.levels = g_array_new(FALSE, FALSE, sizeof(PfLevel))};
    g_array_append_val(ends, count);
    for (size_t i = 0, start = 0; i < ends->len; i++) {
        PfLevel level = measure_level(&self, start, g_array_index(ends, size_t, i));

        g_array_append_val(found.levels, level);
        start = level.end;
    }
    find_jump(&self, &found);

    PfNoise noise = recent_noise(&self, found.jump.start, found.levels->len, &found.freedom);
    for (guint i = 0; i < found.levels->len; i++)
        set_error(&self, &noise, &g_array_index(found.levels, PfLevel, i));
    if (found.jump.start < count)
        set_error(&self, &noise, &found.jump);
    return found;
}

void pf_levels_clear(PfLevels *self)
{
    g_clear_pointer(&self->levels, g_array_unref);
}
