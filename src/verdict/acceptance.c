#include "verdict/acceptance.h"

#include "verdict/culprit.h"
#include "verdict/nearest.h"
#include "verdict/scope.h"

#include <math.h>
#include <string.h>

/* The rest of a caller's change is noise within this many half-widths of its interval. */
#define INTERVALS_OF_NOISE 1.5

const PfKey pf_acceptance_keys[] = {
    {"finding", PF_KEY_TEXT, NULL, "the id of a finding, as its ticket gives it"},
    {"up-to", PF_KEY_PERCENT, NULL,
     "the largest change that is accepted, such as 12%; a `finding` about missing data, or with no "
     "percentage, needs none"},
    {"rest-up-to", PF_KEY_PERCENT, NULL,
     "with `finding`: how much the callers of its region may grow in regions that no finding "
     "names; by default, less than a regression"},
    {"reason", PF_KEY_FREE_TEXT, NULL, "why, for the report's readers", .is_required = TRUE},
    {"until", PF_KEY_DATE, NULL, "the last date on which it holds"},
    {"metric", PF_KEY_TEXT, NULL, "a glob for the metrics"},
    {"unit", PF_KEY_TEXT, NULL, "only the metrics in this unit or a multiple of it, such as ms"},
    {NULL},
};

gboolean pf_acceptance_validate(PfSettings *acceptance, GError **error)
{
    if (!pf_settings_accept(acceptance, pf_acceptance_keys, error) ||
        !pf_settings_accept(acceptance, pf_scope_keys, error) ||
        !pf_settings_finish(acceptance, error))
        return FALSE;
    return pf_settings_has(acceptance, "up-to") || pf_settings_has(acceptance, "finding") ||
           pf_settings_fail(
               acceptance, NULL, error,
               "[accept %s] needs \"up-to\": the largest change that is accepted, such as 12%%",
               acceptance->name);
}

gboolean pf_acceptance_has_expired(const PfSettings *acceptance)
{
    const char *until = pf_settings_text(acceptance, "until");

    return until != NULL && strcmp(acceptance->date, until) > 0;
}

/* @shown is nullable. */
static gboolean names(const PfGlob *subject, const char *name, const char *shown)
{
    return pf_glob_matches(subject, name) || pf_glob_is_ending(subject, name) ||
           (shown != NULL && pf_glob_matches(subject, shown));
}

/* Returns: the percentage of @check's change that is in the parts that @subject names. */
static double named_share(const PfGlob *subject, const PfCheck *check)
{
    g_autoptr(GArray) changes = pf_part_changes(check);
    double share = 0;

    for (guint i = 0; i < changes->len; i++) {
        const PfPartChange *change = &g_array_index(changes, PfPartChange, i);

        if (names(subject, change->part->name, change->part->shown))
            share += change->share;
    }
    if (check->culprit != NULL && names(subject, check->culprit, check->shown_culprit))
        return fmax(share, isnan(check->culprit_share) ? 100 : check->culprit_share);
    return share;
}

static gboolean names_cause(const PfGlob *subject, const PfCheck *check, double threshold)
{
    if (names(subject, check->subject, pf_check_shown_subject(check)))
        return TRUE;

    double share = named_share(subject, check);
    double rest = fabs(check->change) * (1 - share / 100);
    double noise = (check->change_high - check->change_low) / 2;
    return share >= 100 || (share > 0 && rest < threshold) || (share > 50 && rest < noise);
}

static gboolean is_in_scope(const PfSettings *acceptance, const PfCheck *check, double threshold)
{
    PfGlob source = pf_glob(acceptance, "source");
    PfGlob metric = pf_glob(acceptance, "metric");
    PfGlob context = pf_glob(acceptance, "context");
    PfGlob subject = pf_glob(acceptance, "subject");
    const char *unit = pf_settings_text(acceptance, "unit");

    return (unit == NULL || !isnan(pf_unit_factor(unit, check->unit))) &&
           pf_glob_has_source(&source, check->source) && pf_glob_matches(&metric, check->metric) &&
           pf_glob_matches(&context, check->context) && names_cause(&subject, check, threshold);
}

/* A finding keeps its id when its subject goes on to vanish, and an `up-to` that was given for a
 * slowdown, however large, was not meant for that. */
static gboolean covers_size(const PfSettings *acceptance, const PfCheck *check)
{
    double most = pf_settings_number(acceptance, "up-to");

    if (pf_check_misses_data(check))
        return isnan(most) || (!isnan(check->after) && fabs(check->change) <= most);
    if (isnan(check->change))
        return pf_settings_has(acceptance, "finding");
    return fabs(check->change) <= most;
}

static double noise_of_rest(const PfCheck *check, double threshold)
{
    return fmax(fmax(threshold, PF_NEGLIGIBLE_REST),
                INTERVALS_OF_NOISE * (check->change_high - check->change_low) / 2);
}

/* An `up-to` that fits a small region is far too wide for its callers and the total. */
static gboolean covers_rest(const PfSettings *acceptance, const PfCheck *check, double threshold)
{
    return !pf_settings_has(acceptance, "finding") ||
           pf_unexplained_change(check) <=
               fmax(pf_settings_number(acceptance, "rest-up-to"), noise_of_rest(check, threshold));
}

void pf_acceptance_apply(const PfSettings *acceptance, PfCheck *check, const char *finding_id,
                         double threshold)
{
    const char *finding = pf_settings_text(acceptance, "finding");
    gboolean is_missing = pf_check_misses_data(check);
    gboolean is_worse = check->outcome == PF_OUTCOME_REGRESSION ||
                        check->outcome == PF_OUTCOME_SUSPECT ||
                        check->outcome == PF_OUTCOME_NO_DATA || pf_check_is_unproven(check);

    /* No glob is meant to excuse whatever goes missing below it. */
    if (!is_worse || check->reference == PF_AGAINST_LIMIT ||
        (finding != NULL ? g_strcmp0(finding, finding_id) != 0 : is_missing) ||
        !is_in_scope(acceptance, check, threshold))
        return;

    check->acceptance = acceptance;
    if (!pf_acceptance_has_expired(acceptance) && covers_size(acceptance, check) &&
        covers_rest(acceptance, check, threshold))
        check->outcome = PF_OUTCOME_ACCEPTED;
}

static void add_name(GHashTable *set, const char *name)
{
    if (name != NULL && name[0] != '\0')
        g_hash_table_add(set, (gpointer)name);
}

/* Adds what @key may name in @source. */
static void collect_names(const PfSource *source, const char *key, GHashTable *set)
{
    for (guint i = 0; i < source->watched->len; i++) {
        const PfWatched *series = source->watched->pdata[i];

        if (strcmp(key, "subject") != 0) {
            add_name(set, strcmp(key, "metric") == 0 ? series->metric : series->context);
            continue;
        }
        add_name(set, series->subject);
        add_name(set, series->shown_subject);
        add_name(set, series->culprit);
        for (size_t j = 0; !series->may_be_renamed && j < series->part_count; j++) {
            add_name(set, series->parts[j].name);
            add_name(set, series->parts[j].shown);
        }
    }
}

static gboolean is_named(gpointer name, G_GNUC_UNUSED gpointer value, gpointer glob)
{
    return names(glob, name, NULL);
}

void pf_acceptance_check_names(const PfSettings *acceptance, PfReport *report)
{
    static const char *const keys[] = {"source", "subject", "metric", "context"};
    PfGlob sources = pf_glob(acceptance, "source");

    for (size_t k = 0; k < G_N_ELEMENTS(keys); k++) {
        g_autoptr(GHashTable) set = g_hash_table_new(g_str_hash, g_str_equal);
        PfGlob glob = pf_glob(acceptance, keys[k]);

        for (guint i = 0; glob.text != NULL && i < report->sources->len; i++) {
            const PfSource *source = report->sources->pdata[i];

            if (k == 0) {
                add_name(set, source->name);
                add_name(set, source->settings->name);
            } else if (pf_glob_has_source(&sources, source)) {
                if (source->failure != NULL)
                    return;
                collect_names(source, keys[k], set);
            }
        }
        if (glob.text == NULL || pf_glob_matches(&glob, "") ||
            g_hash_table_find(set, is_named, &glob) != NULL)
            continue;

        g_autoptr(GError) notice = NULL;
        g_autofree char *nearest = pf_list_nearest(glob.text, set);
        pf_settings_fail(acceptance, keys[k], &notice,
                         "[accept %s] accepts nothing: no %s matches \"%s\"%s%s", acceptance->name,
                         keys[k], glob.text, nearest[0] != '\0' ? "; the nearest are " : "",
                         nearest);
        g_ptr_array_add(report->notices,
                        (gpointer)pf_arena_copy(report->document->arena, notice->message));
        return;
    }
}
