#include "report/finding.h"

const PfCheck *pf_finding_lead(const PfFinding *self)
{
    return self->checks->pdata[0];
}

const char *pf_finding_state_word(const PfFinding *self)
{
    static const char *const words[] = {
        [PF_STATE_NEW] = "new", [PF_STATE_ONGOING] = "ongoing", [PF_STATE_RESOLVED] = "resolved"};

    return words[self->state];
}

const char *pf_finding_word(const PfFinding *self)
{
    if (self->earlier_headline != NULL)
        return "resolved";
    return self->outcome == PF_OUTCOME_NOT_ENOUGH_DATA ? "unproven"
                                                       : pf_outcome_word(self->outcome);
}

PfColour pf_finding_colour(const PfFinding *self)
{
    if (self->earlier_headline != NULL)
        return PF_COLOUR_GOOD;
    return self->outcome == PF_OUTCOME_NOT_ENOUGH_DATA ? PF_COLOUR_WARNING
                                                       : pf_outcome_colour(self->outcome);
}
