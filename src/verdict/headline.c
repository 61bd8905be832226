#include "verdict/headline.h"

#include "base/words.h"

#include <math.h>
#include <string.h>

#define LONGEST_NAME 80

void pf_text_append_name(PfText *text, const char *name)
{
    g_autofree char *brief = pf_abridge(name, LONGEST_NAME);

    pf_text_append(text, "`%s`", brief);
}

/* A subject in brackets is one of ours, and is shown as words: "the run". */
void pf_text_append_subject(PfText *text, const PfCheck *check)
{
    const char *shown = pf_check_shown_subject(check);

    if (check->subject[0] == '[' && shown[0] != '[')
        pf_text_append(text, "%s", shown);
    else
        pf_text_append_name(text, shown);
}

void pf_text_append_series(PfText *text, const PfCheck *check)
{
    pf_text_append(text, "%s", pf_check_shown_metric(check, text->arena));
    if (pf_check_shown_subject(check)[0] != '\0') {
        pf_text_append(text, " of ");
        pf_text_append_subject(text, check);
    }
}

gboolean pf_check_blames_other(const PfCheck *check)
{
    return check->culprit != NULL && strcmp(check->culprit, check->subject) != 0 &&
           strcmp(check->shown_culprit, pf_check_shown_subject(check)) != 0;
}

static gboolean is_time(const PfCheck *check)
{
    return !isnan(pf_unit_factor(check->unit, "s")) && check->watched != NULL &&
           !check->watched->lower_is_worse;
}

gboolean pf_check_is_plain_time(const PfCheck *check, PfArena *arena)
{
    static const char *const words[] = {"time", "duration", "period", "elapsed time", NULL};
    const char *metric = pf_check_shown_metric(check, arena);

    return is_time(check) && check->subject[0] != '\0' &&
           (g_strv_contains(words, metric) ||
            (g_str_has_suffix(metric, " time") &&
             (g_str_has_prefix(metric, "inclusive ") || g_str_has_prefix(metric, "total "))));
}

static void append_what_changed(PfText *text, const PfCheck *check)
{
    if (pf_check_is_plain_time(check, text->arena)) {
        pf_text_append_subject(text, check);
    } else {
        pf_text_append(text, "the ");
        pf_text_append_series(text, check);
    }
}

static void append_size(PfText *text, const PfCheck *check, double change)
{
    const char *direction = change > 0 ? "higher" : "lower";

    if (is_time(check))
        direction = change > 0 ? "slower" : "faster";
    pf_text_append(text, "*%s%% %s*", pf_fixed(fabs(change), 1).text, direction);
}

static void append_shared_change(PfText *text, const PfCheck *check)
{
    pf_text_append(text, "nearly everything is ");
    append_size(text, check, check->shared_change);
    pf_text_append(text, ": the machine, or a change that affects all");
}

static void append_change(PfText *text, const PfCheck *check)
{
    gboolean is_sure =
        check->outcome != PF_OUTCOME_NOT_ENOUGH_DATA && check->outcome != PF_OUTCOME_SUSPECT;

    /* With another origin, "8% higher" would be misread as a share of the figure itself. */
    if (check->watched->origin != 0 || isnan(check->change)) {
        append_what_changed(text, check);
        pf_text_append(text, " %s from %s to *%s*", check->after > check->before ? "rose" : "fell",
                       pf_quantity(check->before, check->unit).text,
                       pf_quantity(check->after, check->unit).text);
        return;
    }
    if (is_sure && check->shape == PF_SHAPE_STEP && pf_check_blames_other(check)) {
        pf_text_append_name(text, check->shown_culprit);
        pf_text_append(text, " made ");
        append_what_changed(text, check);
        pf_text_append(text, " ");
    } else {
        append_what_changed(text, check);
        pf_text_append(text, " %s ",
                       !is_sure                         ? "looks"
                       : check->shape == PF_SHAPE_DRIFT ? "has gradually become"
                                                        : "is");
    }
    append_size(text, check, check->change);
}

static void append_broken_limit(PfText *text, const PfCheck *check)
{
    gboolean is_above = check->after > check->max;

    pf_text_append_series(text, check);
    pf_text_append(text, " is *%s*, %s the limit `%s` of %s",
                   pf_quantity(check->after, check->unit).text, is_above ? "above" : "below",
                   check->against,
                   pf_quantity(is_above ? check->max : check->min, check->unit).text);
}

static void append_shortfall(PfText *text, const PfCheck *check)
{
    const char *counted = pf_check_shown_metric(check, text->arena);
    gboolean is_one_run = check->after < check->watched->value;

    if (check->subject[0] != '\0') {
        pf_text_append_subject(text, check);
        pf_text_append(text, " has");
    } else {
        pf_text_append(text, "there %s", check->after == 1 ? "is" : "are");
    }
    if (check->watched->loss_hint != NULL) {
        pf_text_append(text, " only *%.0f%%* of its %s", check->after, check->watched->loss_hint);
        if (check->before < 100)
            pf_text_append(text, ", against the usual %.0f%%", check->before);
    } else if (check->after > check->before) {
        pf_text_append(text, " *%s* %s, against the usual %s", pf_count(check->after).text, counted,
                       pf_count(check->before).text);
    } else {
        pf_text_append(text, " only *%s* of the usual %s %s%s", pf_count(check->after).text,
                       pf_count(check->before).text, counted,
                       is_one_run ? " in one of its runs" : "");
    }
}

static void append_missing(PfText *text, const PfCheck *check)
{
    if (check->watched != NULL && check->watched->counts_work) {
        append_shortfall(text, check);
    } else if (check->reference == PF_AGAINST_LIMIT) {
        pf_text_append_series(text, check);
        pf_text_append(text, " gave no value for the limit `%s`", check->against);
    } else {
        pf_text_append_subject(text, check);
        pf_text_append(text, " *gave no data*");
    }
}

/* A finding also ends without a fix, as when `since` moves or its limit is removed. */
static PfText *tell_resolution(const PfFinding *finding, PfArena *arena)
{
    const PfCheck *check = pf_finding_lead(finding);
    PfText *text = pf_text(arena, "*%s:* ", check->source->name);

    if (isnan(check->after) || check->outcome == PF_OUTCOME_NOT_ENOUGH_DATA) {
        pf_text_append(text, "`%s` no longer fails the job.", finding->id);
        return text;
    }
    append_what_changed(text, check);
    pf_text_append(text, " is back, at *%s*.", pf_quantity(check->after, check->unit).text);
    return text;
}

PfText *pf_headline(const PfFinding *finding, PfArena *arena)
{
    const PfCheck *check = pf_finding_lead(finding);
    if (finding->earlier_headline != NULL)
        return tell_resolution(finding, arena);
    if (check->watched == NULL && check->reference != PF_AGAINST_LIMIT)
        return pf_text(arena, "*%s* is missing tonight, but is in %s.", check->subject,
                       check->against != NULL ? "the baseline" : "the history");

    PfText *text = pf_text(arena, "*%s:* ", check->source->name);
    if (check->outcome == PF_OUTCOME_BROKEN_LIMIT)
        append_broken_limit(text, check);
    else if (check->watched == NULL || pf_check_misses_data(check))
        append_missing(text, check);
    else if (check->shape == PF_SHAPE_SHARED)
        append_shared_change(text, check);
    else
        append_change(text, check);
    pf_text_append(text, ".");
    return text;
}
