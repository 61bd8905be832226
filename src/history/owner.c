#include "history/owner.h"

#include "stats/levels.h"

#include <string.h>

/* Returns: (transfer full): what tells this source from another job's of the same name. */
static char *definition_of(const PfSource *source)
{
    GString *text = g_string_new(NULL);

    pf_settings_append_typed(source->settings, "path", text);
    return g_string_free(text, FALSE);
}

const char *pf_earlier_owner(PfDatabase *database, const PfNight *night, const PfSource *source,
                             PfArena *arena)
{
    return pf_sql_string(database, arena, "SELECT job FROM source WHERE name = ? AND job != ?",
                         "tt", source->name, night->job);
}

/* Each sign alone is innocent: a new checkout, a job that was moved and edited, or one that was
 * moved and run again, or moved back. */
gboolean pf_is_another_job(PfDatabase *database, const PfNight *night, const PfSource *source,
                           const char *owner)
{
    g_autofree char *definition = definition_of(source);
    gboolean still_exists = g_file_test(owner, G_FILE_TEST_EXISTS);
    gint64 reads_other_paths =
        pf_sql_integer(database, "SELECT definition != ? FROM source WHERE name = ?", "tt",
                       definition, source->name);
    gint64 ran_tonight =
        pf_sql_integer(database,
                       "SELECT count(*) FROM source, run, reading WHERE name = ? AND date = ?"
                       " AND source = source.id AND run = run.id",
                       "tt", source->name, night->date);
    gint64 takes_turns =
        pf_sql_integer(database, "SELECT count(*) FROM report WHERE job = ?", "t", night->job);

    return still_exists + reads_other_paths + (ran_tonight > 0 || takes_turns > 0) >= 2;
}

void pf_take_source(PfDatabase *database, const PfNight *night, const PfSource *source)
{
    g_autoptr(PfArena) arena = pf_arena_new();
    g_autofree char *definition = definition_of(source);
    const char *owner = pf_earlier_owner(database, night, source, arena);

    /* A job that was moved brings along the sources that it no longer reads. */
    if (owner != NULL && !g_file_test(owner, G_FILE_TEST_EXISTS))
        pf_sql_run(database, "UPDATE source SET job = ?1 WHERE job = ?2", "tt", night->job, owner);
    pf_sql_run(database, "UPDATE source SET job = ?, definition = ? WHERE name = ?", "ttt",
               night->job, definition, source->name);
}

/* Returns: (transfer full): the names that the history may have for @sources: their own, and
 * "NAME/" for all parts of a section that is split or has failed. */
static GHashTable *list_names(const GPtrArray *sources)
{
    GHashTable *names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; i < sources->len; i++) {
        const PfSource *source = sources->pdata[i];

        g_hash_table_add(names, g_strdup(source->name));
        if (source->split_value != NULL || source->failure != NULL)
            g_hash_table_add(names, g_strconcat(source->settings->name, "/", NULL));
    }
    return names;
}

/* A source that was meant to go is told for as long as a new one would need to be judged. */
static void notice_lost_source(PfDatabase *database, const PfNight *night, const char *name,
                               GPtrArray *notices, PfArena *arena)
{
    g_autofree char *section = g_strndup(name, strcspn(name, "/"));
    const char *last_date = pf_sql_string(database, arena,
                                          "SELECT date FROM run CROSS JOIN reading ON run = run.id "
                                          "AND source = (SELECT id FROM source WHERE name = ?)"
                                          " WHERE date <= ? ORDER BY date DESC LIMIT 1",
                                          "tt", name, night->date);
    gint64 runs_without = pf_sql_integer(
        database, "SELECT count(*) FROM report WHERE job = ? AND date > ? AND date < ?", "ttt",
        night->job, last_date, night->date);

    if (last_date != NULL && runs_without < PF_LEAST_RUNS)
        g_ptr_array_add(notices, (gpointer)pf_arena_printf(
                                     arena,
                                     "the job no longer reads the source %s, which the history has "
                                     "up to %s; if it was renamed, "
                                     "\"perfolio history rename DB %s NEW\" keeps it judged",
                                     name, last_date, section));
}

void pf_notice_lost_sources(PfDatabase *database, const PfNight *night, const GPtrArray *sources,
                            GPtrArray *notices, PfArena *arena)
{
    g_autoptr(GHashTable) names = list_names(sources);
    sqlite3_stmt *rows = pf_sql_rows(
        database, "SELECT name FROM source WHERE job = ? ORDER BY name", "t", night->job);

    while (pf_sql_next(database, rows)) {
        const char *name = pf_sql_text(rows, 0);
        const char *slash = strchr(name, '/');

        if (g_hash_table_add(names,
                             slash != NULL ? g_strndup(name, slash + 1 - name) : g_strdup(name)))
            notice_lost_source(database, night, name, notices, arena);
    }
}
