#include "history/recording.h"

#include "history/breakdowns.h"
#include "stats/estimate.h"

#include <math.h>

/* Returns: the standard error that the repeats give the value; NaN if they cannot tell. */
static double repeat_error(const PfWatched *watched)
{
    PfMoments moments = {0};

    for (guint i = 0; !watched->shares_process && i < watched->replicates->len; i++)
        pf_moments_add(&moments, g_array_index(watched->replicates, PfReplicate, i).value);
    return pf_standard_error(&moments);
}

static void record_series(const PfWindow *window, gint64 source, gint64 run, const PfRecord *record)
{
    PfDatabase *database = window->records->database;
    const PfWatched *watched = record->tonight;

    /* A series that has become too small to watch goes on being recorded: were only its high
     * nights kept, its level would be wrong when it matters again. */
    if (!pf_source_watches(window->source, watched) &&
        (watched->rule != PF_WATCH_NEVER || record->stored == NULL))
        return;

    gint64 series = pf_store_series(database, source, watched);
    pf_store_describe_series(database, series, watched);
    if (isfinite(watched->value))
        pf_store_point(database, source, run, series, watched->value, repeat_error(watched));
}

void pf_record_tonight(const PfWindow *window, const GPtrArray *renamed)
{
    PfDatabase *database = window->records->database;
    const PfSource *source = window->source;
    gint64 source_id = pf_store_source(database, source->name);
    gint64 run = pf_store_run(database, window->night->date, window->night->label);

    if (!window->is_newest)
        pf_store_erase_digest(database, source_id);
    pf_store_erase_reading(database, source_id, run);
    pf_store_reading(database, source_id, run, window->fingerprint);
    pf_sql_run(database, "UPDATE reading SET is_short = ? WHERE source = ? AND run = ?", "iii",
               (gint64)window->runs[window->run_count - 1].work, source_id, run);
    pf_take_source(database, window->night, source);
    for (guint i = 0; i < source->watched->len; i++)
        record_series(window, source_id, run, window->records->list->pdata[i]);
    for (guint i = 0; i < renamed->len; i++)
        pf_sql_run(database, "UPDATE series SET retired_in = ? WHERE id = ?", "ii", run,
                   ((const PfRecord *)renamed->pdata[i])->stored->id);
    for (guint i = 0; i < source->conditions->len; i++) {
        const PfCondition *condition = &g_array_index(source->conditions, PfCondition, i);

        pf_sql_run(database, "INSERT OR IGNORE INTO condition VALUES (?, ?, ?, ?)", "iitt",
                   source_id, run, condition->name, condition->value);
    }
    pf_breakdowns_record(database, source, source_id, run);
}
