#include "verdict/page_one.h"

#include "base/owned.h"
#include "base/words.h"
#include "report/plot.h"
#include "verdict/headline.h"

#define MOST_FAILURES 10
#define MOST_FINDINGS 6

/* So many have their facts and a chart; the others are one line each. */
#define MOST_FULL_FINDINGS 3
#define MOST_PARTS 4
#define TREND_HEIGHT 130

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

static size_t count_resolved(const PfReport *report)
{
    size_t count = 0;

    for (guint i = 0; i < report->findings->len; i++)
        count += ((const PfFinding *)report->findings->pdata[i])->earlier_headline != NULL;
    return count;
}

static size_t count_unjudged_sources(const PfReport *report)
{
    size_t count = 0;

    for (guint i = 0; i < report->sources->len; i++)
        count += ((const PfSource *)report->sources->pdata[i])->unjudged->len > 0;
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
    append_count(text, count_findings(report, PF_OUTCOME_SUSPECT), "suspect", "suspects");
    append_count(text, count_findings(report, PF_OUTCOME_NOT_ENOUGH_DATA), "unproven change",
                 "unproven changes");
    append_count(text, count_unjudged_sources(report), "source not fully judged",
                 "sources not fully judged");
    append_count(text, count_resolved(report), "finding resolved", "findings resolved");
    append_count(text, count_findings(report, PF_OUTCOME_ACCEPTED), "accepted regression",
                 "accepted regressions");
    append_count(text, count_findings(report, PF_OUTCOME_IMPROVEMENT), "improvement",
                 "improvements");
    if (text->spans->len > 0)
        pf_text_append(text, ". ");

    if (report->checks->len > 0)
        pf_text_append(text, "%s check%s made", pf_count(report->checks->len).text,
                       report->checks->len == 1 ? " was" : "s were");
    else if (report->has_reference)
        pf_text_append(text, "No check could be made");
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
    else if (count_findings(report, PF_OUTCOME_NOT_ENOUGH_DATA) > 0 ||
             count_unjudged_sources(report) > 0)
        set_word(verdict, "Inconclusive", PF_COLOUR_WARNING);
    else if (count_checks(report, PF_OUTCOME_NOT_ENOUGH_DATA) == report->checks->len)
        set_word(verdict, "Not judged", PF_COLOUR_MUTED);
    else
        set_word(verdict,
                 count_findings(report, PF_OUTCOME_ACCEPTED) > 0 ? "No new regression"
                                                                 : "No regression",
                 PF_COLOUR_GOOD);
}

/* Returns: the anchor of what shows the figures of @finding's headline, else @fallback. */
static const char *find_evidence(const PfFinding *finding, const char *fallback)
{
    const PfCheck *check = pf_finding_lead(finding);
    const char *anchor = check->watched != NULL ? check->watched->anchor : NULL;

    if (check->reference == PF_AGAINST_HISTORY && finding->trend_anchor != NULL)
        return finding->trend_anchor;
    return anchor != NULL ? anchor : fallback;
}

static const char *title_of(const PfFinding *finding, PfArena *arena)
{
    const char *word = pf_arena_capitalise(arena, pf_finding_word(finding));

    if (finding->state == PF_STATE_ONGOING && pf_outcome_fails(finding->outcome))
        return pf_arena_printf(arena, "%s, open since %s", word, finding->first_seen);
    return word;
}

PfItem *pf_list_finding(PfBlock *list, const PfFinding *finding, PfText *text,
                        const char *fallback_anchor)
{
    PfItem *item = pf_list_add(list, text);

    item->tag = pf_arena_capitalise(list->arena, pf_finding_word(finding));
    item->colour = pf_finding_colour(finding);
    item->link = find_evidence(finding, fallback_anchor);
    return item;
}

void pf_list_facts(PfBlock *block, const PfFinding *finding)
{
    for (guint i = 0; i < finding->facts->len; i++) {
        const PfFact *fact = &g_array_index(finding->facts, PfFact, i);

        pf_list_add(block, fact->text)->tag = fact->label;
    }
}

static void list_trouble(PfBlock *parent, PfBlock **list, const char *tag, PfColour colour,
                         PfText *text)
{
    if (*list == NULL)
        *list = pf_add_list(parent);
    if ((*list)->items->len == MOST_FAILURES)
        return;

    PfItem *item = pf_list_add(*list, text);
    item->tag = tag;
    item->colour = colour;
}

static void list_failures(const PfReport *report, PfBlock *parent)
{
    PfBlock *list = NULL;

    for (guint i = 0; i < report->errors->len; i++)
        list_trouble(parent, &list, "Error", PF_COLOUR_BAD,
                     pf_text(parent->arena, "%s", (const char *)report->errors->pdata[i]));
    for (guint i = 0; i < report->sources->len; i++) {
        const PfSource *source = report->sources->pdata[i];

        if (source->failure != NULL)
            list_trouble(parent, &list, "Not read", PF_COLOUR_BAD,
                         pf_text(parent->arena, "*%s:* %s", source->name, source->failure));
    }
}

static void list_unjudged(const PfReport *report, PfBlock *parent)
{
    PfBlock *list = NULL;

    for (guint i = 0; i < report->sources->len; i++) {
        const PfSource *source = report->sources->pdata[i];

        for (guint j = 0; j < source->unjudged->len; j++)
            list_trouble(parent, &list, "Not judged", PF_COLOUR_WARNING,
                         pf_text(parent->arena, "*%s:* %s.", source->name,
                                 (const char *)source->unjudged->pdata[j]));
    }
    for (guint i = 0; i < report->notices->len; i++)
        list_trouble(parent, &list, "Job", PF_COLOUR_WARNING,
                     pf_text(parent->arena, "%s.", (const char *)report->notices->pdata[i]));
}

size_t pf_headline_findings(const PfReport *report)
{
    return MIN(report->findings->len, MOST_FINDINGS);
}

/* The one chart that shows it: when it came if that is known, else where, else how surely. */
static PfChart *choose_chart(const PfFinding *finding, PfArena *arena, PfDrawTrend draw_trend)
{
    PfChart *chart = pf_trend_evidence(finding, arena, draw_trend);

    if (chart != NULL) {
        ((PfPlot *)chart)->height = TREND_HEIGHT;
        chart->caption = NULL;
    }
    if (chart == NULL && pf_check_blames_other(pf_finding_lead(finding)))
        chart = pf_parts_evidence(finding, arena, MOST_PARTS);
    return chart != NULL ? chart : pf_runs_evidence(finding, arena);
}

static void add_full_finding(PfBlock *parent, const PfFinding *finding, PfDrawTrend draw_trend,
                             const char *fallback_anchor)
{
    PfBlock *block = pf_add_finding_block(parent, pf_finding_colour(finding),
                                          title_of(finding, parent->arena), finding->headline);

    pf_list_facts(block, finding);
    if (pf_outcome_fails(finding->outcome))
        pf_list_add(block, pf_text(parent->arena, "`%s`", finding->id))->tag = "Id";
    block->chart = choose_chart(finding, parent->arena, draw_trend);
    block->link = find_evidence(finding, fallback_anchor);
    pf_block_anchor(block, finding->id);
}

void pf_present_headlines(const PfReport *report, PfBlock *parent, PfDrawTrend draw_trend,
                          const char *fallback_anchor)
{
    size_t shown = pf_headline_findings(report);
    size_t full = MIN(shown, MOST_FULL_FINDINGS);

    list_failures(report, parent);
    for (size_t i = 0; i < full; i++)
        add_full_finding(parent, report->findings->pdata[i], draw_trend, fallback_anchor);

    PfBlock *list = shown > full ? pf_add_list(parent) : NULL;
    for (size_t i = full; i < shown; i++) {
        const PfFinding *finding = report->findings->pdata[i];

        pf_list_finding(list, finding, finding->headline, fallback_anchor);
    }
    if (shown < report->findings->len) {
        size_t rest = report->findings->len - shown;
        PfItem *more = pf_list_add(
            list, pf_text(parent->arena, "%zu further finding%s.", rest, pf_plural(rest)));

        more->tag = "More";
        more->colour = PF_COLOUR_MUTED;
        more->link = fallback_anchor;
    }
    list_unjudged(report, parent);
}
