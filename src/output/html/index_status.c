#include "output/html/index_status.h"

#include "base/words.h"
#include "output/html/skeleton.h"
#include "report/quantity.h"

/* A row's record, which is hidden in its last cell. */
#define RECORD "data-job"
#define VERDICT "data-verdict"
#define STATUS "data-status"
#define INCOMPLETE "data-incomplete"

#define STRIP_LENGTH 30
#define MOST_FINDINGS 20

static const char *sign_of(PfColour colour)
{
    if (colour == PF_COLOUR_GOOD)
        return "✓";
    if (colour == PF_COLOUR_BAD)
        return "✕";
    return colour == PF_COLOUR_WARNING ? "!" : "–";
}

static xmlNode *add_link(xmlNode *parent, const char *class_name, const char *address)
{
    xmlNode *link = pf_html_element(parent, "a", class_name);

    pf_html_set(link, "href", address);
    return link;
}

static void add_verdict_mark(xmlNode *record, const PfDocument *document, const char *page,
                             const PfTheme *theme)
{
    g_autofree char *words = g_strdup_printf("%s: %s", document->date, document->verdict->title);
    xmlNode *mark = add_link(record, "night", page);

    pf_html_set_colour(mark, theme, document->verdict->colour);
    pf_html_set(mark, VERDICT, "");
    pf_html_set(mark, "title", words);
    pf_html_set(mark, "aria-label", words);
    pf_html_words(mark, sign_of(document->verdict->colour));
}

static void add_finding(xmlNode *list, const PfFinding *finding, const char *address,
                        const PfTheme *theme)
{
    xmlNode *item = pf_html_element(list, "li", NULL);
    xmlNode *word = pf_html_element(item, "b", "state");
    g_autofree char *since = g_strconcat("since ", finding->first_seen, NULL);

    pf_html_set_colour(word, theme, pf_finding_colour(finding));
    pf_html_words(word, finding->state == PF_STATE_NEW ? "new" : since);
    pf_html_words(item, " ");

    g_autofree char *headline = pf_text_plain(finding->headline);
    g_autofree char *printable = pf_printable_label(headline);
    pf_html_words(add_link(item, "headline", address), printable);
}

static void add_findings(xmlNode *status, const PfReport *report, const char *page,
                         gboolean has_anchors, const PfTheme *theme)
{
    xmlNode *list = pf_html_element(status, "ul", "open");
    size_t count = 0;

    for (guint i = 0; i < report->findings->len; i++) {
        const PfFinding *finding = report->findings->pdata[i];
        if (!pf_outcome_fails(finding->outcome) || finding->state == PF_STATE_RESOLVED ||
            ++count > MOST_FINDINGS)
            continue;

        g_autofree char *anchor = pf_anchor_of(finding->id);
        g_autofree char *address = g_strconcat(page, has_anchors ? "#" : NULL, anchor, NULL);
        add_finding(list, finding, address, theme);
    }
    pf_html_drop_if_empty(list);

    g_autofree char *rest =
        g_strdup_printf("The report has %s more.", pf_count((double)count - MOST_FINDINGS).text);
    if (count > MOST_FINDINGS)
        pf_html_words(pf_html_element(status, "p", "caption"), rest);
    if (report->status == PF_STATUS_ERROR)
        pf_html_words(
            pf_html_element(status, "p", NULL),
            "This run could not judge everything, so there may be findings that it missed.");
    else if (count == 0 && report->has_reference)
        pf_html_words(pf_html_element(status, "p", NULL), "No finding is open.");
}

void pf_index_status_record(xmlNode *row, const PfReport *report, const char *job, const char *page,
                            gboolean has_anchors, const PfTheme *theme)
{
    const PfDocument *document = report->document;
    xmlNode *record = pf_html_element(xmlLastElementChild(row), "div", NULL);
    g_autofree char *latest = g_strdup_printf("%s: %s.", document->date, document->verdict->title);

    pf_html_set(record, "hidden", "");
    pf_html_set(record, RECORD, job);
    pf_html_set(record, INCOMPLETE, report->status == PF_STATUS_ERROR ? "" : NULL);
    add_verdict_mark(record, document, page, theme);

    xmlNode *status = pf_html_element(record, "div", "job");
    pf_html_set(status, STATUS, "");
    pf_html_words(pf_html_element(status, "h2", NULL), document->title);
    pf_html_words(pf_html_element(status, "p", "caption"), latest);
    add_findings(status, report, page, has_anchors, theme);
}

/* Returns: (nullable): the first element below @parent that has @attribute. */
static xmlNode *find_first(xmlNode *parent, const char *attribute)
{
    g_autoptr(GPtrArray) found = pf_html_find_below(parent, attribute);

    return found->len > 0 ? found->pdata[0] : NULL;
}

/* Copies @element without the attribute by which it was found. */
static xmlNode *copy_of(xmlNode *element, const char *attribute)
{
    xmlNode *copy = xmlDocCopyNode(element, element->doc, TRUE);

    xmlUnsetProp(copy, BAD_CAST attribute);
    return copy;
}

/* One job's part of the status, while the rows are gone through. */
typedef struct {
    xmlNode *element, *strip;
    gboolean has_complete_run;
} Job;

static Job *add_job(xmlNode *slot, xmlNode *status)
{
    Job *job = g_new0(Job, 1);

    job->element = xmlAddChild(slot, copy_of(status, STATUS));
    job->strip = xmlAddNextSibling(xmlFirstElementChild(job->element),
                                   xmlNewDocNode(slot->doc, NULL, BAD_CAST "p", NULL));
    pf_html_set(job->strip, "class", "nights");
    return job;
}

/* A finding does not close because a run failed, so the last complete run has its say too. */
static void add_earlier_status(Job *job, xmlNode *status)
{
    xmlNode *title = xmlFirstElementChild(status);

    for (xmlNode *part = title->next; part != NULL; part = part->next)
        xmlAddChild(job->element, xmlDocCopyNode(part, part->doc, TRUE));
}

static void add_run(Job *job, xmlNode *record, xmlNode *mark, xmlNode *status)
{
    gboolean is_newest = job->strip->children == NULL;
    gboolean is_complete = xmlHasProp(record, BAD_CAST INCOMPLETE) == NULL;

    if (!is_newest && is_complete && !job->has_complete_run)
        add_earlier_status(job, status);
    job->has_complete_run |= is_complete;
    if (is_newest)
        xmlAddChild(job->strip, copy_of(mark, VERDICT));
    else
        xmlAddPrevSibling(job->strip->children, copy_of(mark, VERDICT));
}

void pf_index_status_add(xmlNode *slot, const GPtrArray *rows)
{
    g_autoptr(GHashTable) jobs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);

    for (guint i = 0; i < rows->len; i++) {
        xmlNode *record = find_first(rows->pdata[i], RECORD);
        xmlNode *mark = record != NULL ? find_first(record, VERDICT) : NULL;
        xmlNode *status = record != NULL ? find_first(record, STATUS) : NULL;
        if (mark == NULL || status == NULL || xmlFirstElementChild(status) == NULL)
            continue;

        g_autofree char *name = pf_html_get(record, RECORD);
        if (!g_hash_table_contains(jobs, name))
            g_hash_table_insert(jobs, g_strdup(name), add_job(slot, status));

        Job *job = g_hash_table_lookup(jobs, name);
        if (xmlChildElementCount(job->strip) < STRIP_LENGTH) {
            add_run(job, record, mark, status);
        } else {
            xmlUnlinkNode(record);
            xmlFreeNode(record);
        }
    }
}
