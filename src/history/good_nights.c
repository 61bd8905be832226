#include "history/good_nights.h"

#include "stats/median.h"
#include "verdict/reference.h"
#include "verdict/shortfall.h"

#include <math.h>

/* A night agrees with the level within so many deviations, or within the threshold. */
#define AGREEING_DEVIATIONS 3
#define LEAST_NOISE 0.01
#define LEAST_CHANGES_FOR_NOISE 5
/* The median distance between two draws of a normal variable, in deviations. */
#define MEDIAN_DISTANCE 0.954

static int compare_oldest_first(gconstpointer a, gconstpointer b)
{
    return (int)((const PfReplicate *)b)->night - (int)((const PfReplicate *)a)->night;
}

GArray *pf_list_earlier_nights(const PfWatched *series)
{
    GArray *nights = g_array_new(FALSE, FALSE, sizeof(PfEarlierNight));
    g_autofree double *values = g_new(double, series->replicates->len + 1);

    g_array_sort(series->replicates, compare_oldest_first);

    const PfReplicate *runs = (const PfReplicate *)series->replicates->data;
    for (guint first = 0, end = 0; first < series->replicates->len; first = end) {
        for (; end < series->replicates->len && runs[end].night == runs[first].night; end++)
            values[end - first] = runs[end].value;

        PfEarlierNight night = {.age = runs[first].night, .value = pf_median(values, end - first)};
        night.badness = (series->lower_is_worse ? -1 : 1) *
                        log(fmax(night.value - series->origin, G_MINDOUBLE));
        g_array_append_val(nights, night);
    }
    return nights;
}

/* From the changes between neighbours, of which a step is only one. */
static double nightly_noise(const GArray *nights)
{
    if (nights->len <= LEAST_CHANGES_FOR_NOISE)
        return 2 * LEAST_NOISE;

    g_autofree double *changes = g_new(double, nights->len);
    for (guint i = 1; i < nights->len; i++)
        changes[i - 1] =
            fabs(pf_night_at(nights, i)->badness - pf_night_at(nights, i - 1)->badness);
    return fmax(LEAST_NOISE, pf_median(changes, nights->len - 1) / MEDIAN_DISTANCE);
}

double pf_level_of_nights(const GArray *good)
{
    double values[PF_MOST_REFERENCE_NIGHTS];

    for (guint i = 0; i < good->len; i++)
        values[i] = pf_night_at(good, i)->badness;
    return pf_median(values, good->len);
}

GArray *pf_find_good_nights(const GArray *nights, double threshold, guint *worse_nights)
{
    GArray *good = g_array_new(FALSE, FALSE, sizeof(PfEarlierNight));
    double reach = fmax(log1p(threshold / 100), AGREEING_DEVIATIONS * nightly_noise(nights));
    guint better = 0;

    g_array_append_vals(good, pf_night_at(nights, 0), 1);
    for (guint i = 1; i < nights->len; i++) {
        double distance = pf_night_at(nights, i)->badness - pf_level_of_nights(good);

        better = distance < -reach ? better + 1 : 0;
        if (distance <= reach)
            *worse_nights = 0;
        else if (*worse_nights == 0)
            *worse_nights = pf_night_at(nights, i)->age;

        /* A young level needs no longer to be replaced than it has stood itself. */
        if (better > 0 && better >= MIN(PF_LASTING_NIGHTS, good->len + 1)) {
            g_array_set_size(good, 0);
            g_array_append_vals(good, pf_night_at(nights, i + 1 - better), better);
            better = 0;
        } else if (fabs(distance) <= reach && good->len < PF_MOST_REFERENCE_NIGHTS) {
            g_array_append_vals(good, pf_night_at(nights, i), 1);
        }
    }
    return good;
}

GArray *pf_find_usual_nights(const GArray *nights)
{
    guint count = MIN(nights->len, PF_USUAL_NIGHTS);

    return g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(PfEarlierNight)),
                               pf_night_at(nights, nights->len - count), count);
}

double pf_largest_spike(const GArray *nights, guint worse_nights)
{
    double largest = 0;

    for (guint i = 1; i < nights->len; i++) {
        const PfEarlierNight *night = pf_night_at(nights, i);

        if (night->age != worse_nights)
            largest = fmax(largest, fabs(night->badness - night[-1].badness));
    }
    return largest;
}
