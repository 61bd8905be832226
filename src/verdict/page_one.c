#include "verdict/page_one.h"

#include "base/words.h"

#define MOST_FAILURES 10
#define MOST_FINDINGS 6

static size_t count_failed_sources(const PfReport *report)
{
    size_t count = 0;

    for (guint i = 0; i < report->sources->len; i++)
        count += ((const PfSource *)report->sources->pdata[i])->failure != NULL;
    return count;
}

static size_t count_findings(const PfReport *report, PfOutcome outcome)
{
    size_t count = 0;

    for (guint i = 0; i < report->findings->len; i++)
        count += ((const PfFinding *)report->findings->pdata[i])->outcome == outcome;
    return count;
}

static size_t count_checks(const PfReport *report, PfOutcome outcome)
{
    size_t count = 0;

    for (guint i = 0; i < report->checks->len; i++)
        count += ((const PfCheck *)report->checks->pdata[i])->outcome == outcome;
    return count;
}

static void append_count(PfText *text, size_t count, const char *one, const char *many)
{
    if (count > 0)
        pf_text_append(text, "%s%s %s", text->spans->len > 0 ? ", " : "", pf_count(count).text,
                       count == 1 ? one : many);
}

static void describe_findings(PfText *text, const PfReport *report)
{
    size_t undecided = count_checks(report, PF_OUTCOME_NOT_ENOUGH_DATA);

    append_count(text, count_failed_sources(report), "source not read", "sources not read");
    append_count(text, report->errors->len, "error", "errors");
    append_count(text, count_findings(report, PF_OUTCOME_BROKEN_LIMIT), "limit broken",
                 "limits broken");
    append_count(text, count_findings(report, PF_OUTCOME_REGRESSION), "regression", "regressions");
    append_count(text, count_findings(report, PF_OUTCOME_NO_DATA), "subject without data",
                 "subjects without data");
    append_count(text, count_findings(report, PF_OUTCOME_SUSPECT), "suspect jump", "suspect jumps");
    append_count(text, count_findings(report, PF_OUTCOME_ACCEPTED), "accepted regression",
                 "accepted regressions");
    append_count(text, count_findings(report, PF_OUTCOME_IMPROVEMENT), "improvement",
                 "improvements");
    if (text->spans->len > 0)
        pf_text_append(text, ". ");

    if (report->checks->len > 0)
        pf_text_append(text, "%s check%s made", pf_count(report->checks->len).text,
                       report->checks->len == 1 ? " was" : "s were");
    else
        pf_text_append(text, "There is no limit, baseline or history to judge against");
    if (undecided > 0)
        pf_text_append(text, "; %s had too little data",
                       undecided == report->checks->len ? "all" : pf_count(undecided).text);
    pf_text_append(text, ".");
}

static void set_word(PfBlock *verdict, const char *word, PfColour colour)
{
    verdict->title = word;
    verdict->colour = colour;
}

void pf_present_verdict_line(const PfReport *report)
{
    PfBlock *verdict = report->document->verdict;

    describe_findings(verdict->text, report);
    if (report->status == PF_STATUS_ERROR)
        set_word(verdict, "Incomplete", PF_COLOUR_BAD);
    else if (count_findings(report, PF_OUTCOME_REGRESSION) > 0)
        set_word(verdict, "Regression", PF_COLOUR_BAD);
    else if (count_findings(report, PF_OUTCOME_BROKEN_LIMIT) > 0)
        set_word(verdict, "Limit broken", PF_COLOUR_BAD);
    else if (report->status == PF_STATUS_REGRESSION)
        set_word(verdict, "Data missing", PF_COLOUR_BAD);
    else if (count_findings(report, PF_OUTCOME_SUSPECT) > 0)
        set_word(verdict, "Suspect", PF_COLOUR_WARNING);
    else if (count_findings(report, PF_OUTCOME_NOT_ENOUGH_DATA) > 0)
        set_word(verdict, "Inconclusive", PF_COLOUR_WARNING);
    else if (count_checks(report, PF_OUTCOME_NOT_ENOUGH_DATA) == report->checks->len)
        set_word(verdict, "Not judged", PF_COLOUR_MUTED);
    else
        set_word(verdict,
                 count_findings(report, PF_OUTCOME_ACCEPTED) > 0 ? "No new regression"
                                                                 : "No regression",
                 PF_COLOUR_GOOD);
}

gboolean pf_has_headlines(const PfReport *report)
{
    return report->findings->len > 0 || report->status == PF_STATUS_ERROR;
}

/* Returns: (nullable): the anchor of what shows the figures of @finding's sentence. */
static const char *find_evidence(const PfFinding *finding)
{
    const PfCheck *check = finding->checks->pdata[0];

    if (check->reference == PF_AGAINST_HISTORY)
        return finding->trend_anchor;
    return check->watched != NULL ? check->watched->anchor : NULL;
}

PfItem *pf_list_finding(PfBlock *list, const PfFinding *finding, const char *fallback_anchor)
{
    PfItem *item = pf_list_add(list, finding->sentence);
    const char *word = finding->outcome == PF_OUTCOME_NOT_ENOUGH_DATA
                           ? "unproven"
                           : pf_outcome_word(finding->outcome);
    const char *evidence = find_evidence(finding);

    item->tag = pf_arena_printf(list->arena, "%c%s", g_ascii_toupper(word[0]), word + 1);
    item->colour = pf_outcome_colour(finding->outcome);
    item->link = evidence != NULL ? evidence : fallback_anchor;
    return item;
}

static void list_failure(PfBlock *list, const char *tag, PfText *text)
{
    if (list->items->len == MOST_FAILURES)
        return;

    PfItem *item = pf_list_add(list, text);
    item->tag = tag;
    item->colour = PF_COLOUR_BAD;
}

size_t pf_headline_findings(const PfReport *report)
{
    return MIN(report->findings->len, MOST_FINDINGS);
}

void pf_present_headlines(const PfReport *report, PfBlock *list, const char *fallback_anchor)
{
    size_t shown = pf_headline_findings(report);

    for (guint i = 0; i < report->errors->len; i++)
        list_failure(list, "Error",
                     pf_text(list->arena, "%s", (const char *)report->errors->pdata[i]));
    for (guint i = 0; i < report->sources->len; i++) {
        const PfSource *source = report->sources->pdata[i];
        if (source->failure != NULL)
            list_failure(list, "Not read",
                         pf_text(list->arena, "*%s:* %s", source->name, source->failure));
    }

    for (size_t i = 0; i < shown; i++)
        pf_list_finding(list, report->findings->pdata[i], fallback_anchor);
    if (shown < report->findings->len) {
        size_t rest = report->findings->len - shown;
        PfItem *more = pf_list_add(
            list, pf_text(list->arena, "%zu further finding%s.", rest, pf_plural(rest)));

        more->tag = "More";
        more->colour = PF_COLOUR_MUTED;
        more->link = fallback_anchor;
    }
}
