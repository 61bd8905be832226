#include "verdict/proposal.h"

#include "base/stable_name.h"
#include "job/value.h"
#include "verdict/acceptance.h"
#include "verdict/culprit.h"

#include <math.h>
#include <string.h>

/* An acceptance leaves this much room above tonight's change, so that noise does not end it. */
#define ACCEPTED_MARGIN 1.1
#define ACCEPTED_POINTS 2

/* A ticket has room for no more. */
#define MOST_SECTIONS 5

/* Metrics of one subject moved alike if none moved less than this share of the most. */
#define LEAST_ALIKE_SHARE (1.0 / 3)

/* What sets the sections apart. One `up-to` for all would let the time grow as much as the memory
 * did, the mean as much as the tail, and a benchmark at every size as much as at one. */
typedef enum {
    BY_UNIT = 1 << 0,
    BY_METRIC = 1 << 1,
    BY_SUBJECT = 1 << 2, /* the higher a flag, the sooner it is given up for lack of room */
} DivisionFlag;
typedef guint Division;

static double with_margin(double percent)
{
    return ceil(ACCEPTED_MARGIN * percent + ACCEPTED_POINTS);
}

double pf_size_to_accept(const GPtrArray *checks)
{
    double largest = NAN;

    for (guint i = 0; i < checks->len; i++) {
        const PfCheck *check = checks->pdata[i];

        if (isnan(check->after))
            return NAN;
        largest = fmax(largest, fabs(check->change));
    }
    return with_margin(largest);
}

/* Returns: the `rest-up-to` that @checks need; NaN if none. */
static double rest_to_accept(const GPtrArray *checks)
{
    double largest = 0;

    for (guint i = 0; i < checks->len; i++)
        largest = fmax(largest, pf_unexplained_change(checks->pdata[i]));
    return largest > PF_NEGLIGIBLE_REST ? with_margin(largest) : NAN;
}

static gboolean judges_other_unit(const PfSource *source, const char *unit)
{
    for (guint i = 0; i < source->watched->len; i++) {
        const PfWatched *series = source->watched->pdata[i];

        if (!series->counts_work && isnan(pf_unit_factor(series->unit, unit)) &&
            pf_source_watches(source, series))
            return TRUE;
    }
    return FALSE;
}

static gboolean have_like_units(const PfCheck *a, const PfCheck *b)
{
    return !isnan(pf_unit_factor(a->unit, b->unit));
}

static gboolean has_unlike_metrics(const PfCheck *lead)
{
    double least = lead->change;
    double most = lead->change;

    for (guint i = 0; i < lead->source->checks->len; i++) {
        const PfCheck *check = lead->source->checks->pdata[i];

        if (check->reference == lead->reference && strcmp(check->subject, lead->subject) == 0 &&
            strcmp(check->metric, lead->metric) != 0 && have_like_units(check, lead)) {
            least = fmin(least, check->change);
            most = fmax(most, check->change);
        }
    }
    return most > 0 && least < LEAST_ALIKE_SHARE * most;
}

static Division wanted_division(const PfCheck *lead)
{
    if (pf_check_misses_data(lead))
        return 0;

    Division division = judges_other_unit(lead->source, lead->unit) ? BY_UNIT : 0;
    if (lead->shape != PF_SHAPE_SHARED && has_unlike_metrics(lead))
        division |= BY_METRIC;
    if (lead->shape != PF_SHAPE_SHARED && lead->watched->family != NULL)
        division |= BY_SUBJECT;
    return division;
}

static gboolean are_in_one_section(Division division, const PfCheck *a, const PfCheck *b)
{
    return (!(division & BY_UNIT) || have_like_units(a, b)) &&
           (!(division & BY_METRIC) || strcmp(a->metric, b->metric) == 0) &&
           (!(division & BY_SUBJECT) || strcmp(a->subject, b->subject) == 0);
}

/* Returns: (transfer full) (nullable): for each section, a GPtrArray of its checks; NULL if they
 * are too many. */
static GPtrArray *divide(const PfFinding *finding, Division division)
{
    g_autoptr(GPtrArray) sections =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);

    for (guint i = 0; i < finding->checks->len; i++) {
        PfCheck *check = finding->checks->pdata[i];
        guint place = 0;

        while (
            place < sections->len &&
            !are_in_one_section(division, check, ((GPtrArray *)sections->pdata[place])->pdata[0]))
            place++;
        if (place == MOST_SECTIONS)
            return NULL;
        if (place == sections->len)
            g_ptr_array_add(sections, g_ptr_array_new());
        g_ptr_array_add(sections->pdata[place], check);
    }
    return g_steal_pointer(&sections);
}

/* Returns: (transfer full): the sections of *@division, which is made as coarse as it must be. */
static GPtrArray *divide_to_fit(const PfFinding *finding, Division *division)
{
    GPtrArray *sections = divide(finding, *division);

    for (Division flag = BY_SUBJECT; sections == NULL; flag >>= 1) {
        *division &= ~flag;
        sections = divide(finding, *division);
    }
    return sections;
}

static void append_text_key(GString *lines, const char *key, const char *text)
{
    g_autofree char *value = pf_value_write(text);

    if (value != NULL && value[0] != '\0')
        g_string_append_printf(lines, "%s = %s\n", key, value);
}

static void append_percent_key(GString *lines, const char *key, double percent)
{
    if (!isnan(percent))
        g_string_append_printf(lines, "%s = %.0f%%\n", key, percent);
}

/* Returns: (transfer full): the keys that narrow a section to the like of @check. */
static char *write_scope(Division division, const PfCheck *check)
{
    GString *lines = g_string_new(NULL);

    if (division & BY_SUBJECT)
        append_text_key(lines, "subject", check->subject);
    if (division & BY_METRIC)
        append_text_key(lines, "metric", check->metric);
    if (division & BY_UNIT)
        append_text_key(lines, "unit", check->unit);
    return g_string_free(lines, FALSE);
}

/* Returns: (transfer full): a name that no section of another @scope has, even in a later ticket.
 */
static char *name_section(const PfFinding *finding, const char *scope, guint index)
{
    if (scope[0] == '\0' && index == 0)
        return g_strdup(finding->id);

    g_autofree char *identity = g_strconcat(finding->id, "\n", scope, NULL);
    return pf_stable_name(finding->id, identity);
}

char *pf_propose_acceptance(const PfFinding *finding)
{
    Division division = wanted_division(pf_finding_lead(finding));
    g_autoptr(GPtrArray) sections = divide_to_fit(finding, &division);
    GString *lines = g_string_new(NULL);

    for (guint i = 0; i < sections->len; i++) {
        const GPtrArray *checks = sections->pdata[i];
        g_autofree char *scope = write_scope(division, checks->pdata[0]);
        g_autofree char *name = name_section(finding, scope, i);

        g_string_append_printf(lines, "%s[accept %s]\nfinding = %s\n%s", i > 0 ? "\n\n" : "", name,
                               finding->id, scope);
        append_percent_key(lines, "up-to", pf_size_to_accept(checks));
        append_percent_key(lines, "rest-up-to", rest_to_accept(checks));
        g_string_append(lines, "reason = why it was meant");
    }
    return g_string_free(lines, FALSE);
}
