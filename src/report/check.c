#include "report/check.h"

#include "stats/moments.h"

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
    self->culprit_share = self->shared_change = NAN;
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

/* Returns: how far a check is from its reference, in percent. */
static double severity(const PfCheck *check)
{
    if (check->reference != PF_AGAINST_LIMIT)
        return fabs(check->change);

    double above = (check->after - check->max) / fabs(check->max);
    double below = (check->min - check->after) / fabs(check->min);
    return 100 * fmax(above, below);
}

int pf_check_order(const PfCheck *a, const PfCheck *b)
{
    if (a->outcome != b->outcome)
        return (int)a->outcome - (int)b->outcome;
    if (a->is_told != b->is_told)
        return b->is_told - a->is_told;
    if (a->is_echo != b->is_echo)
        return a->is_echo - b->is_echo;
    return pf_order(-severity(a), -severity(b));
}

const PfCheck *pf_source_worst_check(const PfSource *source)
{
    return source->checks->len > 0 ? source->checks->pdata[0] : NULL;
}

gboolean pf_check_is_of_series(const PfCheck *self)
{
    return self->reference != PF_AGAINST_LIMIT && self->watched != NULL;
}

gboolean pf_check_misses_data(const PfCheck *self)
{
    return isnan(self->after) || (self->watched != NULL && self->watched->counts_work);
}

const char *pf_check_shown_subject(const PfCheck *self)
{
    return self->watched != NULL && self->watched->shown_subject != NULL
               ? self->watched->shown_subject
               : self->subject;
}

const char *pf_check_shown_metric(const PfCheck *self, PfArena *arena)
{
    if (self->watched != NULL && self->watched->shown_metric != NULL)
        return self->watched->shown_metric;
    if (self->context[0] == '\0' ||
        g_hash_table_contains(self->source->tonight_contexts, self->context))
        return self->metric;
    return pf_arena_printf(arena, "%s (%s)", self->metric, self->context);
}

PfFigure pf_check_change(const PfCheck *self)
{
    return pf_signed_percent(self->change);
}

const char *pf_check_against(const PfCheck *self)
{
    return self->against != NULL ? self->against : "the history";
}

const char *pf_checks_against(const GPtrArray *checks, PfArena *arena)
{
    const PfCheck *first = checks->pdata[0];

    for (guint i = 1; i < checks->len; i++) {
        const PfCheck *check = checks->pdata[i];

        if (check->reference != first->reference)
            return pf_arena_printf(arena, "%s or %s", pf_check_against(first),
                                   pf_check_against(check));
    }
    return pf_check_against(first);
}

gboolean pf_check_is_unproven(const PfCheck *self)
{
    return self->outcome == PF_OUTCOME_NOT_ENOUGH_DATA && self->is_told;
}

gboolean pf_check_has_commits(const PfCheck *self)
{
    return self->label_before != NULL && self->label_after != NULL &&
           self->label_before[0] != '\0' && self->label_after[0] != '\0';
}

gboolean pf_check_has_substance(const PfCheck *self)
{
    return self->is_told || !isnan(self->before);
}

const char *pf_check_word(const PfCheck *self)
{
    return pf_check_is_unproven(self) ? "unproven" : pf_outcome_word(self->outcome);
}

PfColour pf_check_colour(const PfCheck *self)
{
    return pf_check_is_unproven(self) ? PF_COLOUR_WARNING : outcomes[self->outcome].colour;
}

gboolean pf_outcome_fails(PfOutcome outcome)
{
    return outcome <= PF_OUTCOME_NO_DATA;
}

const char *pf_outcome_word(PfOutcome outcome)
{
    return outcomes[outcome].word;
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
