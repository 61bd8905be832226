#include "verdict/findings.h"

#include "base/stable_name.h"
#include "verdict/culprit.h"
#include "verdict/echoes.h"
#include "verdict/shortfall.h"

#include <math.h>
#include <string.h>

#define KEY_DIGITS 12

/* A source that misses more subjects than this has one cause for all, such as a crash. */
#define MOST_MISSING_SUBJECTS 5

typedef struct {
    PfReport *report;
    GHashTable *by_cause; /* "OUTCOME CAUSE" -> PfFinding */
    GHashTable *by_check; /* PfCheck -> PfFinding */
    GHashTable *missing;  /* PfSource -> the set of its subjects that gave no data */
} Gathering;

static int compare_checks(gconstpointer a, gconstpointer b)
{
    return pf_check_order(*(PfCheck *const *)a, *(PfCheck *const *)b);
}

/* What is left of a run that did less work is bound to be quicker. */
static void doubt_improvements(const GPtrArray *checks)
{
    g_autoptr(GHashTable) short_of_work = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < checks->len; i++) {
        const PfCheck *check = checks->pdata[i];

        if (pf_check_shows_short_runs(check))
            g_hash_table_add(short_of_work, (gpointer)check->source);
    }
    for (guint i = 0; i < checks->len; i++) {
        PfCheck *check = checks->pdata[i];

        if (check->outcome == PF_OUTCOME_IMPROVEMENT &&
            g_hash_table_contains(short_of_work, check->source)) {
            check->outcome = PF_OUTCOME_NOT_ENOUGH_DATA;
            check->is_told = FALSE;
        }
    }
}

void pf_settle_checks(PfReport *report)
{
    doubt_improvements(report->checks);
    for (guint i = 0; i < report->checks->len; i++) {
        PfCheck *check = report->checks->pdata[i];

        check->is_told |= check->outcome <= PF_OUTCOME_IMPROVEMENT;
        g_ptr_array_set_size(check->source->checks, 0);
    }
    pf_choose_series_checks(report->checks);
    g_ptr_array_sort(report->checks, compare_checks);
    for (guint i = 0; i < report->checks->len; i++) {
        PfCheck *check = report->checks->pdata[i];

        g_ptr_array_add(check->source->checks, check);
    }
}

char *pf_check_key(const PfCheck *check)
{
    g_autofree char *key =
        g_strjoin("\n", check->subject, check->context, check->metric,
                  check->reference == PF_AGAINST_LIMIT ? check->against : "", NULL);
    char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key, -1);

    digest[KEY_DIGITS] = '\0';
    return digest;
}

static void note_missing(const Gathering *self, const PfCheck *check)
{
    if (check->reference == PF_AGAINST_LIMIT || !check->is_told || !pf_check_misses_data(check))
        return;
    if (!g_hash_table_contains(self->missing, check->source))
        g_hash_table_insert(self->missing, (gpointer)check->source,
                            g_hash_table_new(g_str_hash, g_str_equal));
    g_hash_table_add(g_hash_table_lookup(self->missing, check->source), (gpointer)check->subject);
}

/* Returns: the outermost missing subject around that of @check; "" if there are too many. */
static const char *missing_subject(const Gathering *self, const PfCheck *check)
{
    GHashTable *subjects = g_hash_table_lookup(self->missing, check->source);
    const char *outermost = check->subject;
    GHashTableIter iterator;
    gpointer subject = NULL;

    if (g_hash_table_size(subjects) > MOST_MISSING_SUBJECTS)
        return "";
    g_hash_table_iter_init(&iterator, subjects);
    while (g_hash_table_iter_next(&iterator, &subject, NULL)) {
        if (pf_part_is_within(outermost, subject))
            outermost = subject;
    }
    return outermost;
}

typedef struct {
    const char *sort; /* of cause */
    const char *name;
} Cause;

static Cause cause_of(const Gathering *self, const PfCheck *check)
{
    if (check->reference == PF_AGAINST_LIMIT)
        return (Cause){"limit", check->against};
    if (pf_check_misses_data(check))
        return (Cause){"missing", missing_subject(self, check)};
    if (check->shape == PF_SHAPE_SHARED)
        return (Cause){"all", ""};
    if (check->watched->family != NULL)
        return (Cause){"part", check->watched->family};

    /* A region that is called along several paths, or on several threads, is one cause. */
    const char *name = check->culprit != NULL ? check->culprit : check->subject;
    return (Cause){"part", pf_check_is_of_call_paths(check) ? pf_last_name(name) : name};
}

static char *key_of(PfOutcome outcome, const PfCheck *check, Cause cause)
{
    return g_strdup_printf("%d %p %s %s", outcome, (const void *)check->source, cause.sort,
                           cause.name);
}

/* A doubtful check joins the finding that tells its cause with more certainty.
 * Returns: (nullable): the finding of @cause. */
static PfFinding *find_finding(const Gathering *self, const PfCheck *check, Cause cause)
{
    gboolean is_doubtful =
        check->outcome == PF_OUTCOME_SUSPECT || check->outcome == PF_OUTCOME_NOT_ENOUGH_DATA;
    PfOutcome surest = is_doubtful ? PF_OUTCOME_REGRESSION : check->outcome;

    for (PfOutcome outcome = surest; outcome <= check->outcome; outcome++) {
        g_autofree char *key = key_of(outcome, check, cause);
        PfFinding *finding = g_hash_table_lookup(self->by_cause, key);

        if (finding != NULL && (outcome == check->outcome || outcome != PF_OUTCOME_IMPROVEMENT))
            return finding;
    }
    return NULL;
}

PfFinding *pf_add_finding(PfReport *report, PfOutcome outcome)
{
    PfFinding *finding = pf_arena_new0(report->document->arena, PfFinding);

    finding->outcome = outcome;
    finding->checks = pf_arena_list(report->document->arena);
    finding->first_seen = report->document->date;
    g_ptr_array_add(report->findings, finding);
    return finding;
}

/* Returns: (transfer full): lines that name the subjects that @source lacks altogether. An id that
 * stands for many of them must not come to stand for others, since it may be accepted. */
static char *list_absent_subjects(const PfSource *source)
{
    g_autoptr(GHashTable) absent = g_hash_table_new(g_str_hash, g_str_equal);
    GString *lines = g_string_new(NULL);

    for (guint i = 0; i < source->checks->len; i++) {
        const PfCheck *check = source->checks->pdata[i];

        if (check->reference != PF_AGAINST_LIMIT && check->is_told && isnan(check->after))
            g_hash_table_add(absent, (gpointer)check->subject);
    }

    g_autoptr(GList) subjects = g_list_sort(g_hash_table_get_keys(absent), (GCompareFunc)strcmp);
    for (const GList *subject = subjects; subject != NULL; subject = subject->next)
        g_string_append_printf(lines, "\n%s", (const char *)subject->data);
    return g_string_free(lines, FALSE);
}

static const char *name_finding(PfArena *arena, const PfCheck *check, Cause cause)
{
    gboolean is_part = strcmp(cause.sort, "part") == 0;
    gboolean misses_many = strcmp(cause.sort, "missing") == 0 && cause.name[0] == '\0';
    g_autofree char *words = g_strjoin(" ", is_part ? "" : cause.sort,
                                       check->watched != NULL && pf_check_is_of_call_paths(check)
                                           ? pf_last_name(cause.name)
                                           : cause.name,
                                       NULL);
    g_autofree char *absent = misses_many ? list_absent_subjects(check->source) : g_strdup("");
    g_autofree char *identity =
        g_strdup_printf("%s\n%s\n%s\n%s%s", check->source->name, cause.sort, cause.name,
                        check->outcome == PF_OUTCOME_IMPROVEMENT ? "better" : "worse", absent);

    return pf_arena_own(arena, pf_stable_name(words, identity), g_free);
}

/* The metrics of one subject are one finding, even where they blame different parts. */
static void gather(const Gathering *self, PfCheck *check)
{
    Cause cause = cause_of(self, check);
    gboolean is_of_part = strcmp(cause.sort, "part") == 0;
    g_autofree char *subject = g_strconcat(check->subject, "\n", check->context, NULL);
    Cause own = {"subject", subject};
    PfFinding *finding = find_finding(self, check, cause);

    if (finding == NULL && is_of_part)
        finding = find_finding(self, check, own);
    if (finding == NULL) {
        finding = pf_add_finding(self->report, check->outcome);
        finding->id = name_finding(self->report->document->arena, check, cause);
        g_hash_table_insert(self->by_cause, key_of(check->outcome, check, cause), finding);
    }
    if (is_of_part)
        g_hash_table_insert(self->by_cause, key_of(finding->outcome, check, own), finding);
    g_hash_table_insert(self->by_check, check, finding);
    g_ptr_array_add(finding->checks, check);
}

/* The check that an echo repeats sorts before it, and so has its finding by now. */
static void gather_echo(const Gathering *self, PfCheck *echo)
{
    PfFinding *finding = g_hash_table_lookup(self->by_check, echo->watched->check);

    g_ptr_array_add(finding->checks, echo);
}

void pf_gather_findings(PfReport *report)
{
    g_autoptr(GHashTable) by_cause = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) missing =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_hash_table_unref);
    g_autoptr(GHashTable) by_check = g_hash_table_new(NULL, NULL);
    Gathering gathering = {
        .report = report, .by_cause = by_cause, .by_check = by_check, .missing = missing};

    g_ptr_array_set_size(report->findings, 0);
    for (guint i = 0; i < report->checks->len; i++)
        note_missing(&gathering, report->checks->pdata[i]);
    for (guint i = 0; i < report->checks->len; i++) {
        PfCheck *check = report->checks->pdata[i];

        if (check->is_told && check->is_echo)
            gather_echo(&gathering, check);
        else if (check->is_told)
            gather(&gathering, check);
    }
}
