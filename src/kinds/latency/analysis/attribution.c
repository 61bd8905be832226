#include "kinds/latency/analysis/attribution.h"

#include "base/names.h"
#include "stats/median.h"

#include <math.h>

/* Sums of one stage's times. */
typedef struct {
    PfStageTally all;
    double before_run_ns;       /* all.sum_ns when the current run began */
    double tail_ns;             /* in the tail of all runs together */
    double run_tail_ns;         /* in the current run's own tail */
    GArray *means, *tail_means; /* double: of the runs in which the stage took any time */
} Sums;

typedef struct {
    PfLatencyPath *path;
    const PfSamples *samples;
    GArray *stage_at; /* guint: the stage at each position of each stretch's track */
    size_t *first_at; /* for each stretch, where its part of stage_at begins */
    Sums *sums;       /* for each stage */
    double tail_from_ns, worst_from_ns;
    double tail_ns, body_ns;                        /* the sums of the latencies */
    const PfLatencySample *worst[PF_WORST_SAMPLES]; /* slowest first */
    size_t worst_count;
} Attribution;

static void clear_attribution(Attribution *self)
{
    g_array_unref(self->stage_at);
    g_free(self->first_at);
    g_free(self->sums);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Attribution, clear_attribution)

/* A cycle has one stage at several positions. */
static void add_position(Attribution *self, PfNames *labels, const char *noun, const char *from,
                         const char *to)
{
    PfLatencyPath *path = self->path;
    g_autofree char *label = to != NULL ? g_strconcat("edge ", from, " -> ", to, NULL)
                                        : g_strconcat(noun, " ", from, NULL);
    guint index = pf_names_add(labels, label);

    g_array_append_val(self->stage_at, index);
    if (index == path->stages->len) {
        PfStage *stage = pf_arena_new0(path->arena, PfStage);

        *stage = (PfStage){.label = pf_arena_copy(path->arena, label), .from = from, .to = to};
        g_ptr_array_add(path->stages, stage);
    }
}

static void list_stages(Attribution *self, const char *noun)
{
    const GArray *stretches = self->samples->stretches;
    const char *const *names = self->path->names;
    g_autoptr(PfNames) labels = pf_names_new();

    for (guint i = 0; i < stretches->len; i++) {
        const PfLatencyTrack *track = g_array_index(stretches, PfStretch, i).track;

        if (track->operator_count > 0 && i > 0)
            break; /* The tracks of a chain are all alike. */
        self->first_at[i] = self->stage_at->len;
        for (size_t at = 0; at < track->stage_count; at++) {
            if (track->operator_count == 0)
                add_position(self, labels, noun, track->stage_names[at], NULL);
            else
                add_position(self, labels, noun, names[at / 2],
                             at % 2 == 1 ? names[at / 2 + 1] : NULL);
        }
    }
}

/* Returns: the stage at each position of @stretch's track. */
static const guint *stages_of(const Attribution *self, const PfStretch *stretch)
{
    size_t index = stretch - (const PfStretch *)self->samples->stretches->data;

    return &g_array_index(self->stage_at, guint, self->first_at[index]);
}

static void rank_among_worst(Attribution *self, const PfLatencySample *sample)
{
    size_t place = self->worst_count;

    for (; place > 0 && self->worst[place - 1]->latency_ns < sample->latency_ns; place--) {
        if (place < PF_WORST_SAMPLES)
            self->worst[place] = self->worst[place - 1];
    }
    if (place < PF_WORST_SAMPLES)
        self->worst[place] = sample;
    self->worst_count = MIN(self->worst_count + 1, PF_WORST_SAMPLES);
}

static void add_to_tails(Attribution *self, const PfLatencySample *sample, gboolean is_in_run_tail)
{
    gboolean is_in_tail = sample->latency_ns >= self->tail_from_ns;
    const guint *stages = stages_of(self, sample->stretch);

    for (size_t i = 0; i < sample->stretch->track->stage_count; i++) {
        double ns = isnan(sample->trip->stages_ns[i]) ? 0 : sample->trip->stages_ns[i];

        self->sums[stages[i]].tail_ns += is_in_tail ? ns : 0;
        self->sums[stages[i]].run_tail_ns += is_in_run_tail ? ns : 0;
    }
    self->tail_ns += is_in_tail ? sample->latency_ns : 0;
    self->path->tail_count += is_in_tail;
}

static void add_sample(Attribution *self, const PfLatencySample *sample, gboolean is_in_run_tail)
{
    const guint *stages = stages_of(self, sample->stretch);
    const double *times_ns = sample->trip->stages_ns;
    size_t positions = sample->stretch->track->stage_count;
    Sums *sums = self->sums;

    for (size_t i = 0; i < positions; i++) {
        PfStageTally *tally = &sums[stages[i]].all;
        double ns = times_ns[i];

        if (isnan(ns))
            continue;
        tally->count++;
        tally->sum_ns += ns;
        tally->max_ns = MAX(tally->max_ns, ns);
        if (ns < 0 && tally->to != NULL)
            self->path->negative_edges++;
    }
    if (sample->latency_ns < self->tail_from_ns)
        self->body_ns += sample->latency_ns;
    if (is_in_run_tail || sample->latency_ns >= self->tail_from_ns)
        add_to_tails(self, sample, is_in_run_tail);
    if (sample->latency_ns >= self->worst_from_ns)
        rank_among_worst(self, sample);
}

static double mean_ms_of(double sum_ns, size_t count)
{
    return count == 0 ? NAN : sum_ns / count / PF_NS_PER_MS;
}

static void note_run_mean(GArray *means, double sum_ns, size_t count)
{
    double mean_ms = mean_ms_of(sum_ns, count);

    if (sum_ns != 0)
        g_array_append_val(means, mean_ms);
}

static void add_run(Attribution *self, const PfRunSpan *run)
{
    size_t tail_count = 0;

    for (const PfFileSpan *span = run->spans; span < run->spans + run->span_count; span++) {
        const PfLatencySample *samples = self->samples->all + span->first_sample;

        for (size_t i = 0; i < span->sample_count; i++) {
            gboolean is_in_run_tail = samples[i].latency_ns >= run->tail_from_ns;

            add_sample(self, &samples[i], is_in_run_tail);
            tail_count += is_in_run_tail;
        }
    }
    for (guint i = 0; i < self->path->stages->len; i++) {
        Sums *sums = &self->sums[i];

        note_run_mean(sums->means, sums->all.sum_ns - sums->before_run_ns, run->sample_count);
        note_run_mean(sums->tail_means, sums->run_tail_ns, tail_count);
        sums->before_run_ns = sums->all.sum_ns;
        sums->run_tail_ns = 0;
    }
}

static void start_sums(Attribution *self)
{
    const GPtrArray *stages = self->path->stages;

    self->sums = g_new(Sums, stages->len);
    for (guint i = 0; i < stages->len; i++) {
        const PfStage *stage = stages->pdata[i];

        self->sums[i] = (Sums){
            .all = {.from = stage->from, .to = stage->to, .max_ns = -INFINITY},
            .means = g_array_new(FALSE, TRUE, sizeof(double)),
            .tail_means = g_array_new(FALSE, TRUE, sizeof(double)),
        };
    }
}

/* Frees @means, which lacks a 0 for each run in which its stage took no time. */
static double median_over_runs(GArray *means, guint run_count)
{
    g_autoptr(GArray) all = g_array_set_size(means, run_count);

    return pf_median((double *)all->data, all->len);
}

static void share_out(const Attribution *self)
{
    PfLatencyPath *path = self->path;
    size_t body_count = path->latency.count - path->tail_count;

    path->tail_ms = mean_ms_of(self->tail_ns, path->tail_count);
    path->body_ms = mean_ms_of(self->body_ns, body_count);
    for (guint i = 0; i < path->stages->len; i++) {
        const Sums *sums = &self->sums[i];
        PfStage *stage = path->stages->pdata[i];

        stage->tally = sums->all;
        stage->mean_ms = mean_ms_of(sums->all.sum_ns, path->latency.count);
        stage->tail_ms = mean_ms_of(sums->tail_ns, path->tail_count);
        stage->body_ms = mean_ms_of(sums->all.sum_ns - sums->tail_ns, body_count);
        stage->tail_share =
            100 * (stage->tail_ms - stage->body_ms) / (path->tail_ms - path->body_ms);
        stage->typical_ms = median_over_runs(sums->means, self->samples->runs->len);
        stage->typical_tail_ms = median_over_runs(sums->tail_means, self->samples->runs->len);
    }
}

static void blame_sample(const Attribution *self, const PfLatencySample *sample,
                         PfWorstSample *worst)
{
    const GPtrArray *stages = self->path->stages;
    g_autofree double *times_ms = g_new0(double, stages->len);
    double largest_excess = -INFINITY;

    for (size_t i = 0; i < sample->stretch->track->stage_count; i++) {
        if (!isnan(sample->trip->stages_ns[i]))
            times_ms[stages_of(self, sample->stretch)[i]] +=
                sample->trip->stages_ns[i] / PF_NS_PER_MS;
    }
    for (guint i = 0; i < stages->len; i++) {
        const PfStage *stage = stages->pdata[i];
        double excess = times_ms[i] - (isnan(stage->body_ms) ? stage->mean_ms : stage->body_ms);

        if (excess > largest_excess && times_ms[i] != 0) {
            largest_excess = excess;
            worst->stage = stage;
            worst->stage_ms = times_ms[i];
        }
    }
}

static PfWorstSample describe_sample(const Attribution *self, const PfLatencySample *sample)
{
    const PfLatencyTrack *track = sample->stretch->track;
    size_t index = ((const char *)sample->trip - track->trips) / track->trip_size;
    PfWorstSample worst = {
        .file = sample->stretch->file,
        .line = sample->stretch->lines_before + sample->trip->line,
        .id =
            pf_arena_copy(self->path->arena, track->ids != NULL ? track->ids->pdata[index] : NULL),
        .latency_ms = sample->latency_ns / PF_NS_PER_MS,
    };

    blame_sample(self, sample, &worst);
    return worst;
}

/* A chain keeps all its stages, since they are its shape. */
static void drop_idle_stages(GPtrArray *stages)
{
    guint kept = 0;

    for (guint i = 0; i < stages->len; i++) {
        if (((const PfStage *)stages->pdata[i])->tally.sum_ns != 0)
            stages->pdata[kept++] = stages->pdata[i];
    }
    g_ptr_array_set_size(stages, (gint)kept);
}

static void find_culprit(PfLatencyPath *path)
{
    if (path->stages->len < 2 || isnan(path->body_ms))
        return;
    for (guint i = 0; i < path->stages->len; i++) {
        const PfStage *stage = path->stages->pdata[i];

        if (path->culprit == NULL || stage->tail_share > path->culprit->tail_share)
            path->culprit = stage;
    }
}

void pf_attribute_latency(PfLatencyPath *path, const PfSamples *samples, const PfTraffic *traffic)
{
    size_t worst_rank = path->latency.count - MIN(path->latency.count, PF_WORST_SAMPLES);
    g_auto(Attribution) self = {
        .path = path,
        .samples = samples,
        .stage_at = g_array_sized_new(FALSE, FALSE, sizeof(guint), 1),
        .first_at = g_new0(size_t, samples->stretches->len),
        .tail_from_ns = pf_tail_start_ns(&path->latency),
        .worst_from_ns = path->latency.sorted_ns[worst_rank],
    };

    list_stages(&self, traffic->stage);
    start_sums(&self);
    for (guint i = 0; i < samples->runs->len; i++)
        add_run(&self, &g_array_index(samples->runs, PfRunSpan, i));
    share_out(&self);
    for (size_t i = 0; i < self.worst_count; i++) {
        PfWorstSample sample = describe_sample(&self, self.worst[i]);

        g_array_append_val(path->worst, sample);
    }
    if (!traffic->is_pipeline)
        drop_idle_stages(path->stages);
    find_culprit(path);
}
