#include "history/store.h"

#include <math.h>
#include <string.h>

gint64 pf_store_run(PfDatabase *database, const char *date, const char *label)
{
    const char *text = label != NULL ? label : "";

    pf_sql_run(database, "INSERT OR IGNORE INTO run (date, label) VALUES (?, ?)", "tt", date, text);
    return pf_sql_integer(database, "SELECT id FROM run WHERE date = ? AND label = ?", "tt", date,
                          text);
}

gint64 pf_store_source(PfDatabase *database, const char *name)
{
    pf_sql_run(database, "INSERT OR IGNORE INTO source (name) VALUES (?)", "t", name);
    return pf_sql_integer(database, "SELECT id FROM source WHERE name = ?", "t", name);
}

static const char *unit_of(const PfWatched *key)
{
    return key->unit != NULL ? key->unit : "";
}

gint64 pf_store_find_series(PfDatabase *database, gint64 source, const PfWatched *key)
{
    return pf_sql_integer(database,
                          "SELECT id FROM series WHERE source = ? AND subject = ? AND context = ?"
                          " AND metric = ? AND unit = ?",
                          "itttt", source, key->subject, key->context, key->metric, unit_of(key));
}

gint64 pf_store_series(PfDatabase *database, gint64 source, const PfWatched *key)
{
    pf_sql_run(database,
               "INSERT OR IGNORE INTO series (source, subject, context, metric, unit)"
               " VALUES (?, ?, ?, ?, ?)",
               "itttt", source, key->subject, key->context, key->metric, unit_of(key));
    return pf_store_find_series(database, source, key);
}

void pf_store_describe_series(PfDatabase *database, gint64 series, const PfWatched *watched)
{
    pf_sql_run(database,
               "UPDATE series SET origin = ?, lower_is_worse = ?, must_persist = ?, on_request = ?,"
               " shown_subject = ?, shown_metric = ? WHERE id = ?",
               "dbbbtti", watched->origin, watched->lower_is_worse,
               watched->must_persist && watched->rule != PF_WATCH_NEVER,
               watched->rule == PF_WATCH_ON_REQUEST, watched->shown_subject, watched->shown_metric,
               series);
}

/* Returns: (nullable): a copy of the text in @column; NULL if it is empty. */
static const char *optional_text(sqlite3_stmt *row, int column, PfArena *arena)
{
    const char *text = pf_sql_text(row, column);

    return text[0] != '\0' ? pf_arena_copy(arena, text) : NULL;
}

PfWatched *pf_store_load_series(PfDatabase *database, gint64 series, PfArena *arena)
{
    g_autoptr(GPtrArray) list = g_ptr_array_new();
    PfWatched *watched = pf_watch(arena, list, "", "", "", NAN, "");
    sqlite3_stmt *row =
        pf_sql_rows(database,
                    "SELECT subject, context, metric, unit, origin, lower_is_worse, must_persist,"
                    " on_request, shown_subject, shown_metric FROM series WHERE id = ?",
                    "i", series);

    while (pf_sql_next(database, row)) {
        watched->subject = pf_arena_copy(arena, pf_sql_text(row, 0));
        watched->context = pf_arena_copy(arena, pf_sql_text(row, 1));
        watched->metric = pf_arena_copy(arena, pf_sql_text(row, 2));
        watched->unit = pf_arena_copy(arena, pf_sql_text(row, 3));
        watched->origin = sqlite3_column_double(row, 4);
        watched->lower_is_worse = sqlite3_column_int(row, 5) != 0;
        watched->must_persist = sqlite3_column_int(row, 6) != 0;
        watched->rule = sqlite3_column_int(row, 7) != 0 ? PF_WATCH_ON_REQUEST : PF_WATCH_BY_DEFAULT;
        watched->shown_subject = optional_text(row, 8, arena);
        watched->shown_metric = optional_text(row, 9, arena);
    }
    return watched;
}

void pf_store_reading(PfDatabase *database, gint64 source, gint64 run, const char *fingerprint)
{
    pf_sql_run(database, "INSERT OR IGNORE INTO reading VALUES (?, ?, ?, 0)", "iit", source, run,
               fingerprint);
}

void pf_store_point(PfDatabase *database, gint64 source, gint64 series, gint64 run, double value)
{
    pf_sql_run(database, "INSERT OR REPLACE INTO point VALUES (?, ?, ?, ?, NULL)", "iiid", source,
               run, series, value);
}

void pf_store_erase_reading(PfDatabase *database, gint64 source, gint64 run)
{
    static const char *const deletions[] = {
        "DELETE FROM point WHERE source = ? AND run = ?",
        ("DELETE FROM part WHERE breakdown IN"
         " (SELECT id FROM breakdown WHERE source = ? AND run = ?)"),
        "DELETE FROM breakdown WHERE source = ? AND run = ?",
        "DELETE FROM reading WHERE source = ? AND run = ?",
    };

    for (size_t i = 0; i < G_N_ELEMENTS(deletions); i++)
        pf_sql_run(database, deletions[i], "ii", source, run);
}

void pf_store_tidy(PfDatabase *database)
{
    static const char *const deletions[] = {
        "DELETE FROM series WHERE id NOT IN (SELECT series FROM point)",
        "DELETE FROM run WHERE id NOT IN (SELECT run FROM reading)",
        "DELETE FROM source WHERE id NOT IN (SELECT source FROM reading)",
        "DELETE FROM name WHERE id NOT IN (SELECT name FROM part UNION SELECT name FROM breakdown)",
    };

    for (size_t i = 0; i < G_N_ELEMENTS(deletions); i++)
        pf_sql_run(database, deletions[i], "");
}

PfTimeline *pf_store_load_timeline(PfDatabase *database, gint64 source, gint64 last_run,
                                   PfArena *arena)
{
    PfTimeline *self = pf_arena_new0(arena, PfTimeline);
    g_autoptr(GString) previous = g_string_new(NULL);
    gboolean is_complete = FALSE;
    sqlite3_stmt *rows =
        pf_sql_rows(database,
                    "SELECT id, date, label, fingerprint FROM reading JOIN run ON id = run"
                    " WHERE source = ? AND date = date(date) ORDER BY date, id",
                    "i", source);

    self->runs = pf_arena_array(arena, sizeof(PfPastRun));
    while (pf_sql_next(database, rows)) {
        if (is_complete)
            continue;

        PfPastRun run = {sqlite3_column_int64(rows, 0), pf_arena_copy(arena, pf_sql_text(rows, 1)),
                         optional_text(rows, 2, arena)};
        if (previous->len > 0 && strcmp(previous->str, pf_sql_text(rows, 3)) == 0)
            g_array_set_size(self->runs, self->runs->len - 1);
        g_string_assign(previous, pf_sql_text(rows, 3));
        g_array_append_val(self->runs, run);
        is_complete = run.id == last_run;
    }

    self->positions = pf_arena_own(arena, g_hash_table_new(g_int64_hash, g_int64_equal),
                                   (GDestroyNotify)g_hash_table_unref);
    for (guint i = 0; i < self->runs->len; i++) {
        PfPastRun *run = &g_array_index(self->runs, PfPastRun, i);

        g_hash_table_insert(self->positions, &run->id, run);
    }
    return self;
}

PfPoints pf_store_load_points(PfDatabase *database, gint64 series, const PfTimeline *timeline,
                              PfArena *arena)
{
    size_t run_count = timeline->runs->len;
    const PfPastRun *runs = (const PfPastRun *)timeline->runs->data;
    PfPoints points = {0, pf_arena_own(arena, g_new0(const PfPastRun *, run_count), g_free),
                       pf_arena_own(arena, g_new0(double, run_count), g_free)};
    sqlite3_stmt *rows =
        pf_sql_rows(database,
                    "SELECT run, value FROM series CROSS JOIN reading USING (source) CROSS JOIN "
                    "point USING (source, run) WHERE id = ? AND series = id",
                    "i", series);

    while (pf_sql_next(database, rows)) {
        gint64 id = sqlite3_column_int64(rows, 0);
        double value = sqlite3_column_double(rows, 1);
        const PfPastRun *run = g_hash_table_lookup(timeline->positions, &id);

        if (run != NULL && isfinite(value)) {
            points.runs[run - runs] = run;
            points.values[run - runs] = value;
        }
    }
    for (size_t i = 0; i < run_count; i++) {
        if (points.runs[i] != NULL) {
            points.runs[points.count] = points.runs[i];
            points.values[points.count++] = points.values[i];
        }
    }
    return points;
}
