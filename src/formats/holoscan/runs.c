#include "formats/holoscan/runs.h"

#include "base/names.h"
#include "base/pattern.h"

#define USUAL_NAME "(?:^|/)(?:logger_(?<scheduler>[a-z]+)|flow)_\\d+(?<instance>_\\d+)\\.[a-z]+$"

/* Compiled once, since a split can make thousands of sources. */
static const GRegex *name_pattern(void)
{
    static GRegex *pattern;

    return pf_regex_once(&pattern, USUAL_NAME, G_REGEX_RAW);
}

static char *name_run(const GRegex *pattern, const PfFile *file, guint index)
{
    g_autoptr(GMatchInfo) match = NULL;
    int instance_start = 0;

    if (!g_regex_match(pattern, file->plain_path, 0, &match))
        return g_strdup_printf("%u", index);
    g_match_info_fetch_named_pos(match, "instance", &instance_start, NULL);
    return g_strndup(file->plain_path, instance_start);
}

void pf_number_runs(const GPtrArray *files, guint *numbers)
{
    const GRegex *pattern = name_pattern();
    g_autoptr(PfNames) runs = pf_names_new();

    for (guint i = 0; i < files->len; i++) {
        g_autofree char *run = name_run(pattern, files->pdata[i], i);

        numbers[i] = pf_names_add(runs, run);
    }
}

void pf_warn_of_mixed_schedulers(PfSource *source)
{
    const GRegex *pattern = name_pattern();
    g_autoptr(PfNames) schedulers = pf_names_new();

    if (pf_settings_has(source->settings, "split-by"))
        return;
    for (guint i = 0; i < source->files->len; i++) {
        const PfFile *file = source->files->pdata[i];
        g_autoptr(GMatchInfo) match = NULL;

        if (!g_regex_match(pattern, file->plain_path, 0, &match))
            continue;

        g_autofree char *scheduler = g_match_info_fetch_named(match, "scheduler");
        if (scheduler[0] != '\0')
            pf_names_add(schedulers, scheduler);
    }
    if (pf_names_count(schedulers) > 1)
        pf_source_warn(source,
                       "logs of different schedulers (%s, %s%s) are pooled; "
                       "split-by = logger_([a-z]+)_ keeps them apart",
                       pf_names_get(schedulers, 0), pf_names_get(schedulers, 1),
                       pf_names_count(schedulers) > 2 ? ", ..." : "");
}
