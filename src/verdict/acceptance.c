#include "verdict/acceptance.h"

#include "verdict/scope.h"

#include <math.h>
#include <string.h>

static const PfKey acceptance_keys[] = {
    {"up-to", PF_KEY_PERCENT, NULL, "the largest change that is accepted, such as 12%",
     .is_required = TRUE},
    {"reason", PF_KEY_FREE_TEXT, NULL, "why, for the report's readers", .is_required = TRUE},
    {"until", PF_KEY_DATE, NULL, "the last date on which it holds"},
    {"metric", PF_KEY_TEXT, NULL, "a glob for the metrics"},
    {NULL},
};

gboolean pf_acceptance_validate(PfSettings *acceptance, GError **error)
{
    return pf_settings_accept(acceptance, acceptance_keys, error) &&
           pf_settings_accept(acceptance, pf_scope_keys, error) &&
           pf_settings_finish(acceptance, error);
}

gboolean pf_acceptance_has_expired(const PfSettings *acceptance)
{
    const char *until = pf_settings_text(acceptance, "until");

    return until != NULL && strcmp(acceptance->date, until) > 0;
}

static gboolean names_culprit(const PfSettings *acceptance, const PfCheck *check, double threshold)
{
    if (check->culprit == NULL)
        return FALSE;

    double rest =
        isnan(check->culprit_share) ? 0 : fabs(check->change) * (1 - check->culprit_share / 100);
    return rest < threshold && (pf_scope_matches(acceptance, "subject", check->culprit) ||
                                pf_scope_matches(acceptance, "subject", check->shown_culprit));
}

void pf_acceptance_apply(const PfSettings *acceptance, PfCheck *check, double threshold)
{
    gboolean is_worse =
        check->outcome == PF_OUTCOME_REGRESSION || check->outcome == PF_OUTCOME_SUSPECT;

    if (!is_worse || !pf_scope_has_source(acceptance, check->source) ||
        !pf_scope_matches(acceptance, "metric", check->metric) ||
        !pf_scope_matches(acceptance, "context", check->context))
        return;
    if (!pf_scope_matches(acceptance, "subject", check->subject) &&
        !names_culprit(acceptance, check, threshold))
        return;

    check->acceptance = acceptance;
    if (!pf_acceptance_has_expired(acceptance) &&
        fabs(check->change) <= pf_settings_number(acceptance, "up-to"))
        check->outcome = PF_OUTCOME_ACCEPTED;
}
