#include "verdict/shares.h"

#include "stats/median.h"
#include "verdict/culprit.h"

#include <math.h>

/* The usual movement is that of the parts with so many percent, if there are so many of them. */
#define LEAST_PART_SHARE 1
#define LEAST_PARTS 3

/* New work is a regression once it has pushed the other shares down to this. */
#define DISPLACED_BY_NEW_WORK 0.9

/* Returns: the factor by which the typical part of the source moved; NaN if that is not known. */
static double usual_ratio(const GPtrArray *checks)
{
    const PfCheck *check = NULL;

    for (guint i = 0; check == NULL && i < checks->len; i++) {
        const PfCheck *candidate = checks->pdata[i];

        if (candidate->parts_before_count > 0 && !isnan(candidate->after))
            check = candidate;
    }

    const PfWatched *whole =
        check != NULL ? pf_whole_breakdown(check->source->watched, check->watched->breakdown)
                      : NULL;
    if (whole == NULL)
        return NAN;

    g_autoptr(GHashTable) tonight = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree double *ratios = g_new(double, check->parts_before_count);
    size_t count = 0;
    for (size_t i = 0; i < whole->part_count; i++)
        g_hash_table_insert(tonight, (gpointer)whole->parts[i].name, (gpointer)&whole->parts[i]);
    for (size_t i = 0; i < check->parts_before_count; i++) {
        const PfPart *before = &check->parts_before[i];
        const PfPart *after = g_hash_table_lookup(tonight, before->name);

        if (after != NULL && before->value >= LEAST_PART_SHARE)
            ratios[count++] = after->value / before->value;
    }
    return count >= LEAST_PARTS ? pf_median(ratios, count) : NAN;
}

/* Returns: whether the interval of @check reaches back to the @usual ratio. */
static gboolean is_displaced(const PfCheck *check, double usual)
{
    double change = 100 * (usual - 1);

    return check->change > 0 ? check->change_low <= change : check->change_high >= change;
}

static void judge_newcomer(PfCheck *check, double usual)
{
    if (usual > DISPLACED_BY_NEW_WORK || !(check->after >= 100 * (1 - usual) / 2))
        return;
    check->outcome = PF_OUTCOME_REGRESSION;
    check->before = 0;
    check->location = check->watched->location;
}

/* @checks are those of one source's shares against one reference. */
static void allow_in_source(const GPtrArray *checks)
{
    double usual = usual_ratio(checks);
    const PfCheck *risen = NULL;

    for (guint i = 0; !isnan(usual) && i < checks->len; i++) {
        PfCheck *check = checks->pdata[i];
        gboolean has_verdict = check->outcome <= PF_OUTCOME_IMPROVEMENT || check->is_told;

        if (isnan(check->before)) {
            judge_newcomer(check, usual);
        } else if (has_verdict && isfinite(check->change) && is_displaced(check, usual)) {
            if (check->outcome == PF_OUTCOME_REGRESSION)
                risen = check;
            check->outcome = PF_OUTCOME_NOT_ENOUGH_DATA;
            check->is_told = FALSE;
        }
    }
    if (risen != NULL)
        pf_source_unjudged((PfSource *)risen->source,
                           "most shares rose together against %s, so either the rest got faster or "
                           "these got slower; profile a fixed amount of work to tell",
                           pf_check_against(risen));
}

/* A job whose `watch` names the metric vouches for an even load. */
static void allow_for_load(PfCheck *check)
{
    gboolean is_worse =
        check->outcome == PF_OUTCOME_REGRESSION || check->outcome == PF_OUTCOME_SUSPECT;

    if (pf_settings_has(check->source->settings, "watch") ||
        (!is_worse && check->outcome != PF_OUTCOME_IMPROVEMENT))
        return;
    check->outcome = PF_OUTCOME_NOT_ENOUGH_DATA;
    check->doubt = PF_DOUBT_LOAD;
    check->is_told = is_worse;
}

void pf_allow_for_displacement(const GPtrArray *checks)
{
    g_autoptr(GPtrArray) group = g_ptr_array_new();

    for (guint i = 0; i < checks->len; i++) {
        PfCheck *check = checks->pdata[i];
        const PfCheck *next = checks->pdata[MIN(i + 1, checks->len - 1)];

        if (check->watched != NULL && check->watched->follows_load)
            allow_for_load(check);
        if (check->watched != NULL && check->watched->is_share)
            g_ptr_array_add(group, check);
        if (next == check || next->source != check->source || next->reference != check->reference) {
            allow_in_source(group);
            g_ptr_array_set_size(group, 0);
        }
    }
}
