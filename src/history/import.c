/* The whole file is read and checked before the history is opened. */
#include "base/error.h"
#include "base/values.h"
#include "history/store.h"
#include "history/tables.h"
#include "io/csv_reader.h"
#include "io/csv_writer.h"

#include <string.h>

enum {
    DATE,
    SOURCE,
    SUBJECT,
    CONTEXT,
    METRIC,
    VALUE,
    UNIT,
    LABEL,
    COLUMN_COUNT
};
static const char *const required_columns[] = {"date",   "source", "subject", "context",
                                               "metric", "value",  "unit",    NULL};

#define MOST_KEY_CELLS 5

/* The cells that name a series or a run. */
typedef struct {
    const char *cells[MOST_KEY_CELLS];
    guint number; /* in order of first appearance */
    gint64 id;    /* in the database */
} Key;

typedef struct {
    GHashTable *set;
    GPtrArray *list;
} Keys;

typedef struct {
    const Key *series, *run;
    double value;
    size_t line;
} Row;

typedef struct {
    PfArena *arena;
    PfCsv *csv;
    int columns[COLUMN_COUNT];
    GHashTable *dates; /* from their spelling in the file */
    Keys series;       /* source, subject, context, metric, unit */
    Keys runs;         /* date, label */
    GArray *rows;
} Import;

static guint hash_key(gconstpointer data)
{
    const Key *key = data;
    guint hash = 0;

    for (size_t i = 0; i < MOST_KEY_CELLS && key->cells[i] != NULL; i++)
        hash = hash * 1000003 + g_str_hash(key->cells[i]);
    return hash;
}

static gboolean keys_equal(gconstpointer a, gconstpointer b)
{
    for (size_t i = 0; i < MOST_KEY_CELLS; i++) {
        if (g_strcmp0(((const Key *)a)->cells[i], ((const Key *)b)->cells[i]) != 0)
            return FALSE;
    }
    return TRUE;
}

static GHashTable *new_table(PfArena *arena, GHashFunc hash, GEqualFunc equal)
{
    return pf_arena_own(arena, g_hash_table_new(hash, equal), (GDestroyNotify)g_hash_table_unref);
}

/* Returns: (nullable): the lasting copy of @wanted; NULL with @error set if it is not text. */
static const Key *intern(PfArena *arena, Keys *keys, const Key *wanted, GError **error)
{
    Key *key = g_hash_table_lookup(keys->set, wanted);
    if (key != NULL)
        return key;

    key = pf_arena_new0(arena, Key);
    key->number = keys->list->len;
    for (size_t i = 0; i < MOST_KEY_CELLS && wanted->cells[i] != NULL; i++) {
        if (!g_utf8_validate(wanted->cells[i], -1, NULL)) {
            pf_fail(error, "expected UTF-8 text; save the file as CSV in UTF-8");
            return NULL;
        }
        key->cells[i] = pf_arena_copy(arena, wanted->cells[i]);
    }
    g_hash_table_add(keys->set, key);
    g_ptr_array_add(keys->list, key);
    return key;
}

static const char *cell(const Import *self, int column)
{
    return pf_csv_unguard(pf_csv_cell(self->csv, self->columns[column]));
}

static const char *read_date(Import *self, GError **error)
{
    const char *known = g_hash_table_lookup(self->dates, cell(self, DATE));
    PfIsoDate date;

    if (known != NULL)
        return known;
    if (!pf_parse_date(cell(self, DATE), &date, error))
        return NULL;
    known = pf_arena_copy(self->arena, date.text);
    g_hash_table_insert(self->dates, (gpointer)pf_arena_copy(self->arena, cell(self, DATE)),
                        (gpointer)known);
    return known;
}

static gboolean read_row(Import *self, GError **error)
{
    Row row = {.line = pf_csv_line(self->csv)};
    Key run = {.cells = {read_date(self, error), cell(self, LABEL)}};
    Key series = {.cells = {cell(self, SOURCE), cell(self, SUBJECT), cell(self, CONTEXT),
                            cell(self, METRIC), cell(self, UNIT)}};

    if (run.cells[0] == NULL || !pf_csv_number(self->csv, self->columns[VALUE], &row.value, error))
        return FALSE;
    if (cell(self, SOURCE)[0] == '\0' || cell(self, METRIC)[0] == '\0')
        return pf_fail(error, "a row needs a source and a metric");

    row.run = intern(self->arena, &self->runs, &run, error);
    row.series = row.run == NULL ? NULL : intern(self->arena, &self->series, &series, error);
    if (row.series == NULL)
        return FALSE;
    g_array_append_val(self->rows, row);
    return TRUE;
}

static int compare_rows(gconstpointer a, gconstpointer b)
{
    const Row *first = a;
    const Row *second = b;

    if (first->series != second->series)
        return first->series->number < second->series->number ? -1 : 1;
    if (first->run != second->run)
        return first->run->number < second->run->number ? -1 : 1;
    return 0;
}

/* Puts the rows in the database's order, which also brings repeats together. */
static gboolean sort_rows(const Import *self, const char *csv_path, GError **error)
{
    g_array_sort(self->rows, compare_rows);
    for (guint i = 1; i < self->rows->len; i++) {
        const Row *row = &g_array_index(self->rows, Row, i);
        const Row *previous = row - 1;

        if (compare_rows(previous, row) == 0 && previous->value != row->value)
            return pf_fail(error,
                           "%s:%zu: line %zu gives this series another value on %s; two runs of "
                           "one date need different labels",
                           csv_path, row->line, previous->line, row->run->cells[0]);
    }
    return TRUE;
}

static void write_rows(const Import *self, PfDatabase *database)
{
    /* The source whose reading each run was last given. */
    g_autofree gint64 *read_by = g_new0(gint64, self->runs.list->len);
    gint64 source = 0;
    gint64 series = 0;

    for (guint i = 0; i < self->runs.list->len; i++) {
        Key *run = self->runs.list->pdata[i];

        run->id = pf_store_run(database, run->cells[0], run->cells[1]);
    }
    for (guint i = 0; i < self->rows->len; i++) {
        const Row *row = &g_array_index(self->rows, Row, i);

        if (i == 0 || row->series != row[-1].series) {
            const char *const *cells = row->series->cells;
            PfWatched key = {cells[1], cells[2], cells[3], .unit = cells[4]};

            source = pf_store_source(database, cells[0]);
            series = pf_store_series(database, source, &key);
        }
        if (read_by[row->run->number] != source)
            pf_store_reading(database, source, row->run->id, NULL);
        read_by[row->run->number] = source;
        pf_store_point(database, source, series, row->run->id, row->value);
    }
}

gboolean pf_history_import(const char *path, const char *csv_path, GError **error)
{
    g_autoptr(PfCsv) csv = pf_csv_open(csv_path, required_columns, error);
    if (csv == NULL)
        return FALSE;

    g_autoptr(PfArena) arena = pf_arena_new();
    Import self = {arena,
                   csv,
                   .dates = new_table(arena, g_str_hash, g_str_equal),
                   .series = {new_table(arena, hash_key, keys_equal), pf_arena_list(arena)},
                   .runs = {new_table(arena, hash_key, keys_equal), pf_arena_list(arena)},
                   .rows = pf_arena_array(arena, sizeof(Row))};
    for (int i = 0; i < COLUMN_COUNT; i++)
        self.columns[i] = pf_csv_column(csv, i == LABEL ? "label" : required_columns[i]);
    while (pf_csv_next(csv)) {
        if (!read_row(&self, error))
            return pf_csv_blame(csv, error);
    }
    if (!pf_csv_finish(csv, error) || !sort_rows(&self, csv_path, error))
        return FALSE;

    g_autoptr(PfDatabase) database = pf_database_open(path, PF_DATABASE_CREATE, error);
    if (database == NULL)
        return FALSE;
    write_rows(&self, database);
    return pf_database_commit(database, error);
}
