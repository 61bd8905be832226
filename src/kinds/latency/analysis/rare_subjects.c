#include "kinds/latency/analysis/rare_subjects.h"

#include "kinds/latency/model.h"
#include "report/quantity.h"
#include "stats/ranking.h"

#define POOL_NAME "(other)"

/* Returns: the trips of the busiest subject for which there is no room. */
static double count_at_cut(const GPtrArray *subjects)
{
    g_autofree double *counts = g_new(double, subjects->len);

    for (guint i = 0; i < subjects->len; i++)
        counts[i] = ((const PfSubjectLog *)subjects->pdata[i])->trip_count;

    g_autoptr(GArray) busiest = pf_highest(counts, subjects->len, -1, PF_MOST_SUBJECTS + 1);
    return counts[pf_index_at(busiest, PF_MOST_SUBJECTS)];
}

gboolean pf_pool_rare_subjects(PfSource *source)
{
    GPtrArray *subjects = ((PfLatencyLog *)source->model)->subjects;
    guint count = subjects->len;
    if (count <= PF_MOST_SUBJECTS)
        return FALSE;

    double cut = count_at_cut(subjects);
    PfSubjectLog *pool = NULL;
    guint kept = 0;
    for (guint i = 0; i < count; i++) {
        PfSubjectLog *subject = subjects->pdata[i];
        gboolean is_rare = !subject->is_total && subject->trip_count <= cut;

        if (is_rare && pool != NULL) {
            g_array_append_vals(pool->stretches, subject->stretches->data, subject->stretches->len);
            pool->trip_count += subject->trip_count;
            continue;
        }
        if (is_rare) {
            pool = subject;
            pool->name = POOL_NAME;
            pool->is_unordered = TRUE;
        }
        subjects->pdata[i] = subjects->pdata[kept];
        subjects->pdata[kept++] = subject;
    }
    g_ptr_array_set_size(subjects, (gint)kept);
    pf_source_warn(source,
                   "the %s rarest names of requests are pooled as " POOL_NAME "; give requests "
                   "that differ only in an id one name",
                   pf_count(count - kept + 1).text);
    return TRUE;
}
