#include "report/watched.h"

#include "stats/median.h"
#include "stats/moments.h"

#include <math.h>
#include <string.h>

PfWatched *pf_watch(PfArena *arena, GPtrArray *list, const char *subject, const char *context,
                    const char *metric, double value, const char *unit)
{
    PfWatched *self = pf_arena_new0(arena, PfWatched);

    self->subject = subject;
    self->context = context;
    self->metric = metric;
    self->unit = unit;
    self->value = value;
    self->replicates = pf_arena_array(arena, sizeof(PfReplicate));
    g_ptr_array_add(list, self);
    return self;
}

void pf_watched_add_replicate(PfWatched *self, double value, const double *blocks,
                              size_t block_count)
{
    PfMoments of_blocks = pf_moments_of(blocks, block_count);
    PfReplicate replicate = {.value = value,
                             .variance = pf_sample_variance(&of_blocks) / block_count};

    if (isfinite(value))
        g_array_append_val(self->replicates, replicate);
}

PfWatched *pf_watch_work(PfArena *arena, GPtrArray *list, const char *subject, const char *context,
                         const char *metric)
{
    PfWatched *self = pf_watch(arena, list, subject, context, metric, NAN, "count");

    self->counts_work = TRUE;
    self->lower_is_worse = TRUE;
    return self;
}

PfWatched *pf_watch_loss_hint(PfArena *arena, GPtrArray *list, const char *subject,
                              const char *metric, const char *words)
{
    PfWatched *self = pf_watch_work(arena, list, subject, "", metric);

    self->unit = "%";
    self->shown_metric = pf_arena_own(arena, g_strdelimit(g_strdup(metric), "_", ' '), g_free);
    self->loss_hint = words;
    return self;
}

gboolean pf_watched_counts_runs(const PfWatched *self)
{
    return self->counts_work && g_str_equal(self->metric, PF_RUNS_METRIC);
}

/* Raises each night's place in @most to the number of replicates that @series has of it. */
static void count_runs(const PfWatched *series, GArray *most)
{
    g_autoptr(GArray) own = g_array_new(FALSE, TRUE, sizeof(guint));

    for (guint i = 0; i < series->replicates->len; i++) {
        guint night = g_array_index(series->replicates, PfReplicate, i).night;

        g_array_set_size(own, MAX(own->len, night + 1));
        g_array_set_size(most, MAX(most->len, night + 1));

        guint count = ++g_array_index(own, guint, night);
        g_array_index(most, guint, night) = MAX(g_array_index(most, guint, night), count);
    }
}

void pf_watch_runs(PfArena *arena, GPtrArray *list)
{
    g_autoptr(GArray) most = g_array_new(FALSE, TRUE, sizeof(guint));

    for (guint i = 0; i < list->len; i++) {
        if (!((const PfWatched *)list->pdata[i])->shares_process)
            count_runs(list->pdata[i], most);
    }
    if (most->len == 0)
        return;

    PfWatched *runs = pf_watch_work(arena, list, "", "", PF_RUNS_METRIC);
    for (guint night = 0; night < most->len; night++) {
        PfReplicate count = {
            .value = g_array_index(most, guint, night), .variance = NAN, .night = night};

        if (count.value > 0)
            g_array_append_val(runs->replicates, count);
    }
}

GHashTable *pf_whole_breakdowns(const GPtrArray *list)
{
    GHashTable *wholes = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < list->len; i++) {
        PfWatched *watched = list->pdata[i];
        const PfWatched *whole =
            watched->breakdown != NULL ? g_hash_table_lookup(wholes, watched->breakdown) : watched;

        if (whole == NULL || watched->part_count > whole->part_count)
            g_hash_table_insert(wholes, (gpointer)watched->breakdown, watched);
    }
    return wholes;
}

const PfWatched *pf_whole_breakdown(const GPtrArray *list, const char *breakdown)
{
    const PfWatched *whole = NULL;

    for (guint i = 0; breakdown != NULL && i < list->len; i++) {
        const PfWatched *watched = list->pdata[i];

        if (g_strcmp0(watched->breakdown, breakdown) == 0 &&
            (whole == NULL || watched->part_count > whole->part_count))
            whole = watched;
    }
    return whole;
}

const PfWatched *pf_run_of_regions(const GPtrArray *list)
{
    for (guint i = 0; i < list->len; i++) {
        if (((const PfWatched *)list->pdata[i])->parts_must_persist)
            return list->pdata[i];
    }
    return NULL;
}

void pf_watched_settle(const GPtrArray *list)
{
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(double));

    for (guint i = 0; i < list->len; i++) {
        PfWatched *watched = list->pdata[i];

        g_array_set_size(values, watched->replicates->len);
        for (guint run = 0; run < values->len; run++)
            g_array_index(values, double, run) =
                g_array_index(watched->replicates, PfReplicate, run).value;
        if (values->len > 0)
            watched->value = pf_median((double *)values->data, values->len);
    }
}

static guint hash_series(gconstpointer pointer)
{
    const PfWatched *series = pointer;

    return g_str_hash(series->subject) * 31 + g_str_hash(series->context) * 7 +
           g_str_hash(series->metric);
}

static gboolean is_same_series(gconstpointer a, gconstpointer b)
{
    const PfWatched *left = a;
    const PfWatched *right = b;

    return strcmp(left->subject, right->subject) == 0 &&
           strcmp(left->context, right->context) == 0 && strcmp(left->metric, right->metric) == 0;
}

GHashTable *pf_watched_index(const GPtrArray *list)
{
    GHashTable *index = g_hash_table_new(hash_series, is_same_series);

    for (guint i = 0; list != NULL && i < list->len; i++)
        g_hash_table_add(index, list->pdata[i]);
    return index;
}
