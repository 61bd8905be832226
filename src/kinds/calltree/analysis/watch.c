#include "kinds/calltree/analysis/watch.h"

#include "kinds/calltree/analysis/choice.h"
#include "kinds/calltree/analysis/replicates.h"
#include "report/check.h"

#include <math.h>
#include <string.h>

/* Time outside every region is mostly the start and the end of a run, and is judged only from this
 * share of it on. */
#define JUDGED_OUTSIDE_SHARE 0.25

/* The breakdown of more nights than this is that of the newest of them. */
#define MOST_NIGHTS_IN_BREAKDOWN 32

typedef struct {
    PfArena *arena;
    const PfCallAnalysis *analysis;
    const GPtrArray *runs;
    gboolean is_tonight;
    const PfCallSide *side;
    PfCallBreakdown breakdown;
    guint main_root; /* the root that lasts the whole run; the empty path, if none does */
    const char *noun;
    GPtrArray *list;
} Watch;

const char *pf_path_series_metric(const PfCallAnalysis *analysis)
{
    return analysis->compares_shares ? "inclusive_share" : "inclusive";
}

const char *pf_breakdown_name(const PfCallAnalysis *analysis)
{
    return analysis->compares_shares ? "exclusive_share" : "exclusive";
}

const PfWatched *pf_run_series(const PfSource *source, const char *metric)
{
    for (guint i = 0; i < source->watched->len; i++) {
        const PfWatched *watched = source->watched->pdata[i];

        if (strcmp(watched->subject, PF_RUN_SUBJECT) == 0 && strcmp(watched->metric, metric) == 0)
            return watched;
    }
    return NULL;
}

static const PfCheck *check_of(const PfSource *source, const char *metric)
{
    const PfWatched *watched = pf_run_series(source, metric);

    return watched != NULL && watched->check != NULL && !isnan(watched->check->change)
               ? watched->check
               : NULL;
}

const PfCheck *pf_whole_run_check(const PfSource *source)
{
    const PfCheck *elapsed = check_of(source, "elapsed");

    return elapsed != NULL ? elapsed : check_of(source, "total");
}

gboolean pf_is_function_series(const PfWatched *watched)
{
    return g_str_has_prefix(watched->metric, "function_");
}

static void set_parts(const Watch *watch, PfWatched *watched, guint path)
{
    watched->breakdown = pf_breakdown_name(watch->analysis);
    watched->part_count = watch->breakdown.lengths[path];
    if (watched->part_count > 0)
        watched->parts = watch->breakdown.parts + watch->breakdown.starts[path];
}

/* Adds the series of the double at @offset in each profile. */
static PfWatched *watch_run(const Watch *watch, const char *metric, size_t offset,
                            const char *shown_metric)
{
    PfWatched *watched =
        pf_watch(watch->arena, watch->list, PF_RUN_SUBJECT, "", metric,
                 pf_median_of_runs(watch->runs, offset), watch->analysis->metric->unit);

    watched->shown_subject = "the run";
    watched->shown_metric = shown_metric;
    for (guint i = 0; i < watch->runs->len; i++) {
        const PfCallProfile *profile = watch->runs->pdata[i];

        pf_add_sampled_replicate(watched, profile, G_STRUCT_MEMBER(double, profile, offset),
                                 profile->samples);
    }
    return watched;
}

static guint find_main_root(const Watch *watch, double elapsed)
{
    const PfCallIndex *index = watch->analysis->index;

    for (guint path = 1; path < index->path_count; path++) {
        if (pf_paths_parent(index->paths, path) == PF_EMPTY_PATH &&
            watch->side->inclusive[path] == elapsed)
            return path;
    }
    return PF_EMPTY_PATH;
}

/* The least that a breakdown keeps counts as one sample. */
static double least_sure_part(const Watch *watch, double total)
{
    double samples = PF_MEDIAN_OF_RUNS(watch->runs, samples);

    return PF_SURE_SAMPLES * fmax(samples > 0 ? total / samples : 0, watch->breakdown.least_kept);
}

/* Spreading the work over threads raises their sum, so then the elapsed time is judged instead. */
static void watch_whole_run(const Watch *watch)
{
    gboolean sums_threads = watch->analysis->sums_threads;
    PfWatched *total =
        watch_run(watch, "total", offsetof(PfCallProfile, total),
                  pf_arena_printf(watch->arena, sums_threads ? "%s on all threads" : "total %s",
                                  watch->noun));

    total->rule = sums_threads ? PF_WATCH_ON_REQUEST : PF_WATCH_BY_DEFAULT;
    total->must_persist = TRUE;
    total->parts_must_persist = TRUE;
    total->change_metric = "change_percent";
    set_parts(watch, total, PF_EMPTY_PATH);
    total->least_sure_part = least_sure_part(watch, total->value);

    if (!isnan(PF_MEDIAN_OF_RUNS(watch->runs, elapsed))) {
        PfWatched *elapsed =
            watch_run(watch, "elapsed", offsetof(PfCallProfile, elapsed), "elapsed time");

        elapsed->rule = sums_threads ? PF_WATCH_BY_DEFAULT : PF_WATCH_ON_REQUEST;
        set_parts(watch, elapsed, watch->main_root);
        elapsed->breakdown = "elapsed";
    }
    if (PF_MEDIAN_OF_RUNS(watch->runs, outside) > 0) {
        PfWatched *outside =
            watch_run(watch, "outside", offsetof(PfCallProfile, outside),
                      pf_arena_printf(watch->arena, "unannotated %s", watch->noun));
        gboolean matters = outside->value >= JUDGED_OUTSIDE_SHARE * (outside->value + total->value);

        outside->rule = matters && !sums_threads ? PF_WATCH_BY_DEFAULT : PF_WATCH_ON_REQUEST;
    }
}

/* The total of a profile of fixed length says how busy the program was, not how fast. */
static void watch_fixed_length(const Watch *watch)
{
    PfWatched *whole = pf_watch(watch->arena, watch->list, PF_RUN_SUBJECT, "",
                                pf_path_series_metric(watch->analysis), watch->side->total, "%");
    PfWatched *total = watch_run(watch, "total", offsetof(PfCallProfile, total),
                                 pf_arena_printf(watch->arena, "total %s", watch->noun));

    whole->rule = PF_WATCH_NEVER;
    set_parts(watch, whole, PF_EMPTY_PATH);
    total->follows_load = TRUE;
    total->change_metric = "change_percent";
    if (isnan(PF_MEDIAN_OF_RUNS(watch->runs, samples)))
        return;

    PfWatched *samples = pf_watch_work(watch->arena, watch->list, PF_RUN_SUBJECT, "", "samples");
    samples->shown_subject = "the run";
    samples->follows_load = TRUE;
    for (guint i = 0; i < watch->runs->len; i++) {
        const PfCallProfile *profile = watch->runs->pdata[i];

        pf_add_sampled_replicate(samples, profile, profile->samples, NAN);
    }
}

static PfWatched *new_series(const Watch *watch, GPtrArray *list, const char *subject,
                             const char *metric, PfChoice choice)
{
    PfWatched *watched =
        pf_watch(watch->arena, list, subject, "", metric, NAN, pf_compared_unit(watch->analysis));

    watched->rule = choice == PF_CHOICE_JUDGED ? PF_WATCH_BY_DEFAULT : PF_WATCH_NEVER;
    watched->is_share = watch->analysis->compares_shares;
    return watched;
}

/* Moves those of @candidates that the runs gave a value to the list. */
static void keep_present(const Watch *watch, const GPtrArray *candidates)
{
    pf_watched_settle(candidates);
    for (guint i = 0; i < candidates->len; i++) {
        PfWatched *watched = candidates->pdata[i];

        if (watched->replicates->len > 0)
            g_ptr_array_add(watch->list, watched);
    }
}

static const char *shown_metric(const Watch *watch, const char *adjective)
{
    return pf_arena_printf(watch->arena,
                           watch->analysis->compares_shares ? "%s share of the %s" : "%s %s",
                           adjective, watch->noun);
}

static gboolean is_beside_main(const Watch *watch, guint path)
{
    const PfPaths *paths = watch->analysis->index->paths;

    if (!watch->analysis->sums_threads || watch->main_root == PF_EMPTY_PATH)
        return FALSE;
    while (pf_paths_parent(paths, path) != PF_EMPTY_PATH)
        path = pf_paths_parent(paths, path);
    return path != watch->main_root;
}

static void watch_paths(const Watch *watch)
{
    const PfCallIndex *index = watch->analysis->index;
    g_autofree PfChoice *choices = pf_choose_paths(watch->analysis, watch->runs, watch->is_tonight);
    g_autofree PfWatched **series = g_new0(PfWatched *, index->path_count);
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    const char *shown = shown_metric(watch, "inclusive");

    for (guint path = 1; path < index->path_count; path++) {
        if (choices[path] == PF_CHOICE_LEFT_OUT)
            continue;

        PfWatched *watched = new_series(watch, candidates, index->subjects[path],
                                        pf_path_series_metric(watch->analysis), choices[path]);
        watched->shown_subject = index->labels[path];
        watched->shown_metric = is_beside_main(watch, path) ? "summed thread time" : shown;
        watched->location = index->path_nodes[path]->location;
        watched->may_be_renamed = TRUE;
        watched->change_metric = "change_percent";
        set_parts(watch, watched, path);
        series[path] = watched;
    }
    pf_add_replicates(watch->analysis, watch->runs, PF_BY_PATH, series);
    keep_present(watch, candidates);

    /* A path that was large on only a few of the nights may vanish without a finding. */
    double least = PF_JUDGED_SHARE * watch->side->total;
    for (guint i = 0; i < candidates->len; i++) {
        PfWatched *watched = candidates->pdata[i];

        watched->must_persist = watched->rule == PF_WATCH_BY_DEFAULT && watched->value >= least;
    }
}

static void watch_functions(const Watch *watch)
{
    const PfCallIndex *index = watch->analysis->index;
    g_autofree PfChoice *choices = pf_choose_functions(watch->analysis, watch->is_tonight);
    g_autofree PfWatched **series = g_new0(PfWatched *, index->region_count + 1);
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    const char *metric = watch->analysis->compares_shares ? "function_share" : "function_exclusive";
    const char *shown = shown_metric(watch, "own");

    for (guint region = 0; region < index->region_count; region++) {
        const PfCallNode *node = index->region_nodes[region];
        if (choices[region] == PF_CHOICE_LEFT_OUT)
            continue;

        series[region] = new_series(watch, candidates, node->name, metric, choices[region]);
        series[region]->shown_metric = shown;
        series[region]->location = node->location;
    }
    pf_add_replicates(watch->analysis, watch->runs, PF_BY_REGION, series);
    keep_present(watch, candidates);
}

static GPtrArray *list_runs(PfArena *arena, const PfCallAnalysis *analysis, guint newest,
                            guint oldest)
{
    GPtrArray *runs = pf_arena_list(arena);

    for (guint i = 0; i < analysis->alike->len; i++) {
        PfCallProfile *profile = analysis->alike->pdata[i];

        if (profile->night >= newest && profile->night <= oldest)
            g_ptr_array_add(runs, profile);
    }
    return runs;
}

void pf_calltree_watch_nights(PfSource *source, guint newest, guint oldest, GPtrArray *list)
{
    const PfCallAnalysis *analysis = pf_call_analysis_of(source);
    if (analysis->metric == NULL)
        return;

    g_autoptr(PfArena) scratch = pf_arena_new();
    const GPtrArray *runs = list_runs(scratch, analysis, newest, oldest);
    const GPtrArray *recent =
        list_runs(scratch, analysis, newest, MIN(oldest, newest + MOST_NIGHTS_IN_BREAKDOWN - 1));
    const GPtrArray *typical = recent->len > 0 ? recent : runs;
    Watch watch = {
        .arena = source->arena,
        .analysis = analysis,
        .runs = runs,
        .is_tonight = oldest == 0,
        .side = oldest == 0 ? analysis->compared_side
                            : pf_call_side_new(scratch, analysis->index, typical,
                                               analysis->compares_shares),
        .noun = pf_call_metric_noun(analysis->metric),
        .list = list,
    };

    watch.main_root = find_main_root(&watch, PF_MEDIAN_OF_RUNS(typical, elapsed));
    watch.breakdown = pf_call_breakdown(source->arena, scratch, analysis->index, watch.side);
    if (analysis->compares_shares)
        watch_fixed_length(&watch);
    else
        watch_whole_run(&watch);
    watch_paths(&watch);
    if (analysis->newest->run->is_sampled)
        watch_functions(&watch);
}
