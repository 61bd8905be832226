#include "stats/median.h"

#include <math.h>
#include <stdint.h>

/* A large prime. */
#define SCRAMBLER 2654435761U

/* Moves the values below @limit to the front, without a branch to mispredict.
 * Returns: how many they are. */
static size_t partition(double *values, size_t count, double limit)
{
    size_t below = 0;

    for (size_t i = 0; i < count; i++) {
        double value = values[i];

        values[i] = values[below];
        values[below] = value;
        below += value < limit;
    }
    return below;
}

/* Quickselect: puts at @wanted what sorting would, with nothing higher before it. Pivots are drawn
 * from a fixed sequence, so that no common order of the values makes it slow. */
static void select_nth(double *values, size_t count, size_t wanted)
{
    for (uint32_t draw = SCRAMBLER; count > 1; draw += SCRAMBLER) {
        double pivot = values[(size_t)(draw / (UINT32_MAX + 1.0) * count)];
        size_t below = partition(values, count, pivot);

        if (wanted < below) {
            count = below;
            continue;
        }
        if (below == 0) {
            if (pivot == INFINITY)
                return;
            below = partition(values, count, nextafter(pivot, INFINITY));
            if (wanted < below)
                return;
        }
        values += below;
        count -= below;
        wanted -= below;
    }
}

double pf_median(double *values, size_t count)
{
    size_t middle = count / 2;

    if (count == 0)
        return NAN;
    select_nth(values, count, middle);
    if (count % 2 == 1)
        return values[middle];

    double lower = values[0];
    for (size_t i = 1; i < middle; i++)
        lower = values[i] > lower ? values[i] : lower;
    return (lower + values[middle]) / 2;
}
