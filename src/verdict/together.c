#include "verdict/together.h"

#include "stats/median.h"

#include <math.h>

/* This share of the subjects must have moved by this share of the typical change. */
#define LEAST_SHARE_OF_SUBJECTS 0.8
#define LEAST_SHARE_OF_CHANGE 0.4

/* Callers follow their callee, so the subjects must also blame so many different things. */
#define LEAST_CAUSES 3

/* A change stands out if it is this many times the typical one, and its interval excludes that. */
#define STANDS_OUT 1.5

static double sign_of(const PfWatched *series)
{
    return series->lower_is_worse ? -1 : 1;
}

double pf_worsening(const PfWatched *series, double before, double after)
{
    double ratio = (after - series->origin) / (before - series->origin);

    return ratio > 0 ? sign_of(series) * log(ratio) : NAN;
}

gboolean pf_check_has_moved(const PfCheck *check)
{
    return check->outcome <= PF_OUTCOME_IMPROVEMENT || check->is_told;
}

static gboolean has_say(const PfMovement *movement)
{
    const PfWatched *series = movement->check->watched;

    return isfinite(movement->worsening) && !series->counts_work && !series->is_share;
}

/* Most series may be unmoved measures of subjects that did move, so each subject speaks through
 * the series that moved most. Returns: (transfer full): that PfMovement for each subject. */
static GHashTable *index_subjects(const PfMovement *movements, size_t count)
{
    GHashTable *subjects = g_hash_table_new(g_str_hash, g_str_equal);

    for (size_t i = 0; i < count; i++) {
        const char *subject = movements[i].check->subject;
        const PfMovement *most = g_hash_table_lookup(subjects, subject);

        if (has_say(&movements[i]) &&
            (most == NULL || fabs(movements[i].worsening) > fabs(most->worsening)))
            g_hash_table_insert(subjects, (gpointer)subject, (gpointer)&movements[i]);
    }
    return subjects;
}

/* Returns: the worsening that nearly all subjects share; 0 if there is none. */
static double shared_worsening(const PfMovement *movements, size_t count)
{
    g_autoptr(GHashTable) subjects = index_subjects(movements, count);
    g_autoptr(GHashTable) causes = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GList) speakers = g_hash_table_get_values(subjects);
    g_autofree double *sizes = g_new(double, count);
    size_t subject_count = 0;
    size_t moved = 0;

    for (const GList *each = speakers; each != NULL; each = each->next)
        sizes[subject_count++] = ((const PfMovement *)each->data)->worsening;

    double typical = subject_count > 0 ? pf_median(sizes, subject_count) : 0;
    for (const GList *each = speakers; typical != 0 && each != NULL; each = each->next) {
        const PfMovement *movement = each->data;
        const PfCheck *check = movement->check;

        if (movement->worsening / typical < LEAST_SHARE_OF_CHANGE)
            continue;
        moved++;
        if (check->culprit != NULL)
            g_hash_table_add(causes, (gpointer)check->culprit);
        else if (check->watched->part_count == 0 || pf_check_has_moved(check))
            g_hash_table_add(causes, (gpointer)check->subject);
    }
    return g_hash_table_size(causes) >= LEAST_CAUSES &&
                   moved >= LEAST_SHARE_OF_SUBJECTS * subject_count
               ? typical
               : 0;
}

static gboolean is_part_of(const PfCheck *check, double worsening, double percent)
{
    double times = pf_worsening(check->watched, check->before, check->after) / worsening;

    return times > 0 &&
           (times <= STANDS_OUT || (check->change_low <= percent && percent <= check->change_high));
}

void pf_mark_moved_together(const PfMovement *movements, size_t count, double threshold)
{
    double typical = shared_worsening(movements, count);
    if (typical == 0 || 100 * fabs(expm1(typical)) < threshold)
        return;

    for (size_t i = 0; i < count; i++) {
        PfCheck *check = movements[i].check;
        double percent = 100 * expm1(sign_of(check->watched) * typical);

        if (has_say(&movements[i]) && !movements[i].is_of_another_time &&
            pf_check_has_moved(check) && is_part_of(check, typical, percent)) {
            check->shape = PF_SHAPE_SHARED;
            check->shared_change = percent;
            check->culprit = check->shown_culprit = check->location = NULL;
            check->culprit_share = NAN;
        }
    }
}

void pf_find_shared_change(const GPtrArray *checks, guint first, double threshold)
{
    g_autofree PfMovement *movements = g_new(PfMovement, checks->len - first);
    size_t count = 0;

    for (guint i = first; i < checks->len; i++) {
        PfCheck *check = checks->pdata[i];

        if (isfinite(check->change))
            movements[count++] = (PfMovement){
                .check = check,
                .worsening = pf_worsening(check->watched, check->before, check->after),
            };
    }
    pf_mark_moved_together(movements, count, threshold);
}
