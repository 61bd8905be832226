#include "kinds/overhead/analysis/flaws.h"

#include "stats/student.h"

/* A first iteration stands out if it is this far from the mean of the others, as a share of it, and
 * would lie that far by chance with at most this probability. */
#define WARM_UP_SHARE 0.1
#define WARM_UP_TAIL 0.001
#define LEAST_WARM_UP_REPLICATES 4

gboolean pf_has_warm_up(const GArray *durations)
{
    if (durations->len < LEAST_WARM_UP_REPLICATES)
        return FALSE;

    const double *seconds = &g_array_index(durations, double, 0);
    PfMoments rest = pf_moments_of(seconds + 1, durations->len - 1);
    double distance = fabs(seconds[0] - rest.mean);
    double spread = sqrt(pf_sample_variance(&rest) * (1 + 1.0 / rest.count));
    return distance > WARM_UP_SHARE * rest.mean &&
           distance > spread * pf_student_critical(WARM_UP_TAIL, rest.count - 1);
}

static size_t count_in_file(PfTimedRun *const *runs, size_t count, PfNames *lacking)
{
    g_autoptr(PfNames) occasions = pf_names_new();
    g_autoptr(PfNames) collectors = pf_names_new();
    g_autoptr(PfNames) attendances = pf_names_new();
    g_autofree guint *attended = g_new0(guint, count);
    g_autoptr(GString) key = g_string_new(NULL);

    for (size_t i = 0; i < count; i++) {
        guint collector = pf_names_add(collectors, runs[i]->collector.name);
        guint known = pf_names_count(attendances);

        g_string_printf(key, "%s\n%s\n%" G_GINT64_FORMAT, runs[i]->benchmark, runs[i]->set,
                        runs[i]->iteration);
        g_string_printf(key, "%u %u", pf_names_add(occasions, key->str), collector);
        attended[collector] += pf_names_add(attendances, key->str) == known;
    }
    for (guint i = 0; i < pf_names_count(collectors); i++) {
        if (attended[i] < pf_names_count(occasions))
            pf_names_add(lacking, pf_names_get(collectors, i));
    }
    return (size_t)pf_names_count(occasions) * pf_names_count(collectors) -
           pf_names_count(attendances);
}

size_t pf_count_lost_runs(const GPtrArray *runs, PfNames *lacking)
{
    PfTimedRun *const *all = (PfTimedRun *const *)runs->pdata;
    size_t lost = 0;

    for (size_t first = 0, end = 0; first < runs->len; first = end) {
        while (end < runs->len && all[end]->file == all[first]->file)
            end++;
        lost += count_in_file(all + first, end - first, lacking);
    }
    return lost;
}
