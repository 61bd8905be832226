#include "kinds/calltree/metric.h"

#include <string.h>

#define INCLUSIVE_SUFFIX " (inc)"
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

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
           !g_strv_contains(WORDS("mpi.rank", "block", "loop.start_iteration", "pthread.id"),
                            name) &&
           !any_matches(name,
                        WORDS("iteration#", "timeseries.", "event.", "cali.", "time.offset",
                              "time.timestamp"),
                        g_str_has_prefix) &&
           !any_matches(name, WORDS(".start", ".end", ".starttime", ".endtime"), g_str_has_suffix);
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
    if (has_operator(name, WORDS("sum#", "scale#", "inclusive#", "iscale#", "percent_total#",
                                 "ipercent_total#")))
        return PF_COMBINE_SUM;
    if (any_matches(name, WORDS("min#", "imin#"), g_str_has_prefix))
        return PF_COMBINE_MIN;
    if (any_matches(name, WORDS("max#", "imax#"), g_str_has_prefix))
        return PF_COMBINE_MAX;
    return PF_COMBINE_MEAN;
}

static const char *readable_name(PfArena *arena, const char *native, const char *alias)
{
    g_autofree char *trimmed = alias != NULL ? g_strstrip(g_utf8_make_valid(alias, -1)) : NULL;

    if (trimmed != NULL && trimmed[0] != '\0')
        return pf_arena_copy(arena, trimmed);
    if (g_strv_contains(WORDS("sum#time.duration", "sum#avg#sum#time.duration"), native))
        return "time";
    if (g_strv_contains(WORDS("inclusive#sum#time.duration", "sum#avg#inclusive#sum#time.duration"),
                        native))
        return "time" INCLUSIVE_SUFFIX;
    return native;
}

static const char *implied_unit(const char *native)
{
    gboolean is_rescaled = strstr(native, "scale#") != NULL || strstr(native, "ratio#") != NULL;

    return g_str_has_suffix(native, ".ns") && !is_rescaled ? "nsec" : "";
}

static const char *valid_copy(PfArena *arena, const char *text)
{
    return pf_arena_own(arena, g_utf8_make_valid(text, -1), g_free);
}

PfCallMetric pf_call_metric_describe(PfArena *arena, const char *native, const char *alias,
                                     const char *unit)
{
    PfCallMetric self = {.native = valid_copy(arena, native), .combine = combination(native)};

    self.alias = readable_name(arena, self.native, alias);
    self.unit = unit != NULL ? valid_copy(arena, unit) : implied_unit(native);
    self.is_inclusive =
        strstr(native, "inclusive") != NULL || strstr(self.alias, "(inc)") != NULL ||
        has_operator(native, WORDS("iscale#", "imin#", "imax#", "iratio#", "ipercent_total#"));
    return self;
}

void pf_call_metric_mark_inclusive(PfCallMetric *self, PfArena *arena)
{
    if (self->is_inclusive && !g_str_has_suffix(self->alias, INCLUSIVE_SUFFIX))
        self->alias = pf_arena_printf(arena, "%s" INCLUSIVE_SUFFIX, self->alias);
}

gboolean pf_call_metric_is_called(const PfCallMetric *self, const char *name)
{
    g_autofree char *marked = g_strconcat(name, INCLUSIVE_SUFFIX, NULL);

    return g_strv_contains(WORDS(self->native, self->alias, self->shown), name) ||
           strcmp(self->alias, marked) == 0;
}

gboolean pf_call_metric_is_gpu_time(const PfCallMetric *self)
{
    return strstr(self->native, "activity.duration") != NULL ||
           strcmp(self->alias, "time (gpu)") == 0;
}

const char *pf_call_metric_noun(const PfCallMetric *self)
{
    if (pf_call_metric_is_gpu_time(self))
        return "GPU time";
    if (strstr(self->native, "time.duration") != NULL ||
        g_strv_contains(WORDS("time", "time" INCLUSIVE_SUFFIX), self->alias))
        return "time";
    return self->alias;
}
