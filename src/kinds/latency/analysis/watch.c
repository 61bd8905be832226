#include "kinds/latency/analysis/watch.h"

#include "base/owned.h"
#include "base/partition.h"
#include "kinds/latency/analysis/blame.h"
#include "kinds/latency/analysis/naming.h"
#include "kinds/latency/analysis/sampling.h"

#include <math.h>

#define ROOM_IN_A_SENTENCE 80 /* characters */

/* A kind of request that is rarer than this in a run may be absent by chance. */
#define LEAST_REGULAR_REQUESTS 10

/* A run of requests has a percentile worth judging if at least this many lie beyond it. */
#define LEAST_REQUESTS_BEYOND 5

typedef struct {
    PfSource *source;
    const PfLatencyProfile *profile;
    const PfLongestPaths *longest_paths;
    GHashTable *short_names;
    /* Runs that have a path in common are of one program. Others, such as the fragments of a
     * distributed one, do not lack each other's paths. */
    PfPartition *programs;
    guint *runs_of_program;
    size_t most_samples; /* of any path */
    guint empty_runs;    /* they may be of any program */
} Watcher;

static void clear_watcher(Watcher *self)
{
    g_hash_table_unref(self->short_names);
    pf_partition_free(self->programs);
    g_free(self->runs_of_program);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Watcher, clear_watcher)

static guint run_at(const PfLatencyPath *path, guint index)
{
    return g_array_index(path->runs, PfRunCount, index).run;
}

static void sort_runs_into_programs(Watcher *self)
{
    guint file_count = self->source->files->len;
    g_autofree gboolean *has_samples = g_new0(gboolean, file_count);
    g_autofree gboolean *is_counted = g_new0(gboolean, file_count);

    for (guint i = 0; i < self->profile->paths->len; i++) {
        const PfLatencyPath *path = self->profile->paths->pdata[i];

        for (guint j = 0; j < path->runs->len && !path->is_total; j++) {
            has_samples[run_at(path, j)] = TRUE;
            pf_partition_join(self->programs, run_at(path, 0), run_at(path, j));
        }
    }
    for (guint file = 0; file < file_count; file++) {
        guint run = self->profile->log->run_of_file[file];

        if (is_counted[run])
            continue;
        is_counted[run] = TRUE;
        if (has_samples[run])
            self->runs_of_program[pf_partition_find(self->programs, run)]++;
        else
            self->empty_runs++;
    }
}

static guint count_lacking_runs(const Watcher *self, const PfLatencyPath *path)
{
    if (path->runs->len == 0 || path->is_total)
        return self->empty_runs + (path->runs->len == 0);
    return self->empty_runs +
           self->runs_of_program[pf_partition_find(self->programs, run_at(path, 0))] -
           path->runs->len;
}

static gboolean watches_errors(const Watcher *self, const PfLatencyPath *path)
{
    for (guint i = 0; i < path->watched->len; i++) {
        const PfWatched *series = path->watched->pdata[i];

        if (series->counts_events)
            return pf_source_watches(self->source, series);
    }
    return FALSE;
}

static void watch_work(const Watcher *self, const PfLatencyPath *path)
{
    const char *metric = pf_arena_printf(path->arena, "%ss", self->profile->log->traffic->sample);
    PfWatched *work = pf_watch_work(path->arena, path->watched, path->subject, "", metric);

    if (path->hides_unanswered && watches_errors(self, path))
        work->unseen_loss = "it keeps few connections open and its count varies, so requests that "
                            "get no response leave no trace; send a set number of them";
    /* A path that only some of the frames take may depend on their content. */
    work->has_set_rate =
        self->profile->log->traffic->is_pipeline && 2 * path->latency.count > self->most_samples;
    work->favours_slow =
        self->profile->log->traffic->may_be_sampled && pf_has_sampling_threshold(&path->latency);

    /* Once the zeros are a majority, more would change neither the median nor the lowest. */
    guint zeros = MIN(count_lacking_runs(self, path), path->runs->len + 1);

    for (guint i = 0; i < path->runs->len; i++)
        pf_watched_add_replicate(work, g_array_index(path->runs, PfRunCount, i).count, NULL, 0);
    for (guint i = 0; i < zeros; i++)
        pf_watched_add_replicate(work, 0, NULL, 0);
}

static gboolean can_tell_a_change(const PfLatencyProfile *profile, const PfLatencyPath *path,
                                  PfStatistic statistic, double ms)
{
    double beyond = path->latency.count * (100 - statistic.percent) / 100;

    if (statistic.type == PF_STATISTIC_MEAN)
        return TRUE;
    if (pf_is_within_few_ticks(ms, profile->log->resolution_ns))
        return FALSE;
    return profile->log->traffic->is_pipeline || statistic.type == PF_STATISTIC_MEDIAN ||
           beyond >= LEAST_REQUESTS_BEYOND * path->runs->len;
}

static PfWatchRule rule_of_metric(const Watcher *self, const PfLatencyPath *path, guint metric)
{
    PfStatistic statistic =
        g_array_index(self->profile->metrics, PfLatencyMetric, metric).statistic;

    if (!pf_statistic_is_central(statistic) && statistic.percent != 95 && statistic.percent != 99)
        return PF_WATCH_ON_REQUEST;
    if (pf_settings_has(self->source->settings, "watch") ||
        can_tell_a_change(self->profile, path, statistic, path->figures_ms[metric]))
        return PF_WATCH_BY_DEFAULT;
    return PF_WATCH_NEVER;
}

static void watch_latencies(const Watcher *self, const PfLatencyPath *path, gboolean is_judged)
{
    PfArena *arena = self->source->arena;
    const GArray *metrics = self->profile->metrics;
    const GArray *of_all = pf_list_parts(self->longest_paths, path, FALSE);
    const GArray *of_tail = pf_list_parts(self->longest_paths, path, TRUE);
    const char *all_name = pf_arena_printf(arena, "stages of %s", path->subject);
    const char *tail_name = pf_arena_printf(arena, "tail of %s", path->subject);

    for (guint i = 0; i < metrics->len; i++) {
        PfStatistic statistic = g_array_index(metrics, PfLatencyMetric, i).statistic;
        gboolean is_of_tail = pf_statistic_is_of_tail(statistic);
        PfWatched *watched = path->watched->pdata[i];

        watched->rule = is_judged ? rule_of_metric(self, path, i) : PF_WATCH_NEVER;
        watched->sets_pace = statistic.type == PF_STATISTIC_MEAN;
        /* The only stage of a request is the request, and explains nothing. */
        if (path->stages->len > 1 || self->profile->log->traffic->is_pipeline) {
            watched->parts = (const PfPart *)(is_of_tail ? of_tail : of_all)->data;
            watched->breakdown = is_of_tail ? tail_name : all_name;
            watched->parts_metric = is_of_tail ? "the tail's mean" : "the mean";
            watched->part_count = of_all->len;
        }
        if (statistic.percent != floor(statistic.percent))
            watched->shown_metric =
                pf_arena_printf(arena, "p%s", pf_decimal(statistic.percent, '.').text);
    }
}

static gboolean is_regular(const PfLatencyPath *path)
{
    return path->runs->len > 0 && path->latency.count >= LEAST_REGULAR_REQUESTS * path->runs->len;
}

/* A total would only repeat its subjects' findings, unless most requests are too rare for any. */
static gboolean is_total_judged(const PfLatencyProfile *profile, const PfLatencyPath *total)
{
    size_t regular = 0;

    for (guint i = 0; i < profile->paths->len; i++) {
        const PfLatencyPath *path = profile->paths->pdata[i];

        if (path != total && is_regular(path))
            regular += path->latency.count;
    }
    return 2 * regular < total->latency.count;
}

static gboolean is_whole_test(const Watcher *self, const PfLatencyPath *path)
{
    return !self->profile->log->traffic->is_pipeline && g_str_equal(path->subject, PF_WHOLE_SOURCE);
}

static const char *shown_subject(const Watcher *self, const PfLatencyPath *path)
{
    const PfTraffic *traffic = self->profile->log->traffic;

    if (is_whole_test(self, path))
        return pf_arena_printf(path->arena, "all %ss", traffic->sample);
    return pf_arena_abridge(path->arena, g_hash_table_lookup(self->short_names, path->subject),
                            2 * ROOM_IN_A_SENTENCE);
}

static void watch_path(const Watcher *self, const PfLatencyPath *path)
{
    const PfLatencyProfile *profile = self->profile;
    gboolean is_copy = pf_latency_path_is_copy(profile, path);
    gboolean is_judged = !path->is_total || (!is_copy && is_total_judged(profile, path));
    const char *name = shown_subject(self, path);
    gboolean must_persist =
        profile->log->traffic->is_pipeline || (is_regular(path) && !profile->pools_rare_subjects);

    watch_latencies(self, path, is_judged);
    if (is_judged)
        watch_work(self, path);
    for (guint i = 0; i < path->watched->len; i++) {
        PfWatched *watched = path->watched->pdata[i];

        watched->must_persist = must_persist && !path->is_total && !watched->counts_work;
        watched->shown_subject =
            watched->counts_work && is_whole_test(self, path) ? "the test" : name;
        if (is_copy)
            watched->rule = PF_WATCH_NEVER;
        g_ptr_array_add(self->source->watched, watched);
    }
}

void pf_latency_watch(PfSource *source)
{
    const PfLatencyProfile *profile = pf_latency_profile(source);
    g_auto(Watcher) self = {
        .source = source,
        .profile = profile,
        .longest_paths = pf_longest_paths_new(source->arena, profile),
        .short_names = pf_abbreviate_paths(source->arena, profile->paths, ROOM_IN_A_SENTENCE),
        .programs = pf_partition_new(source->files->len),
        .runs_of_program = g_new0(guint, source->files->len),
    };

    sort_runs_into_programs(&self);
    for (guint i = 0; i < profile->paths->len; i++)
        self.most_samples = MAX(self.most_samples,
                                ((const PfLatencyPath *)profile->paths->pdata[i])->latency.count);
    for (guint i = 0; i < profile->paths->len; i++)
        watch_path(&self, profile->paths->pdata[i]);
}
