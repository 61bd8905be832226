#include "history/digest.h"

gint64 pf_digest_first_run(const PfRecords *records, const char *rules)
{
    return pf_sql_integer(records->database,
                          "SELECT run FROM digest WHERE source = ? AND rules = ?", "it",
                          records->source, rules);
}

typedef struct {
    const PfRecords *records;
    gint64 first_run;
    GHashTable *runs;        /* PfPastRun, by id */
    GHashTable *runs_before; /* the same, for the run before one whose number is known */
} Loader;

/* Returns: (nullable): the run @id, without a number. */
static PfPastRun *load_run(const Loader *self, gint64 id)
{
    PfArena *arena = self->records->arena;
    PfPastRun *run = g_hash_table_lookup(self->runs, &id);
    if (run != NULL || id == 0)
        return run;

    sqlite3_stmt *row =
        pf_sql_rows(self->records->database, "SELECT date, label FROM run WHERE id = ?", "i", id);
    while (pf_sql_next(self->records->database, row)) {
        run = pf_arena_new0(arena, PfPastRun);
        run->id = id;
        run->date = pf_arena_copy(arena, pf_sql_text(row, 0));
        run->label = pf_store_optional_text(row, 1, arena);
        g_hash_table_insert(self->runs, &run->id, run);
    }
    return run;
}

static gint64 count_runs_before(const Loader *self, gint64 id)
{
    return pf_sql_integer(self->records->database,
                          "SELECT count(*) FROM reading JOIN run ON id = run WHERE source = ?"
                          " AND (date, id) < (SELECT date, id FROM run WHERE id = ?)",
                          "ii", self->records->source, id);
}

static void load_start_of_regression(const Loader *self, gint64 id, PfGoodLevel *good)
{
    PfPastRun *first = load_run(self, id);
    if (first == NULL)
        return;

    if (!g_hash_table_contains(self->runs_before, first)) {
        gint64 before =
            pf_sql_integer(self->records->database,
                           "SELECT id FROM run CROSS JOIN reading ON source = ? AND run = id"
                           " WHERE (date, id) < (?, ?) ORDER BY date DESC, id DESC LIMIT 1",
                           "iti", self->records->source, first->date, id);
        PfPastRun *previous = load_run(self, before);

        first->number = count_runs_before(self, id) - count_runs_before(self, self->first_run);
        g_hash_table_insert(self->runs_before, first, previous != NULL ? previous : first);
    }
    good->first_bad_run = first;
    good->run_before_that = g_hash_table_lookup(self->runs_before, first);
}

void pf_digest_load(const PfRecords *records, gint64 first_run)
{
    g_autoptr(GHashTable) runs = g_hash_table_new(g_int64_hash, g_int64_equal);
    g_autoptr(GHashTable) runs_before = g_hash_table_new(NULL, NULL);
    Loader loader = {
        .records = records, .first_run = first_run, .runs = runs, .runs_before = runs_before};
    sqlite3_stmt *rows = pf_sql_rows(
        records->database,
        "SELECT series, last_run, last_value, good_run, good_value, good_error, first_bad_run,"
        " is_drift FROM series CROSS JOIN digested_series ON series = id WHERE source = ?",
        "i", records->source);

    while (pf_sql_next(records->database, rows)) {
        double factor = 1;
        PfRecord *record = pf_records_find(records, sqlite3_column_int64(rows, 0), &factor);
        if (record == NULL)
            continue;

        record->last_run = load_run(&loader, sqlite3_column_int64(rows, 1));
        record->last_value = factor * sqlite3_column_double(rows, 2);
        record->trend.good = (PfGoodLevel){
            .last_run = load_run(&loader, sqlite3_column_int64(rows, 3)),
            .value = factor * sqlite3_column_double(rows, 4),
            .error = factor * sqlite3_column_double(rows, 5),
            .is_drift = sqlite3_column_int(rows, 7) != 0,
        };
        load_start_of_regression(&loader, sqlite3_column_int64(rows, 6), &record->trend.good);
    }
}

static gint64 id_of(const PfPastRun *run)
{
    return run != NULL ? run->id : 0;
}

void pf_digest_save(const PfRecords *records, gint64 first_run, const char *rules)
{
    pf_store_erase_digest(records->database, records->source);
    pf_sql_run(records->database, "INSERT INTO digest VALUES (?, ?, ?)", "iit", records->source,
               first_run, rules);
    for (guint i = 0; i < records->list->len; i++) {
        const PfRecord *record = records->list->pdata[i];
        const PfGoodLevel *good = &record->trend.good;
        double factor = record->stored_factor;

        if (record->stored != NULL && record->last_run != NULL)
            pf_sql_run(
                records->database,
                "INSERT INTO digested_series VALUES (?, ?, ?, nullif(?, 0), ?, ?, nullif(?, 0), ?)",
                "iididdib", record->stored->id, record->last_run->id, record->last_value / factor,
                id_of(good->last_run), good->value / factor, good->error / factor,
                id_of(good->first_bad_run), good->is_drift);
    }
}
