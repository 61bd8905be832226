#include "kinds/calltree/analysis/watch.h"

#include "kinds/calltree/analysis/across_runs.h"
#include "stats/ranking.h"

#include <math.h>

/* Shares of the total: a path is judged from the first, offered for comparison from the second, and
 * can be the culprit from the third. */
#define JUDGED_SHARE 0.05
#define OFFERED_SHARE 0.005
#define BLAMED_SHARE 0.0002

#define MOST_JUDGED_PATHS 30
#define MOST_OFFERED_PATHS 200

typedef struct {
    PfSource *source;
    const PfCallAnalysis *analysis;
    guint count;    /* of paths */
    double *shares; /* by path: the larger of its shares on the two sides */
    GArray *judged, *offered;
    guint *order; /* depth first */
} Watch;

/* The exclusive values of a typical run, depth first, so that a path's are one slice. */
typedef struct {
    PfPart *parts;
    guint count;
    guint *starts, *lengths; /* by path */
} Breakdown;

static void weigh_shares(Watch *watch, const PfTypicalRun *side)
{
    for (guint path = 1; side->total > 0 && path < watch->count; path++)
        watch->shares[path] = fmax(watch->shares[path], side->inclusive[path] / side->total);
}

/* Where there are too many, those that only pass their time on to one child go first. */
static GArray *choose_paths(const Watch *watch, double least_share, size_t limit)
{
    g_autofree double *largest_child = g_new0(double, watch->count);
    g_autofree double *scores = g_new0(double, watch->count);

    for (guint path = watch->count - 1; path != PF_EMPTY_PATH; path--) {
        guint parent = pf_paths_parent(watch->analysis->paths, path);
        double share = watch->shares[path];

        largest_child[parent] = MAX(largest_child[parent], share);
        if (share >= least_share)
            scores[path] = share + MAX(0, share - largest_child[path]) / least_share;
    }
    return pf_highest(scores, watch->count, 0, limit);
}

static Breakdown break_down(const Watch *watch, PfArena *scratch, const PfTypicalRun *side)
{
    const PfPaths *paths = watch->analysis->paths;
    Breakdown self = {
        .starts = pf_arena_own(scratch, g_new0(guint, watch->count), g_free),
        .lengths = pf_arena_own(scratch, g_new0(guint, watch->count), g_free),
    };
    GArray *parts = pf_arena_array(watch->source->arena, sizeof(PfPart));

    for (guint i = 0; i + 1 < watch->count; i++) {
        guint path = watch->order[i];
        PfPart part = {watch->analysis->subjects[path], pf_paths_name(paths, path),
                       side->exclusive[path]};

        self.starts[path] = parts->len;
        self.lengths[path] = side->counts[path] > 0 && watch->shares[path] >= BLAMED_SHARE;
        if (self.lengths[path] > 0)
            g_array_append_val(parts, part);
    }
    for (guint path = watch->count - 1; path != PF_EMPTY_PATH; path--)
        self.lengths[pf_paths_parent(paths, path)] += self.lengths[path];
    self.parts = (PfPart *)parts->data;
    self.count = parts->len;
    return self;
}

static void set_parts(PfWatched *watched, const Breakdown *breakdown, guint path)
{
    watched->breakdown = "exclusive";
    watched->part_count = breakdown->lengths[path];
    if (watched->part_count > 0)
        watched->parts = breakdown->parts + breakdown->starts[path];
}

static gboolean is_judged(const Watch *watch, guint path)
{
    for (guint i = 0; i < watch->judged->len; i++) {
        if (pf_index_at(watch->judged, i) == path)
            return TRUE;
    }
    return FALSE;
}

static const char *shown_metric(const Watch *watch, const char *adjective)
{
    return pf_arena_printf(watch->source->arena, "%s %s", adjective,
                           pf_call_metric_noun(watch->analysis->metric));
}

static void add_replicate(PfWatched *watched, double value, guint night)
{
    PfReplicate replicate = {.value = value, .variance = NAN, .night = night};

    if (isfinite(value))
        g_array_append_val(watched->replicates, replicate);
}

static void watch_side(const Watch *watch, GPtrArray *list, const PfTypicalRun *side,
                       const GPtrArray *replicates)
{
    const PfCallAnalysis *analysis = watch->analysis;
    PfArena *arena = watch->source->arena;
    const char *unit = analysis->metric->unit;
    g_autoptr(PfArena) scratch = pf_arena_new();
    g_auto(PfPathValues) values = pf_path_values(analysis, replicates);
    Breakdown breakdown = break_down(watch, scratch, side);
    PfWatched *total = pf_watch(arena, list, PF_RUN_SUBJECT, "", "total", side->total, unit);

    total->shown_subject = "the run";
    total->shown_metric = shown_metric(watch, "total");
    total->must_persist = TRUE;
    set_parts(total, &breakdown, PF_EMPTY_PATH);
    total->change_metric = "change_percent";
    for (guint i = 0; i < replicates->len; i++) {
        const PfCallProfile *profile = replicates->pdata[i];

        add_replicate(total, profile->total, profile->night);
    }

    for (guint i = 0; i < watch->offered->len; i++) {
        guint path = pf_index_at(watch->offered, i);
        if (side->counts[path] == 0)
            continue;

        PfWatched *watched = pf_watch(arena, list, analysis->subjects[path], "", "inclusive",
                                      side->inclusive[path], unit);
        watched->rule = is_judged(watch, path) ? PF_WATCH_BY_DEFAULT : PF_WATCH_NEVER;
        watched->shown_subject = pf_call_analysis_short_name(analysis, arena, path);
        watched->shown_metric = shown_metric(watch, "inclusive");
        watched->must_persist = watched->rule == PF_WATCH_BY_DEFAULT;
        watched->may_be_renamed = TRUE;
        watched->change_metric = "change_percent";
        set_parts(watched, &breakdown, path);
        for (guint run = values.starts[path]; run < values.starts[path + 1]; run++)
            add_replicate(watched, values.inclusive[run], values.nights[run]);
    }
}

static guint *order_paths(const PfPaths *paths)
{
    guint count = pf_paths_count(paths) - 1;
    g_autofree guint *members = g_new(guint, count);

    for (guint i = 0; i < count; i++)
        members[i] = i + 1;
    return pf_paths_depth_first(paths, members, count);
}

/* Returns: (transfer full): the judged paths, and then the other offered ones. */
static GArray *list_offered(const Watch *watch)
{
    g_autoptr(GArray) candidates = choose_paths(watch, OFFERED_SHARE, MOST_OFFERED_PATHS);
    GArray *offered = g_array_copy(watch->judged);

    for (guint i = 0; i < candidates->len; i++) {
        if (!is_judged(watch, pf_index_at(candidates, i)))
            g_array_append_vals(offered, &g_array_index(candidates, guint, i), 1);
    }
    return offered;
}

void pf_calltree_watch_nights(PfSource *source, guint newest, guint oldest, GPtrArray *list)
{
    const PfCallAnalysis *analysis = pf_call_analysis_of(source);
    if (analysis->metric == NULL)
        return;

    g_autoptr(PfArena) scratch = pf_arena_new();
    GPtrArray *runs = pf_arena_list(scratch);
    for (guint i = 0; i < analysis->alike->len; i++) {
        PfCallProfile *profile = analysis->alike->pdata[i];

        if (profile->night >= newest && profile->night <= oldest)
            g_ptr_array_add(runs, profile);
    }

    const PfTypicalRun *side = pf_typical_run(scratch, analysis, runs);
    Watch watch = {source, analysis, pf_paths_count(analysis->paths)};

    watch.shares = pf_arena_own(scratch, g_new0(double, watch.count), g_free);
    watch.order = pf_arena_own(scratch, order_paths(analysis->paths), g_free);
    weigh_shares(&watch, side);
    if (newest > 0)
        weigh_shares(&watch, pf_typical_run(scratch, analysis, analysis->tonight));

    g_autoptr(GArray) judged = choose_paths(&watch, JUDGED_SHARE, MOST_JUDGED_PATHS);
    watch.judged = judged;
    g_autoptr(GArray) offered = list_offered(&watch);
    watch.offered = offered;

    watch_side(&watch, list, side, runs);
}
