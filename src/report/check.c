#include "report/check.h"

#include <math.h>

static const struct {
    const char *word;
    PfColour colour;
} outcomes[] = {
    [PF_OUTCOME_BROKEN_LIMIT] = {"limit broken", PF_COLOUR_BAD},
    [PF_OUTCOME_REGRESSION] = {"regression", PF_COLOUR_BAD},
    [PF_OUTCOME_NO_DATA] = {"no data", PF_COLOUR_BAD},
    [PF_OUTCOME_SUSPECT] = {"suspect", PF_COLOUR_WARNING},
    [PF_OUTCOME_ACCEPTED] = {"accepted", PF_COLOUR_ACCENT},
    [PF_OUTCOME_IMPROVEMENT] = {"improvement", PF_COLOUR_GOOD},
    [PF_OUTCOME_NOT_ENOUGH_DATA] = {"not enough data", PF_COLOUR_MUTED},
    [PF_OUTCOME_NO_CHANGE] = {"no change", PF_COLOUR_MUTED},
    [PF_OUTCOME_WITHIN_LIMIT] = {"within limit", PF_COLOUR_MUTED},
};

PfCheck *pf_check_new(PfArena *arena, GPtrArray *checks, PfReference reference,
                      const PfSource *source, const PfWatched *watched)
{
    PfCheck *self = pf_arena_new0(arena, PfCheck);

    self->reference = reference;
    self->outcome = PF_OUTCOME_NOT_ENOUGH_DATA;
    self->source = source;
    self->watched = watched;
    if (watched != NULL) {
        self->subject = watched->subject;
        self->context = watched->context;
        self->metric = watched->metric;
        self->unit = watched->unit;
    }
    self->before = self->after = NAN;
    self->change = self->change_low = self->change_high = NAN;
    self->min = self->max = NAN;
    self->culprit_share = NAN;
    g_ptr_array_add(checks, self);
    return self;
}

PfCheck *pf_check_lost_source(PfArena *arena, GPtrArray *checks, PfReference reference,
                              const PfSource *source, const char *name)
{
    PfCheck *self = pf_check_new(arena, checks, reference, source, NULL);

    self->outcome = PF_OUTCOME_NO_DATA;
    self->subject = pf_arena_copy(arena, name);
    self->context = self->unit = "";
    self->metric = "every series";
    return self;
}

gboolean pf_outcome_fails(PfOutcome outcome)
{
    return outcome <= PF_OUTCOME_NO_DATA;
}

const char *pf_outcome_word(PfOutcome outcome)
{
    return outcomes[outcome].word;
}

PfColour pf_outcome_colour(PfOutcome outcome)
{
    return outcomes[outcome].colour;
}

char *pf_check_name(const PfCheck *self)
{
    GString *name = g_string_new(NULL);

    if (self->subject[0] != '\0')
        g_string_append_printf(name, "%s ", self->subject);
    if (self->context[0] != '\0')
        g_string_append_printf(name, "[%s] ", self->context);
    g_string_append(name, self->metric);
    if (self->reference == PF_AGAINST_HISTORY)
        g_string_append(name, " (history)");
    else
        g_string_append_printf(name, " (%s %s)",
                               self->reference == PF_AGAINST_LIMIT ? "limit" : "against",
                               self->against);
    return g_string_free(name, FALSE);
}
