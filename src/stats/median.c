#include "stats/median.h"

#include <math.h>

/* A large prime. */
#define SCRAMBLER 2654435761U

/* Hoare's selection: puts at @wanted what sorting would, with nothing higher before it. Pivots are
 * drawn from a fixed sequence, so that no common order of the values makes it slow. */
static void select_nth(double *values, ptrdiff_t count, ptrdiff_t wanted)
{
    ptrdiff_t low = 0;
    ptrdiff_t high = count - 1;

    for (size_t draw = SCRAMBLER; low < high; draw += SCRAMBLER) {
        double pivot = values[low + (ptrdiff_t)(draw % (size_t)(high - low + 1))];
        ptrdiff_t left = low;
        ptrdiff_t right = high;

        while (left <= right) {
            while (values[left] < pivot)
                left++;
            while (values[right] > pivot)
                right--;
            if (left <= right) {
                double swapped = values[left];

                values[left++] = values[right];
                values[right--] = swapped;
            }
        }
        if (right < wanted)
            low = left;
        if (wanted < left)
            high = right;
    }
}

double pf_median(double *values, size_t count)
{
    size_t middle = count / 2;

    if (count == 0)
        return NAN;
    select_nth(values, (ptrdiff_t)count, (ptrdiff_t)middle);
    if (count % 2 == 1)
        return values[middle];
    select_nth(values, (ptrdiff_t)middle, (ptrdiff_t)middle - 1);
    return (values[middle - 1] + values[middle]) / 2;
}
