#include "history/tables.h"

#include "base/error.h"
#include "base/parallel.h"
#include "base/words.h"
#include "history/trend.h"
#include "io/csv_writer.h"

#include <math.h>

#define SERIES_AT_A_TIME 256

static void append_padded(GString *text, const char *cell, gint64 width)
{
    g_autofree char *printable = pf_printable(cell);
    gint64 padding = MAX(width - g_utf8_strlen(printable, -1), 0);

    g_string_append_printf(text, "%s%*s  ", printable, (int)padding, "");
}

gboolean pf_history_list(const char *path, GString *text, GError **error)
{
    g_autoptr(PfDatabase) database = pf_database_open(path, PF_DATABASE_READ, error);
    if (database == NULL)
        return FALSE;

    gint64 label_width = pf_sql_integer(database, "SELECT max(length(label)) FROM run", "");
    gint64 source_width = pf_sql_integer(database, "SELECT max(length(name)) FROM source", "");
    sqlite3_stmt *rows = pf_sql_rows(database,
                                     "SELECT date, label, name, coalesce(points, 0) FROM reading"
                                     " LEFT JOIN (SELECT source, run, count(*) AS points"
                                     "  FROM point GROUP BY source, run) USING (source, run)"
                                     " JOIN run ON run.id = run JOIN source ON source.id = source"
                                     " ORDER BY date, run, name",
                                     "");
    while (pf_sql_next(database, rows)) {
        append_padded(text, pf_sql_text(rows, 0), 0);
        if (label_width > 0)
            append_padded(text, pf_sql_text(rows, 1), label_width);
        append_padded(text, pf_sql_text(rows, 2), source_width);
        g_string_append_printf(text, "%d series\n", sqlite3_column_int(rows, 3));
    }
    return pf_database_check(database, error);
}

gboolean pf_history_export(const char *path, GString *text, GError **error)
{
    enum {
        VALUE_COLUMN = 5,
        LAST_COLUMN = 7
    };
    g_autoptr(PfDatabase) database = pf_database_open(path, PF_DATABASE_READ, error);
    if (database == NULL)
        return FALSE;

    sqlite3_stmt *rows = pf_sql_rows(
        database,
        "SELECT date, source, subject, context, metric, value, unit, label FROM measurement"
        " ORDER BY date, run, source, subject, context, metric, unit",
        "");
    g_string_append(text, "date,source,subject,context,metric,value,unit,label\n");
    while (pf_sql_next(database, rows)) {
        for (int column = 0; column <= LAST_COLUMN; column++) {
            char separator = column == LAST_COLUMN ? '\n' : ',';

            if (column == VALUE_COLUMN)
                pf_csv_append_number(text, sqlite3_column_double(rows, column), separator);
            else
                pf_csv_append_text(text, pf_sql_text(rows, column), separator);
        }
    }
    return pf_database_check(database, error);
}

static void append_steps(GString *text, const char *source, const PfWatched *series,
                         const PfPoints *points, double threshold)
{
    if (points->count < PF_LEAST_RUNS)
        return;

    g_auto(PfLevels) found = pf_find_levels(points->values, points->count, series->origin, 0);
    for (guint i = 1; i < found.levels->len; i++) {
        const PfLevel *before = &g_array_index(found.levels, PfLevel, i - 1);
        const PfLevel *after = before + 1;

        if (!pf_change_counts(before->value, after->value, series->origin, threshold))
            continue;
        pf_csv_append_text(text, source, ',');
        pf_csv_append_text(text, series->subject, ',');
        pf_csv_append_text(text, series->context, ',');
        pf_csv_append_text(text, series->metric, ',');
        pf_csv_append_text(text, points->runs[after->start]->date, ',');
        pf_csv_append_number(text, before->value, ',');
        pf_csv_append_number(text, after->value, '\n');
    }
}

/* One series to search, and the rows that it gives. */
typedef struct {
    const char *source;
    double threshold;
    const PfWatched *series;
    PfPoints points;
    GString *rows;
} Search;

static gboolean run_search(size_t index, gpointer searches, G_GNUC_UNUSED GError **error)
{
    const Search *search = &g_array_index((GArray *)searches, Search, index);

    append_steps(search->rows, search->source, search->series, &search->points, search->threshold);
    return TRUE;
}

static void append_source_steps(GString *text, PfDatabase *database, gint64 source,
                                const char *name, double threshold)
{
    g_autoptr(PfArena) arena = pf_arena_new();
    const PfTimeline *timeline = pf_store_load_timeline(database, source, 0, arena);
    sqlite3_stmt *ids = pf_sql_rows(
        database, "SELECT id FROM series WHERE source = ? ORDER BY subject, context, metric, unit",
        "i", source);
    gboolean has_more = pf_sql_next(database, ids);

    while (has_more) {
        g_autoptr(PfArena) scratch = pf_arena_new();
        GArray *searches = pf_arena_array(scratch, sizeof(Search));

        for (; has_more && searches->len < SERIES_AT_A_TIME;
             has_more = pf_sql_next(database, ids)) {
            gint64 id = sqlite3_column_int64(ids, 0);
            Search search = {name, threshold, .rows = g_string_new(NULL)};

            search.points = pf_store_load_points(database, id, timeline, scratch);
            search.series = pf_store_load_series(database, id, scratch);
            g_array_append_val(searches, search);
        }
        pf_parallel_for(searches->len, run_search, searches, NULL);
        for (guint i = 0; i < searches->len; i++) {
            g_autoptr(GString) rows = g_array_index(searches, Search, i).rows;

            g_string_append(text, rows->str);
        }
    }
}

gboolean pf_history_steps(const char *path, double threshold, GString *text, GError **error)
{
    g_autoptr(PfDatabase) database = pf_database_open(path, PF_DATABASE_READ, error);
    if (database == NULL)
        return FALSE;

    sqlite3_stmt *rows = pf_sql_rows(database, "SELECT id, name FROM source ORDER BY name", "");
    g_string_append(text, "source,subject,context,metric,date,before,after\n");
    while (pf_sql_next(database, rows))
        append_source_steps(text, database, sqlite3_column_int64(rows, 0), pf_sql_text(rows, 1),
                            threshold);
    return pf_database_check(database, error);
}

gboolean pf_history_forget(const char *path, const char *date, const char *label,
                           const char *source, GError **error)
{
    g_autoptr(PfDatabase) database = pf_database_open(path, PF_DATABASE_CHANGE, error);
    if (database == NULL)
        return FALSE;

    g_autoptr(GArray) readings = g_array_new(FALSE, FALSE, sizeof(gint64[2]));
    sqlite3_stmt *rows = pf_sql_rows(
        database,
        "SELECT source, run FROM reading JOIN run ON run.id = run JOIN source ON source.id = source"
        " WHERE date = ? AND label = coalesce(?, label) AND name = coalesce(?, name)",
        "ttt", date, label, source);
    while (pf_sql_next(database, rows)) {
        gint64 ids[2] = {sqlite3_column_int64(rows, 0), sqlite3_column_int64(rows, 1)};

        g_array_append_vals(readings, ids, 1);
    }
    if (!pf_database_check(database, error))
        return FALSE;
    if (readings->len == 0)
        return pf_fail(error, "%s: no %srun on %s; see perfolio history list", path,
                       label != NULL || source != NULL ? "such " : "", date);

    for (guint i = 0; i < readings->len; i++) {
        const gint64 *ids = (const gint64 *)readings->data + 2 * i;

        pf_store_erase_reading(database, ids[0], ids[1]);
    }
    pf_store_tidy(database);
    return pf_database_commit(database, error);
}
