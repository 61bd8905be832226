#include "history/missing.h"

#include "verdict/lost_regions.h"
#include "verdict/work.h"

#include <math.h>
#include <string.h>

/* Regions are usual if so many whole runs in a row had them. */
#define RUNS_WITH_USUAL_REGIONS 3

typedef struct {
    const PfWindow *window;
    PfArena *arena;
    GPtrArray *checks;
    PfPastRun *tonight;
} Judge;

static PfCheck *add_check(const Judge *judge, const PfRecord *record, const PfWatched *series)
{
    PfCheck *check = pf_check_new(judge->arena, judge->checks, PF_AGAINST_HISTORY,
                                  judge->window->source, series);

    for (size_t place = 0; record->trend.values != NULL && place < record->trend.run_count;
         place++) {
        if (isfinite(record->trend.values[place]))
            check->trend = &record->trend;
    }
    return check;
}

static void judge_empty(const Judge *judge, const PfRecord *record)
{
    PfCheck *check = add_check(judge, record, record->tonight);

    check->outcome =
        record->tonight->must_persist ? PF_OUTCOME_NO_DATA : PF_OUTCOME_NOT_ENOUGH_DATA;
    pf_window_last_value(judge->window, record, &check->before);
}

/* Returns: (transfer full): the metrics whose series tonight must persist under their names. */
static GHashTable *list_persisting_metrics(const PfSource *source)
{
    GHashTable *metrics = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < source->watched->len; i++) {
        const PfWatched *series = source->watched->pdata[i];

        if (series->must_persist && !series->may_be_renamed && series->rule == PF_WATCH_BY_DEFAULT)
            g_hash_table_add(metrics, (gpointer)series->metric);
    }
    return metrics;
}

/* An import need not say what must persist. Then a series does if the last imported run had it, and
 * others of its metric do. */
static gboolean must_persist(const Judge *judge, const PfRecord *record, const PfPastRun *last,
                             GHashTable *metrics)
{
    const PfStoredSeries *stored = record->stored;

    if (stored->is_described)
        return stored->description.must_persist;
    return last == judge->tonight - 1 && g_hash_table_contains(metrics, stored->description.metric);
}

/* Returns: whether the work of the vanished @record has only moved. */
static gboolean judge_vanished(const Judge *judge, const PfRecord *record, PfBreakdowns *breakdowns,
                               GHashTable *metrics)
{
    if (record->stored->retired_in != 0 && record->stored->retired_in != judge->tonight->id)
        return FALSE;
    if (record->successor != NULL)
        return TRUE;

    const PfWindow *window = judge->window;
    PfWatched vanished = record->stored->description;
    const PfPastRun *last = pf_window_last_value(window, record, &vanished.value);

    if (last == NULL || !must_persist(judge, record, last, metrics) ||
        !pf_source_watches(window->source, &vanished))
        return FALSE;
    if (vanished.may_be_renamed) {
        const GArray *parts = pf_breakdowns_in_run(breakdowns, &vanished, last);

        if (pf_work_has_moved(window->source, &vanished, (const PfPart *)parts->data, parts->len))
            return TRUE;
        judge->tonight->work = PF_WORK_SHORT;
    }

    PfCheck *check = add_check(judge, record, &record->stored->description);
    check->outcome = PF_OUTCOME_NO_DATA;
    check->before = vanished.value;
    if (!record->stored->is_described && window->is_recorded)
        pf_sql_run(window->records->database, "UPDATE series SET must_persist = 1 WHERE id = ?",
                   "i", record->stored->id);
    return FALSE;
}

/* Returns: the least that @whole lacks of any of the last whole runs; nothing if they are too few.
 */
static PfLostRegions find_lost_usual_regions(const Judge *judge, PfBreakdowns *breakdowns,
                                             const PfWatched *whole)
{
    const PfWindow *window = judge->window;
    PfLostRegions least = {.percent = INFINITY};
    size_t compared = 0;

    for (size_t place = window->run_count - 1; place-- > window->first_judged;) {
        if (window->runs[place].work == PF_WORK_SHORT)
            continue;

        const GArray *parts = pf_breakdowns_in_run(breakdowns, whole, &window->runs[place]);
        PfLostRegions lost = pf_find_lost_regions(
            window->source, whole, (const PfPart *)parts->data, parts->len, judge->checks);
        if (lost.percent < least.percent)
            least = lost;
        if (least.percent == 0 || ++compared == RUNS_WITH_USUAL_REGIONS)
            return least;
    }
    return (PfLostRegions){0};
}

static void judge_regions(const Judge *judge, PfBreakdowns *breakdowns)
{
    const PfSource *source = judge->window->source;
    const PfWatched *whole = pf_run_of_regions(source->watched);
    if (whole == NULL)
        return;

    PfLostRegions lost = find_lost_usual_regions(judge, breakdowns, whole);
    if (lost.percent > 0) {
        pf_check_lost_regions(judge->arena, judge->checks, PF_AGAINST_HISTORY, source, whole, lost);
        judge->tonight->work = PF_WORK_SHORT;
    }
}

void pf_judge_missing(const PfWindow *window, PfBreakdowns *breakdowns, GPtrArray *checks,
                      GPtrArray *renamed)
{
    g_autoptr(GHashTable) metrics = list_persisting_metrics(window->source);
    Judge judge = {
        .window = window,
        .arena = window->records->arena,
        .checks = checks,
        .tonight = &window->runs[window->run_count - 1],
    };

    for (guint i = 0; i < window->records->list->len; i++) {
        PfRecord *record = window->records->list->pdata[i];

        if (record->tonight == NULL) {
            if (judge_vanished(&judge, record, breakdowns, metrics))
                g_ptr_array_add(renamed, record);
        } else if (!record->tonight->counts_work && !isfinite(record->tonight->value) &&
                   pf_source_watches(window->source, record->tonight)) {
            judge_empty(&judge, record);
        }
    }
    judge_regions(&judge, breakdowns);
}
