#include "verdict/blindness.h"

#include <math.h>

/* One night's runs often leave some subject a little blind, and the next night's do not. So that is
 * severe only if so many times a large change could hide. */
#define SEVERE_FACTOR 2

#define MOST_NAMED_SUBJECTS 3U

double pf_largest_unseen(double threshold)
{
    return fmax(PF_LARGEST_UNSEEN_CHANGE, 2 * threshold);
}

double pf_check_resolution(const PfCheck *check)
{
    double worst = check->watched->lower_is_worse ? -check->change_low : check->change_high;

    /* A reference whose runs mostly stalled makes anything look like a gain. */
    double margin = 100 * ((100 + check->change_high) / (100 + check->change) - 1);
    return fmax(worst, margin);
}

gboolean pf_is_blind_at(const PfCheck *check, double resolution, double threshold)
{
    return !check->watched->counts_events && resolution > pf_largest_unseen(threshold);
}

gboolean pf_check_is_blind(const PfCheck *check, double threshold)
{
    return pf_is_blind_at(check, pf_check_resolution(check), threshold);
}

void pf_doubt_if_blind(PfCheck *check, double resolution, double threshold)
{
    if (check->outcome != PF_OUTCOME_NO_CHANGE || !pf_is_blind_at(check, resolution, threshold))
        return;
    check->outcome = PF_OUTCOME_NOT_ENOUGH_DATA;
    check->doubt = PF_DOUBT_NOISE;
    check->may_be_large = TRUE;
}

PfBlindness pf_blindness_new(PfArena *arena, double threshold)
{
    return (PfBlindness){.threshold = threshold,
                         .compared = pf_arena_list(arena),
                         .blind = pf_arena_list(arena),
                         .severe = pf_arena_list(arena)};
}

void pf_blindness_add(const PfBlindness *self, PfCheck *check, gboolean is_over_nights)
{
    g_ptr_array_add(self->blind, check);
    if (is_over_nights ||
        pf_is_blind_at(check, pf_check_resolution(check) / SEVERE_FACTOR, self->threshold))
        g_ptr_array_add(self->severe, check);
}

/* A subject's metrics in one unit, such as its mean and its p99, stand in for each other. */
static char *name_quantity(const PfCheck *check)
{
    return g_strjoin("\n", check->subject, check->context, check->unit, NULL);
}

/* Returns: (transfer container): a severely blind check for each quantity that no other judges. */
static GPtrArray *list_unseen(const PfBlindness *self, const PfSource *source)
{
    g_autoptr(GHashTable) blind = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) covered = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const PfWatched *whole = pf_run_of_regions(source->watched);
    GPtrArray *unseen = g_ptr_array_new();

    for (guint i = 0; i < self->blind->len; i++)
        g_hash_table_add(blind, self->blind->pdata[i]);
    for (guint i = 0; i < self->compared->len; i++) {
        if (!g_hash_table_contains(blind, self->compared->pdata[i]))
            g_hash_table_add(covered, name_quantity(self->compared->pdata[i]));
    }
    for (guint i = 0; i < self->severe->len; i++) {
        PfCheck *check = self->severe->pdata[i];
        gboolean is_judged_in_whole = whole != NULL && check->watched != whole;

        if (!is_judged_in_whole && g_hash_table_add(covered, name_quantity(check)))
            g_ptr_array_add(unseen, check);
    }
    return unseen;
}

static void tell_of_unseen_subjects(const PfBlindness *self, PfSource *source,
                                    const char *reference, const char *mend)
{
    g_autoptr(GPtrArray) unseen = list_unseen(self, source);
    if (unseen->len == 0)
        return;

    g_autoptr(GString) names = g_string_new(NULL);
    for (guint i = 0; i < MIN(unseen->len, MOST_NAMED_SUBJECTS); i++)
        g_string_append_printf(names, "%s\"%s\"", i > 0 ? ", " : "",
                               ((const PfCheck *)unseen->pdata[i])->subject);
    if (unseen->len > MOST_NAMED_SUBJECTS)
        g_string_append_printf(names, " and %u more", unseen->len - MOST_NAMED_SUBJECTS);
    pf_source_unjudged(source,
                       "%s %s too noisy to rule out a large change against %s; %s, or leave %s out "
                       "with \"unwatch\"",
                       names->str, unseen->len == 1 ? "is" : "are", reference, mend,
                       unseen->len == 1 ? "it" : "them");
}

void pf_tell_of_blindness(const PfBlindness *self, PfSource *source, const char *reference,
                          const char *mend)
{
    if (2 * self->blind->len > self->compared->len)
        pf_source_unjudged(
            source, "%u of its %u series are too noisy to rule out a large change against %s; %s",
            self->blind->len, self->compared->len, reference, mend);
    else if (self->severe->len > 0)
        tell_of_unseen_subjects(self, source, reference, mend);
}
