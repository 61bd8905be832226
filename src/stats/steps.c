/* A quick scan proposes steps. Then the one with the least evidence is dropped and its neighbours
 * are weighed again, until all that remain have enough. */
#include "stats/steps.h"

#include <math.h>

/* The log odds that a new step needs. There are more places for an older one, and it has had more
 * time to show, so it needs more: this much for each factor e in its age. */
#define LEAST_EVIDENCE 0.3
#define NEW_STEP_RUNS 5
#define EVIDENCE_FOR_AGE 1.8
/* The scan proposes a step whose rough evidence is this share of what it will need. */
#define PROPOSING_SHARE 0.7
#define LEAST_PROPOSING_EVIDENCE 0.5

/* The scan compares the means of this many runs before and after each place, in every pairing. */
static const size_t spans[] = {4, 16, PF_STEP_REACH};

typedef struct {
    size_t position;
    double margin; /* its evidence less what it needs; NaN until it is weighed */
} Candidate;

typedef struct {
    const PfRunSeries *series;
    double strictness;
    double *sums;                            /* of the first i runs, with spikes cut down */
    double mean_variance[PF_STEP_REACH + 1]; /* of the mean of i runs */
    GArray *candidates;
} Search;

static double needed_evidence(const Search *search, size_t position)
{
    double age = CLAMP(search->series->count - position, NEW_STEP_RUNS, PF_STEP_REACH);

    return LEAST_EVIDENCE + search->strictness + EVIDENCE_FOR_AGE * log(age / NEW_STEP_RUNS);
}

static double median_of_three(double a, double b, double c)
{
    return MAX(MIN(a, b), MIN(MAX(a, b), c));
}

/* Returns: the median of the five runs around @i, or of the three at that end of the series. */
static double local_median(const PfRunSeries *series, size_t i)
{
    const double *x = series->values;

    if (i < 2)
        return median_of_three(x[0], x[1], x[2]);
    if (i + 2 >= series->count)
        return median_of_three(x[series->count - 3], x[series->count - 2], x[series->count - 1]);

    /* Neither the least nor the greatest of the four neighbours can be the median. */
    double low = MAX(MIN(x[i - 2], x[i - 1]), MIN(x[i + 1], x[i + 2]));
    double high = MIN(MAX(x[i - 2], x[i - 1]), MAX(x[i + 1], x[i + 2]));
    return median_of_three(low, high, x[i]);
}

static void prepare_scan(Search *search)
{
    const PfRunSeries *series = search->series;
    double deviation = series->noise.deviation;

    search->sums[0] = 0;
    for (size_t i = 0; i < series->count; i++) {
        double median = local_median(series, i);
        gboolean is_spike = fabs(series->values[i] - median) > PF_SPIKE_DEVIATIONS * deviation;

        search->sums[i + 1] = search->sums[i] + (is_spike ? median : series->values[i]);
    }
    for (size_t runs = 1; runs <= PF_STEP_REACH; runs++)
        search->mean_variance[runs] =
            deviation * deviation / pf_noise_effective_count(&series->noise, runs);
}

static double rough_evidence(const Search *search, size_t start, size_t end, size_t position)
{
    const double *sums = search->sums;
    double best = 0;

    for (size_t i = 0; i < G_N_ELEMENTS(spans); i++) {
        size_t before = MIN(spans[i], position - start);
        double mean_before = (sums[position] - sums[position - before]) / before;

        for (size_t j = 0; j < G_N_ELEMENTS(spans); j++) {
            size_t after = MIN(spans[j], end - position);
            double size = (sums[position + after] - sums[position]) / after - mean_before;
            double variance = search->mean_variance[before] + search->mean_variance[after];
            double evidence = size * size / (2 * variance);

            best = MAX(best, evidence);
        }
    }
    return best;
}

/* Returns: the best place for a step among the runs from @start to before @end; 0 if none. */
static size_t best_place(const Search *search, size_t start, size_t end)
{
    double best = LEAST_PROPOSING_EVIDENCE;
    size_t place = 0;

    for (size_t i = start + PF_CONFIRMING_RUNS; i + PF_CONFIRMING_RUNS <= end; i++) {
        double evidence = rough_evidence(search, start, end, i);

        if (evidence > best && evidence > PROPOSING_SHARE * needed_evidence(search, i)) {
            best = evidence;
            place = i;
        }
    }
    return place;
}

static Candidate *candidate_at(const Search *search, guint index)
{
    return &g_array_index(search->candidates, Candidate, index);
}

/* Returns: the first run of level number @index; the end of the series after the last level. */
static size_t level_start(const Search *search, guint index)
{
    if (index > search->candidates->len)
        return search->series->count;
    return index == 0 ? 0 : candidate_at(search, index - 1)->position;
}

static void propose(Search *search)
{
    for (guint level = 0; level <= search->candidates->len;) {
        size_t place =
            best_place(search, level_start(search, level), level_start(search, level + 1));
        Candidate candidate = {place, NAN};

        if (place == 0)
            level++;
        else
            g_array_insert_val(search->candidates, level, candidate);
    }
}

static void weigh(Search *search, guint index)
{
    Candidate *candidate = candidate_at(search, index);
    size_t start = level_start(search, index);
    size_t end = level_start(search, index + 2);
    double evidence = pf_step_evidence(search->series, start, end, &candidate->position);

    if (MIN(candidate->position - start, end - candidate->position) < PF_CONFIRMING_RUNS)
        candidate->margin = -INFINITY;
    else
        candidate->margin = evidence - needed_evidence(search, candidate->position);
}

/* Returns: whether a candidate was dropped. */
static gboolean drop_weakest(Search *search)
{
    guint count = search->candidates->len;
    guint weakest = 0;

    for (guint i = 0; i < count; i++) {
        if (isnan(candidate_at(search, i)->margin))
            weigh(search, i);
        if (candidate_at(search, i)->margin < candidate_at(search, weakest)->margin)
            weakest = i;
    }
    if (count == 0 || candidate_at(search, weakest)->margin >= 0)
        return FALSE;

    if (weakest > 0)
        candidate_at(search, weakest - 1)->margin = NAN;
    if (weakest + 1 < count)
        candidate_at(search, weakest + 1)->margin = NAN;
    g_array_remove_index(search->candidates, weakest);
    return TRUE;
}

GArray *pf_find_steps(const PfRunSeries *series, double strictness)
{
    GArray *steps = g_array_new(FALSE, FALSE, sizeof(size_t));
    if (series->count / 2 < PF_CONFIRMING_RUNS)
        return steps;

    g_autofree double *sums = g_new(double, series->count + 1);
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    Search search = {series, strictness, sums, .candidates = candidates};

    prepare_scan(&search);
    propose(&search);
    while (drop_weakest(&search))
        continue;
    for (guint i = 0; i < candidates->len; i++)
        g_array_append_val(steps, candidate_at(&search, i)->position);
    return steps;
}
