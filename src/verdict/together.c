#include "verdict/together.h"

#include "report/check.h"
#include "stats/median.h"

#include <math.h>

#define LEAST_SHARE_OF_SUBJECTS 0.9

/* Callers follow their callee, so the subjects must also blame so many different things. */
#define LEAST_CAUSES 3

/* A change is part of the shared one if their logarithms differ by less than this share. */
#define ALIKE 0.3

static double worsening(const PfCheck *check)
{
    return (check->watched->lower_is_worse ? -1 : 1) * log1p(check->change / 100);
}

static gboolean is_compared(const PfCheck *check)
{
    return isfinite(check->change) && !check->watched->counts_work && !check->watched->is_share;
}

static gboolean is_worse(const PfCheck *check)
{
    return is_compared(check) && (check->outcome == PF_OUTCOME_REGRESSION || check->is_told);
}

void pf_find_shared_change(const GPtrArray *checks, guint first)
{
    g_autoptr(GHashTable) subjects = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) worse_subjects = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) causes = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree double *sizes = g_new(double, checks->len - first + 1);
    size_t count = 0;

    for (guint i = first; i < checks->len; i++) {
        const PfCheck *check = checks->pdata[i];

        if (is_compared(check))
            g_hash_table_add(subjects, (gpointer)check->subject);
        if (is_worse(check)) {
            g_hash_table_add(worse_subjects, (gpointer)check->subject);
            g_hash_table_add(causes,
                             (gpointer)(check->culprit != NULL ? check->culprit : check->subject));
            sizes[count++] = worsening(check);
        }
    }
    if (g_hash_table_size(causes) < LEAST_CAUSES ||
        g_hash_table_size(worse_subjects) < LEAST_SHARE_OF_SUBJECTS * g_hash_table_size(subjects))
        return;

    double typical = pf_median(sizes, count);
    for (guint i = first; i < checks->len; i++) {
        PfCheck *check = checks->pdata[i];

        if (is_worse(check) && fabs(worsening(check) - typical) < ALIKE * typical) {
            check->shape = PF_SHAPE_SHARED;
            check->shared_change = 100 * expm1(check->watched->lower_is_worse ? -typical : typical);
        }
    }
}
