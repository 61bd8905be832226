#include "pipeline/split.h"

#include "base/error.h"
#include "base/pattern.h"
#include "base/words.h"

#include <string.h>

static gboolean is_by_file(const char *rule)
{
    return g_ascii_strcasecmp(rule, "file") == 0;
}

static gboolean is_regex(const char *rule)
{
    return strchr(rule, '(') != NULL;
}

gboolean pf_split_is_by_path(const PfSettings *settings)
{
    const char *rule = pf_settings_text(settings, "split-by");

    return rule != NULL && (is_by_file(rule) || is_regex(rule));
}

gboolean pf_split_is_by_metadata(const PfSettings *settings)
{
    return pf_settings_has(settings, "split-by") && !pf_split_is_by_path(settings);
}

gboolean pf_split_check(const PfSettings *settings, const PfFormat *format, GError **error)
{
    const char *rule = pf_settings_text(settings, "split-by");
    g_autoptr(GError) mistake = NULL;

    if (rule == NULL)
        return TRUE;
    if (pf_split_is_by_path(settings) && !pf_settings_has(settings, "path"))
        return pf_settings_fail(settings, "split-by", error,
                                "split-by: without \"path\" there are no files to split");

    g_autoptr(GRegex) regex = is_regex(rule) ? pf_regex_new(rule, &mistake) : NULL;
    if (mistake != NULL)
        return pf_settings_fail(settings, "split-by", error, "split-by: %s", mistake->message);
    if (is_by_file(rule) ||
        (regex != NULL ? g_regex_get_capture_count(regex) > 0 : format->kind->split != NULL))
        return TRUE;
    return pf_settings_fail(settings, "split-by", error,
                            "split-by: expected \"file\" or a regular expression with a (group)");
}

/* Returns: the length of the folder, with its slash, that holds all of @files. */
static size_t common_folder_length(const GPtrArray *files)
{
    const char *first = ((const PfFile *)files->pdata[0])->path;
    size_t length = strlen(first);

    for (guint i = 0; i < files->len; i++)
        length = pf_shared_folder_length(((const PfFile *)files->pdata[i])->path, first, length);
    return length;
}

static char *match_group(const GRegex *regex, const char *path, GError **error)
{
    char *group = pf_regex_first_group(regex, path);

    if (group != NULL)
        return group;
    pf_fail(error, "the group of split-by matches nothing in %s; widen it, or narrow \"path\"",
            path);
    return NULL;
}

void pf_split_pass_on_remarks(const PfSource *whole, PfSource *part)
{
    for (guint i = 0; i < whole->warnings->len; i++)
        pf_source_warn(part, "%s", (const char *)whole->warnings->pdata[i]);
    for (guint i = 0; i < whole->skipped->len; i++) {
        PfSkippedFile skipped = g_array_index(whole->skipped, PfSkippedFile, i);

        skipped.path = pf_arena_copy(part->arena, skipped.path);
        skipped.reason = pf_arena_copy(part->arena, skipped.reason);
        g_array_append_val(part->skipped, skipped);
    }
}

gboolean pf_split_by_path(const PfSource *whole, GPtrArray *parts, GError **error)
{
    const char *rule = pf_settings_text(whole->settings, "split-by");
    g_autoptr(GRegex) regex = is_regex(rule) ? pf_regex_new(rule, NULL) : NULL;
    g_autoptr(GHashTable) by_value = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    size_t folder_length = common_folder_length(whole->files);
    guint first = parts->len;

    for (guint i = 0; i < whole->files->len; i++) {
        const PfFile *file = whole->files->pdata[i];
        g_autofree char *value = regex != NULL ? match_group(regex, file->path, error)
                                               : g_strdup(file->plain_path + folder_length);
        if (value == NULL) {
            g_ptr_array_set_size(parts, (gint)first);
            return FALSE;
        }

        PfSource *part = g_hash_table_lookup(by_value, value);
        if (part == NULL) {
            part = pf_source_new_part(whole, value);
            g_hash_table_insert(by_value, g_steal_pointer(&value), part);
            g_ptr_array_add(parts, part);
        }
        g_ptr_array_add(part->files, pf_file_copy(file));
    }
    pf_split_pass_on_remarks(whole, parts->pdata[first]);
    return TRUE;
}
