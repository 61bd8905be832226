#include "history/records.h"

#include "report/quantity.h"

#include <math.h>
#include <string.h>

/* Where the values of a stored series go. */
typedef struct {
    PfRecord *record; /* (nullable) */
    double factor;
} Link;

static void free_record(gpointer data)
{
    PfRecord *record = data;

    g_free(record->trend.values);
    pf_trend_clear(&record->trend);
    g_free(record);
}

static PfRecord *add_record(PfRecords *self, const PfWatched *series)
{
    PfRecord *record = g_new0(PfRecord, 1);

    record->trend.series = series;
    g_ptr_array_add(self->list, record);
    return record;
}

static double unit_factor(const PfStoredSeries *stored, const PfRecord *record)
{
    const char *unit = record->trend.series->unit;

    return pf_unit_factor(stored->description.unit, unit != NULL ? unit : "");
}

static Link link_series(PfRecords *self, const PfStoredSeries *stored)
{
    PfRecord *record = g_hash_table_lookup(self->by_key, &stored->description);

    if (record != NULL && record->tonight != NULL && isnan(unit_factor(stored, record))) {
        record->lost_unit = stored->description.unit;
        return (Link){0};
    }
    if (record == NULL) {
        record = add_record(self, &stored->description);
        g_hash_table_insert(self->by_key, (gpointer)&stored->description, record);
    } else if (isnan(unit_factor(stored, record))) {
        record = add_record(self, &stored->description);
    }
    if (record->stored == NULL) {
        record->stored = stored;
        record->stored_factor = unit_factor(stored, record);
    }
    return (Link){.record = record, .factor = unit_factor(stored, record)};
}

PfRecords *pf_records_new(PfDatabase *database, gint64 source, const GPtrArray *tonight,
                          PfArena *arena)
{
    PfRecords *self = pf_arena_new0(arena, PfRecords);

    *self = (PfRecords){
        .database = database,
        .arena = arena,
        .source = source,
        .list = pf_arena_list(arena),
        .stored = pf_store_load_series(database, source, arena),
        .by_key = pf_arena_own(arena, pf_watched_index(NULL), (GDestroyNotify)g_hash_table_unref),
        .links = pf_arena_array(arena, sizeof(Link)),
    };
    g_ptr_array_set_free_func(self->list, free_record);
    for (guint i = 0; tonight != NULL && i < tonight->len; i++) {
        PfRecord *record = add_record(self, tonight->pdata[i]);

        record->tonight = tonight->pdata[i];
        g_hash_table_insert(self->by_key, tonight->pdata[i], record);
    }
    g_array_set_size(self->links, self->stored->len);
    for (guint i = self->stored->len; i-- > 0;)
        g_array_index(self->links, Link, i) =
            link_series(self, &g_array_index(self->stored, PfStoredSeries, i));
    return self;
}

PfRecord *pf_records_find(const PfRecords *self, gint64 id, double *factor)
{
    guint index = pf_stored_series_index(self->stored, id, 0);
    if (index == G_MAXUINT)
        return NULL;

    *factor = g_array_index(self->links, Link, index).factor;
    return g_array_index(self->links, Link, index).record;
}

gboolean pf_records_merge(const PfRecords *self, PfRecord *former, PfRecord *successor)
{
    double factor = unit_factor(former->stored, successor);
    if (isnan(factor))
        return FALSE;

    for (guint i = 0; i < self->links->len; i++) {
        Link *link = &g_array_index(self->links, Link, i);

        if (link->record == former)
            *link = (Link){.record = successor,
                           .factor = link->factor * factor / former->stored_factor};
    }
    if (successor->stored == NULL) {
        successor->stored = former->stored;
        successor->stored_factor = factor;
    }
    former->successor = successor;
    return TRUE;
}

void pf_record_make_room(PfRecord *record, size_t capacity)
{
    if (record->trend.values != NULL)
        return;
    record->trend.values = g_new(double, capacity);
    for (size_t i = 0; i < capacity; i++)
        record->trend.values[i] = NAN;
}

void pf_records_read(const PfRecords *self, const PfPointQuery *query, gint64 run, size_t place)
{
    sqlite3_stmt *rows = pf_sql_rows(self->database,
                                     "SELECT series, value, error FROM point WHERE source = ? AND "
                                     "run = ? AND series BETWEEN ? AND ?",
                                     "iiii", self->source, run, query->first_id, query->last_id);

    for (guint index = 0; pf_sql_next(self->database, rows); index++) {
        index = pf_stored_series_index(self->stored, sqlite3_column_int64(rows, 0), index);

        const Link *link = index != G_MAXUINT ? &g_array_index(self->links, Link, index) : NULL;
        if (link == NULL || link->record == NULL)
            continue;
        pf_record_make_room(link->record, query->capacity);
        link->record->trend.values[place] = link->factor * sqlite3_column_double(rows, 1);

        double error = query->wants_errors ? link->factor * sqlite3_column_double(rows, 2) : 0;
        if (error > 0) {
            link->record->error_logs += log(error);
            link->record->error_count++;
        }
    }
}

GArray *pf_records_runs(const PfRecords *self, gint64 first_run, const char *date,
                        const char *label, const char *fingerprint)
{
    GArray *runs = pf_arena_array(self->arena, sizeof(PfPastRun));
    g_autoptr(GString) previous = g_string_new(NULL);
    gint64 last_run = date != NULL ? pf_store_find_run(self->database, date, label) : 0;
    sqlite3_stmt *rows =
        pf_sql_rows(self->database,
                    "SELECT id, date, label, is_short, fingerprint FROM run CROSS JOIN reading"
                    " ON source = ?1 AND run = id WHERE date = date(date)"
                    " AND (date, id) >= (coalesce((SELECT date FROM run WHERE id = ?2), ''), ?2)"
                    " AND (date, id) < (coalesce(?3, '~'), ?4) ORDER BY date, id",
                    "iiti", self->source, first_run, date, last_run != 0 ? last_run : G_MAXINT64);

    while (pf_sql_next(self->database, rows)) {
        if (previous->len > 0 && strcmp(previous->str, pf_sql_text(rows, 4)) == 0)
            g_array_set_size(runs, runs->len - 1);

        PfPastRun run = {
            .id = sqlite3_column_int64(rows, 0),
            .number = runs->len,
            .date = pf_arena_copy(self->arena, pf_sql_text(rows, 1)),
            .label = pf_store_optional_text(rows, 2, self->arena),
            .work = (PfRunWork)sqlite3_column_int(rows, 3),
        };
        g_string_assign(previous, pf_sql_text(rows, 4));
        g_array_append_val(runs, run);
    }
    if (runs->len > 0 && g_strcmp0(previous->str, fingerprint) == 0)
        g_array_set_size(runs, runs->len - 1);
    return runs;
}
