#include "stats/steps.h"

#include "stats/first_runs.h"

#include <math.h>

/* About -log of the chance that noise passes one test. */
#define LEAST_EVIDENCE 1.6
/* A step that was found stays while its level has this share of the evidence, and a little more as
 * it grows longer. */
#define HOLDING_SHARE 0.45
#define HOLDING_GROWTH 0.7
#define SHORTEST_FIRST_LEVEL 5
/* A step is placed within so many runs of where it was found, towards the level of so many runs.
 * No spike counts for more than this against a place. */
#define FARTHEST_MOVE 8
#define SAME_STEP 0.75
#define PLACING_RUNS 5
#define MOST_COST_OF_A_RUN 3
/* Only runs whose plain mean has this share of the t that a step needs are tested. */
#define SCREENING_SHARE 0.8
#define SCREENING_BLOCK 16

/* Each run is tested together with those just before it, in stretches of these lengths. */
static const size_t lengths[] = {PF_CONFIRMING_RUNS, 4, 5, 7, 10, 14, 20, 28, 40};

typedef struct {
    const PfTrack *track;
    double needed; /* evidence */
    double *residuals;
    double *sums;    /* of the first i runs, without spikes */
    double *screens; /* for each block of runs: the squared shift that is worth a test */
    double variances[PF_REACH + 1];     /* of the mean of i runs, in squared deviations */
    size_t start;                       /* of the level so far */
    PfBackground backgrounds[PF_REACH]; /* of the last splits that were tested */
} Search;

typedef struct {
    size_t split, end;
    double evidence;
} Step;

PfLevel pf_measure_level(const PfTrack *track, size_t start, size_t end)
{
    double deviation = pf_deviation_at(track, end - MIN(end - start, PF_CONFIRMING_RUNS), NULL);
    double limit = PF_SPIKE_DEVIATIONS * deviation;

    return (PfLevel){
        .start = start,
        .end = end,
        .value = pf_typical_value(track->values + start, end - start, limit),
        .error = deviation / sqrt(pf_effective_runs(end - start, track->correlation)),
    };
}

/* A first level that is shorter says too little to test later runs against. */
static size_t earliest_split(const Search *search)
{
    return MAX(search->start + PF_CONFIRMING_RUNS, SHORTEST_FIRST_LEVEL);
}

static void prepare_screen(Search *search)
{
    const PfTrack *track = search->track;

    search->sums[0] = 0;
    pf_remove_spikes(track->values, track->count, search->sums + 1);
    for (size_t i = 1; i <= track->count; i++)
        search->sums[i] += search->sums[i - 1];
    for (size_t i = 0; i < track->count; i += SCREENING_BLOCK) {
        double deviation = pf_deviation_at(track, MIN(i + SCREENING_BLOCK, track->count - 1), NULL);

        search->screens[i / SCREENING_BLOCK] =
            2 * search->needed * pow(SCREENING_SHARE * deviation, 2);
    }
    for (size_t runs = 1; runs <= PF_REACH; runs++)
        search->variances[runs] = 1 / pf_effective_runs(runs, track->correlation);
}

/* Returns: the plain shift of the @runs runs from @split on, or 0 if it is not worth a test. */
static double screen(const Search *search, size_t split, size_t runs)
{
    const double *sums = search->sums;
    size_t before = MIN(split - search->start, PF_REACH);
    double shift =
        (sums[split + runs] - sums[split]) / runs - (sums[split] - sums[split - before]) / before;
    double variance = search->variances[runs] + search->variances[before];

    return shift * shift > search->screens[split / SCREENING_BLOCK] * variance ? shift : 0;
}

static const PfBackground *background_at(Search *search, size_t split)
{
    PfBackground *background = &search->backgrounds[split % PF_REACH];

    if (background->split != split || background->start < search->start)
        pf_background_init(background, search->track, search->residuals, search->start, split);
    return background;
}

/* Returns: the best of the stretches that end before the run @end. */
static Step test_stretches(Search *search, size_t end)
{
    Step best = {.end = end};

    for (size_t i = 0; i < G_N_ELEMENTS(lengths); i++) {
        if (earliest_split(search) + lengths[i] > end)
            break;

        size_t split = end - lengths[i];
        double shift = screen(search, split, lengths[i]);
        if (shift == 0)
            continue;

        double evidence =
            pf_test_shift(background_at(search, split), lengths[i], shift > 0 ? 1 : -1).evidence;
        if (evidence > best.evidence)
            best = (Step){split, end, evidence};
    }

    /* Long stretches overlap more from run to run, and so give noise fewer chances. */
    if (best.evidence > 0)
        best.evidence += log((double)(end - best.split) / PF_CONFIRMING_RUNS) / 2;
    return best;
}

/* Returns: the best step that ends the first few runs, by what the runs before @end say of them. */
static Step test_first_runs(const Search *search, size_t end)
{
    Step best = {.end = end};

    if (search->start > 0 || end > PF_REACH)
        return best;
    for (size_t split = 2; split < PF_FEWEST_RUNS_TO_TRUST && split + PF_CONFIRMING_RUNS <= end;
         split++) {
        double shift = screen(search, split, end - split);
        if (shift == 0)
            continue;

        double evidence =
            pf_test_first_runs(search->track, split, end, shift > 0 ? 1 : -1).evidence;
        if (evidence > best.evidence)
            best = (Step){split, end, evidence};
    }
    return best;
}

/* The runs up to @end tell the new level better than those that raised the alarm, unless they lie
 * beyond another step. */
static double new_level(const PfTrack *track, const Step *step, size_t end,
                        const PfBackground *before)
{
    double limit = PF_SPIKE_DEVIATIONS * before->deviation;
    size_t runs = MIN(step->end - step->split, PLACING_RUNS);
    double first = pf_typical_value(track->values + step->end - runs, runs, limit) - before->level;
    size_t later_runs = MIN(end - step->split, PLACING_RUNS);
    double later =
        pf_typical_value(track->values + end - later_runs, later_runs, limit) - before->level;

    return before->level + (fabs(later - first) < SAME_STEP * fabs(first) ? later : first);
}

/* Returns: the median of the places near @step's where it may be, each by its likelihood. */
static size_t place(const Search *search, const Step *step)
{
    const PfTrack *track = search->track;
    PfBackground before;
    pf_background_init(&before, track, search->residuals, search->start, step->split);

    size_t earliest = search->start == 0 ? 1 : earliest_split(search);
    size_t first = MAX(earliest, step->split - MIN(step->split, FARTHEST_MOVE));
    size_t last = MIN(step->split + FARTHEST_MOVE,
                      MIN(step->end + FARTHEST_MOVE, track->count) - PF_CONFIRMING_RUNS);
    size_t end = last + PF_CONFIRMING_RUNS;
    double limit = 2 * before.deviation;
    double after = new_level(track, step, MAX(step->end, end), &before);
    double low = MIN(before.level, after) - limit;
    double high = MAX(before.level, after) + limit;
    double variance = pow(before.deviation, 2) * (1 - pow(track->correlation, 2));
    double scores[2 * FARTHEST_MOVE + 1] = {0};
    double best = -INFINITY;

    for (size_t split = first; split <= last; split++) {
        double previous = 0;
        double cost = 0;

        for (size_t i = first - MIN(first, 2); i < end; i++) {
            double residual =
                CLAMP(track->values[i], low, high) - (i < split ? before.level : after);

            cost += MIN(pow(residual - track->correlation * previous, 2) / (2 * variance),
                        MOST_COST_OF_A_RUN);
            previous = CLAMP(residual, -limit, limit);
        }
        scores[split - first] = -cost;
        best = MAX(best, -cost);
    }

    double total = 0;
    for (size_t i = 0; i <= last - first; i++)
        scores[i] = total += exp(scores[i] - best);

    size_t median = 0;
    while (median < last - first && scores[median] < total / 2)
        median++;
    return first + median;
}

static gboolean holds(const Search *search, PfShift shift, size_t runs)
{
    return shift.evidence >= HOLDING_SHARE * search->needed +
                                 HOLDING_GROWTH * (1 + log((double)runs / PF_CONFIRMING_RUNS));
}

static gboolean has_held(const Search *search, const PfLevel *previous, const PfLevel *level)
{
    size_t runs = MIN(level->end - level->start, PF_REACH);
    int direction = level->value > previous->value ? 1 : -1;
    PfBackground background;
    PfTrack track = *search->track;

    track.witness = NULL;
    if (level->start < PF_FEWEST_RUNS_TO_TRUST &&
        holds(search, pf_test_first_runs(&track, level->start, level->end, direction),
              level->start))
        return TRUE;
    pf_background_init(&background, &track, search->residuals, previous->start, level->start);
    return holds(search, pf_test_shift(&background, runs, direction), runs);
}

static void close_level(Search *search, GArray *levels, size_t end)
{
    PfLevel level = pf_measure_level(search->track, search->start, end);

    /* In hindsight, what looked like a step may have been a passing spell. */
    if (levels->len > 0) {
        const PfLevel *previous = &g_array_index(levels, PfLevel, levels->len - 1);

        if (!has_held(search, previous, &level)) {
            level = pf_measure_level(search->track, previous->start, end);
            g_array_set_size(levels, levels->len - 1);
        }
    }
    g_array_append_val(levels, level);
    for (size_t i = level.start; i < end; i++)
        search->residuals[i] = search->track->values[i] - level.value;
    search->start = end;
}

GArray *pf_find_steps(const PfTrack *track, double strictness, double *residuals)
{
    GArray *levels = g_array_new(FALSE, FALSE, sizeof(PfLevel));
    g_autofree double *sums = g_new(double, track->count + 1);
    g_autofree double *screens = g_new(double, track->count / SCREENING_BLOCK + 1);
    Search search = {
        .track = track,
        .needed = LEAST_EVIDENCE + strictness,
        .residuals = residuals,
        .sums = sums,
        .screens = screens,
    };

    prepare_screen(&search);
    for (size_t end = 2 * PF_CONFIRMING_RUNS; end <= track->count; end++) {
        Step step = test_stretches(&search, end);

        if (step.evidence < search.needed)
            step = test_first_runs(&search, end);
        if (step.evidence >= search.needed) {
            close_level(&search, levels, place(&search, &step));
            end = search.start;
        }
    }
    close_level(&search, levels, track->count);
    return levels;
}
