/* Rows go into the history as they are read, in one transaction, so memory does not grow with them.
 */
#include "base/error.h"
#include "base/values.h"
#include "history/store.h"
#include "history/tables.h"
#include "history/traits.h"
#include "io/csv_reader.h"
#include "io/csv_writer.h"

#include <glib/gstdio.h>
#include <math.h>

enum {
    DATE,
    SOURCE,
    SUBJECT,
    CONTEXT,
    METRIC,
    VALUE,
    UNIT,
    LABEL,
    TRAITS,
    COLUMN_COUNT
};
static const char *const required_columns[] = {"date",   "source", "subject", "context",
                                               "metric", "value",  "unit",    NULL};

#define MOST_KEY_CELLS 5
/* Rows that come series by series touch a page of every run in turn. */
#define USE_LARGE_CACHE "PRAGMA cache_size = -48000"

/* The cells that name a series or a reading. */
typedef struct {
    const char *cells[MOST_KEY_CELLS];
    gint64 id; /* of the series, or of the reading's run */
    /* Of a series */
    guint number; /* in its source */
    /* Of a reading */
    gint64 source;
    GByteArray *has_series; /* a bit for each number that the file has given a value */
} Key;

typedef struct {
    const char *csv_path;
    PfArena *arena;
    PfCsv *csv;
    PfDatabase *database;
    int columns[COLUMN_COUNT];
    GHashTable *dates;         /* from their spelling in the file */
    GHashTable *series;        /* Key: source, subject, context, metric, unit */
    GHashTable *readings;      /* Key: date, label, source */
    GHashTable *series_counts; /* by the name of their source */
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
static Key *intern(PfArena *arena, GHashTable *keys, const Key *wanted, GError **error)
{
    Key *key = g_hash_table_lookup(keys, wanted);
    if (key != NULL)
        return key;

    key = pf_arena_new0(arena, Key);
    for (size_t i = 0; i < MOST_KEY_CELLS && wanted->cells[i] != NULL; i++) {
        if (!g_utf8_validate(wanted->cells[i], -1, NULL)) {
            pf_fail(error, "expected UTF-8 text; save the file as CSV in UTF-8");
            return NULL;
        }
        key->cells[i] = pf_arena_copy(arena, wanted->cells[i]);
    }
    g_hash_table_add(keys, key);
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

static Key reading_key(Import *self, GError **error)
{
    return (Key){.cells = {read_date(self, error), cell(self, LABEL), cell(self, SOURCE)}};
}

static Key series_key(const Import *self)
{
    return (Key){.cells = {cell(self, SOURCE), cell(self, SUBJECT), cell(self, CONTEXT),
                           cell(self, METRIC), cell(self, UNIT)}};
}

static void store_reading(const Import *self, Key *reading)
{
    reading->id = pf_store_run(self->database, reading->cells[0], reading->cells[1]);
    reading->source = pf_store_source(self->database, reading->cells[2]);
    reading->has_series =
        pf_arena_own(self->arena, g_byte_array_new(), (GDestroyNotify)g_byte_array_unref);
    pf_store_reading(self->database, reading->source, reading->id, NULL);
}

/* What a job has said of a series is not replaced. */
static gboolean store_series(const Import *self, gint64 source, Key *series, GError **error)
{
    const char *const *cells = series->cells;
    PfWatched description = {
        .subject = cells[1], .context = cells[2], .metric = cells[3], .unit = cells[4]};

    series->id = pf_store_series(self->database, source, &description);
    series->number = GPOINTER_TO_UINT(g_hash_table_lookup(self->series_counts, cells[0]));
    g_hash_table_insert(self->series_counts, (gpointer)cells[0],
                        GUINT_TO_POINTER(series->number + 1));
    if (series->number == 0)
        pf_store_erase_digest(self->database, source);
    if (!pf_traits_parse(cell(self, TRAITS), &description, error))
        return FALSE;
    if (cell(self, TRAITS)[0] != '\0' &&
        pf_sql_integer(self->database, "SELECT must_persist IS NULL FROM series WHERE id = ?", "i",
                       series->id))
        pf_store_describe_series(self->database, series->id, &description);
    return TRUE;
}

/* Returns: whether the file has given @series a value in @reading before. */
static gboolean mark_given(const Key *reading, const Key *series)
{
    GByteArray *bits = reading->has_series;
    guint8 bit = 1U << series->number % CHAR_BIT;

    while (bits->len <= series->number / CHAR_BIT)
        g_byte_array_append(bits, &(guint8){0}, 1);

    gboolean was_given = (bits->data[series->number / CHAR_BIT] & bit) != 0;
    bits->data[series->number / CHAR_BIT] |= bit;
    return was_given;
}

/* Reads the file again to name the earlier line. */
static gboolean fail_on_repeat(const Import *self, const Key *reading, const Key *series,
                               GError **error)
{
    gboolean can_reopen = g_file_test(self->csv_path, G_FILE_TEST_IS_REGULAR);
    g_autoptr(PfCsv) csv = can_reopen ? pf_csv_open(self->csv_path, required_columns, NULL) : NULL;
    const char *line = "an earlier line";
    Import again = *self;

    for (again.csv = csv; csv != NULL && pf_csv_next(csv);) {
        Key other_reading = reading_key(&again, NULL);
        Key other_series = series_key(&again);

        if (keys_equal(&other_reading, reading) && keys_equal(&other_series, series)) {
            line = pf_arena_printf(self->arena, "line %zu", pf_csv_line(csv));
            break;
        }
    }
    return pf_fail(
        error,
        "%s gives this series another value on %s; two runs of one date need different labels",
        line, reading->cells[0]);
}

static gboolean import_row(Import *self, GError **error)
{
    Key wanted_reading = reading_key(self, error);
    Key wanted_series = series_key(self);
    double value = 0;

    if (wanted_reading.cells[0] == NULL ||
        !pf_csv_number(self->csv, self->columns[VALUE], &value, error))
        return FALSE;
    if (cell(self, SOURCE)[0] == '\0' || cell(self, METRIC)[0] == '\0')
        return pf_fail(error, "a row needs a source and a metric");

    Key *reading = intern(self->arena, self->readings, &wanted_reading, error);
    Key *series = reading == NULL ? NULL : intern(self->arena, self->series, &wanted_series, error);
    if (series == NULL)
        return FALSE;
    if (reading->has_series == NULL)
        store_reading(self, reading);
    if (series->id == 0 && !store_series(self, reading->source, series, error))
        return FALSE;
    if (!mark_given(reading, series))
        pf_store_point(self->database, reading->source, reading->id, series->id, value, NAN);
    else if (pf_sql_integer(
                 self->database,
                 "SELECT value != ? FROM point WHERE source = ? AND run = ? AND series = ?", "diii",
                 value, reading->source, reading->id, series->id))
        return fail_on_repeat(self, reading, series, error);
    return TRUE;
}

static gboolean import_rows(PfDatabase *database, PfCsv *csv, const char *csv_path, GError **error)
{
    g_autoptr(PfArena) arena = pf_arena_new();
    Import self = {
        .csv_path = csv_path,
        .arena = arena,
        .csv = csv,
        .database = database,
        .dates = new_table(arena, g_str_hash, g_str_equal),
        .series = new_table(arena, hash_key, keys_equal),
        .readings = new_table(arena, hash_key, keys_equal),
        .series_counts = new_table(arena, g_str_hash, g_str_equal),
    };

    for (int i = 0; i < LABEL; i++)
        self.columns[i] = pf_csv_column(csv, required_columns[i]);
    self.columns[LABEL] = pf_csv_column(csv, "label");
    self.columns[TRAITS] = pf_csv_column(csv, "traits");
    pf_sql_run(database, USE_LARGE_CACHE, "");
    while (pf_csv_next(csv)) {
        if (!import_row(&self, error))
            return pf_csv_blame(csv, error);
        if (!pf_database_check(database, error))
            return FALSE;
    }
    return pf_csv_finish(csv, error) && pf_database_commit(database, error);
}

gboolean pf_history_import(const char *path, const char *csv_path, GError **error)
{
    g_autoptr(PfCsv) csv = pf_csv_open(csv_path, required_columns, error);
    if (csv == NULL)
        return FALSE;

    gboolean is_new = !g_file_test(path, G_FILE_TEST_EXISTS);
    PfDatabase *database = pf_database_open(path, PF_DATABASE_CREATE, error);
    gboolean succeeded = database != NULL && import_rows(database, csv, csv_path, error);
    GStatBuf status;

    pf_database_free(database);
    if (!succeeded && is_new && g_stat(path, &status) == 0 && status.st_size == 0)
        g_unlink(path);
    return succeeded;
}
