/* The series of a source are searched a batch at a time, so memory does not grow with them. */
#include "base/parallel.h"
#include "history/records.h"
#include "history/tables.h"
#include "io/csv_writer.h"

#include <math.h>

#define VALUES_IN_A_BATCH 4000000
/* A false step here fails no job, so less of the wandering is put down to noise. */
#define MOST_POOLED_CORRELATION 0.55
/* A level is a mean of logarithms, whose last digits are only rounding. */
#define LEVEL_FORMAT "%.12g"

/* One series to search, and the rows that it gives. */
typedef struct {
    PfRecord *record;
    PfRunScale scale;
    size_t count;
    guint *places; /* of its values among the runs */
    double correlation;
    GString *rows; /* (nullable) */
} Search;

typedef struct {
    const char *source;
    double threshold;
    const GArray *runs; /* PfPastRun */
    Search *searches;
    double correlation; /* pooled */
} Batch;

static gboolean prepare(size_t index, gpointer data, G_GNUC_UNUSED GError **error)
{
    const Batch *batch = data;
    Search *search = &batch->searches[index];
    double *values = search->record->trend.values;

    search->places = g_new(guint, batch->runs->len);
    for (guint place = 0; values != NULL && place < batch->runs->len; place++) {
        if (isfinite(values[place])) {
            search->places[search->count] = place;
            values[search->count++] = values[place];
        }
    }
    search->scale = pf_rescale_runs(values, search->count, search->record->trend.series->origin, 1);
    search->correlation = pf_run_correlation(values, search->count);
    return TRUE;
}

static void append_level(GString *rows, double value, char separator)
{
    char text[G_ASCII_DTOSTR_BUF_SIZE];

    pf_csv_append_number(
        rows, g_ascii_strtod(g_ascii_formatd(text, sizeof text, LEVEL_FORMAT, value), NULL),
        separator);
}

static gboolean find_steps(size_t index, gpointer data, G_GNUC_UNUSED GError **error)
{
    const Batch *batch = data;
    Search *search = &batch->searches[index];
    const PfWatched *series = search->record->trend.series;
    if (search->count < PF_LEAST_RUNS || series->counts_work)
        return TRUE;

    PfTrack track = {
        .values = search->record->trend.values,
        .count = search->count,
        .correlation =
            pf_choose_correlation(batch->correlation, search->correlation, search->count),
        .noise_widening = 1,
    };
    g_autofree double *residuals = g_new(double, search->count);
    /* A longer series has more places for a false step. */
    double strictness = log(MAX((double)search->count / PF_REACH, 1));
    g_autoptr(GArray) levels = pf_find_steps(&track, strictness, residuals);
    for (guint i = 1; i < levels->len; i++) {
        const PfLevel *level = &g_array_index(levels, PfLevel, i);
        double before = pf_from_run_scale(&search->scale, level[-1].value);
        double after = pf_from_run_scale(&search->scale, level->value);
        if (!pf_change_counts(before, after, series->origin, batch->threshold))
            continue;

        GString *rows = search->rows = search->rows != NULL ? search->rows : g_string_new(NULL);
        pf_csv_append_text(rows, batch->source, ',');
        pf_csv_append_text(rows, series->subject, ',');
        pf_csv_append_text(rows, series->context, ',');
        pf_csv_append_text(rows, series->metric, ',');
        pf_csv_append_text(
            rows, g_array_index(batch->runs, PfPastRun, search->places[level->start]).date, ',');
        append_level(rows, before, ',');
        append_level(rows, after, '\n');
    }
    return TRUE;
}

/* Reads the values of the @count searches of @batch. A series in several units has several ids,
 * which need not be near each other. */
static void read_batch(const PfRecords *records, const Batch *batch, size_t count)
{
    g_autoptr(GHashTable) wanted = g_hash_table_new(NULL, NULL);
    PfPointQuery query = {.capacity = batch->runs->len};

    for (size_t i = 0; i < count; i++)
        g_hash_table_add(wanted, batch->searches[i].record);
    for (guint i = 0; i <= records->stored->len; i++) {
        gint64 id =
            i < records->stored->len ? g_array_index(records->stored, PfStoredSeries, i).id : 0;
        double factor = 1;

        if (g_hash_table_contains(wanted, pf_records_find(records, id, &factor))) {
            query.first_id = query.first_id != 0 ? query.first_id : id;
            query.last_id = id;
        } else if (query.first_id != 0) {
            for (guint place = 0; place < batch->runs->len; place++)
                pf_records_read(records, &query, g_array_index(batch->runs, PfPastRun, place).id,
                                place);
            query.first_id = 0;
        }
    }
}

static void search_batch(const PfRecords *records, Batch *batch, size_t count)
{
    g_autofree double *correlations = g_new(double, count);

    read_batch(records, batch, count);
    pf_parallel_for(count, prepare, batch, NULL);
    for (size_t i = 0; i < count; i++)
        correlations[i] = batch->searches[i].correlation;
    batch->correlation =
        fmin(pf_pool_correlations(correlations, count, batch->runs->len), MOST_POOLED_CORRELATION);
    pf_parallel_for(count, find_steps, batch, NULL);
    for (size_t i = 0; i < count; i++) {
        g_clear_pointer(&batch->searches[i].places, g_free);
        g_clear_pointer(&batch->searches[i].record->trend.values, g_free);
    }
}

static int compare_names(const void *a, const void *b)
{
    return pf_order_series(((const Search *)a)->record->trend.series,
                           ((const Search *)b)->record->trend.series);
}

static void append_source_steps(GString *text, PfDatabase *database, gint64 source,
                                const char *name, double threshold)
{
    g_autoptr(PfArena) arena = pf_arena_new();
    const PfRecords *records = pf_records_new(database, source, NULL, arena);
    size_t count = records->list->len;
    g_autofree Search *searches = g_new0(Search, count + 1);
    Batch batch = {.source = name,
                   .threshold = threshold,
                   .runs = pf_records_runs(records, 0, NULL, NULL, NULL)};
    size_t batch_size = VALUES_IN_A_BATCH / (batch.runs->len + 1) + 1;

    for (size_t i = 0; i < count; i++)
        searches[i].record = records->list->pdata[i];
    for (size_t first = 0; first < count; first += batch_size) {
        batch.searches = searches + first;
        search_batch(records, &batch, MIN(batch_size, count - first));
    }
    qsort(searches, count, sizeof *searches, compare_names);
    for (size_t i = 0; i < count; i++) {
        g_autoptr(GString) rows = searches[i].rows;

        if (rows != NULL)
            g_string_append(text, rows->str);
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
