#include "kinds/latency/model.h"

#include "base/names.h"
#include "base/parallel.h"
#include "base/words.h"
#include "formats/holoscan/flow_piece.h"
#include "formats/holoscan/runs.h"
#include "kinds/latency/analysis/attribution.h"
#include "kinds/latency/analysis/pooling.h"
#include "kinds/latency/analysis/timeline.h"

#include <math.h>
#include <string.h>

typedef struct {
    const PfLatencyProfile *profile;
    const PfFlowLog *log;
} Analysis;

static void add_metric(PfArena *arena, GArray *metrics, PfStatistic statistic, gboolean is_measured)
{
    PfLatencyMetric metric = {statistic, pf_statistic_metric(arena, statistic), is_measured};

    for (guint i = 0; i < metrics->len; i++) {
        if (strcmp(g_array_index(metrics, PfLatencyMetric, i).name, metric.name) == 0)
            return;
    }
    g_array_append_val(metrics, metric);
}

static GArray *list_metrics(const PfSource *source)
{
    GArray *metrics = pf_arena_array(source->arena, sizeof(PfLatencyMetric));
    g_autoptr(GArray) percentiles = pf_settings_numbers(source->settings, "percentiles");

    for (PfStatisticType type = 0; type < PF_STATISTIC_PERCENTILE; type++)
        add_metric(source->arena, metrics, (PfStatistic){type}, TRUE);
    for (guint i = 0; i < percentiles->len; i++) {
        PfStatistic percentile = {PF_STATISTIC_PERCENTILE, g_array_index(percentiles, double, i)};

        add_metric(source->arena, metrics, percentile, TRUE);
    }
    add_metric(source->arena, metrics, (PfStatistic){PF_STATISTIC_PERCENTILE, 95}, FALSE);
    add_metric(source->arena, metrics, (PfStatistic){PF_STATISTIC_PERCENTILE, 99}, FALSE);
    return metrics;
}

static GArray *list_budgets(const PfSource *source)
{
    GArray *budgets = pf_arena_array(source->arena, sizeof(double));
    g_autoptr(GArray) given = pf_settings_numbers(source->settings, "budget");
    g_autoptr(PfNames) seen = pf_names_new();

    for (guint i = 0; i < given->len; i++) {
        double budget = g_array_index(given, double, i);

        if (pf_names_add(seen, pf_decimal(budget, '.').text) == budgets->len)
            g_array_append_val(budgets, budget);
    }
    return budgets;
}

/* Names may hold " -> " themselves, so two paths can read alike; the later one gets a number. */
static const char *name_path(PfArena *arena, char **names, GHashTable *taken)
{
    g_autofree char *joined = g_strjoinv(" -> ", names);
    const char *subject = pf_arena_copy(arena, joined);

    for (guint number = 2; g_hash_table_contains(taken, subject); number++)
        subject = pf_arena_printf(arena, "%s (%u)", joined, number);
    return subject;
}

/* Paths are analysed in parallel, so each has an arena of its own. */
static PfLatencyPath *new_path(PfArena *owner, const PfTrack *track, GHashTable *path_of_subject)
{
    PfArena *arena = pf_arena_own(owner, pf_arena_new(), (GDestroyNotify)pf_arena_free);
    PfLatencyPath *path = pf_arena_new0(arena, PfLatencyPath);
    char **names = g_strsplit(track->key, PF_NAME_END, -1);

    g_clear_pointer(&names[track->hop_count], g_free);
    path->arena = arena;
    path->names = pf_arena_own(arena, names, (GDestroyNotify)g_strfreev);
    path->hop_count = track->hop_count;
    path->subject = name_path(arena, names, path_of_subject);
    g_hash_table_insert(path_of_subject, (gpointer)path->subject, path);
    path->watched = pf_arena_list(arena);
    path->stages = pf_arena_list(arena);
    path->tallies = pf_arena_array(arena, sizeof(PfHopTally));
    path->worst = pf_arena_array(arena, sizeof(PfWorstSample));
    path->timelines = pf_arena_array(arena, sizeof(PfLatencyTimeline));
    path->body_ms = path->tail_ms = NAN;
    return path;
}

static gboolean analyse_path(size_t index, gpointer data, G_GNUC_UNUSED GError **error)
{
    const Analysis *analysis = data;
    PfLatencyPath *path = analysis->profile->paths->pdata[index];
    g_auto(PfSamples) samples = {0};

    pf_samples_init(&samples, analysis->log->paths->pdata[index], analysis->profile);
    path->longest_file = samples.longest_file;
    pf_pool_samples(path, &samples, analysis->profile);
    if (samples.count > 0) {
        pf_attribute_latency(path, &samples);
        pf_trace_timelines(path, &samples);
    }
    return TRUE;
}

static void add_to_graph(PfArena *arena, GPtrArray *graph, PfNames *keys, const PfHopTally *part)
{
    g_autofree char *key = part->to != NULL ? g_strconcat("e", part->from, " -> ", part->to, NULL)
                                            : g_strconcat("o", part->from, NULL);
    guint id = pf_names_add(keys, key);

    if (id == graph->len) {
        PfHopTally *fresh = pf_arena_new0(arena, PfHopTally);

        *fresh = (PfHopTally){part->from, part->to, .max_ns = -INFINITY};
        g_ptr_array_add(graph, fresh);
    }

    PfHopTally *whole = graph->pdata[id];
    whole->count += part->count;
    whole->sum_ns += part->sum_ns;
    whole->max_ns = fmax(whole->max_ns, part->max_ns);
}

static void combine_paths(PfLatencyProfile *self, PfSource *source)
{
    g_autoptr(PfNames) keys = pf_names_new();

    for (guint i = 0; i < self->paths->len; i++) {
        const PfLatencyPath *path = self->paths->pdata[i];

        self->negative_edges += path->negative_edges;
        for (guint j = 0; j < path->tallies->len; j++)
            add_to_graph(source->arena, self->graph, keys,
                         &g_array_index(path->tallies, PfHopTally, j));
    }
    if (self->negative_edges > 0)
        pf_source_warn(source,
                       "%zu negative edge time%s: the machines' clocks may be skewed, which also "
                       "shifts the latencies",
                       self->negative_edges, pf_plural(self->negative_edges));
}

static PfLatencyProfile *new_profile(const PfSource *source)
{
    PfArena *arena = source->arena;
    PfLatencyProfile *self = pf_arena_new0(arena, PfLatencyProfile);

    self->skip_first = (size_t)pf_settings_number(source->settings, "skip-first");
    self->discard_last = (size_t)pf_settings_number(source->settings, "discard-last");
    self->metrics = list_metrics(source);
    self->budgets_ms = list_budgets(source);
    self->run_of_file =
        pf_arena_own(arena, pf_number_runs(source->files, &self->run_count), g_free);
    self->paths = pf_arena_list(arena);
    self->path_of_subject = pf_arena_own(arena, g_hash_table_new(g_str_hash, g_str_equal),
                                         (GDestroyNotify)g_hash_table_unref);
    self->graph = pf_arena_list(arena);
    return self;
}

gboolean pf_latency_profile_read(PfSource *source, GError **error)
{
    double window_us = pf_settings_number(source->settings, "duplicate-window");
    g_autoptr(PfFlowLog) log =
        pf_flow_log_read(source, isnan(window_us) ? PF_KEEP_DUPLICATES : (gint64)window_us, error);
    if (log == NULL)
        return FALSE;

    PfLatencyProfile *self = new_profile(source);
    self->counts = log->counts;
    for (guint i = 0; i < log->paths->len; i++) {
        const GArray *stretches = log->paths->pdata[i];
        const PfTrack *track = g_array_index(stretches, PfStretch, 0).track;

        g_ptr_array_add(self->paths, new_path(source->arena, track, self->path_of_subject));
    }
    pf_parallel_for(self->paths->len, analyse_path, &(Analysis){self, log}, NULL);
    combine_paths(self, source);
    source->model = self;
    return TRUE;
}

const PfLatencyPath *pf_latency_profile_find(const PfLatencyProfile *self, const char *subject)
{
    return g_hash_table_lookup(self->path_of_subject, subject);
}

const PfStage *pf_tail_culprit(const PfLatencyPath *path)
{
    const PfStage *culprit = NULL;

    for (guint i = 0; i < path->stages->len && !isnan(path->body_ms); i++) {
        const PfStage *stage = path->stages->pdata[i];

        if (culprit == NULL || stage->tail_share > culprit->tail_share)
            culprit = stage;
    }
    return culprit;
}
