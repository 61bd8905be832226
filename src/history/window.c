#include "history/window.h"

#include "history/digest.h"
#include "history/lineage.h"

#include <math.h>
#include <string.h>

/* A window moves on by PF_REACH runs when it is full. Its horizon lies that far inside it, so every
 * step is digested with enough runs on both sides. */
#define CAPACITY ((size_t)3 * PF_REACH)
#define HORIZON PF_REACH
/* Repeats tell the noise of so many of the last runs. */
#define RUNS_WITH_ERRORS 16

static const char *since_of(const PfWindow *self)
{
    const char *since = pf_settings_text(self->source->settings, "since");

    return since != NULL ? since : "";
}

/* Makes the window the @count @runs, of which the records already hold the first @held. */
static void read_runs(PfWindow *self, PfPastRun *runs, size_t count, size_t held)
{
    PfPointQuery query = {.last_id = G_MAXINT64, .capacity = CAPACITY};

    self->runs = runs;
    self->run_count = count;
    for (self->first_judged = 0;
         self->first_judged < count && strcmp(runs[self->first_judged].date, since_of(self)) < 0;)
        self->first_judged++;
    for (size_t place = held; place < count; place++) {
        query.wants_errors = count < CAPACITY && place + RUNS_WITH_ERRORS >= count;
        pf_records_read(self->records, &query, runs[place].id, place);
    }
}

static void give_runs(const PfWindow *self, PfTrend *trend)
{
    trend->runs = self->runs;
    trend->run_count = self->run_count;
    trend->first_judged = self->first_judged;
}

static void drop_oldest_runs(const PfWindow *self, PfRecord *record)
{
    double *values = record->trend.values;
    gboolean is_empty = TRUE;

    for (size_t place = 0; place < PF_REACH; place++) {
        if (isfinite(values[place]) &&
            !(record->trend.series->counts_work && self->runs[place].work != PF_WORK_WHOLE)) {
            record->last_run = &self->runs[place];
            record->last_value = values[place];
        }
    }
    for (size_t place = 0; place < CAPACITY; place++) {
        values[place] = place + PF_REACH < CAPACITY ? values[place + PF_REACH] : NAN;
        is_empty = is_empty && isnan(values[place]);
    }
    if (is_empty)
        g_clear_pointer(&record->trend.values, g_free);
}

static void digest_full_window(PfWindow *self)
{
    g_autoptr(GPtrArray) trends = g_ptr_array_new();
    const GPtrArray *records = self->records->list;

    for (guint i = 0; i < records->len; i++) {
        PfTrend *trend = &((PfRecord *)records->pdata[i])->trend;

        give_runs(self, trend);
        if (trend->values != NULL && !trend->series->counts_work)
            g_ptr_array_add(trends, trend);
    }
    /* A run that is judged at once asks only for the present level. */
    if (!self->rules.is_at_once)
        pf_trends_advance(trends, &self->rules, HORIZON + PF_REACH);
    for (guint i = 0; i < records->len; i++) {
        if (((const PfRecord *)records->pdata[i])->trend.values != NULL)
            drop_oldest_runs(self, records->pdata[i]);
    }
    self->rules.horizon = HORIZON;
}

static void add_tonight(PfWindow *self)
{
    self->first_judged = MIN(self->first_judged, self->run_count);
    self->run_count++;
    for (guint i = 0; i < self->records->list->len; i++) {
        PfRecord *record = self->records->list->pdata[i];

        if (record->tonight != NULL && pf_source_watches(self->source, record->tonight)) {
            pf_record_make_room(record, CAPACITY);
            record->trend.values[self->run_count - 1] = record->tonight->value;
        }
        /* A geometric mean, so that a night with one stray repeat does not count for much. */
        if (record->error_count > 0)
            record->trend.repeat_error = exp(record->error_logs / record->error_count);
        give_runs(self, &record->trend);
    }
}

/* Returns: the runs that are still to be read, and then tonight's. */
static GArray *start_from_digest(PfWindow *self, const char *rules)
{
    const PfNight *night = self->night;
    gint64 first_run = pf_digest_first_run(self->records, rules);
    GArray *runs =
        pf_records_runs(self->records, first_run, night->date, night->label, self->fingerprint);
    gboolean has_digest = first_run != 0 && runs->len >= CAPACITY - PF_REACH;

    if (first_run != 0 && !has_digest)
        runs = pf_records_runs(self->records, 0, night->date, night->label, self->fingerprint);

    PfPastRun tonight = {
        .id = pf_store_find_run(self->records->database, night->date, night->label),
        .number = runs->len,
        .date = night->date,
        .label = night->label[0] != '\0' ? night->label : NULL,
    };
    g_array_append_val(runs, tonight);
    pf_follow_renames(self, (const PfPastRun *)runs->data, runs->len);
    if (has_digest) {
        pf_digest_load(self->records, first_run);
        self->rules.horizon = HORIZON;
    }
    return runs;
}

void pf_window_load(PfWindow *self, PfDatabase *database, PfArena *arena)
{
    g_autofree char *rules =
        g_strdup_printf("since %s, threshold %g", since_of(self), self->rules.threshold);

    self->records = pf_records_new(database, pf_store_find_source(database, self->source->name),
                                   self->source->watched, arena);

    GArray *list = start_from_digest(self, rules);
    PfPastRun *runs = (PfPastRun *)list->data;
    size_t held = 0;
    size_t left = list->len - 1;
    for (; left >= CAPACITY; left -= PF_REACH, runs += PF_REACH) {
        read_runs(self, runs, CAPACITY, held);
        digest_full_window(self);
        held = CAPACITY - PF_REACH;
    }
    if (held > 0 && self->is_recorded && self->is_newest)
        pf_digest_save(self->records, runs[0].id, rules);
    read_runs(self, runs, left, held);
    add_tonight(self);
}

const PfPastRun *pf_window_last_value(const PfWindow *self, const PfRecord *record, double *value)
{
    const double *values = record->trend.values;

    for (size_t place = self->run_count - 1; values != NULL && place-- > self->first_judged;) {
        if (isfinite(values[place])) {
            *value = values[place];
            return &self->runs[place];
        }
    }
    if (record->last_run == NULL || strcmp(record->last_run->date, since_of(self)) < 0)
        return NULL;
    *value = record->last_value;
    return record->last_run;
}
