#include "verdict/limit.h"

#include "stats/median.h"
#include "verdict/nearest.h"
#include "verdict/subjects.h"

#include <math.h>
#include <string.h>

/* Looking for the nearest names is slow, and a few examples show the mistake. */
#define MOST_EXPLAINED_LIMITS 10

const PfKey pf_limit_keys[] = {
    {"metric", PF_KEY_TEXT, NULL, "the metric of measurements.csv to bound, such as p99, or a glob",
     .is_required = TRUE},
    {"min", PF_KEY_QUANTITY, NULL, "the lowest value allowed, with a unit or in the metric's own",
     .min = -INFINITY},
    {"max", PF_KEY_QUANTITY, NULL, "the highest value allowed, such as 150 ms", .min = -INFINITY},
    {NULL},
};

typedef struct {
    const PfSettings *section;
    PfGlob source, subject, context, metric;
    PfReport *report;
    const PfMeasurement *misfit; /* (nullable): one whose unit the bounds cannot take */
} Limit;

/* Returns: the bound @key in @unit; NaN if there is none, or its unit measures something else. */
static double bound_in(const PfSettings *limit, const char *key, const char *unit)
{
    PfQuantity bound = pf_settings_quantity(limit, key);

    return bound.unit[0] == '\0' ? bound.value : bound.value * pf_unit_factor(bound.unit, unit);
}

gboolean pf_limit_validate(PfSettings *limit, GError **error)
{
    if (!pf_settings_accept(limit, pf_limit_keys, error) ||
        !pf_settings_accept(limit, pf_scope_keys, error) || !pf_settings_finish(limit, error))
        return FALSE;
    if (!pf_settings_has(limit, "min") && !pf_settings_has(limit, "max"))
        return pf_settings_fail(limit, NULL, error, "[limit %s] needs \"min\" or \"max\"",
                                limit->name);

    PfQuantity min = pf_settings_quantity(limit, "min");
    PfQuantity max = pf_settings_quantity(limit, "max");
    if (min.value * pf_unit_factor(min.unit, max.unit) > max.value)
        return pf_settings_fail(limit, "min", error, "min is above max");
    return TRUE;
}

/* The row's series, if it has one, knows its short name and its evidence. */
static void add_check(Limit *limit, const PfSubjectIndex *index, const PfMeasurement *row)
{
    double min = bound_in(limit->section, "min", row->unit);
    double max = bound_in(limit->section, "max", row->unit);
    if ((pf_settings_has(limit->section, "min") && isnan(min)) ||
        (pf_settings_has(limit->section, "max") && isnan(max))) {
        limit->misfit =
            pf_arena_own(limit->report->document->arena, g_memdup2(row, sizeof *row), g_free);
        return;
    }

    PfWatched key = {.subject = row->subject, .context = row->context, .metric = row->metric};
    PfCheck *check =
        pf_check_new(limit->report->document->arena, limit->report->checks, PF_AGAINST_LIMIT,
                     index->source, g_hash_table_lookup(index->watched, &key));
    check->against = limit->section->name;
    check->subject = row->subject;
    check->context = row->context;
    check->metric = row->metric;
    check->unit = row->unit;
    check->after = row->value;
    check->min = min;
    check->max = max;
    if (isnan(row->value))
        check->outcome = PF_OUTCOME_NO_DATA;
    else
        check->outcome = row->value < min || row->value > max ? PF_OUTCOME_BROKEN_LIMIT
                                                              : PF_OUTCOME_WITHIN_LIMIT;
}

static gboolean is_of_tonights_run(const PfSource *source, const PfMeasurement *row)
{
    return g_hash_table_contains(source->tonight_contexts, row->context);
}

static int compare_metrics(gconstpointer a, gconstpointer b)
{
    return strcmp((*(const PfMeasurement *const *)a)->metric,
                  (*(const PfMeasurement *const *)b)->metric);
}

/* @rows are one subject's in tonight's runs. Each metric is judged once, by its median. */
static void judge_runs_together(Limit *limit, const PfSubjectIndex *index, GPtrArray *rows)
{
    g_autofree double *values = g_new(double, rows->len + 1);

    g_ptr_array_sort(rows, compare_metrics);
    for (guint first = 0, end = 0; first < rows->len; first = end) {
        PfMeasurement side = *(const PfMeasurement *)rows->pdata[first];
        size_t count = 0;

        for (; end < rows->len && compare_metrics(&rows->pdata[first], &rows->pdata[end]) == 0;
             end++) {
            const PfMeasurement *row = rows->pdata[end];

            if (!isnan(row->value))
                values[count++] = row->value * pf_unit_factor(row->unit, side.unit);
        }
        side.context = "";
        side.value = pf_median(values, count);
        add_check(limit, index, &side);
    }
}

static gboolean matches_row(const Limit *limit, const PfMeasurement *row)
{
    return pf_glob_matches(&limit->metric, row->metric) &&
           pf_glob_matches(&limit->context, row->context);
}

/* Without `context`, a limit means the subject's own figure, and not that of one of its stages,
 * ranks or earlier runs, if any of @subjects has such a figure. */
static gboolean wants_own_figures(const Limit *limit, const PfSource *source,
                                  const GPtrArray *subjects)
{
    if (limit->context.text != NULL)
        return FALSE;
    for (guint i = 0; i < subjects->len; i++) {
        const GPtrArray *rows = ((const PfSubjectRows *)subjects->pdata[i])->rows;

        for (guint j = 0; j < rows->len; j++) {
            const PfMeasurement *row = rows->pdata[j];

            if (row->context[0] == '\0' && matches_row(limit, row))
                return TRUE;
        }
    }
    return g_hash_table_size(source->tonight_contexts) > 0;
}

static void judge_subject(Limit *limit, const PfSubjectIndex *index, const GPtrArray *rows,
                          gboolean wants_own)
{
    g_autoptr(GPtrArray) of_runs = g_ptr_array_new();
    g_autoptr(GHashTable) own_metrics = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < rows->len; i++) {
        PfMeasurement *row = rows->pdata[i];

        if (matches_row(limit, row) && (!wants_own || row->context[0] == '\0')) {
            add_check(limit, index, row);
            g_hash_table_add(own_metrics, (gpointer)row->metric);
        }
    }
    for (guint i = 0; wants_own && i < rows->len; i++) {
        PfMeasurement *row = rows->pdata[i];

        if (matches_row(limit, row) && is_of_tonights_run(index->source, row) &&
            !g_hash_table_contains(own_metrics, row->metric))
            g_ptr_array_add(of_runs, row);
    }
    judge_runs_together(limit, index, of_runs);
}

/* Returns: (nullable): a row of the limit's metric and context, of any subject. */
static const PfMeasurement *find_like_row(const Limit *limit, const PfSubjectIndex *index)
{
    const GArray *rows = index->source->measurements;

    for (guint i = 0; i < index->metrics->len; i++) {
        const PfMeasurement *first = index->metrics->pdata[i];
        if (!pf_glob_matches(&limit->metric, first->metric))
            continue;
        if (limit->context.text == NULL)
            return first;
        for (guint j = 0; j < rows->len; j++) {
            if (matches_row(limit, &g_array_index(rows, PfMeasurement, j)))
                return &g_array_index(rows, PfMeasurement, j);
        }
        break;
    }
    return NULL;
}

static void judge_source(Limit *limit, const PfSubjectIndex *index)
{
    g_autoptr(GPtrArray) subjects = pf_subject_index_find(index, &limit->subject);
    gboolean wants_own = wants_own_figures(limit, index->source, subjects);
    guint earlier_checks = limit->report->checks->len;

    for (guint i = 0; i < subjects->len; i++)
        judge_subject(limit, index, ((const PfSubjectRows *)subjects->pdata[i])->rows, wants_own);
    if (limit->report->checks->len > earlier_checks || subjects->len == 0 || limit->misfit != NULL)
        return;

    /* The source knows both the subject and the metric, so the figure is missing tonight. */
    const PfMeasurement *like = find_like_row(limit, index);
    if (like != NULL)
        add_check(limit, index,
                  &(PfMeasurement){.subject = limit->subject.text != NULL ? limit->subject.text
                                                                          : like->subject,
                                   .context = "",
                                   .metric = like->metric,
                                   .unit = like->unit,
                                   .value = NAN});
}

/* Adds the names that @key could have had, given the keys before it. */
static void collect_names(const Limit *limit, const char *key, const PfSource *source,
                          GHashTable *names)
{
    if (strcmp(key, "source") == 0) {
        g_hash_table_add(names, (gpointer)source->name);
        g_hash_table_add(names, (gpointer)source->settings->name);
        return;
    }
    for (guint i = 0; pf_glob_has_source(&limit->source, source) && i < source->measurements->len;
         i++) {
        const PfMeasurement *row = &g_array_index(source->measurements, PfMeasurement, i);

        if (strcmp(key, "metric") == 0)
            g_hash_table_add(names, (gpointer)row->metric);
        else if (!pf_glob_matches(&limit->metric, row->metric))
            continue;
        else if (strcmp(key, "subject") == 0)
            g_hash_table_add(names, (gpointer)row->subject);
        else if (pf_glob_matches(&limit->subject, row->subject))
            g_hash_table_add(names, (gpointer)row->context);
    }
}

static gboolean is_match(gpointer name, G_GNUC_UNUSED gpointer value, gpointer glob)
{
    return pf_glob_matches(glob, name);
}

static void explain_no_match(const Limit *limit, GError **error)
{
    static const char *const keys[] = {"source", "metric", "subject", "context"};
    const GPtrArray *sources = limit->report->sources;
    gboolean is_explained = limit->report->errors->len < MOST_EXPLAINED_LIMITS;

    for (size_t k = 0; is_explained && k < G_N_ELEMENTS(keys); k++) {
        g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
        PfGlob glob = pf_glob(limit->section, keys[k]);

        for (guint i = 0; i < sources->len; i++)
            collect_names(limit, keys[k], sources->pdata[i], names);
        if (glob.text == NULL || g_hash_table_find(names, is_match, &glob) != NULL)
            continue;

        g_autofree char *nearest = pf_list_nearest(glob.text, names);
        pf_settings_fail(limit->section, keys[k], error,
                         "[limit %s]: no %s matches \"%s\"; the nearest are %s",
                         limit->section->name, keys[k], glob.text, nearest);
        return;
    }
    pf_settings_fail(limit->section, NULL, error, "[limit %s] matches no measurement",
                     limit->section->name);
}

/* @indexes has a place for each source, which is filled when a limit first needs it. */
static void judge_limit(Limit *limit, PfSubjectIndex **indexes, PfArena *scratch, GError **error)
{
    const PfReport *report = limit->report;
    guint earlier_checks = report->checks->len;
    gboolean has_unread_source = FALSE;

    for (guint i = 0; i < report->sources->len; i++) {
        const PfSource *source = report->sources->pdata[i];

        if (!pf_glob_has_source(&limit->source, source))
            continue;
        has_unread_source |= source->failure != NULL;
        if (indexes[i] == NULL)
            indexes[i] = pf_subject_index_new(scratch, source);
        judge_source(limit, indexes[i]);
    }
    if (limit->misfit != NULL)
        pf_settings_fail(
            limit->section, NULL, error,
            "[limit %s]: %s is in \"%s\", which the bound's unit cannot be turned into",
            limit->section->name, limit->misfit->metric, limit->misfit->unit);
    else if (report->checks->len == earlier_checks && !has_unread_source)
        explain_no_match(limit, error);
}

void pf_judge_limits(const GPtrArray *limits, PfReport *report)
{
    g_autoptr(PfArena) scratch = pf_arena_new();
    g_autofree PfSubjectIndex **indexes = g_new0(PfSubjectIndex *, report->sources->len);

    for (guint i = 0; i < limits->len; i++) {
        const PfSettings *section = limits->pdata[i];
        g_autoptr(GError) error = NULL;
        Limit limit = {.section = section,
                       .source = pf_glob(section, "source"),
                       .subject = pf_glob(section, "subject"),
                       .context = pf_glob(section, "context"),
                       .metric = pf_glob(section, "metric"),
                       .report = report};

        judge_limit(&limit, indexes, scratch, &error);
        if (error != NULL)
            pf_report_add_error(report, error);
    }
}
