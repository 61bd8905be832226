#include "stats/ranking.h"

#include "stats/moments.h"

static int compare_highest_first(gconstpointer a, gconstpointer b, gpointer data)
{
    const double *scores = data;

    return pf_order(scores[*(const guint *)b], scores[*(const guint *)a]);
}

GArray *pf_highest(const double *scores, guint count, double floor, size_t limit)
{
    GArray *indexes = g_array_new(FALSE, FALSE, sizeof(guint));

    for (guint i = 0; i < count; i++) {
        if (scores[i] > floor)
            g_array_append_val(indexes, i);
    }
    g_array_sort_with_data(indexes, compare_highest_first, (gpointer)scores);
    return g_array_set_size(indexes, MIN(indexes->len, limit));
}
