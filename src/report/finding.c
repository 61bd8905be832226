#include "report/finding.h"

const PfCheck *pf_finding_lead(const PfFinding *self)
{
    return self->checks->pdata[0];
}

const PfCheck *pf_finding_start(const PfFinding *self)
{
    for (guint i = 0; i < self->checks->len; i++) {
        const PfCheck *check = self->checks->pdata[i];

        if (check->since != NULL || pf_check_has_commits(check))
            return check;
    }
    return NULL;
}

const char *pf_finding_state_word(const PfFinding *self)
{
    static const char *const words[] = {
        [PF_STATE_NEW] = "new", [PF_STATE_ONGOING] = "ongoing", [PF_STATE_RESOLVED] = "resolved"};

    return words[self->state];
}

const char *pf_finding_word(const PfFinding *self)
{
    return self->earlier_headline != NULL ? "resolved" : pf_check_word(pf_finding_lead(self));
}

PfColour pf_finding_colour(const PfFinding *self)
{
    return self->earlier_headline != NULL ? PF_COLOUR_GOOD : pf_check_colour(pf_finding_lead(self));
}
