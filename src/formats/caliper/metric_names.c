#include "formats/caliper/metric_names.h"

#include "formats/word_list.h"

#include <string.h>

#define INCLUSIVE_SUFFIX " (inc)"

static gboolean any_matches(const char *name, const char *const *words,
                            gboolean (*matches)(const char *, const char *))
{
    for (const char *const *word = words; *word != NULL; word++) {
        if (matches(name, *word))
            return TRUE;
    }
    return FALSE;
}

gboolean pf_is_order_name(const char *name)
{
    return g_str_has_suffix(name, "aggregate.slot") || strcmp(name, "Node order") == 0;
}

gboolean pf_is_metric_name(const char *name)
{
    return !pf_is_order_name(name) &&
           !g_strv_contains(PF_WORDS("mpi.rank", "block", "loop.start_iteration", "pthread.id"),
                            name) &&
           !any_matches(name,
                        PF_WORDS("iteration#", "timeseries.", "event.", "cali.", "time.offset",
                                 "time.timestamp"),
                        g_str_has_prefix) &&
           !any_matches(name, PF_WORDS(".start", ".end", ".starttime", ".endtime"),
                        g_str_has_suffix);
}

/* Each of @operators ends in "#". */
static gboolean has_operator(const char *name, const char *const *operators)
{
    for (const char *mark = strchr(name, '#'); mark != NULL; mark = strchr(name, '#')) {
        if (any_matches(name, operators, g_str_has_prefix))
            return TRUE;
        name = mark + 1;
    }
    return FALSE;
}

static PfCombine combination(const char *name)
{
    if (strchr(name, '#') == NULL)
        return strstr(name, "highwatermark") != NULL ? PF_COMBINE_MAX : PF_COMBINE_SUM;
    if (has_operator(name, PF_WORDS("sum#", "scale#", "inclusive#", "iscale#", "percent_total#",
                                    "ipercent_total#")))
        return PF_COMBINE_SUM;
    if (any_matches(name, PF_WORDS("min#", "imin#"), g_str_has_prefix))
        return PF_COMBINE_MIN;
    if (any_matches(name, PF_WORDS("max#", "imax#"), g_str_has_prefix))
        return PF_COMBINE_MAX;
    return PF_COMBINE_MEAN;
}

static const char *readable_name(PfArena *arena, const char *native, const char *alias)
{
    g_autofree char *trimmed = alias != NULL ? g_strstrip(g_utf8_make_valid(alias, -1)) : NULL;

    if (trimmed != NULL && trimmed[0] != '\0')
        return pf_arena_copy(arena, trimmed);
    if (g_strv_contains(PF_WORDS("sum#time.duration", "sum#avg#sum#time.duration"), native))
        return "time";
    if (g_strv_contains(
            PF_WORDS("inclusive#sum#time.duration", "sum#avg#inclusive#sum#time.duration"), native))
        return "time" INCLUSIVE_SUFFIX;
    return native;
}

static const char *implied_unit(const char *native)
{
    gboolean is_rescaled = strstr(native, "scale#") != NULL || strstr(native, "ratio#") != NULL;

    return g_str_has_suffix(native, ".ns") && !is_rescaled ? "nsec" : "";
}

static gboolean contains(const char *name, const char *word)
{
    return strstr(name, word) != NULL;
}

/* A "/" joins the two sides of a ratio. In json-split the name may be the alias. */
static PfCallQuantity quantity_of(const PfCallMetric *metric)
{
    const char *native = metric->native;

    if (contains(native, "ratio#") || (contains(native, "#") && contains(native, "/")) ||
        any_matches(native, PF_WORDS("memstat.", "variorum.", "highwatermark"), contains))
        return PF_MEASURES_LEVEL;
    if (any_matches(native, PF_WORDS("activity.duration", "#t.gpu", "gputime"), contains) ||
        any_matches(metric->alias, PF_WORDS("time (gpu)", "GPU time", "GPU Time"), contains))
        return PF_MEASURES_GPU_TIME;
    if (any_matches(native, PF_WORDS("time.duration", "time.inclusive.duration"), contains) ||
        g_strv_contains(PF_WORDS("time", "time" INCLUSIVE_SUFFIX), metric->alias))
        return contains(native, "percent_total#") ? PF_MEASURES_AMOUNT : PF_MEASURES_TIME;
    return contains(native, "loop.iterations") ? PF_MEASURES_ITERATIONS : PF_MEASURES_AMOUNT;
}

static guint preference_of(const PfCallMetric *metric)
{
    enum {
        EXCLUSIVE = 1,
        INCLUSIVE
    };
    static const char *const favourites[] = {
        PF_SUMMARY_TOTAL,       PF_SUMMARY_AVERAGE, "time",          "time (inc)",
        "sum#time.duration.ns", "time.duration.ns", "time.duration",
    };

    for (guint i = 0; i < G_N_ELEMENTS(favourites); i++) {
        if (strcmp(metric->native, favourites[i]) == 0 || strcmp(metric->alias, favourites[i]) == 0)
            return INCLUSIVE + G_N_ELEMENTS(favourites) - i;
    }
    if (metric->measures == PF_MEASURES_ITERATIONS || metric->measures == PF_MEASURES_LEVEL)
        return 0;
    return metric->is_inclusive ? INCLUSIVE : EXCLUSIVE;
}

/* In a summary run, the outermost operator is the reduction over ranks. */
static void find_rank_summary(PfCallMetric *metric)
{
    static const char *const operators[] = {
        [PF_OVER_RANKS_SUM] = "sum#",
        [PF_OVER_RANKS_MEAN] = "avg#",
        [PF_OVER_RANKS_MIN] = "min#",
        [PF_OVER_RANKS_MAX] = "max#",
    };

    for (PfOverRanks how = PF_OVER_RANKS_SUM; how < G_N_ELEMENTS(operators); how++) {
        if (g_str_has_prefix(metric->native, operators[how])) {
            metric->over_ranks = how;
            metric->summarises = metric->native + strlen(operators[how]);
        }
    }
}

PfCallMetric pf_caliper_metric(PfArena *arena, const char *native, const char *alias,
                               const char *unit)
{
    PfCallMetric self = {.native = native, .combine = combination(native)};

    self.alias = readable_name(arena, self.native, alias);
    if (g_str_has_suffix(self.alias, INCLUSIVE_SUFFIX))
        self.other_name = pf_arena_printf(
            arena, "%.*s", (int)(strlen(self.alias) - strlen(INCLUSIVE_SUFFIX)), self.alias);
    self.unit = unit != NULL ? unit : implied_unit(native);
    self.is_inclusive =
        contains(native, "inclusive") || contains(self.alias, "(inc)") ||
        has_operator(native, PF_WORDS("iscale#", "imin#", "imax#", "iratio#", "ipercent_total#"));
    self.measures = quantity_of(&self);
    self.preference = preference_of(&self);
    find_rank_summary(&self);
    return self;
}

void pf_caliper_mark_inclusive(PfCallMetric *metric, PfArena *arena)
{
    if (!metric->is_inclusive || g_str_has_suffix(metric->alias, INCLUSIVE_SUFFIX))
        return;
    metric->other_name = metric->alias;
    metric->alias = pf_arena_printf(arena, "%s" INCLUSIVE_SUFFIX, metric->alias);
    metric->preference = preference_of(metric);
}
