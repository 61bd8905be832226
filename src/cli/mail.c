#include "cli/mail.h"

#include "cli/terminal.h"

#include <math.h>

/* In percent. A smaller change that is not proven is left to the report, unless it may be large or
 * has lasted. */
#define LEAST_MAILED_DOUBT 10

#define MOST_MAILED_DOUBTS 10

void pf_print_troubles(const GPtrArray *sources, gboolean is_quiet)
{
    for (guint i = 0; i < sources->len; i++) {
        const PfSource *source = sources->pdata[i];

        for (guint j = 0; !is_quiet && j < source->warnings->len; j++)
            pf_complain("warning: %s: %s", source->name, (const char *)source->warnings->pdata[j]);
        for (guint j = 0; j < source->unjudged->len; j++)
            pf_complain("not judged: %s: %s", source->name,
                        (const char *)source->unjudged->pdata[j]);
        if (source->failure != NULL)
            pf_complain("%s: %s", source->name, source->failure);
    }
}

void pf_print_job_troubles(const PfReport *report)
{
    for (guint i = 0; i < report->notices->len; i++)
        pf_complain("warning: %s", (const char *)report->notices->pdata[i]);
    for (guint i = 0; i < report->errors->len; i++)
        pf_complain("%s", (const char *)report->errors->pdata[i]);
}

static gboolean is_mailed(const PfFinding *finding)
{
    if (finding->outcome != PF_OUTCOME_NOT_ENOUGH_DATA)
        return finding->outcome <= PF_OUTCOME_SUSPECT || finding->state == PF_STATE_RESOLVED;
    for (guint i = 0; i < finding->checks->len; i++) {
        const PfCheck *check = finding->checks->pdata[i];

        if (check->may_be_large || check->doubt == PF_DOUBT_FIRST_NIGHTS ||
            !(fabs(check->change) < LEAST_MAILED_DOUBT))
            return TRUE;
    }
    return FALSE;
}

static void print_finding(const PfFinding *finding)
{
    g_autofree char *word = g_ascii_strup(pf_finding_word(finding), -1);
    g_autofree char *headline = pf_text_plain(finding->headline);

    /* A suspect that has outgrown its acceptance was never mailed as it is now. */
    gboolean is_news =
        !pf_outcome_fails(finding->outcome) && pf_finding_lead(finding)->acceptance != NULL;
    if (finding->state == PF_STATE_ONGOING && !is_news) {
        pf_say(stdout, "%s: %s Open since %s as %s.", word, headline, finding->first_seen,
               finding->id);
        return;
    }
    pf_say(stdout, "%s: %s", word, headline);
    for (guint i = 0; i < finding->facts->len; i++) {
        const PfFact *fact = &g_array_index(finding->facts, PfFact, i);
        g_autofree char *text = pf_text_plain(fact->text);

        pf_say(stdout, "  %-8s %s", fact->label, text);
    }
    if (pf_outcome_fails(finding->outcome) || finding->state == PF_STATE_RESOLVED)
        pf_say(stdout, "  %-8s %s", "Id", finding->id);
}

void pf_print_findings(const PfReport *report)
{
    size_t doubts = 0;

    for (guint i = 0; i < report->findings->len; i++) {
        const PfFinding *finding = report->findings->pdata[i];

        if (is_mailed(finding) &&
            (finding->outcome != PF_OUTCOME_NOT_ENOUGH_DATA || ++doubts <= MOST_MAILED_DOUBTS))
            print_finding(finding);
    }
    if (doubts > MOST_MAILED_DOUBTS)
        pf_say(stdout, "UNPROVEN: %zu more; the report lists them.", doubts - MOST_MAILED_DOUBTS);
}
