#include "kinds/latency/analysis/sort.h"

#include <glib.h>
#include <string.h>

#define KEY_BITS 64
#define SIGN_BIT (G_GUINT64_CONSTANT(1) << (KEY_BITS - 1))
#define WIDEST_DIGIT_BITS 11
#define MOST_FOR_INSERTION 32

/* Returns: an integer that orders as @value does. */
static inline guint64 key_of(double value)
{
    guint64 bits = 0;

    memcpy(&bits, &value, sizeof bits);
    return bits & SIGN_BIT ? -bits : bits | SIGN_BIT;
}

static void insertion_sort(double *values, size_t count)
{
    for (size_t i = 1; i < count; i++) {
        double value = values[i];
        size_t place = i;

        for (; place > 0 && values[place - 1] > value; place--)
            values[place] = values[place - 1];
        values[place] = value;
    }
}

static void sort_by_digit(const double *from, double *to, size_t count, unsigned shift,
                          unsigned digit_bits)
{
    size_t places[1 << WIDEST_DIGIT_BITS];
    size_t mask = ((size_t)1 << digit_bits) - 1;
    size_t total = 0;

    memset(places, 0, (mask + 1) * sizeof places[0]);
    for (size_t i = 0; i < count; i++)
        places[(key_of(from[i]) >> shift) & mask]++;
    for (size_t digit = 0; digit <= mask; digit++) {
        size_t occurrences = places[digit];

        places[digit] = total;
        total += occurrences;
    }
    for (size_t i = 0; i < count; i++)
        to[places[(key_of(from[i]) >> shift) & mask]++] = from[i];
}

void pf_radix_sort(double *values, double *scratch, size_t count)
{
    if (count <= MOST_FOR_INSERTION) {
        insertion_sort(values, count);
        return;
    }

    unsigned digit_bits = MIN(g_bit_storage(count), WIDEST_DIGIT_BITS);
    guint64 differing = 0;
    for (size_t i = 1; i < count; i++)
        differing |= key_of(values[i]) ^ key_of(values[0]);

    double *from = values;
    for (unsigned shift = 0; shift < KEY_BITS;) {
        if (((differing >> shift) & 1) == 0) {
            shift++;
            continue;
        }

        double *to = from == values ? scratch : values;
        sort_by_digit(from, to, count, shift, digit_bits);
        from = to;
        shift += digit_bits;
    }
    if (from != values)
        memcpy(values, from, count * sizeof *values);
}
