/* The values are written one reading at a time, so memory does not grow with the runs. */
#include "history/tables.h"
#include "history/traits.h"
#include "io/csv_writer.h"

#include <stdio.h>

#define BYTES_TO_DRAIN (1 << 20)

/* The cells of a series, ready to be copied. */
typedef struct {
    const PfStoredSeries *stored;
    GString *before_value, *unit, *traits;
    guint rank; /* by name */
} Cells;

typedef struct {
    GArray *stored; /* PfStoredSeries */
    Cells *cells;   /* for each */
} Catalogue;

typedef struct {
    const Cells *cells;
    double value;
} Row;

typedef struct {
    gint64 source, run;
    const char *source_name, *date, *label;
} Reading;

typedef struct {
    PfDatabase *database;
    PfArena *arena;
    GHashTable *catalogues; /* by the name of their source */
    gboolean has_traits;
    GString *text;
} Export;

static void free_string(gpointer text)
{
    g_string_free(text, TRUE);
}

static GString *new_cell(PfArena *arena, const char *text, char separator)
{
    GString *cell = pf_arena_own(arena, g_string_new(NULL), free_string);

    pf_csv_append_text(cell, text, separator);
    return cell;
}

static int compare_names(gconstpointer a, gconstpointer b)
{
    return pf_order_series(&(*(Cells *const *)a)->stored->description,
                           &(*(Cells *const *)b)->stored->description);
}

static const Catalogue *load_catalogue(const Export *self, const Reading *reading)
{
    Catalogue *catalogue = pf_arena_new0(self->arena, Catalogue);
    g_autoptr(GPtrArray) by_name = g_ptr_array_new();

    catalogue->stored = pf_store_load_series(self->database, reading->source, self->arena);
    catalogue->cells = pf_arena_own(self->arena, g_new0(Cells, catalogue->stored->len), g_free);
    for (guint i = 0; i < catalogue->stored->len; i++) {
        const PfStoredSeries *stored = &g_array_index(catalogue->stored, PfStoredSeries, i);
        g_autofree char *traits = pf_traits_text(stored);
        Cells *cells = &catalogue->cells[i];

        cells->stored = stored;
        cells->before_value = new_cell(self->arena, reading->source_name, ',');
        pf_csv_append_text(cells->before_value, stored->description.subject, ',');
        pf_csv_append_text(cells->before_value, stored->description.context, ',');
        pf_csv_append_text(cells->before_value, stored->description.metric, ',');
        cells->unit = new_cell(self->arena, stored->description.unit, ',');
        cells->traits = new_cell(self->arena, traits, '\n');
        g_ptr_array_add(by_name, cells);
    }
    g_ptr_array_sort(by_name, compare_names);
    for (guint i = 0; i < by_name->len; i++)
        ((Cells *)by_name->pdata[i])->rank = i;
    g_hash_table_insert(self->catalogues, (gpointer)reading->source_name, catalogue);
    return catalogue;
}

static int compare_ranks(gconstpointer a, gconstpointer b)
{
    guint first = ((const Row *)a)->cells->rank;
    guint second = ((const Row *)b)->cells->rank;

    return (first > second) - (first < second);
}

/* Returns: (transfer full): the Rows of @reading, by name. */
static GArray *load_rows(const Export *self, const Reading *reading)
{
    const Catalogue *catalogue = g_hash_table_lookup(self->catalogues, reading->source_name);
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(Row));
    sqlite3_stmt *points =
        pf_sql_rows(self->database, "SELECT series, value FROM point WHERE source = ? AND run = ?",
                    "ii", reading->source, reading->run);

    if (catalogue == NULL)
        catalogue = load_catalogue(self, reading);
    for (guint index = 0; pf_sql_next(self->database, points); index++) {
        index = pf_stored_series_index(catalogue->stored, sqlite3_column_int64(points, 0), index);
        if (index == G_MAXUINT || catalogue->cells[index].stored->description.counts_work)
            continue;

        Row row = {.cells = &catalogue->cells[index], .value = sqlite3_column_double(points, 1)};
        g_array_append_val(rows, row);
    }
    g_array_sort(rows, compare_ranks);
    return rows;
}

static void append_string(GString *text, const GString *more)
{
    g_string_append_len(text, more->str, (gssize)more->len);
}

static void append_reading(const Export *self, const Reading *reading)
{
    g_autoptr(PfArena) arena = pf_arena_new();
    g_autoptr(GArray) rows = load_rows(self, reading);
    const GString *date = new_cell(arena, reading->date, ',');
    const GString *label = new_cell(arena, reading->label, self->has_traits ? ',' : '\n');

    for (guint i = 0; i < rows->len; i++) {
        const Row *row = &g_array_index(rows, Row, i);

        append_string(self->text, date);
        append_string(self->text, row->cells->before_value);
        pf_csv_append_number(self->text, row->value, ',');
        append_string(self->text, row->cells->unit);
        append_string(self->text, label);
        if (self->has_traits)
            append_string(self->text, row->cells->traits);
    }
}

static GArray *list_readings(const Export *self)
{
    GArray *readings = pf_arena_array(self->arena, sizeof(Reading));
    GStringChunk *names =
        pf_arena_own(self->arena, g_string_chunk_new(BUFSIZ), (GDestroyNotify)g_string_chunk_free);
    sqlite3_stmt *rows =
        pf_sql_rows(self->database,
                    "SELECT source, run, name, date, label FROM reading JOIN run ON run.id = run"
                    " JOIN source ON source.id = source ORDER BY date, run, name",
                    "");

    while (pf_sql_next(self->database, rows)) {
        Reading reading = {
            .source = sqlite3_column_int64(rows, 0),
            .run = sqlite3_column_int64(rows, 1),
            .source_name = g_string_chunk_insert_const(names, pf_sql_text(rows, 2)),
            .date = g_string_chunk_insert_const(names, pf_sql_text(rows, 3)),
            .label = g_string_chunk_insert_const(names, pf_sql_text(rows, 4)),
        };

        g_array_append_val(readings, reading);
    }
    return readings;
}

gboolean pf_history_export(const char *path, GString *text, gboolean (*drain)(GString *text),
                           GError **error)
{
    g_autoptr(PfDatabase) database = pf_database_open(path, PF_DATABASE_READ, error);
    if (database == NULL)
        return FALSE;

    g_autoptr(PfArena) arena = pf_arena_new();
    g_autoptr(GHashTable) catalogues = g_hash_table_new(NULL, NULL);
    Export self = {
        .database = database,
        .arena = arena,
        .catalogues = catalogues,
        .has_traits = pf_sql_integer(database, "SELECT count(must_persist) FROM series", "") > 0,
        .text = text,
    };
    const GArray *readings = list_readings(&self);
    g_string_append_printf(text, "date,source,subject,context,metric,value,unit,label%s\n",
                           self.has_traits ? ",traits" : "");
    for (guint i = 0; i < readings->len; i++) {
        append_reading(&self, &g_array_index(readings, Reading, i));
        if (drain == NULL || text->len < BYTES_TO_DRAIN)
            continue;
        pf_database_pause(database);
        if (!drain(text))
            break;
        if (pf_database_resume(database))
            g_hash_table_remove_all(catalogues);
    }
    return pf_database_check(database, error);
}
