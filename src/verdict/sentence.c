#include "verdict/sentence.h"

#include "base/words.h"
#include "report/quantity.h"
#include "verdict/acceptance.h"

#include <math.h>
#include <string.h>

#define LONGEST_NAME 80

static void append_name(PfText *text, const char *name)
{
    g_autofree char *brief = pf_abridge(name, LONGEST_NAME);

    pf_text_append(text, "`%s`", brief);
}

static void append_series(PfText *text, const PfCheck *check)
{
    const char *subject = pf_check_shown_subject(check);

    pf_text_append(text, "%s", pf_check_shown_metric(check, text->arena));
    if (subject[0] != '\0') {
        pf_text_append(text, " of ");
        append_name(text, subject);
    }
}

static void append_broken_limit(PfText *text, const PfCheck *check)
{
    gboolean is_above = check->after > check->max;

    append_series(text, check);
    pf_text_append(text, " is *%s*, %s the limit `%s` of %s.",
                   pf_quantity(check->after, check->unit).text, is_above ? "above" : "below",
                   check->against,
                   pf_quantity(is_above ? check->max : check->min, check->unit).text);
}

static void append_no_data(PfText *text, const PfCheck *check)
{
    append_series(text, check);
    if (check->reference == PF_AGAINST_LIMIT)
        pf_text_append(text, " gave no value for the limit `%s`.", check->against);
    else if (isnan(check->before))
        pf_text_append(text, " gave no data.");
    else if (check->reference == PF_AGAINST_BASELINE)
        pf_text_append(text, " gave no data; in %s it is %s.", check->against,
                       pf_quantity(check->before, check->unit).text);
    else
        pf_text_append(text, " gave no data; it was %s before.",
                       pf_quantity(check->before, check->unit).text);
}

static void append_size(PfText *text, const PfCheck *check)
{
    gboolean rose = check->change > 0;
    const char *verb = rose ? "rose" : "fell";

    /* With another origin, "rose 8%" would be misread as a share of the figure itself. */
    if (check->watched->origin != 0)
        pf_text_append(text, " %s from %s to *%s*, %s in all", verb,
                       pf_quantity(check->before, check->unit).text,
                       pf_quantity(check->after, check->unit).text,
                       pf_signed_quantity(check->change, "%").text);
    else
        pf_text_append(text, " %s *%s*", verb, pf_quantity(fabs(check->change), "%").text);

    gboolean flips = !rose && check->watched->origin == 0;
    if (isfinite(check->change_low))
        pf_text_append(text, " (95%% interval %s to %s)",
                       pf_fixed(flips ? -check->change_high : check->change_low, 1).text,
                       pf_fixed(flips ? -check->change_low : check->change_high, 1).text);
    if (check->watched->origin == 0)
        pf_text_append(text, ", from %s to %s", pf_quantity(check->before, check->unit).text,
                       pf_quantity(check->after, check->unit).text);
}

static void append_step(PfText *text, const PfCheck *check)
{
    pf_text_append(text, "since %s", check->since);
    if (check->label_before == NULL || check->label_after == NULL ||
        check->label_before[0] == '\0' || check->label_after[0] == '\0')
        return;

    g_autofree char *before = pf_short_commit(check->label_before);
    g_autofree char *after = pf_short_commit(check->label_after);
    pf_text_append(text, " (`%s` to `%s`)", before, after);
}

static void append_culprit(PfText *text, const PfCheck *check)
{
    if (check->culprit == NULL ||
        (isnan(check->culprit_share) && strcmp(check->culprit, check->subject) == 0))
        return;
    if (strcmp(check->culprit, check->subject) == 0) {
        pf_text_append(text, "; %.0f%% of that is its own", check->culprit_share);
        return;
    }
    if (isnan(check->culprit_share))
        pf_text_append(text, "; look at ");
    else
        pf_text_append(text, "; %.0f%% of the %s is in ", check->culprit_share,
                       check->change > 0 ? "rise" : "fall");
    append_name(text, check->shown_culprit);
}

static void append_acceptance(PfText *text, const PfCheck *check)
{
    const PfSettings *acceptance = check->acceptance;
    double limit = pf_settings_number(acceptance, "up-to");

    if (check->outcome == PF_OUTCOME_ACCEPTED) {
        const char *reason = pf_settings_text(acceptance, "reason");
        pf_text_append(text, " Accepted up to %g%%: %s%s", limit, reason,
                       g_str_has_suffix(reason, ".") ? "" : ".");
    } else if (pf_acceptance_has_expired(acceptance)) {
        pf_text_append(text, " Its acceptance `%s` ended on %s.", acceptance->name,
                       pf_settings_text(acceptance, "until"));
    } else {
        pf_text_append(text, " That is past the %g%% that `%s` accepts.", limit, acceptance->name);
    }
}

static const PfCheck *find_dated_check(const PfFinding *finding)
{
    for (guint i = 0; i < finding->checks->len; i++) {
        const PfCheck *check = finding->checks->pdata[i];
        if (check->since != NULL)
            return check;
    }
    return NULL;
}

static void append_change(PfText *text, const PfFinding *finding)
{
    const PfCheck *check = finding->checks->pdata[0];
    const PfCheck *dated = find_dated_check(finding);

    append_series(text, check);
    append_size(text, check);
    pf_text_append(text, ", against %s",
                   check->reference == PF_AGAINST_BASELINE ? check->against : "the history");
    if (dated != NULL) {
        pf_text_append(text, ", ");
        append_step(text, dated);
    }
    append_culprit(text, check);
    pf_text_append(text, ".");

    if (check->acceptance != NULL)
        append_acceptance(text, check);
    if (check->outcome == PF_OUTCOME_SUSPECT)
        pf_text_append(text, " Seen in %zu run%s; not yet confirmed.", check->runs_since,
                       pf_plural(check->runs_since));
    if (check->outcome == PF_OUTCOME_NOT_ENOUGH_DATA)
        pf_text_append(text, " More runs are needed to tell it from noise.");
}

PfText *pf_finding_sentence(const PfFinding *finding, PfArena *arena)
{
    const PfCheck *check = finding->checks->pdata[0];
    gboolean is_lost_source = check->watched == NULL && check->reference != PF_AGAINST_LIMIT;
    if (is_lost_source)
        return pf_text(arena, "*%s* is missing tonight, but is in %s.", check->subject,
                       check->against != NULL ? "the baseline" : "the history");

    PfText *text = pf_text(arena, "*%s:* ", check->source->name);
    guint others = finding->checks->len - 1;

    if (check->outcome == PF_OUTCOME_BROKEN_LIMIT)
        append_broken_limit(text, check);
    else if (check->outcome == PF_OUTCOME_NO_DATA)
        append_no_data(text, check);
    else
        append_change(text, finding);
    if (others > 0)
        pf_text_append(text, " %s more check%s.", pf_count(others).text,
                       others == 1 ? " agrees" : "s agree");
    return text;
}
