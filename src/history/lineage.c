#include "history/lineage.h"

#include "history/breakdowns.h"
#include "verdict/succession.h"

typedef struct {
    const PfWindow *window;
    const PfPastRun *runs;
    size_t count;
    PfBreakdowns *breakdowns;
    GHashTable *successions; /* a place among the runs -> the PfSuccession that leads to it */
} Search;

/* Returns: the place of the run @id, or of the next if that repeated it; 0 if it is not after the
 * first run, or is after tonight. */
static size_t place_of_run(const Search *self, gint64 id)
{
    const PfRecords *records = self->window->records;
    const char *date = pf_sql_string(records->database, records->arena,
                                     "SELECT date FROM run WHERE id = ?", "i", id);

    for (size_t place = 0; date != NULL && place < self->count; place++) {
        const PfPastRun *run = &self->runs[place];
        int order = g_strcmp0(run->date, date);

        if (order > 0 || (order == 0 && (run->id >= id || run->id == 0)))
            return place;
    }
    return 0;
}

static const PfSuccession *succession_at(const Search *self, const PfWatched *whole, size_t place)
{
    PfSuccession *succession = g_hash_table_lookup(self->successions, GSIZE_TO_POINTER(place));
    if (succession != NULL)
        return succession;

    const GArray *before = pf_breakdowns_in_run(self->breakdowns, whole, &self->runs[place - 1]);
    const PfPart *after = whole->parts;
    size_t after_count = whole->part_count;
    if (place + 1 < self->count) {
        const GArray *stored = pf_breakdowns_in_run(self->breakdowns, whole, &self->runs[place]);

        after = (const PfPart *)stored->data;
        after_count = stored->len;
    }
    succession = pf_succession_new((const PfPart *)before->data, before->len, after, after_count);
    g_hash_table_insert(self->successions, GSIZE_TO_POINTER(place), succession);
    return succession;
}

static void follow_record(const Search *self, PfRecord *record)
{
    const PfWatched *former = &record->stored->description;
    const PfWatched *whole = pf_whole_breakdown(self->window->source->watched, former->breakdown);
    gint64 retired_in = record->stored->retired_in;
    size_t place = retired_in != 0 ? place_of_run(self, retired_in) : self->count - 1;
    if (whole == NULL || place == 0)
        return;

    PfRecords *records = self->window->records;
    PfRecord *successor =
        pf_find_successor(succession_at(self, whole, place), former, records->by_key);
    while (successor != NULL && successor->successor != NULL)
        successor = successor->successor;
    if (successor != NULL && successor != record && pf_records_merge(records, record, successor))
        pf_note_succession(records->arena, former, successor->trend.series);
}

void pf_follow_renames(const PfWindow *window, const PfPastRun *runs, size_t count)
{
    g_autoptr(GHashTable) successions =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)pf_succession_free);
    Search search = {.window = window, .runs = runs, .count = count, .successions = successions};

    for (guint i = 0; i < window->records->list->len; i++) {
        PfRecord *record = window->records->list->pdata[i];
        const PfWatched *series = record->trend.series;
        if (record->tonight != NULL || !series->may_be_renamed || !series->must_persist)
            continue;

        if (search.breakdowns == NULL)
            search.breakdowns = pf_breakdowns_new(window);
        follow_record(&search, record);
    }
}
