#include "formats/mantis/selection.h"

#include "base/words.h"

#include <fnmatch.h>
#include <string.h>

#define CHECKPOINT_SUFFIX "_incomplete"

/* Of the files of one table, the first of these is read. */
static const char *const kinds_of_file[] = {"*.pkl", "*.csv", "*.json"};

static size_t rank_of(const PfFile *file)
{
    size_t rank = 0;

    while (rank < G_N_ELEMENTS(kinds_of_file) && !pf_file_is(file, kinds_of_file[rank]))
        rank++;
    return rank;
}

/* Returns: (transfer full): what the files of one table share. run.1 and run.2 are two tables. */
static char *table_name(const PfFile *file)
{
    g_autofree char *stem = pf_file_stem(file);
    gboolean has_known_extension = rank_of(file) < G_N_ELEMENTS(kinds_of_file);

    return g_canonicalize_filename(has_known_extension ? stem : file->plain_path, NULL);
}

/* Returns: (nullable): why @file is not read, given the @chosen file of each table. */
static const char *reason_to_skip(PfSource *source, const PfFile *file, GHashTable *chosen)
{
    g_autofree char *table = table_name(file);
    const PfFile *twin = g_hash_table_lookup(chosen, table);
    gboolean is_checkpoint = g_str_has_suffix(table, CHECKPOINT_SUFFIX);

    if (is_checkpoint) {
        table[strlen(table) - strlen(CHECKPOINT_SUFFIX)] = '\0';
        if (g_hash_table_contains(chosen, table))
            return "a checkpoint of a table that was finished";
    }
    if (twin != file) {
        g_autofree char *name = g_path_get_basename(twin->path);
        return pf_arena_printf(source->arena, "%s holds the same table", name);
    }
    if (is_checkpoint)
        pf_source_warn(source, "%s is a checkpoint: mantis-monitor did not finish", file->path);
    return NULL;
}

void pf_overhead_select_files(PfSource *source)
{
    g_autoptr(GHashTable) chosen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) reasons = g_ptr_array_new();

    for (guint i = 0; i < source->files->len; i++) {
        PfFile *file = source->files->pdata[i];
        g_autofree char *table = table_name(file);
        const PfFile *twin = g_hash_table_lookup(chosen, table);

        if (twin == NULL || rank_of(file) < rank_of(twin))
            g_hash_table_insert(chosen, g_steal_pointer(&table), file);
    }
    for (guint i = 0; i < source->files->len; i++)
        g_ptr_array_add(reasons, (gpointer)reason_to_skip(source, source->files->pdata[i], chosen));
    for (guint i = 0, kept = 0; i < reasons->len; i++) {
        if (reasons->pdata[i] != NULL)
            pf_source_skip_file(source, kept, reasons->pdata[i]);
        else
            kept++;
    }
}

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

    return (Filter){key, takes_patterns, values, pf_arena_own(source->arena, has_matched, g_free)};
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
        PfMantisRun *run = runs->pdata[i];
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
