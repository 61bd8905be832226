#include "stats/rank_sums.h"

#include "stats/moments.h"

#include <glib.h>
#include <stdlib.h>

typedef struct {
    double value;
    size_t place;
} Ranked;

static int compare_values(const void *a, const void *b)
{
    return pf_order(((const Ranked *)a)->value, ((const Ranked *)b)->value);
}

/* Sets @above to how many others are higher than each of the @values; a tie counts half. */
static void count_higher(const double *values, size_t count, double *above)
{
    g_autofree Ranked *sorted = g_new(Ranked, count);

    for (size_t i = 0; i < count; i++)
        sorted[i] = (Ranked){.value = values[i], .place = i};
    qsort(sorted, count, sizeof *sorted, compare_values);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && sorted[end].value == sorted[first].value)
            end++;
        for (size_t i = first; i < end; i++)
            above[sorted[i].place] = (double)(count - end) + (double)(end - first - 1) / 2;
    }
}

void pf_shares_of_rising_pairs(const double *values, size_t count, double *shares)
{
    g_autofree double *above = g_new0(double, count);
    double rising = 0;

    count_higher(values, count, above);
    for (size_t split = 1; split < count; split++) {
        /* The value that joins the earlier ones no longer pairs with them. */
        rising += above[split - 1] - (double)(split - 1);
        shares[split] = rising / (double)(split * (count - split));
    }
}
