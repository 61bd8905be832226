#include "history/history.h"

#include "history/breakdowns.h"
#include "history/fingerprint.h"
#include "history/open_findings.h"
#include "history/trend.h"

#include <math.h>
#include <string.h>

struct PfHistory {
    PfDatabase *database;
    PfArena *arena;
    PfNight night;
    GPtrArray *jobs; /* the paths that the job file has had */
};

/* One source tonight. */
typedef struct {
    PfDatabase *database;
    const PfSource *source;
    gint64 source_id;
    gint64 run;
    PfTrendRules rules;
    const PfTimeline *timeline;
    PfArena *arena;
    GPtrArray *checks;
} Reading;

PfHistory *pf_history_open(const char *path, const PfNight *night, GError **error)
{
    PfDatabase *database = pf_database_open(path, PF_DATABASE_CREATE, error);
    if (database == NULL)
        return NULL;

    PfHistory *self = g_new0(PfHistory, 1);
    self->database = database;
    self->arena = pf_arena_new();
    self->night = *night;
    self->night.job = pf_arena_copy(self->arena, night->job);
    self->jobs = pf_arena_list(self->arena);
    g_ptr_array_add(self->jobs, (gpointer)self->night.job);
    return self;
}

void pf_history_free(PfHistory *self)
{
    if (self == NULL)
        return;
    pf_database_free(self->database);
    pf_arena_free(self->arena);
    g_free(self);
}

gboolean pf_history_commit(PfHistory *self, GError **error)
{
    return self->night.skips_recording || pf_database_commit(self->database, error);
}

GPtrArray *pf_history_open_findings(PfHistory *self, PfArena *arena)
{
    GPtrArray *open = pf_arena_list(arena);

    pf_open_findings_load(self->database, &self->night, self->jobs, open, arena);
    return open;
}

void pf_history_keep_findings(PfHistory *self, const GPtrArray *open)
{
    if (!self->night.skips_recording)
        pf_open_findings_store(self->database, &self->night, open);
}

/* Returns: (transfer full) (nullable): the first date before @date that had these inputs. */
static char *first_seen(const Reading *reading, const char *fingerprint, const char *date)
{
    char *first = NULL;
    sqlite3_stmt *rows =
        pf_sql_rows(reading->database,
                    "SELECT date FROM reading JOIN run ON id = run"
                    " WHERE source = ? AND fingerprint = ? AND date < ? ORDER BY date LIMIT 1",
                    "itt", reading->source_id, fingerprint, date);

    while (pf_sql_next(reading->database, rows))
        first = g_strdup(pf_sql_text(rows, 0));
    return first;
}

static void record_series(const Reading *reading, const PfWatched *watched)
{
    PfDatabase *database = reading->database;
    gint64 series = 0;

    /* A series that has become too small to watch goes on being recorded: were only its high
     * nights kept, its level would be wrong when it matters again. */
    if (pf_source_watches(reading->source, watched))
        series = pf_store_series(database, reading->source_id, watched);
    else if (watched->rule == PF_WATCH_NEVER)
        series = pf_store_find_series(database, reading->source_id, watched);
    if (series == 0)
        return;
    pf_store_describe_series(database, series, watched);
    if (isfinite(watched->value))
        pf_store_point(database, reading->source_id, series, reading->run, watched->value);
}

static void record(const Reading *reading, const char *fingerprint)
{
    const PfSource *source = reading->source;

    pf_store_erase_reading(reading->database, reading->source_id, reading->run);
    pf_store_reading(reading->database, reading->source_id, reading->run, fingerprint);
    for (guint i = 0; i < source->watched->len; i++)
        record_series(reading, source->watched->pdata[i]);
    pf_breakdowns_record(reading->database, source, reading->source_id, reading->run);
}

static void judge_series(const Reading *reading, const PfWatched *watched, const PfPoints *points)
{
    PfCheck *check =
        pf_check_new(reading->arena, reading->checks, PF_AGAINST_HISTORY, reading->source, watched);

    pf_trend_judge(check, points, &reading->rules, reading->arena);
    if (check->since != NULL)
        pf_breakdowns_blame(reading->database, reading->source_id, check, reading->arena);
    if (check->trend != NULL && check->trend->further_jump != NULL)
        pf_breakdowns_blame(reading->database, reading->source_id, check->trend->further_jump,
                            reading->arena);
}

const PfCheck *pf_history_further_jump(const PfCheck *check)
{
    return check->trend != NULL ? check->trend->further_jump : NULL;
}

static void judge_watched(const Reading *reading, const GPtrArray *judged)
{
    for (guint i = 0; i < judged->len; i++) {
        const PfWatched *watched = judged->pdata[i];
        gint64 series = pf_store_find_series(reading->database, reading->source_id, watched);
        PfPoints points =
            pf_store_load_points(reading->database, series, reading->timeline, reading->arena);

        judge_series(reading, watched, &points);
    }
}

/* The index ignores units, so a series in a new unit has not vanished. */
static void judge_vanished(const Reading *reading)
{
    const char *since = reading->rules.since;
    g_autoptr(GHashTable) known = pf_watched_index(reading->source->watched);
    sqlite3_stmt *rows =
        pf_sql_rows(reading->database,
                    "SELECT id FROM series WHERE source = ? AND must_persist AND NOT EXISTS"
                    " (SELECT 1 FROM point WHERE source = series.source AND series = id AND run = "
                    "?) ORDER BY subject, context, id",
                    "ii", reading->source_id, reading->run);

    while (pf_sql_next(reading->database, rows)) {
        gint64 series = sqlite3_column_int64(rows, 0);
        PfWatched *watched = pf_store_load_series(reading->database, series, reading->arena);
        if (g_hash_table_contains(known, watched) || !pf_source_watches(reading->source, watched))
            continue;

        PfPoints points =
            pf_store_load_points(reading->database, series, reading->timeline, reading->arena);
        if (points.count > 0 &&
            (since == NULL || strcmp(points.runs[points.count - 1]->date, since) >= 0)) {
            judge_series(reading, watched, &points);
            g_hash_table_add(known, watched);
        }
    }
}

gboolean pf_history_judge(PfHistory *self, PfSource *source, const PfHistoryRules *rules,
                          PfArena *arena, GPtrArray *checks, GError **error)
{
    if (source->failure != NULL)
        return TRUE;

    const PfNight *night = &self->night;
    const char *owner = pf_earlier_owner(self->database, night, source, self->arena);
    if (owner != NULL)
        g_ptr_array_add(self->jobs, (gpointer)owner);

    Reading reading = {self->database, source, pf_store_source(self->database, source->name),
                       .arena = arena, .checks = checks};
    g_autofree char *fingerprint = pf_fingerprint(source);
    g_autofree char *seen = first_seen(&reading, fingerprint, night->date);
    if (seen != NULL) {
        if (!source->is_only_baseline)
            pf_source_fail(source, pf_arena_printf(source->arena,
                                                   "stale: its inputs are the same as on %s; did "
                                                   "the benchmark run?",
                                                   seen));
        return pf_database_check(self->database, error);
    }

    g_autoptr(GPtrArray) judged = g_ptr_array_new();
    for (guint i = 0; i < source->watched->len; i++) {
        if (pf_source_watches(source, source->watched->pdata[i]))
            g_ptr_array_add(judged, source->watched->pdata[i]);
    }
    reading.rules = (PfTrendRules){pf_settings_text(source->settings, "since"), rules->threshold,
                                   MAX(rules->series_count, judged->len)};
    reading.run = pf_store_run(self->database, night->date, night->label);
    record(&reading, fingerprint);
    pf_take_source(self->database, night, source);

    reading.timeline =
        pf_store_load_timeline(self->database, reading.source_id, reading.run, arena);
    if (!pf_database_check(self->database, error))
        return FALSE;
    judge_watched(&reading, judged);
    judge_vanished(&reading);
    return pf_database_check(self->database, error);
}

GPtrArray *pf_history_known_parts(PfHistory *self, const PfSettings *section)
{
    const char *since = pf_settings_text(section, "since");
    g_autofree char *prefix = g_strconcat(section->name, "/", NULL);
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    sqlite3_stmt *rows = pf_sql_rows(
        self->database,
        "SELECT name FROM source JOIN reading ON source = source.id JOIN run ON run = run.id"
        " WHERE instr(name, ?) = 1 AND date <= ? GROUP BY name"
        " HAVING count(*) > 1 AND max(date) >= ? ORDER BY name",
        "ttt", prefix, section->date, since != NULL ? since : "");

    while (pf_sql_next(self->database, rows))
        g_ptr_array_add(names, g_strdup(pf_sql_text(rows, 0)));
    return names;
}
