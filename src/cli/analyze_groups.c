#include "cli/analyze_groups.h"

#include "base/error.h"
#include "formats/formats.h"
#include "pipeline/formats.h"

static gboolean is_group_name(const char *word)
{
    static const char *const endings[] = {".log", ".jsonl", ".csv", ".gz"};

    for (size_t i = 0; i < G_N_ELEMENTS(endings); i++) {
        if (g_str_has_suffix(word, endings[i]))
            return FALSE;
    }
    return !g_file_test(word, G_FILE_TEST_EXISTS) || g_file_test(word, G_FILE_TEST_IS_DIR);
}

static PfSource *new_source(const PfAnalyzeOptions *options, const PfFormat *format,
                            const char *name, const char *const *paths, GError **error)
{
    PfSettings *settings = pf_settings_new(options->arena, "analyze", 0, "source", name, "");

    if (format == &pf_format_holoscan && options->skip_first != NULL)
        pf_settings_add_literal(settings, "skip-first", options->skip_first);
    if (format == &pf_format_holoscan && options->discard_last != NULL)
        pf_settings_add_literal(settings, "discard-last", options->discard_last);
    if (!pf_format_accept_keys(format, settings, error))
        return NULL;

    GPtrArray *files = pf_find_files(paths, &(PfSearch){.patterns = format->patterns}, error);
    if (files == NULL)
        return NULL;

    g_autoptr(PfSource) source = pf_source_new(settings, format);
    g_ptr_array_extend_and_steal(source->files, files);
    if (format->select_files != NULL)
        format->select_files(source);
    if (source->files->len == 0) {
        pf_fail(error, "the group \"%s\" has no file", name);
        return NULL;
    }
    return g_steal_pointer(&source);
}

GPtrArray *pf_analyze_sources(const PfAnalyzeOptions *options, const GPtrArray *groups,
                              const PfFormat *format, const char *stem, GError **error)
{
    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func((GDestroyNotify)pf_source_free);
    g_autoptr(GHashTable) names = g_hash_table_new(g_str_hash, g_str_equal);
    guint unnamed = 0;

    for (guint i = 0; i < groups->len; i++) {
        g_autoptr(GPtrArray) words = g_ptr_array_copy(groups->pdata[i], NULL, NULL);
        const char *name = is_group_name(words->pdata[words->len - 1])
                               ? g_ptr_array_steal_index(words, words->len - 1)
                               : pf_arena_printf(options->arena, "%s%u", stem, ++unnamed);

        if (!g_hash_table_add(names, (gpointer)name)) {
            pf_fail(error, "two groups are named \"%s\"", name);
            return NULL;
        }
        g_ptr_array_add(words, NULL);

        PfSource *source =
            new_source(options, format, name, (const char *const *)words->pdata, error);
        if (source == NULL)
            return NULL;
        g_ptr_array_add(sources, source);
    }
    return g_steal_pointer(&sources);
}
