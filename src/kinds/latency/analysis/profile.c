#include "kinds/latency/analysis/profile.h"

#include "base/names.h"
#include "base/owned.h"
#include "base/parallel.h"
#include "base/words.h"
#include "kinds/latency/analysis/attribution.h"
#include "kinds/latency/analysis/pooling.h"
#include "kinds/latency/analysis/rare_subjects.h"
#include "kinds/latency/analysis/timeline.h"

#include <math.h>
#include <string.h>

/* If clock steps cost a path more than this share of its samples, the rest do not speak for it. */
#define MOST_LOST_SHARE 0.05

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

/* Names may hold " -> " themselves, so two paths can read alike; the later one gets a number. */
static const char *name_path(PfArena *arena, char **names, GHashTable *taken)
{
    g_autofree char *joined = g_strjoinv(" -> ", names);
    const char *subject = pf_arena_copy(arena, joined);

    for (guint number = 2; g_hash_table_contains(taken, subject); number++)
        subject = pf_arena_printf(arena, "%s (%u)", joined, number);
    return subject;
}

static char **split_names(const PfSubjectLog *subject)
{
    const PfLatencyTrack *track = g_array_index(subject->stretches, PfStretch, 0).track;
    const char *only[] = {subject->name != NULL ? subject->name : track->key, NULL};

    if (track->operator_count == 0)
        return g_strdupv((char **)only);

    char **names = g_strsplit(track->key, PF_NAME_END, -1);
    g_clear_pointer(&names[track->operator_count], g_free);
    return names;
}

/* Paths are analysed in parallel, so each has an arena of its own. */
static PfLatencyPath *new_path(PfArena *owner, const PfSubjectLog *subject,
                               GHashTable *path_of_subject)
{
    PfArena *arena = pf_arena_own(owner, pf_arena_new(), (GDestroyNotify)pf_arena_free);
    PfLatencyPath *path = pf_arena_new0(arena, PfLatencyPath);
    char **names = pf_arena_own(arena, split_names(subject), (GDestroyNotify)g_strfreev);

    *path = (PfLatencyPath){
        .arena = arena,
        .subject = name_path(arena, names, path_of_subject),
        .names = (const char *const *)names,
        .hop_count = g_strv_length(names),
        .is_total = subject->is_total,
        .runs = pf_arena_array(arena, sizeof(PfRunCount)),
        .watched = pf_arena_list(arena),
        .body_ms = NAN,
        .tail_ms = NAN,
        .stages = pf_arena_list(arena),
        .worst = pf_arena_array(arena, sizeof(PfWorstSample)),
        .timelines = pf_arena_array(arena, sizeof(PfLatencyTimeline)),
    };
    g_hash_table_insert(path_of_subject, (gpointer)path->subject, path);
    return path;
}

static gboolean analyse_path(size_t index, gpointer data, G_GNUC_UNUSED GError **error)
{
    const PfLatencyProfile *profile = data;
    PfLatencyPath *path = profile->paths->pdata[index];
    g_auto(PfSamples) samples = {0};

    pf_samples_init(&samples, profile->log->subjects->pdata[index], profile);
    path->longest_file = samples.longest_file;
    path->clock_steps = samples.clock_steps;
    pf_pool_samples(path, &samples, profile);
    if (samples.count > 0) {
        pf_attribute_latency(path, &samples, profile->log->traffic);
        pf_trace_timelines(path, &samples);
    }
    return TRUE;
}

static void add_to_graph(PfArena *arena, GPtrArray *graph, PfNames *labels, const PfStage *stage)
{
    guint id = pf_names_add(labels, stage->label);

    if (id == graph->len) {
        PfStageTally *fresh = pf_arena_new0(arena, PfStageTally);

        *fresh = (PfStageTally){.from = stage->from, .to = stage->to, .max_ns = -INFINITY};
        g_ptr_array_add(graph, fresh);
    }

    PfStageTally *whole = graph->pdata[id];
    whole->count += stage->tally.count;
    whole->sum_ns += stage->tally.sum_ns;
    whole->max_ns = fmax(whole->max_ns, stage->tally.max_ns);
    whole->mean_ms = whole->count > 0 ? whole->sum_ns / whole->count / PF_NS_PER_MS : NAN;
}

static void build_graph(PfLatencyProfile *self, PfArena *arena)
{
    g_autoptr(PfNames) labels = pf_names_new();

    for (guint i = 0; i < self->paths->len; i++) {
        const PfLatencyPath *path = self->paths->pdata[i];

        for (guint j = 0; j < path->stages->len; j++)
            add_to_graph(arena, self->graph, labels, path->stages->pdata[j]);
    }
}

static void add_up_paths(PfLatencyProfile *self)
{
    for (guint i = 0; i < self->paths->len; i++) {
        const PfLatencyPath *path = self->paths->pdata[i];

        if (path->is_total)
            continue;
        self->sample_count += path->latency.count;
        self->failures += path->failures;
        self->negative_edges += path->negative_edges;
        self->clock_steps += path->clock_steps;
    }
}

static void warn_of_clocks(const PfLatencyProfile *self, PfSource *source)
{
    const char *noun = self->log->traffic->sample;
    const PfLatencyPath *spoilt = NULL;

    for (guint i = 0; i < self->paths->len; i++) {
        const PfLatencyPath *path = self->paths->pdata[i];

        if (spoilt == NULL && !path->is_total &&
            path->clock_steps > MOST_LOST_SHARE * (path->clock_steps + path->latency.count))
            spoilt = path;
    }
    if (self->negative_edges > 0)
        pf_source_warn(source,
                       "%zu negative edge time%s: the machines' clocks may be skewed, which also "
                       "shifts the latencies",
                       self->negative_edges, pf_plural(self->negative_edges));
    if (self->clock_steps > 0)
        pf_source_warn(source, "left out %zu %s%s in which the clock ran backwards",
                       self->clock_steps, noun, pf_plural(self->clock_steps));
    if (spoilt != NULL)
        pf_source_unjudged(source,
                           "the clock ran backwards in %zu of the %zu %ss of %s; synchronise the "
                           "clocks before the run",
                           spoilt->clock_steps, spoilt->clock_steps + spoilt->latency.count, noun,
                           spoilt->subject);
}

void pf_latency_profile_build(PfSource *source)
{
    PfArena *arena = source->arena;
    PfLatencyLog *log = source->model;
    PfLatencyProfile *self = pf_arena_new0(arena, PfLatencyProfile);

    *self = (PfLatencyProfile){
        .log = log,
        .skip_first = (size_t)pf_settings_number(source->settings, "skip-first"),
        .discard_last = (size_t)pf_settings_number(source->settings, "discard-last"),
        .metrics = list_metrics(source),
        .pools_rare_subjects = !log->traffic->is_pipeline && pf_pool_rare_subjects(source),
        .paths = pf_arena_list(arena),
        .path_of_subject = pf_arena_string_table(arena),
        .graph = pf_arena_list(arena),
    };
    for (guint i = 0; i < log->subjects->len; i++)
        g_ptr_array_add(self->paths,
                        new_path(arena, log->subjects->pdata[i], self->path_of_subject));
    pf_parallel_for(self->paths->len, analyse_path, self, NULL);
    pf_latency_log_drop_trips(log);
    if (log->traffic->is_pipeline)
        build_graph(self, arena);
    add_up_paths(self);
    warn_of_clocks(self, source);
    log->profile = self;
}

const PfLatencyPath *pf_latency_profile_find(const PfLatencyProfile *self, const char *subject)
{
    return g_hash_table_lookup(self->path_of_subject, subject);
}

int pf_latency_metric_index(const PfLatencyProfile *self, PfStatistic statistic)
{
    for (guint i = 0; i < self->metrics->len; i++) {
        PfStatistic own = g_array_index(self->metrics, PfLatencyMetric, i).statistic;

        if (own.type == statistic.type && own.percent == statistic.percent)
            return (int)i;
    }
    return -1;
}
