#include "history/tables.h"

#include "base/error.h"
#include "base/words.h"
#include "history/store.h"

#include <string.h>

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
    sqlite3_stmt *rows = pf_sql_rows(
        database,
        "SELECT date, label, name, (SELECT count(*) FROM point WHERE source = reading.source"
        "  AND run = reading.run AND series NOT IN (SELECT id FROM series WHERE counts_work)) FROM "
        "reading"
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
        pf_store_erase_digest(database, ids[0]);
    }
    pf_store_tidy(database);
    return pf_database_commit(database, error);
}

/* Moves all of the source @from into @to, which has none of its runs. */
static void merge_sources(PfDatabase *database, gint64 from, gint64 to)
{
    static const char *const statements[] = {
        ("UPDATE point SET source = ?2, series = coalesce((SELECT new.id FROM series AS old"
         " JOIN series AS new USING (subject, context, metric, unit)"
         " WHERE old.id = point.series AND new.source = ?2), series) WHERE source = ?1"),
        "UPDATE OR IGNORE series SET source = ?2 WHERE source = ?1",
        "UPDATE reading SET source = ?2 WHERE source = ?1",
        "UPDATE breakdown SET source = ?2 WHERE source = ?1",
        "UPDATE condition SET source = ?2 WHERE source = ?1",
    };

    pf_store_erase_digest(database, from);
    pf_store_erase_digest(database, to);
    for (size_t i = 0; i < G_N_ELEMENTS(statements); i++)
        pf_sql_run(database, statements[i], "ii", from, to);
}

static gboolean rename_source(PfDatabase *database, const char *old_name, const char *new_name,
                              GError **error)
{
    g_autoptr(PfArena) arena = pf_arena_new();
    gint64 from = pf_store_find_source(database, old_name);
    gint64 to = pf_store_find_source(database, new_name);
    const char *shared = pf_sql_string(
        database, arena,
        "SELECT min(date) FROM run WHERE id IN (SELECT run FROM reading WHERE source = ?"
        " INTERSECT SELECT run FROM reading WHERE source = ?)",
        "ii", from, to);

    if (shared != NULL)
        return pf_fail(error, "%s and %s both have a run on %s; forget one with --source first",
                       old_name, new_name, shared);
    if (to != 0)
        merge_sources(database, from, to);
    else
        pf_sql_run(database, "UPDATE source SET name = ? WHERE id = ?", "ti", new_name, from);
    pf_sql_run(database, "UPDATE OR IGNORE input SET source = ? WHERE source = ?", "tt", new_name,
               old_name);
    pf_sql_run(database, "UPDATE finding SET source = ? WHERE source = ?", "tt", new_name,
               old_name);
    return TRUE;
}

gboolean pf_history_rename(const char *path, const char *old_name, const char *new_name,
                           GError **error)
{
    g_autoptr(PfDatabase) database = pf_database_open(path, PF_DATABASE_CHANGE, error);
    if (database == NULL)
        return FALSE;

    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    sqlite3_stmt *rows = pf_sql_rows(
        database, "SELECT name FROM source WHERE name = ?1 OR instr(name, ?1 || '/') = 1", "t",
        old_name);
    while (pf_sql_next(database, rows))
        g_ptr_array_add(names, g_strdup(pf_sql_text(rows, 0)));
    if (!pf_database_check(database, error))
        return FALSE;
    if (names->len == 0)
        return pf_fail(error, "%s: no source %s; see perfolio history list", path, old_name);
    if (new_name[0] == '\0' || strcmp(old_name, new_name) == 0)
        return pf_fail(error, "expected a new name for %s", old_name);

    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        g_autofree char *renamed = g_strconcat(new_name, name + strlen(old_name), NULL);

        if (!rename_source(database, name, renamed, error))
            return FALSE;
    }
    pf_store_tidy(database);
    return pf_database_commit(database, error);
}
