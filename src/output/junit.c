#include "output/junit.h"

#include "base/words.h"
#include "output/html/markup.h"

#include <math.h>

/* With these the file stays well below the 30 MB that GitLab takes. */
#define MOST_CHECKS 10000
#define LONGEST_NAME 300

typedef enum {
    PASSED,
    FAILED,
    BROKEN,
    SKIPPED,
    RESULT_COUNT,
} Result;

static const struct {
    const char *element, *counter;
} results[RESULT_COUNT] = {
    [PASSED] = {"system-out", "tests"},
    [FAILED] = {"failure", "failures"},
    [BROKEN] = {"error", "errors"},
    [SKIPPED] = {"skipped", "skipped"},
};

typedef struct {
    xmlNode *suite;
    GHashTable *uses;           /* class and name -> how many cases have them */
    GHashTable *findings;       /* PfCheck -> PfFinding */
    guint counts[RESULT_COUNT]; /* PASSED counts all */
} Suite;

/* Jenkins takes what is before a class's last dot for its package, and GitLab keeps only the first
 * of two cases with one name. */
static xmlNode *add_named_case(Suite *self, const char *group, const char *whole_name)
{
    g_autofree char *undotted = g_strdelimit(pf_abridge(group, LONGEST_NAME), ".", '_');
    g_autofree char *class_name = g_strconcat("perfolio.", undotted, NULL);
    g_autofree char *name = pf_abridge(whole_name, LONGEST_NAME);
    g_autofree char *both = g_strconcat(class_name, " ", name, NULL);
    char *key = pf_printable(both);
    guint use = GPOINTER_TO_UINT(g_hash_table_lookup(self->uses, key)) + 1;
    g_autofree char *unique = use == 1 ? g_strdup(name) : g_strdup_printf("%s #%u", name, use);
    xmlNode *test = pf_html_element(self->suite, "testcase", NULL);

    g_hash_table_insert(self->uses, key, GUINT_TO_POINTER(use));
    pf_html_set(test, "classname", class_name);
    pf_html_set(test, "name", unique);
    pf_html_set(test, "time", "0");
    return test;
}

/* @message is nullable for a case that passed, and @story for any. */
static void add_case(Suite *self, const char *group, const char *name, Result result,
                     const char *message, const char *story)
{
    xmlNode *test = add_named_case(self, group, name);

    self->counts[PASSED]++;
    if (message == NULL)
        return;

    xmlNode *element = pf_html_element(test, results[result].element, NULL);
    g_autoptr(GString) text = g_string_new(message);
    if (story != NULL)
        g_string_append_printf(text, ". %s", story);
    if (result == PASSED) {
        /* In a case's output, [[ATTACHMENT|path]] would publish that file. */
        g_string_replace(text, "[ATTACHMENT|", "[ATTACHMENT |", 0);
    } else {
        self->counts[result]++;
        pf_html_set(element, "message", message);
    }
    pf_html_words(element, text->str);
}

/* Returns: (transfer full): "regression: 41.0 ms to 48.5 ms, +18.2% (95% interval 15.0 to 21.5)" */
static char *describe(const PfCheck *check)
{
    GString *text = g_string_new(pf_check_word(check));

    if (isfinite(check->after)) {
        g_string_append(text, ": ");
        if (isfinite(check->before))
            g_string_append_printf(text, "%s to ", pf_quantity(check->before, check->unit).text);
        g_string_append(text, pf_quantity(check->after, check->unit).text);
    }
    if (isfinite(check->change))
        g_string_append_printf(text, ", %s", pf_check_change(check).text);
    if (isfinite(check->change_low))
        g_string_append_printf(text, " (95%% interval %s to %s)",
                               pf_fixed(check->change_low, 1).text,
                               pf_fixed(check->change_high, 1).text);
    if (isfinite(check->min))
        g_string_append_printf(text, ", min %s", pf_quantity(check->min, check->unit).text);
    if (isfinite(check->max))
        g_string_append_printf(text, ", max %s", pf_quantity(check->max, check->unit).text);
    return g_string_free(text, FALSE);
}

static Result result_of(PfOutcome outcome)
{
    if (pf_outcome_fails(outcome))
        return FAILED;
    return outcome == PF_OUTCOME_NOT_ENOUGH_DATA ? SKIPPED : PASSED;
}

static void add_check(Suite *self, const PfCheck *check)
{
    const PfFinding *finding = g_hash_table_lookup(self->findings, check);
    g_autofree char *name = pf_check_name(check);
    g_autofree char *message = describe(check);
    g_autofree char *story = finding != NULL ? pf_text_plain(finding->sentence) : NULL;

    add_case(self, check->source->name, name, result_of(check->outcome), message, story);
}

static void add_checks(Suite *self, const PfReport *report)
{
    const GPtrArray *checks = report->checks;

    for (guint i = 0; i < report->findings->len; i++) {
        PfFinding *finding = report->findings->pdata[i];

        for (guint j = 0; j < finding->checks->len; j++)
            g_hash_table_insert(self->findings, finding->checks->pdata[j], finding);
    }
    for (guint i = 0; i < MIN(checks->len, MOST_CHECKS); i++)
        add_check(self, checks->pdata[i]);
    if (checks->len > MOST_CHECKS) {
        g_autofree char *message =
            g_strdup_printf("only the worst %d of %u checks are listed", MOST_CHECKS, checks->len);
        add_case(self, "job", "further checks", SKIPPED, message, NULL);
    }
}

static void add_cases(Suite *self, const PfReport *report)
{
    for (guint i = 0; i < report->sources->len; i++) {
        const PfSource *source = report->sources->pdata[i];

        add_case(self, source->name, "read", source->failure != NULL ? BROKEN : PASSED,
                 source->failure, NULL);
    }
    for (guint i = 0; i < report->errors->len; i++)
        add_case(self, "job", "judge", BROKEN, report->errors->pdata[i], NULL);
    add_checks(self, report);
}

static GBytes *serialise(xmlDoc *tree)
{
    xmlChar *text = NULL;
    int length = 0;

    xmlDocDumpFormatMemoryEnc(tree, &text, &length, "UTF-8", TRUE);
    return g_bytes_new_with_free_func(text, length, xmlFree, text);
}

GBytes *pf_junit_render(const PfReport *report)
{
    g_autoptr(xmlDoc) tree = xmlNewDoc(BAD_CAST "1.0");
    g_autoptr(GHashTable) uses = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) findings = g_hash_table_new(NULL, NULL);
    xmlNode *root = xmlNewDocNode(tree, NULL, BAD_CAST "testsuites", NULL);
    Suite suite = {pf_html_element(root, "testsuite", NULL), uses, findings};

    xmlDocSetRootElement(tree, root);
    pf_html_set(suite.suite, "name", "perfolio");
    add_cases(&suite, report);
    for (Result result = PASSED; result < RESULT_COUNT; result++) {
        g_autofree char *count = g_strdup_printf("%u", suite.counts[result]);

        pf_html_set(suite.suite, results[result].counter, count);
    }
    return serialise(tree);
}
