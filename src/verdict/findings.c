#include "verdict/findings.h"

#include "stats/moments.h"
#include "verdict/sentence.h"

#include <math.h>

static int compare_checks(gconstpointer a, gconstpointer b)
{
    return pf_check_order(*(PfCheck *const *)a, *(PfCheck *const *)b);
}

/* A worsening that is unproven only because so many series were tried still deserves a word. */
static gboolean is_worth_telling(const PfCheck *check)
{
    if (check->outcome != PF_OUTCOME_NOT_ENOUGH_DATA)
        return check->outcome <= PF_OUTCOME_IMPROVEMENT;
    return check->watched->lower_is_worse ? check->change_high < 0 : check->change_low > 0;
}

static char *cause_of(const PfCheck *check, PfOutcome outcome)
{
    if (check->reference == PF_AGAINST_LIMIT)
        return g_strdup_printf("%d %p limit %s", outcome, (const void *)check->source,
                               check->against);
    return g_strdup_printf("%d %p part %s", outcome, (const void *)check->source,
                           check->culprit != NULL ? check->culprit : check->subject);
}

/* Returns: (nullable): the finding that tells the cause of a doubtful @check with more certainty.
 */
static PfFinding *find_surer(GHashTable *by_cause, const PfCheck *check)
{
    static const PfOutcome surer[] = {PF_OUTCOME_REGRESSION, PF_OUTCOME_SUSPECT,
                                      PF_OUTCOME_ACCEPTED};
    gboolean is_doubtful =
        check->outcome == PF_OUTCOME_SUSPECT || check->outcome == PF_OUTCOME_NOT_ENOUGH_DATA;

    for (size_t i = 0; is_doubtful && i < G_N_ELEMENTS(surer) && surer[i] < check->outcome; i++) {
        g_autofree char *cause = cause_of(check, surer[i]);
        if (g_hash_table_contains(by_cause, cause))
            return g_hash_table_lookup(by_cause, cause);
    }
    return NULL;
}

void pf_gather_findings(PfReport *report)
{
    PfArena *arena = report->document->arena;
    g_autoptr(GHashTable) by_cause = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; i < report->checks->len; i++) {
        PfCheck *check = report->checks->pdata[i];

        check->is_told |= is_worth_telling(check);
    }
    g_ptr_array_sort(report->checks, compare_checks);
    for (guint i = 0; i < report->checks->len; i++) {
        PfCheck *check = report->checks->pdata[i];
        g_ptr_array_add(check->source->checks, check);
        if (check->reference != PF_AGAINST_LIMIT && check->watched != NULL &&
            check->watched->check == NULL)
            ((PfWatched *)check->watched)->check = check;
        if (!check->is_told)
            continue;

        g_autofree char *cause = cause_of(check, check->outcome);
        PfFinding *finding = find_surer(by_cause, check);
        if (finding == NULL)
            finding = g_hash_table_lookup(by_cause, cause);
        if (finding == NULL) {
            finding = pf_arena_new0(arena, PfFinding);
            finding->outcome = check->outcome;
            finding->checks = pf_arena_list(arena);
            g_ptr_array_add(report->findings, finding);
            g_hash_table_insert(by_cause, g_steal_pointer(&cause), finding);
        }
        g_ptr_array_add(finding->checks, check);
    }

    for (guint i = 0; i < report->findings->len; i++) {
        PfFinding *finding = report->findings->pdata[i];
        finding->sentence = pf_finding_sentence(finding, arena);
    }
}
