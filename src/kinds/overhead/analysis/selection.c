#include "kinds/overhead/analysis/selection.h"

#include "base/words.h"
#include "kinds/overhead/model.h"

#include <fnmatch.h>

typedef struct {
    const char *key;
    gboolean takes_patterns;
    const char **values;
    gboolean *has_matched;
} Filter;

static Filter new_filter(PfSource *source, const char *key, gboolean takes_patterns)
{
    const char **values =
        pf_arena_own(source->arena, pf_settings_all(source->settings, key), g_free);
    gboolean *has_matched = g_new0(gboolean, g_strv_length((char **)values) + 1);

    return (Filter){.key = key,
                    .takes_patterns = takes_patterns,
                    .values = values,
                    .has_matched = pf_arena_own(source->arena, has_matched, g_free)};
}

static gboolean passes(Filter *filter, const char *name)
{
    gboolean is_kept = filter->values[0] == NULL;

    for (size_t i = 0; filter->values[i] != NULL; i++) {
        if (g_str_equal(filter->values[i], name) ||
            (filter->takes_patterns && fnmatch(filter->values[i], name, 0) == 0))
            is_kept = filter->has_matched[i] = TRUE;
    }
    return is_kept;
}

static void warn_of_idle_values(PfSource *source, const Filter *filter)
{
    for (size_t i = 0; filter->values[i] != NULL; i++) {
        g_autofree char *value = pf_excerpt(filter->values[i], -1);

        if (!filter->has_matched[i])
            pf_source_warn(source, "%s = %s matches nothing", filter->key, value);
    }
}

static void select_columns(GPtrArray *recordings, Filter *metrics)
{
    guint kept = 0;

    for (guint i = 0; i < recordings->len; i++) {
        if (passes(metrics, ((const PfRecording *)recordings->pdata[i])->column))
            recordings->pdata[kept++] = recordings->pdata[i];
    }
    g_ptr_array_set_size(recordings, (gint)kept);
}

void pf_overhead_select_runs(PfSource *source, GPtrArray *runs)
{
    Filter benchmarks = new_filter(source, "benchmark", FALSE);
    Filter sets = new_filter(source, "co-run-set", FALSE);
    Filter metrics = new_filter(source, "metric", TRUE);
    guint kept = 0;

    for (guint i = 0; i < runs->len; i++) {
        PfTimedRun *run = runs->pdata[i];
        gboolean has_benchmark = passes(&benchmarks, run->benchmark);
        gboolean has_set = passes(&sets, run->set) || g_str_equal(run->set, PF_SOLO);

        if (run->recordings != NULL)
            select_columns(run->recordings, &metrics);
        if (has_benchmark && has_set)
            runs->pdata[kept++] = run;
    }
    g_ptr_array_set_size(runs, (gint)kept);
    warn_of_idle_values(source, &benchmarks);
    warn_of_idle_values(source, &sets);
    warn_of_idle_values(source, &metrics);
}
