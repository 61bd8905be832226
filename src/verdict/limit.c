#include "verdict/limit.h"

#include "base/words.h"
#include "verdict/scope.h"

#include <math.h>
#include <string.h>

#define NEAREST_NAMES 4

/* Edit distances are taken for no more names than this. */
#define MOST_CANDIDATES 2000

static const PfKey limit_keys[] = {
    {"metric", PF_KEY_TEXT, NULL, "the measurement to bound, such as p99", .is_required = TRUE},
    {"min", PF_KEY_NUMBER, NULL, "the lowest value allowed", .min = -INFINITY},
    {"max", PF_KEY_NUMBER, NULL, "the highest value allowed", .min = -INFINITY},
    {NULL},
};

gboolean pf_limit_validate(PfSettings *limit, GError **error)
{
    if (!pf_settings_accept(limit, limit_keys, error) ||
        !pf_settings_accept(limit, pf_scope_keys, error) || !pf_settings_finish(limit, error))
        return FALSE;
    if (!pf_settings_has(limit, "min") && !pf_settings_has(limit, "max"))
        return pf_settings_fail(limit, NULL, error, "[limit %s] needs \"min\" or \"max\"",
                                limit->name);
    if (pf_settings_number(limit, "min") > pf_settings_number(limit, "max"))
        return pf_settings_fail(limit, "min", error, "min is above max");
    return TRUE;
}

static const PfMeasurement *row_at(const GArray *rows, guint index)
{
    return &g_array_index(rows, PfMeasurement, index);
}

/* The row's series in @watched, if it has one, knows its short name and its evidence. */
static void add_check(const PfSettings *limit, const PfSource *source, GHashTable *watched,
                      const PfMeasurement *row, PfArena *arena, GPtrArray *checks)
{
    PfWatched key = {.subject = row->subject, .context = row->context, .metric = row->metric};
    PfCheck *check =
        pf_check_new(arena, checks, PF_AGAINST_LIMIT, source, g_hash_table_lookup(watched, &key));

    check->against = limit->name;
    check->subject = row->subject;
    check->context = row->context;
    check->metric = row->metric;
    check->unit = row->unit;
    check->after = row->value;
    check->min = pf_settings_number(limit, "min");
    check->max = pf_settings_number(limit, "max");
    if (isnan(row->value))
        check->outcome = PF_OUTCOME_NO_DATA;
    else
        check->outcome = row->value < check->min || row->value > check->max
                             ? PF_OUTCOME_BROKEN_LIMIT
                             : PF_OUTCOME_WITHIN_LIMIT;
}

static void collect_rows(const PfSettings *limit, const GArray *rows, GPtrArray *matches)
{
    for (guint i = 0; i < rows->len; i++) {
        const PfMeasurement *row = row_at(rows, i);

        if (pf_scope_matches(limit, "metric", row->metric) &&
            pf_scope_matches(limit, "subject", row->subject) &&
            pf_scope_matches(limit, "context", row->context))
            g_ptr_array_add(matches, (gpointer)row);
    }
}

/* The subject's own figure, and not that of one of its stages, ranks or earlier runs. */
static gboolean is_main_context(const PfSource *source, const char *context)
{
    return context[0] == '\0' || g_hash_table_contains(source->tonight_contexts, context);
}

/* Returns: (nullable): a row of the limit's metric, if the source also knows its subject. */
static const PfMeasurement *find_silent_subject(const PfSettings *limit, const PfSource *source)
{
    const PfMeasurement *of_metric = NULL;
    gboolean has_subject = FALSE;

    for (guint i = 0; i < source->measurements->len; i++) {
        const PfMeasurement *row = row_at(source->measurements, i);

        if (of_metric == NULL && pf_scope_matches(limit, "metric", row->metric) &&
            pf_scope_matches(limit, "context", row->context))
            of_metric = row;
        has_subject = has_subject || pf_scope_matches(limit, "subject", row->subject);
    }
    return has_subject ? of_metric : NULL;
}

static void judge_source(const PfSettings *limit, const PfSource *source, PfArena *arena,
                         GPtrArray *checks)
{
    g_autoptr(GPtrArray) matches = g_ptr_array_new();
    g_autoptr(GHashTable) watched = pf_watched_index(source->watched);
    gboolean has_main = g_hash_table_size(source->tonight_contexts) > 0;
    guint earlier_checks = checks->len;

    collect_rows(limit, source->measurements, matches);
    collect_rows(limit, source->gaps, matches);
    for (guint i = 0; i < matches->len; i++)
        has_main |= is_main_context(source, ((const PfMeasurement *)matches->pdata[i])->context);

    gboolean wants_main = has_main && !pf_settings_has(limit, "context");
    for (guint i = 0; i < matches->len; i++) {
        const PfMeasurement *row = matches->pdata[i];
        if (!wants_main || is_main_context(source, row->context))
            add_check(limit, source, watched, row, arena, checks);
    }

    const PfMeasurement *like =
        checks->len == earlier_checks ? find_silent_subject(limit, source) : NULL;
    if (like != NULL) {
        const char *subject = pf_settings_text(limit, "subject");
        add_check(limit, source, watched,
                  &(PfMeasurement){subject != NULL ? subject : like->subject, "", like->metric,
                                   like->unit, NAN},
                  arena, checks);
    }
}

/* Adds the names that @key could have had, given the keys before it. */
static void collect_names(const PfSettings *limit, const char *key, const PfSource *source,
                          GHashTable *names)
{
    if (strcmp(key, "source") == 0) {
        g_hash_table_add(names, (gpointer)source->name);
        g_hash_table_add(names, (gpointer)source->settings->name);
        return;
    }
    for (guint i = 0; pf_scope_has_source(limit, source) && i < source->measurements->len; i++) {
        const PfMeasurement *row = row_at(source->measurements, i);

        if (strcmp(key, "metric") == 0)
            g_hash_table_add(names, (gpointer)row->metric);
        else if (!pf_scope_matches(limit, "metric", row->metric))
            continue;
        else if (strcmp(key, "subject") == 0)
            g_hash_table_add(names, (gpointer)row->subject);
        else if (pf_scope_matches(limit, "subject", row->subject))
            g_hash_table_add(names, (gpointer)row->context);
    }
}

typedef struct {
    const char *name;
    size_t distance;
} Candidate;

static int compare_candidates(gconstpointer a, gconstpointer b)
{
    const Candidate *left = a;
    const Candidate *right = b;

    if (left->distance != right->distance)
        return left->distance < right->distance ? -1 : 1;
    return strcmp(left->name, right->name);
}

static char *list_nearest(const char *glob, const char **names, guint count)
{
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    GString *list = g_string_new(NULL);

    qsort(names, count, sizeof *names, pf_compare_strings);
    for (guint i = 0; i < MIN(count, MOST_CANDIDATES); i++) {
        Candidate candidate = {names[i], pf_edit_distance(glob, names[i])};

        /* A star excuses the letters by which the name is longer. */
        if (strchr(glob, '*') != NULL && strlen(names[i]) > strlen(glob))
            candidate.distance -= strlen(names[i]) - strlen(glob);
        g_array_append_val(candidates, candidate);
    }
    g_array_sort(candidates, compare_candidates);
    for (guint i = 0; i < MIN(candidates->len, NEAREST_NAMES); i++)
        g_string_append_printf(list, "%s\"%s\"", i > 0 ? ", " : "",
                               g_array_index(candidates, Candidate, i).name);
    return g_string_free(list, FALSE);
}

static gboolean explain_no_match(const PfSettings *limit, const GPtrArray *sources, GError **error)
{
    static const char *const keys[] = {"source", "metric", "subject", "context"};

    for (size_t k = 0; k < G_N_ELEMENTS(keys); k++) {
        g_autoptr(GHashTable) set = g_hash_table_new(g_str_hash, g_str_equal);
        gboolean has_match = !pf_settings_has(limit, keys[k]);
        guint count = 0;

        for (guint i = 0; i < sources->len; i++)
            collect_names(limit, keys[k], sources->pdata[i], set);

        g_autofree const char **names = (const char **)g_hash_table_get_keys_as_array(set, &count);
        for (guint i = 0; i < count; i++)
            has_match = has_match || pf_scope_matches(limit, keys[k], names[i]);
        if (has_match)
            continue;

        const char *glob = pf_settings_text(limit, keys[k]);
        g_autofree char *nearest = list_nearest(glob, names, count);
        return pf_settings_fail(limit, keys[k], error,
                                "[limit %s]: no %s matches \"%s\"; the nearest are %s", limit->name,
                                keys[k], glob, nearest);
    }
    return pf_settings_fail(limit, NULL, error, "[limit %s] matches no measurement", limit->name);
}

gboolean pf_limit_judge(const PfSettings *limit, const GPtrArray *sources, PfArena *arena,
                        GPtrArray *checks, GError **error)
{
    guint earlier_checks = checks->len;
    gboolean has_unread_source = FALSE;

    for (guint i = 0; i < sources->len; i++) {
        const PfSource *source = sources->pdata[i];

        if (!pf_scope_has_source(limit, source))
            continue;
        has_unread_source |= source->failure != NULL;
        judge_source(limit, source, arena, checks);
    }
    return checks->len > earlier_checks || has_unread_source ||
           explain_no_match(limit, sources, error);
}
