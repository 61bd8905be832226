#include "verdict/wording.h"

#include "base/words.h"
#include "verdict/acceptance.h"
#include "verdict/culprit.h"
#include "verdict/headline.h"
#include "verdict/proposal.h"
#include "verdict/shortfall.h"

#include <math.h>
#include <string.h>

#define MOST_NAMED_CHECKS 3U

typedef struct {
    const PfReport *report;
    PfArena *arena;
    PfFinding *finding;
    const PfCheck *lead;
} Writer;

static PfText *add_fact(const Writer *self, const char *label)
{
    PfFact fact = {.label = label, .text = pf_text_new(self->arena)};

    g_array_append_val(self->finding->facts, fact);
    return fact.text;
}

static void add_figures(const Writer *self)
{
    const PfCheck *check = self->lead;
    if (isnan(check->before) || check->watched == NULL || check->watched->counts_work)
        return;

    PfText *text = add_fact(self, "Figures");
    if (check->shape == PF_SHAPE_SHARED)
        pf_text_append_series(text, check);
    else
        pf_text_append(text, "%s", pf_check_shown_metric(check, self->arena));
    if (isnan(check->after)) {
        pf_text_append(text, " was %s in %s.", pf_quantity(check->before, check->unit).text,
                       pf_check_against(check));
        return;
    }
    pf_text_append(text, " %s, against %s in %s", pf_quantity(check->after, check->unit).text,
                   pf_quantity(check->before, check->unit).text, pf_check_against(check));
    if (isfinite(check->change))
        pf_text_append(text, ": %s%s", pf_check_change(check).text,
                       check->watched->origin != 0 ? " in all" : "");
    if (isfinite(check->change_low))
        pf_text_append(text, " (95%% interval %s to %s)", pf_signed_percent(check->change_low).text,
                       pf_signed_percent(check->change_high).text);
    if (pf_subject_before(check) != check->subject) {
        pf_text_append(text, ", under its former name ");
        pf_text_append_name(text, pf_subject_before(check));
    }
    pf_text_append(text, ".");
}

static const char *commit_url(const Writer *self, const PfCheck *check)
{
    g_autoptr(GString) url = g_string_new(self->report->commit_url);
    g_autofree char *from = g_uri_escape_string(check->label_before, NULL, FALSE);
    g_autofree char *to = g_uri_escape_string(check->label_after, NULL, FALSE);

    g_string_replace(url, "{from}", from, 0);
    g_string_replace(url, "{to}", to, 0);
    return pf_arena_own(self->arena, g_uri_escape_string(url->str, ":/?#@!$&*+,;=%", FALSE),
                        g_free);
}

static void add_start(const Writer *self)
{
    const PfCheck *check = pf_finding_start(self->finding);
    if (check == NULL)
        return;

    PfText *text = add_fact(self, "Since");
    if (check->since != NULL)
        pf_text_append(text, "%s%s%s", check->shape == PF_SHAPE_DRIFT ? "about " : "", check->since,
                       pf_check_has_commits(check) ? ", " : "");
    if (pf_check_has_commits(check)) {
        g_autofree char *before = pf_short_commit(check->label_before);
        g_autofree char *after = pf_short_commit(check->label_after);
        g_autofree char *range = g_strdup_printf("%s to %s", before, after);

        if (self->report->commit_url != NULL) {
            self->finding->commit_url = commit_url(self, check);
            pf_text_append_link(text, range, self->finding->commit_url);
        } else {
            pf_text_append(text, "`%s` to `%s`", before, after);
        }
    }
    pf_text_append(text, ".");
}

static void add_culprit(const Writer *self)
{
    const PfCheck *check = self->lead;
    gboolean is_other = pf_check_blames_other(check);
    gboolean has_share = !isnan(check->culprit_share);
    if (check->shape == PF_SHAPE_SHARED || (!is_other && !has_share && check->location == NULL))
        return;

    PfText *text = add_fact(self, "Where");
    if (has_share)
        pf_text_append(text, "%.0f%% of the %s is in ", check->culprit_share,
                       check->after > check->before ? "rise" : "fall");
    else
        pf_text_append(text, "look at ");
    pf_text_append_name(text, check->shown_culprit != NULL ? check->shown_culprit
                                                           : pf_check_shown_subject(check));
    if (has_share && !is_other)
        pf_text_append(text, " itself");
    if (check->location != NULL) {
        pf_text_append(text, ", at ");
        pf_text_append_name(text, check->location);
    }
    pf_text_append(text, ".");
}

/* Returns: (transfer container): the finding's other series that have its outcome, each once. */
static GPtrArray *list_agreeing(const Writer *self)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GPtrArray *agreeing = g_ptr_array_new();

    for (guint i = 0; i < self->finding->checks->len; i++) {
        PfCheck *check = self->finding->checks->pdata[i];
        if (check->is_echo)
            continue;

        gboolean is_gone = isnan(check->after) && check->reference != PF_AGAINST_LIMIT;
        char *key =
            g_strjoin("\n", check->subject, is_gone ? NULL : check->context, check->metric, NULL);

        if (g_hash_table_add(seen, key) && i > 0 && check->outcome == self->finding->outcome)
            g_ptr_array_add(agreeing, check);
    }
    return agreeing;
}

static void append_other(PfText *text, const PfCheck *check, const PfCheck *lead)
{
    if (isnan(check->after) && check->reference != PF_AGAINST_LIMIT) {
        pf_text_append_name(text, pf_check_shown_subject(check));
        return;
    }
    if (strcmp(pf_check_shown_subject(check), pf_check_shown_subject(lead)) == 0)
        pf_text_append(text, "%s", pf_check_shown_metric(check, text->arena));
    else if (pf_check_is_plain_time(check, text->arena))
        pf_text_append_subject(text, check);
    else
        pf_text_append_series(text, check);
    if (!isnan(check->change))
        pf_text_append(text, " %s", pf_check_change(check).text);
    else if (!isnan(check->before))
        pf_text_append(text, " from %s to %s", pf_quantity(check->before, check->unit).text,
                       pf_quantity(check->after, check->unit).text);
    else
        pf_text_append(text, " %s", pf_quantity(check->after, check->unit).text);
}

static void add_agreeing(const Writer *self)
{
    g_autoptr(GPtrArray) agreeing = list_agreeing(self);
    if (agreeing->len == 0)
        return;

    PfText *text = add_fact(self, "Also");
    guint named = MIN(agreeing->len, MOST_NAMED_CHECKS);
    for (guint i = 0; i < named; i++) {
        pf_text_append(text, "%s", i > 0 ? "; " : "");
        append_other(text, agreeing->pdata[i], self->lead);
    }
    if (named < agreeing->len)
        pf_text_append(text, "; and %s more", pf_count(agreeing->len - named).text);
    pf_text_append(text, ".");
}

static void add_acceptance(const Writer *self)
{
    const PfSettings *acceptance = self->lead->acceptance;
    double most = pf_settings_number(acceptance, "up-to");
    const char *reason = pf_settings_text(acceptance, "reason");

    if (self->lead->outcome == PF_OUTCOME_ACCEPTED) {
        PfText *text = add_fact(self, "Accepted");

        if (!isnan(most))
            pf_text_append(text, "up to %g%%: ", most);
        pf_text_append(text, "%s%s", reason, g_str_has_suffix(reason, ".") ? "" : ".");
    } else if (pf_acceptance_has_expired(acceptance)) {
        pf_text_append(add_fact(self, "But"), "its acceptance `%s` ended on %s.", acceptance->name,
                       pf_settings_text(acceptance, "until"));
    } else if (isnan(most)) {
        pf_text_append(add_fact(self, "But"), "its acceptance `%s` needs `up-to`.",
                       acceptance->name);
    } else if (isnan(self->lead->after)) {
        pf_text_append(add_fact(self, "But"),
                       "`%s` has `up-to`, and so does not cover its absence.", acceptance->name);
    } else if (isnan(self->lead->change)) {
        pf_text_append(add_fact(self, "But"),
                       "`%s` must name it by `finding`, as it has no percentage.",
                       acceptance->name);
    } else if (fabs(self->lead->change) <= most) {
        pf_text_append(add_fact(self, "But"),
                       "%s points of that are in other regions, which `%s` does not cover.",
                       pf_fixed(pf_unexplained_change(self->lead), 1).text, acceptance->name);
    } else {
        pf_text_append(add_fact(self, "But"), "that is past the %g%% that `%s` accepts.", most,
                       acceptance->name);
    }
}

static void add_doubt(const Writer *self)
{
    static const char *const doubts[] = {
        [PF_DOUBT_NO_REFERENCE] = "there is too little to compare it with",
        [PF_DOUBT_FEW_RUNS] = "there are too few runs to prove it",
        [PF_DOUBT_FEW_NIGHTS] = "it may be noise; the next nights will tell",
        [PF_DOUBT_FIRST_NIGHTS] = "too few nights came before it",
        [PF_DOUBT_SOME_NIGHTS] = "it is often this slow now, but has formed no new level",
        [PF_DOUBT_LOAD] = "the profile has a fixed length, so it may only have had more to do",
        [PF_DOUBT_NOISE] = "the runs differ too much to prove it",
    };
    const PfCheck *check = self->lead;

    if (check->outcome == PF_OUTCOME_SUSPECT && !pf_check_misses_data(check))
        pf_text_append(add_fact(self, "Doubt"), "seen in %zu run%s; not yet confirmed.",
                       check->runs_since, pf_plural(check->runs_since));
    if (check->outcome != PF_OUTCOME_NOT_ENOUGH_DATA)
        return;

    PfText *text = add_fact(self, "Doubt");
    pf_text_append(text, "%s", doubts[check->doubt]);
    if (check->doubt == PF_DOUBT_FIRST_NIGHTS)
        pf_text_append(text, "; if those were trials, give the source `since = %s`", check->since);
    if (check->runs_needed > 0)
        pf_text_append(text, "; %zu runs a side would do", check->runs_needed);
    pf_text_append(text, ".");
}

static const char *reason_to_suspect(const PfCheck *check)
{
    if (check->after > check->before)
        return "its sampling seems to keep the slow ones, so more may have become slow";
    if (check->culprit != NULL)
        return "the run or its file may have been cut short";
    if (check->watched->loss_hint != NULL)
        return "some requests may have got no response, and so no record";
    return "the rest may have failed unseen";
}

/* A suspect has no ticket to say how to end it. */
static void add_shortfall(const Writer *self)
{
    if (self->lead->outcome != PF_OUTCOME_SUSPECT || !pf_check_shows_short_runs(self->lead))
        return;
    pf_text_append(
        add_fact(self, "Doubt"),
        "%s; if this was meant, add an `[accept]` with `finding = %s` and `up-to = %.0f%%`.",
        reason_to_suspect(self->lead), self->finding->id, pf_size_to_accept(self->finding->checks));
}

static void add_facts(const Writer *self)
{
    if (self->finding->earlier_headline != NULL) {
        pf_text_append(add_fact(self, "Was"), "%s Open since %s.", self->finding->earlier_headline,
                       self->finding->first_seen);
        return;
    }
    add_figures(self);
    add_start(self);
    add_culprit(self);
    add_agreeing(self);
    if (self->lead->acceptance != NULL)
        add_acceptance(self);
    add_doubt(self);
    add_shortfall(self);
}

void pf_word_findings(PfReport *report)
{
    PfArena *arena = report->document->arena;

    for (guint i = 0; i < report->findings->len; i++) {
        PfFinding *finding = report->findings->pdata[i];

        finding->headline = pf_headline(finding, arena);
        finding->facts = pf_arena_array(arena, sizeof(PfFact));
        add_facts(&(Writer){.report = report,
                            .arena = arena,
                            .finding = finding,
                            .lead = pf_finding_lead(finding)});

        finding->sentence = pf_text_new(arena);
        pf_text_append_text(finding->sentence, finding->headline);
        for (guint j = 0; j < finding->facts->len; j++) {
            const PfFact *fact = &g_array_index(finding->facts, PfFact, j);

            pf_text_append(finding->sentence, " %s: ", fact->label);
            pf_text_append_text(finding->sentence, fact->text);
        }
    }
}
