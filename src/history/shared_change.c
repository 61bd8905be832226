#include "history/shared_change.h"

#include "stats/median.h"
#include "verdict/together.h"

#include <math.h>

/* So many runs on either side of a change tell how far a series moved with it. */
#define RUNS_A_SIDE 15

static double median_between(const PfTrend *trend, size_t from, size_t to)
{
    double values[RUNS_A_SIDE];
    size_t count = 0;

    for (size_t place = to; place-- > from && count < RUNS_A_SIDE;) {
        if (isfinite(trend->values[place]))
            values[count++] = trend->values[place];
    }
    return pf_median(values, count);
}

/* Returns: the place in the window where the change of @check began; 0 if that is before it. */
static size_t start_of(const PfCheck *check)
{
    const PfTrend *trend = check->trend;

    return trend->change.first_run != NULL ? trend->change.start : trend->run_count - 1;
}

static PfMovement movement_since(PfCheck *check, size_t start)
{
    const PfTrend *trend = check->trend;
    PfMovement movement = {.check = check, .is_of_another_time = start_of(check) != start};

    if (start > 0)
        movement.worsening =
            pf_worsening(check->watched, median_between(trend, trend->first_judged, start),
                         median_between(trend, start, trend->run_count));
    else if (pf_check_has_moved(check))
        movement.worsening = pf_worsening(check->watched, check->before, check->after);
    return movement;
}

void pf_mark_shared_changes(const GPtrArray *checks, double threshold)
{
    g_autoptr(GHashTable) starts = g_hash_table_new(NULL, NULL);
    g_autofree PfMovement *movements = g_new(PfMovement, checks->len);

    for (guint i = 0; i < checks->len; i++) {
        size_t start = start_of(checks->pdata[i]);
        if (!pf_check_has_moved(checks->pdata[i]) ||
            !g_hash_table_add(starts, GSIZE_TO_POINTER(start)))
            continue;

        for (guint j = 0; j < checks->len; j++)
            movements[j] = movement_since(checks->pdata[j], start);
        pf_mark_moved_together(movements, checks->len, threshold);
    }
}
