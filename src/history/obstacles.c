#include "history/obstacles.h"

#include "base/words.h"
#include "verdict/blindness.h"
#include "verdict/work.h"

#include <math.h>
#include <string.h>

static gboolean has_regression(const PfWindow *window)
{
    for (guint i = 0; i < window->records->list->len; i++) {
        if (((const PfRecord *)window->records->list->pdata[i])->trend.change.outcome ==
            PF_OUTCOME_REGRESSION)
            return TRUE;
    }
    return FALSE;
}

/* A new value is told until the history has got to know it, or while it may explain a regression.
 */
static void compare_condition(const PfWindow *window, const PfCondition *condition)
{
    PfDatabase *database = window->records->database;
    g_autofree char *other = NULL;
    size_t alike = 0;

    for (size_t place = window->first_judged; place + 1 < window->run_count; place++) {
        sqlite3_stmt *row = pf_sql_rows(
            database, "SELECT value FROM condition WHERE source = ? AND run = ? AND name = ?",
            "iit", window->records->source, window->runs[place].id, condition->name);

        while (pf_sql_next(database, row)) {
            if (strcmp(pf_sql_text(row, 0), condition->value) == 0)
                alike++;
            else if (alike == 0 || other == NULL) {
                g_free(other);
                other = g_strdup(pf_sql_text(row, 0));
            }
        }
    }
    if (other != NULL && (alike < PF_LEAST_RUNS || has_regression(window)))
        pf_compare_condition(window->source, condition->name, other,
                             "the history (\"since\" starts that afresh)");
}

typedef struct {
    size_t watched; /* tonight's series, without those that count work */
    size_t known;   /* those with an earlier value */
    size_t judged;
    const PfRecord *unconverted; /* (nullable): a young one that had another unit */
} Tally;

static Tally count_series(const PfWindow *window)
{
    Tally tally = {0};

    for (guint i = 0; i < window->records->list->len; i++) {
        const PfRecord *record = window->records->list->pdata[i];
        double value = NAN;
        if (record->tonight == NULL || record->tonight->counts_work ||
            !pf_source_watches(window->source, record->tonight))
            continue;

        gboolean is_known = pf_window_last_value(window, record, &value) != NULL;
        tally.watched++;
        tally.known += is_known;
        tally.judged += record->trend.levels != NULL;
        if (record->lost_unit != NULL && !is_known && window->run_count > window->first_judged + 1)
            tally.unconverted = record;
    }
    return tally;
}

static void tell_of_noise(const PfWindow *window, const GPtrArray *checks)
{
    g_autoptr(PfArena) arena = pf_arena_new();
    PfBlindness blindness = pf_blindness_new(arena, window->rules.threshold);

    for (guint i = 0; i < checks->len; i++) {
        PfCheck *check = checks->pdata[i];

        if (check->trend != NULL)
            g_ptr_array_add(blindness.compared, check);
        if (check->may_be_large)
            pf_blindness_add(&blindness, check, !window->rules.is_at_once);
    }
    pf_tell_of_blindness(&blindness, window->source, "the history",
                         "measure more runs, or a \"baseline\" in turn with them");
}

void pf_tell_obstacles(const PfWindow *window, const GPtrArray *checks)
{
    PfSource *source = window->source;
    const char *since = pf_settings_text(source->settings, "since");
    size_t earlier_runs = window->run_count - 1 - window->first_judged;
    Tally tally = count_series(window);

    if (tally.watched == 0)
        return;
    if (since != NULL && strcmp(since, window->night->date) > 0)
        pf_source_unjudged(source,
                           "since = %s is in the future, so the history judges nothing; "
                           "give the date of the first run that counts",
                           since);
    else if (tally.unconverted != NULL)
        pf_source_unjudged(source,
                           "its %s is now in \"%s\", but in \"%s\" in the history, so it starts "
                           "afresh; measure it as before, or set \"since\" to today",
                           tally.unconverted->tonight->metric, tally.unconverted->tonight->unit,
                           tally.unconverted->lost_unit);
    else if (tally.known == 0 && earlier_runs >= PF_LEAST_RUNS)
        pf_source_unjudged(
            source,
            "none of its series is in the history's %zu earlier runs; keep their "
            "names the same from night to night, as \"perfolio history export\" shows them",
            earlier_runs);
    else if (tally.judged == 0 && window->rules.is_at_once)
        pf_source_unjudged(source,
                           "the history has %zu run%s of it, and needs %d to judge a run that is "
                           "not recorded; record more, or give it a \"baseline\"",
                           earlier_runs, pf_plural(earlier_runs), PF_LEAST_RUNS - 1);
    else if (!pf_settings_has(source->settings, "baseline"))
        tell_of_noise(window, checks);
    for (guint i = 0; i < source->conditions->len; i++)
        compare_condition(window, &g_array_index(source->conditions, PfCondition, i));
}
