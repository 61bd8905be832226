#include "kinds/causal/analysis/analysis.h"

#include "base/pattern.h"
#include "base/words.h"
#include "kinds/causal/analysis/measurements.h"
#include "kinds/causal/analysis/ranking.h"
#include "kinds/causal/analysis/strays.h"
#include "kinds/causal/analysis/watch.h"
#include "report/quantity.h"

#include <math.h>

#define USUAL_MIN_POINTS 5
#define WIDEST_Y_RANGE 125

/* The chance that any curve of a source without effects is given one. */
#define FALSE_EFFECT_RATE 0.05

/* The experiments that the slopes leave out. */
typedef struct {
    size_t count;
    const char *first; /* in words */
} Strays;

static int compare_series(const PfObservation *a, const PfObservation *b)
{
    if (a->subject != b->subject)
        return a->subject < b->subject ? -1 : 1;
    if (a->point != b->point)
        return a->point < b->point ? -1 : 1;
    return (int)a->type - (int)b->type;
}

static int compare_observations(gconstpointer a, gconstpointer b)
{
    int order = compare_series(a, b);

    return order != 0 ? order
                      : ((const PfObservation *)a)->level - ((const PfObservation *)b)->level;
}

/* Returns: (transfer full): for each of @names, whether it matches the regex of @key. */
static gboolean *match_names(const PfNames *names, const PfSettings *settings, const char *key)
{
    const char *pattern = pf_settings_text(settings, key);
    g_autoptr(GRegex) regex = pattern == NULL ? NULL : pf_regex_new(pattern, NULL);
    gboolean *matches = g_new0(gboolean, pf_names_count(names) + 1);

    for (guint i = 0; i < pf_names_count(names); i++)
        matches[i] = pf_regex_matches(regex, pf_names_get(names, i));
    return matches;
}

static void reach(PfSubject *subject, PfReach step)
{
    subject->reach = MAX(subject->reach, step);
}

static void filter_observations(PfCausalProfile *profile, const PfSettings *settings)
{
    g_autofree gboolean *keeps_subject = match_names(profile->places, settings, "experiments");
    g_autofree gboolean *keeps_point = match_names(profile->points, settings, "progress-points");
    g_autoptr(GArray) levels = pf_settings_numbers(settings, "speedups");
    gboolean keeps_level[PF_HIGHEST_LEVEL + 1] = {TRUE};
    PfSubject *subjects = profile->analysis->subjects;
    guint kept = 0;

    for (guint i = 0; i < levels->len; i++)
        keeps_level[lrint(g_array_index(levels, double, i))] = TRUE;
    for (guint i = 0; i < profile->observations->len; i++) {
        PfObservation observation = g_array_index(profile->observations, PfObservation, i);
        gboolean is_kept = keeps_subject[observation.subject] && keeps_point[observation.point] &&
                           (levels->len == 0 || keeps_level[observation.level]);

        reach(&subjects[observation.subject], is_kept ? PF_REACHED_EXPERIMENT : PF_REACHED_FILTER);
        if (is_kept)
            g_array_index(profile->observations, PfObservation, kept++) = observation;
    }
    g_array_set_size(profile->observations, kept);

    /* An experiment during which no point was reached leaves no observation. */
    for (size_t i = 0; i < profile->analysis->subject_count; i++) {
        if (subjects[i].reach == PF_REACHED_NOTHING && subjects[i].counts->experiments > 0)
            subjects[i].reach = keeps_subject[i] ? PF_REACHED_EXPERIMENT : PF_REACHED_FILTER;
    }
}

double pf_causal_min_visits(const PfSource *source, guint point)
{
    const PfCausalProfile *profile = source->model;

    if (pf_settings_has(source->settings, "min-visits"))
        return pf_settings_number(source->settings, "min-visits");
    return g_strcmp0(pf_names_get(profile->points, point), profile->profiler->end_point) == 0
               ? 1
               : profile->profiler->usual_min_visits;
}

/* Pools the @count observations of one series by level.
 * Returns: (nullable): a curve with only its levels, or NULL if it has no usable baseline. */
static PfCurve *pool_series(PfSource *source, const PfObservation *observations, size_t count)
{
    const PfCausalProfile *profile = source->model;
    PfSubject *subject = &profile->analysis->subjects[observations->subject];
    PfSpeedupLevel levels[PF_HIGHEST_LEVEL + 1];
    size_t level_count = 0;
    double min_visits = pf_causal_min_visits(source, observations->point);

    profile->analysis->min_visits = MAX(profile->analysis->min_visits, (size_t)min_visits);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && observations[end].level == observations[first].level)
            end++;

        PfSpeedupLevel level = pf_speedup_level_pool(observations + first, end - first);
        if (level.visits > 0)
            reach(subject, observations->level == 0 ? PF_REACHED_BASELINE : PF_REACHED_VISITS);
        if (level.visits >= min_visits)
            levels[level_count++] = level;
    }
    if (level_count == 0 || levels[0].level != 0 || levels[0].period_ns <= 0)
        return NULL;
    reach(subject, PF_REACHED_LEVELS);
    subject->most_levels = MAX(subject->most_levels, level_count);

    PfCurve *curve = pf_arena_new0(source->arena, PfCurve);
    curve->subject = subject;
    curve->point = observations->point;
    curve->type = observations->type;
    curve->context = pf_causal_context(profile, observations, source->arena);
    curve->observations = observations;
    curve->observation_count = count;
    curve->slope_change = PF_NO_ESTIMATE;
    curve->levels =
        pf_arena_own(source->arena, g_memdup2(levels, level_count * sizeof *levels), g_free);
    curve->level_count = level_count;
    return curve;
}

static GPtrArray *pool_all_series(PfSource *source)
{
    const PfCausalProfile *profile = source->model;
    GPtrArray *candidates = g_ptr_array_new();

    g_array_sort(profile->observations, compare_observations);

    const PfObservation *observations = (const PfObservation *)profile->observations->data;
    size_t count = profile->observations->len;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && compare_series(&observations[end], &observations[first]) == 0)
            end++;

        PfCurve *curve = pool_series(source, observations + first, end - first);
        if (curve != NULL)
            g_ptr_array_add(candidates, curve);
    }
    return candidates;
}

static size_t choose_min_points(const PfSource *source, const PfCausalAnalysis *analysis)
{
    size_t longest = 0;

    if (pf_settings_has(source->settings, "min-points"))
        return (size_t)pf_settings_number(source->settings, "min-points");
    for (size_t i = 0; i < analysis->subject_count; i++)
        longest = MAX(longest, analysis->subjects[i].most_levels);
    return CLAMP(longest, 2, USUAL_MIN_POINTS);
}

static const char *describe_stray(PfArena *arena, const PfCurve *curve, const PfObservation *stray,
                                  const PfUsualExperiment *usual)
{
    g_autofree char *subject = pf_printable_label(curve->subject->name);
    g_autofree char *context = pf_printable_label(curve->context);

    return pf_arena_printf(
        arena, "%s at %d%% in run %u, with %s visit%s to %s in %s where %s in %s is usual", subject,
        stray->level, stray->run, pf_count(stray->visits).text, stray->visits == 1 ? "" : "s",
        context, pf_quantity(stray->cost_ns, "ns").text, pf_count(usual->visits).text,
        pf_quantity(usual->cost_ns, "ns").text);
}

static void fit_slope(PfArena *arena, PfCurve *curve, Strays *strays)
{
    PfUsualExperiment usual = pf_usual_experiment(curve->observations, curve->observation_count);
    g_autofree PfObservation *kept = g_new(PfObservation, curve->observation_count);
    size_t count = 0;

    for (size_t i = 0; i < curve->observation_count; i++) {
        const PfObservation *observation = &curve->observations[i];

        if (!pf_is_fast_stray(observation, &usual) && !pf_is_slow_stray(observation, &usual))
            kept[count++] = *observation;
        else if (strays->count++ == 0)
            strays->first = describe_stray(arena, curve, observation, &usual);
    }
    curve->slope = pf_fit_slope(kept, count);
}

static void warn_of_strays(PfSource *source, const Strays *strays)
{
    if (strays->count == 1)
        pf_source_warn(source,
                       "the slope leaves out an experiment from another phase of the program: %s",
                       strays->first);
    else if (strays->count > 1)
        pf_source_warn(
            source, "the slopes leave out %zu results from other phases of the program, such as %s",
            strays->count, strays->first);
}

static void decide_effects(const GPtrArray *curves)
{
    for (guint i = 0; i < curves->len; i++) {
        PfCurve *curve = curves->pdata[i];

        if (curve->slope.p_value < FALSE_EFFECT_RATE / curves->len)
            curve->effect = (PfEffect)pf_estimate_direction(curve->slope.estimate, 0);
    }
}

static void build_curves(PfSource *source, PfCausalAnalysis *analysis)
{
    g_autoptr(GPtrArray) candidates = pool_all_series(source);
    double deviations = pf_settings_number(source->settings, "stddev");
    Strays strays = {0};

    analysis->min_points = choose_min_points(source, analysis);
    for (guint i = 0; i < candidates->len; i++) {
        PfCurve *curve = candidates->pdata[i];
        PfSubject *subject = &analysis->subjects[curve->subject->place];

        if (curve->level_count < analysis->min_points)
            continue;
        pf_curve_compute(curve, deviations);
        fit_slope(source->arena, curve, &strays);
        if (subject->curves == NULL) {
            subject->curves = pf_arena_list(source->arena);
            subject->reach = PF_REACHED_CURVE;
            g_ptr_array_add(analysis->ranked, subject);
        }
        g_ptr_array_add(subject->curves, curve);
    }
    warn_of_strays(source, &strays);
}

static void find_y_range(PfCausalAnalysis *analysis)
{
    double low = 0;
    double high = 0;

    for (guint i = 0; i < analysis->curves->len; i++) {
        const PfCurve *curve = analysis->curves->pdata[i];

        for (size_t j = 0; j < curve->level_count; j++) {
            low = fmin(low, curve->levels[j].speedup - curve->levels[j].spread);
            high = fmax(high, curve->levels[j].speedup + curve->levels[j].spread);
        }
    }
    analysis->y_min = fmax(-WIDEST_Y_RANGE, 10 * floor(low / 10) - 1);
    analysis->y_max = fmin(WIDEST_Y_RANGE, 10 * ceil(high / 10) + 1);
}

static PfCausalAnalysis *new_analysis(PfSource *source, const PfCausalProfile *profile)
{
    PfCausalAnalysis *analysis = pf_arena_new0(source->arena, PfCausalAnalysis);

    analysis->subject_count = pf_names_count(profile->places);
    analysis->subjects =
        pf_arena_own(source->arena, g_new0(PfSubject, analysis->subject_count), g_free);
    for (guint i = 0; i < analysis->subject_count; i++)
        analysis->subjects[i] = (PfSubject){
            .name = pf_names_get(profile->places, i),
            .counts = pf_causal_place_counts(profile, i),
            .place = i,
        };
    analysis->ranked = pf_arena_list(source->arena);
    analysis->curves = pf_arena_list(source->arena);
    analysis->hottest = pf_arena_list(source->arena);
    analysis->min_visits = 1;
    return analysis;
}

gboolean pf_causal_analyse(PfSource *source, G_GNUC_UNUSED GError **error)
{
    PfCausalProfile *profile = source->model;

    profile->analysis = new_analysis(source, profile);
    pf_causal_watch_visits(source);
    filter_observations(profile, source->settings);
    pf_causal_watch_periods(source);
    build_curves(source, profile->analysis);
    pf_causal_rank_subjects(profile->analysis, pf_settings_choice(source->settings, "sort"));
    decide_effects(profile->analysis->curves);
    find_y_range(profile->analysis);
    pf_causal_rank_samples(profile->analysis);
    pf_causal_measure(source);
    return TRUE;
}
