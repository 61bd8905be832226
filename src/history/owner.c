#include "history/owner.h"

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
    const char *owner = NULL;
    sqlite3_stmt *row = pf_sql_rows(database, "SELECT job FROM source WHERE name = ? AND job != ?",
                                    "tt", source->name, night->job);

    while (pf_sql_next(database, row))
        owner = pf_arena_copy(arena, pf_sql_text(row, 0));
    return owner;
}

/* Each sign alone is innocent: a new checkout, a job that was moved and edited, or one that was
 * moved and run again. */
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
                       " AND label = ? AND source = source.id AND run = run.id",
                       "ttt", source->name, night->date, night->label);

    return still_exists + reads_other_paths + ran_tonight >= 2;
}

void pf_take_source(PfDatabase *database, const PfNight *night, const PfSource *source)
{
    g_autofree char *definition = definition_of(source);

    pf_sql_run(database, "UPDATE source SET job = ?, definition = ? WHERE name = ?", "ttt",
               night->job, definition, source->name);
}
