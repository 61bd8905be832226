#include "pipeline/pairing.h"

#include "base/words.h"
#include "pipeline/formats.h"

#include <string.h>

static const char *baseline_name(const PfSettings *section)
{
    return pf_settings_text(section, "baseline");
}

static const PfSource *first_of_section(const GPtrArray *sources, const char *name)
{
    for (guint i = 0; i < sources->len; i++) {
        if (strcmp(((const PfSource *)sources->pdata[i])->settings->name, name) == 0)
            return sources->pdata[i];
    }
    return NULL;
}

static gboolean fail_unknown(const PfJob *job, const PfSettings *section, GError **error)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();

    for (guint i = 0; i < job->sources->len; i++) {
        if (job->sources->pdata[i] != section)
            g_ptr_array_add(names, (gpointer)((const PfSettings *)job->sources->pdata[i])->name);
    }
    g_ptr_array_add(names, "earlier-runs");
    g_ptr_array_add(names, NULL);

    g_autofree char *mend = pf_suggest(baseline_name(section), (const char *const *)names->pdata);
    return pf_settings_fail(section, "baseline", error,
                            "baseline: \"%s\" is not another source; %s", baseline_name(section),
                            mend);
}

static gboolean check_baseline(const PfJob *job, const PfSource *source, const GPtrArray *sources,
                               GError **error)
{
    const PfSettings *section = source->settings;

    if (pf_source_compares_earlier_runs(source)) {
        return source->format == NULL || source->format->kind->watch_nights != NULL ||
               pf_settings_fail(section, "baseline", error,
                                "baseline: earlier-runs is for call trees; for %s, name a source "
                                "or use \"history\"",
                                source->format->name);
    }

    const PfSource *baseline = first_of_section(sources, baseline_name(section));
    if (baseline == NULL || baseline->settings == section)
        return fail_unknown(job, section, error);
    if (source->format != NULL && baseline->format != NULL &&
        source->format->kind != baseline->format->kind)
        return pf_settings_fail(section, "baseline", error,
                                "baseline: %s data cannot be compared with %s data",
                                source->format->name, baseline->format->name);
    if (pf_settings_has(baseline->settings, "split-by") && !pf_settings_has(section, "split-by"))
        return pf_settings_fail(section, "baseline", error,
                                "baseline: \"%s\" is split, so this source needs \"split-by\" too",
                                baseline_name(section));
    return TRUE;
}

gboolean pf_check_baselines(const PfJob *job, const GPtrArray *sources, GError **error)
{
    for (guint i = 0; i < job->sources->len; i++) {
        const PfSettings *section = job->sources->pdata[i];

        if (baseline_name(section) != NULL &&
            !check_baseline(job, first_of_section(sources, section->name), sources, error))
            return FALSE;
    }
    return TRUE;
}

/* No section's name holds a line break. */
static char *part_key(const char *name, const char *value)
{
    return value == NULL ? g_strdup(name) : g_strconcat(name, "\n", value, NULL);
}

/* Returns: (transfer full): the sources by part_key. */
static GHashTable *index_parts(const GPtrArray *sources)
{
    GHashTable *parts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = sources->len; i > 0; i--) {
        PfSource *source = sources->pdata[i - 1];

        g_hash_table_insert(parts, part_key(source->settings->name, source->split_value), source);
    }
    return parts;
}

/* Returns: (nullable): the part @value of the section @name, or the whole if it is not split. */
static const PfSource *find_partner(GHashTable *parts, const char *name, const char *value)
{
    g_autofree char *key = part_key(name, value);
    const PfSource *part = g_hash_table_lookup(parts, key);

    return part != NULL ? part : g_hash_table_lookup(parts, name);
}

static void check_for_lost_parts(PfReport *report, GHashTable *parts, const PfSource *first)
{
    const PfSettings *section = first->settings;

    for (guint i = 0; i < report->sources->len; i++) {
        const PfSource *part = report->sources->pdata[i];
        if (part->split_value == NULL ||
            strcmp(part->settings->name, baseline_name(section)) != 0 ||
            find_partner(parts, section->name, part->split_value) != NULL)
            continue;

        pf_check_lost_source(
            report->document->arena, report->checks, PF_AGAINST_BASELINE, part,
            pf_arena_printf(report->document->arena, "%s/%s", section->name, part->split_value))
            ->against = part->name;
    }
}

static gboolean differ_in(const PfSource *source, const PfKey *keys)
{
    for (const PfKey *key = keys; key != NULL && key->name != NULL; key++) {
        g_autoptr(GString) own = g_string_new(NULL);
        g_autoptr(GString) other = g_string_new(NULL);

        pf_settings_append_typed(source->settings, key->name, own);
        pf_settings_append_typed(source->baseline->settings, key->name, other);
        if (!g_string_equal(own, other))
            return TRUE;
    }
    return FALSE;
}

/* Runs that are on both sides pull them together. Two sections that read one file in different
 * ways, such as with `where`, take different runs from it. */
static void check_shared_files(PfSource *source)
{
    const GPtrArray *others = source->baseline->files;
    g_autoptr(GHashTable) identities = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    if (differ_in(source, source->format->keys) || differ_in(source, source->format->kind->keys))
        return;
    for (guint i = 0; i < others->len; i++) {
        char *identity = pf_file_identity(((const PfFile *)others->pdata[i])->path);

        if (identity != NULL)
            g_hash_table_add(identities, identity);
    }
    for (guint i = 0; i < source->files->len; i++) {
        const char *path = ((const PfFile *)source->files->pdata[i])->path;
        g_autofree char *identity = pf_file_identity(path);

        if (identity != NULL && g_hash_table_contains(identities, identity)) {
            pf_source_unjudged(source,
                               "it shares files with its baseline %s, such as %s, which hides a "
                               "change; narrow \"path\"",
                               source->baseline->name, path);
            return;
        }
    }
}

void pf_pair_baselines(PfReport *report)
{
    const GPtrArray *sources = report->sources;
    g_autoptr(GHashTable) parts = index_parts(sources);
    g_autoptr(GHashTable) checked_sections = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < sources->len; i++) {
        PfSource *source = sources->pdata[i];
        const char *name = baseline_name(source->settings);
        if (name == NULL || pf_source_compares_earlier_runs(source))
            continue;

        const PfSource *partner = find_partner(parts, name, source->split_value);
        if (partner == NULL)
            pf_source_unjudged(source, "its baseline has no part %s/%s; measure that too", name,
                               source->split_value);
        else if (partner->failure == NULL && source->failure == NULL)
            source->baseline = partner;
        if (source->baseline != NULL)
            check_shared_files(source);
        if (g_hash_table_add(checked_sections, (gpointer)source->settings))
            check_for_lost_parts(report, parts, source);
    }
}

gboolean pf_is_only_baseline(const PfJob *job, const PfSource *source)
{
    for (guint i = 0; baseline_name(source->settings) == NULL && i < job->sources->len; i++) {
        if (g_strcmp0(baseline_name(job->sources->pdata[i]), source->settings->name) == 0)
            return TRUE;
    }
    return FALSE;
}
