#include "history/shared_change.h"

#include "stats/median.h"

#include <math.h>

/* Fewer things than this may well have one cause in the program. */
#define LEAST_SUBJECTS 5
/* So many runs on either side of a change tell how far a series moved with it. */
#define RUNS_A_SIDE 15
/* A series moved with the others if it is within this factor of their change. */
#define LIKENESS 2

static gboolean has_moved(const PfCheck *check)
{
    return check->outcome <= PF_OUTCOME_IMPROVEMENT || check->is_told;
}

/* Returns: the logarithm of the ratio, positive for the worse; NaN if there is none. */
static double worsening(const PfWatched *series, double before, double after)
{
    double ratio = (after - series->origin) / (before - series->origin);

    return ratio > 0 ? log(ratio) * (series->lower_is_worse ? -1 : 1) : NAN;
}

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

/* Returns: how far the median series has got worse since the run @start of the window, or since
 * before the window if that is 0. */
static double typical_worsening(const GPtrArray *checks, size_t start)
{
    g_autofree double *changes = g_new(double, checks->len);
    size_t count = 0;

    for (guint i = 0; i < checks->len; i++) {
        const PfCheck *check = checks->pdata[i];
        const PfTrend *trend = check->trend;

        if (start > 0)
            changes[count] =
                worsening(check->watched, median_between(trend, trend->first_judged, start),
                          median_between(trend, start, trend->run_count));
        else
            changes[count] =
                has_moved(check) ? worsening(check->watched, check->before, check->after) : 0;
        count += isfinite(changes[count]) != 0;
    }
    return pf_median(changes, count);
}

/* Most series of a call tree or a pipeline also move when a part that they share does. */
static gboolean has_many_causes(const GPtrArray *checks)
{
    g_autoptr(GHashTable) subjects = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) blamed = g_hash_table_new(g_str_hash, g_str_equal);
    guint moved = 0;
    guint most = 0;

    for (guint i = 0; i < checks->len; i++) {
        const PfCheck *check = checks->pdata[i];

        g_hash_table_add(subjects, (gpointer)check->subject);
        moved += has_moved(check);
        if (has_moved(check) && check->culprit != NULL) {
            guint times = GPOINTER_TO_UINT(g_hash_table_lookup(blamed, check->culprit)) + 1;

            g_hash_table_insert(blamed, (gpointer)check->culprit, GUINT_TO_POINTER(times));
            most = MAX(most, times);
        }
    }
    return moved > 0 && g_hash_table_size(subjects) >= LEAST_SUBJECTS && 2 * most < checks->len;
}

void pf_mark_shared_changes(const GPtrArray *checks, double threshold)
{
    if (!has_many_causes(checks))
        return;

    size_t run_count = ((const PfCheck *)checks->pdata[0])->trend->run_count;
    g_autofree double *typical = g_new0(double, run_count);
    g_autofree gboolean *is_known = g_new0(gboolean, run_count);
    for (guint i = 0; i < checks->len; i++) {
        PfCheck *check = checks->pdata[i];
        const PfChange *change = &check->trend->change;
        size_t start = change->first_run != NULL ? change->start : run_count - 1;
        if (!has_moved(check))
            continue;
        if (!is_known[start])
            typical[start] = typical_worsening(checks, start);
        is_known[start] = TRUE;

        double own = worsening(check->watched, check->before, check->after);
        if (100 * fabs(expm1(typical[start])) >= threshold && own / typical[start] > 0 &&
            own / typical[start] <= LIKENESS) {
            check->shape = PF_SHAPE_SHARED;
            check->shared_change =
                100 * expm1(typical[start] * (check->watched->lower_is_worse ? -1 : 1));
            check->culprit = check->shown_culprit = check->location = NULL;
            check->culprit_share = NAN;
        }
    }
}
