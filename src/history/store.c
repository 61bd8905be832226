#include "history/store.h"

#include <math.h>
#include <string.h>

gint64 pf_store_find_run(PfDatabase *database, const char *date, const char *label)
{
    return pf_sql_integer(database, "SELECT id FROM run WHERE date = ? AND label = ?", "tt", date,
                          label);
}

gint64 pf_store_run(PfDatabase *database, const char *date, const char *label)
{
    pf_sql_run(database, "INSERT OR IGNORE INTO run (date, label) VALUES (?, ?)", "tt", date,
               label);
    return pf_store_find_run(database, date, label);
}

gint64 pf_store_find_source(PfDatabase *database, const char *name)
{
    return pf_sql_integer(database, "SELECT id FROM source WHERE name = ?", "t", name);
}

gint64 pf_store_source(PfDatabase *database, const char *name)
{
    pf_sql_run(database, "INSERT OR IGNORE INTO source (name) VALUES (?)", "t", name);
    return pf_store_find_source(database, name);
}

gint64 pf_store_series(PfDatabase *database, gint64 source, const PfWatched *key)
{
    const char *unit = key->unit != NULL ? key->unit : "";
    gint64 id = pf_sql_integer(database,
                               "SELECT id FROM series WHERE source = ? AND subject = ?"
                               " AND context = ? AND metric = ? AND unit = ?",
                               "itttt", source, key->subject, key->context, key->metric, unit);
    if (id != 0)
        return id;
    pf_sql_run(database,
               "INSERT INTO series (source, subject, context, metric, unit) VALUES (?, ?, ?, ?, ?)",
               "itttt", source, key->subject, key->context, key->metric, unit);
    return pf_sql_integer(database, "SELECT last_insert_rowid()", "");
}

void pf_store_describe_series(PfDatabase *database, gint64 series, const PfWatched *watched)
{
    pf_sql_run(database,
               "UPDATE series SET origin = ?, lower_is_worse = ?, must_persist = ?, on_request = ?,"
               " counts_work = ?, may_be_renamed = ?, shown_subject = ?, shown_metric = ?,"
               " breakdown = ?, retired_in = NULL WHERE id = ?",
               "dbbbbbttti", watched->origin, watched->lower_is_worse,
               watched->must_persist && watched->rule != PF_WATCH_NEVER,
               watched->rule == PF_WATCH_ON_REQUEST, watched->counts_work, watched->may_be_renamed,
               watched->shown_subject, watched->shown_metric, watched->breakdown, series);
}

const char *pf_store_optional_text(sqlite3_stmt *row, int column, PfArena *arena)
{
    const char *text = pf_sql_text(row, column);

    return text[0] != '\0' ? pf_arena_copy(arena, text) : NULL;
}

GArray *pf_store_load_series(PfDatabase *database, gint64 source, PfArena *arena)
{
    GArray *list = pf_arena_array(arena, sizeof(PfStoredSeries));
    GArray *no_replicates = pf_arena_array(arena, sizeof(PfReplicate));
    sqlite3_stmt *rows = pf_sql_rows(
        database,
        "SELECT id, subject, context, metric, unit, origin, lower_is_worse, must_persist,"
        " on_request, counts_work, may_be_renamed, shown_subject, shown_metric, breakdown,"
        " must_persist NOT NULL, retired_in FROM series WHERE source = ? ORDER BY id",
        "i", source);

    while (pf_sql_next(database, rows)) {
        PfWatched description = {
            .subject = pf_arena_copy(arena, pf_sql_text(rows, 1)),
            .context = pf_arena_copy(arena, pf_sql_text(rows, 2)),
            .metric = pf_arena_copy(arena, pf_sql_text(rows, 3)),
            .unit = pf_arena_copy(arena, pf_sql_text(rows, 4)),
            .origin = sqlite3_column_double(rows, 5),
            .lower_is_worse = sqlite3_column_int(rows, 6) != 0,
            .must_persist = sqlite3_column_int(rows, 7) != 0,
            .rule = sqlite3_column_int(rows, 8) != 0 ? PF_WATCH_ON_REQUEST : PF_WATCH_BY_DEFAULT,
            .counts_work = sqlite3_column_int(rows, 9) != 0,
            .may_be_renamed = sqlite3_column_int(rows, 10) != 0,
            .shown_subject = pf_store_optional_text(rows, 11, arena),
            .shown_metric = pf_store_optional_text(rows, 12, arena),
            .breakdown = pf_store_optional_text(rows, 13, arena),
            .value = NAN,
            .replicates = no_replicates,
        };
        PfStoredSeries stored = {
            .id = sqlite3_column_int64(rows, 0),
            .description = description,
            .is_described = sqlite3_column_int(rows, 14) != 0,
            .retired_in = sqlite3_column_int64(rows, 15),
        };

        g_array_append_val(list, stored);
    }
    return list;
}

static int compare_id(const void *id, const void *stored)
{
    gint64 wanted = *(const gint64 *)id;
    gint64 found = ((const PfStoredSeries *)stored)->id;

    return (wanted > found) - (wanted < found);
}

guint pf_stored_series_index(const GArray *stored, gint64 id, guint hint)
{
    const PfStoredSeries *all = (const PfStoredSeries *)stored->data;

    if (hint < stored->len && all[hint].id == id)
        return hint;

    const PfStoredSeries *found =
        stored->len > 0 ? bsearch(&id, all, stored->len, sizeof *all, compare_id) : NULL;
    return found != NULL ? (guint)(found - all) : G_MAXUINT;
}

int pf_order_series(const PfWatched *a, const PfWatched *b)
{
    int order = strcmp(a->subject, b->subject);

    order = order != 0 ? order : strcmp(a->context, b->context);
    order = order != 0 ? order : strcmp(a->metric, b->metric);
    return order != 0 ? order : strcmp(a->unit, b->unit);
}

void pf_store_reading(PfDatabase *database, gint64 source, gint64 run, const char *fingerprint)
{
    pf_sql_run(database,
               "INSERT OR IGNORE INTO reading (source, run, fingerprint) VALUES (?, ?, ?)", "iit",
               source, run, fingerprint);
}

/* SQLite stores NaN as NULL. */
void pf_store_point(PfDatabase *database, gint64 source, gint64 run, gint64 series, double value,
                    double error)
{
    pf_sql_run(database, "INSERT OR REPLACE INTO point VALUES (?, ?, ?, ?, ?)", "iiidd", source,
               run, series, value, error);
}

void pf_store_erase_reading(PfDatabase *database, gint64 source, gint64 run)
{
    static const char *const deletions[] = {
        "DELETE FROM point WHERE source = ? AND run = ?",
        ("DELETE FROM part WHERE breakdown IN"
         " (SELECT id FROM breakdown WHERE source = ? AND run = ?)"),
        "DELETE FROM breakdown WHERE source = ? AND run = ?",
        "DELETE FROM condition WHERE source = ? AND run = ?",
        "DELETE FROM reading WHERE source = ? AND run = ?",
        "UPDATE series SET retired_in = NULL WHERE source = ? AND retired_in = ?",
    };

    for (size_t i = 0; i < G_N_ELEMENTS(deletions); i++)
        pf_sql_run(database, deletions[i], "ii", source, run);
}

void pf_store_erase_digest(PfDatabase *database, gint64 source)
{
    pf_sql_run(database, "DELETE FROM digest WHERE source = ?", "i", source);
    pf_sql_run(
        database,
        "DELETE FROM digested_series WHERE series IN (SELECT id FROM series WHERE source = ?)", "i",
        source);
}

void pf_store_tidy(PfDatabase *database)
{
    static const char *const statements[] = {
        "DELETE FROM series WHERE id NOT IN (SELECT series FROM point)",
        "DELETE FROM run WHERE id NOT IN (SELECT run FROM reading)",
        "DELETE FROM source WHERE id NOT IN (SELECT source FROM reading)",
        "DELETE FROM name WHERE id NOT IN (SELECT name FROM part UNION SELECT name FROM breakdown)",
        "DELETE FROM input WHERE run NOT IN (SELECT id FROM run)",
        /* Such a report stays, as no job's, to show that its run was not lost by accident. */
        ("UPDATE OR REPLACE report SET job = ''"
         " WHERE (date, label) NOT IN (SELECT date, label FROM run)"),
        "DELETE FROM finding WHERE report NOT IN (SELECT id FROM report WHERE job != '')",
    };

    for (size_t i = 0; i < G_N_ELEMENTS(statements); i++)
        pf_sql_run(database, statements[i], "");
}
