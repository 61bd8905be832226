#include "pipeline/plan.h"

#include "base/error.h"
#include "pipeline/formats.h"
#include "pipeline/split.h"

#include <math.h>

static GPtrArray *find_all_files(const PfSettings *settings, gboolean is_recursive,
                                 const PfJob *job, GError **error)
{
    g_autofree const char **paths = pf_settings_all(settings, "path");
    PfSearch search = {.is_recursive = is_recursive, .excluded_folder = job->output};

    return pf_find_files(paths, &search, error);
}

static gboolean recognise_files(const GPtrArray *files, const PfFormat **format, GError **error)
{
    const PfFile *witness = NULL;

    for (guint i = 0; i < files->len; i++) {
        const PfFile *file = files->pdata[i];
        const PfFormat *found = pf_recognise(file);

        if (found != NULL && witness != NULL && found != *format)
            return pf_fail(error,
                           "%s is %s but %s is %s; give \"format\", or make a source of each",
                           witness->path, (*format)->name, file->path, found->name);
        if (found != NULL) {
            *format = found;
            witness = file;
        }
    }
    return TRUE;
}

/* Subfolders have a say only if nothing above them is recognised. */
static const PfFormat *recognise_source(const PfSettings *settings, const PfJob *job,
                                        GError **error)
{
    for (int is_recursive = FALSE; is_recursive <= TRUE; is_recursive++) {
        g_autoptr(GPtrArray) files = find_all_files(settings, is_recursive, job, error);
        const PfFormat *format = NULL;

        if (files == NULL || !recognise_files(files, &format, error))
            return NULL;
        if (format != NULL)
            return format;
        if (is_recursive)
            pf_fail_unrecognised(files, pf_settings_text(settings, "path"), error);
    }
    return NULL;
}

static const PfFormat *format_with_address(const PfSettings *settings)
{
    for (const PfFormat *const *format = pf_formats; *format != NULL; format++) {
        if ((*format)->address_key != NULL && pf_settings_has(settings, (*format)->address_key))
            return *format;
    }
    return NULL;
}

void pf_check_age(PfSource *source)
{
    double limit_s = pf_settings_number(source->settings, "max-age");
    const PfFile *newest = NULL;

    for (guint i = 0; i < source->files->len; i++) {
        const PfFile *file = source->files->pdata[i];
        if (newest == NULL || file->modified_ns > newest->modified_ns)
            newest = file;
    }
    if (newest == NULL || isnan(limit_s) || source->failure != NULL)
        return;

    double modified_s = pf_file_modified_s(newest);
    if ((double)g_get_real_time() / G_USEC_PER_SEC - modified_s <= limit_s)
        return;

    g_autoptr(GDateTime) modified = g_date_time_new_from_unix_utc((gint64)modified_s);
    g_autofree char *when = g_date_time_format(modified, "%Y-%m-%d %H:%M UTC");
    pf_source_fail(
        source,
        pf_arena_printf(source->arena,
                        "stale: its newest file, %s, is from %s, which is older than max-age",
                        newest->path, when));
}

/* X.log beside X.log.gz is one run, caught while it was being packed or unpacked. */
static void drop_packed_twins(PfSource *source)
{
    g_autoptr(GHashTable) paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; i < source->files->len; i++)
        g_hash_table_add(paths, g_strdup(((const PfFile *)source->files->pdata[i])->path));
    for (guint i = source->files->len; i > 0; i--) {
        const PfFile *file = source->files->pdata[i - 1];

        if (!g_str_equal(file->path, file->plain_path) &&
            g_hash_table_contains(paths, file->plain_path))
            pf_source_skip_file(source, i - 1, "it is also there unpacked");
    }
}

static gboolean find_files(PfSource *source, const PfJob *job, GError **error)
{
    const PfFormat *format = source->format;
    const PfSettings *settings = source->settings;
    g_autofree const char **paths = pf_settings_all(settings, "path");
    gboolean may_recurse = format->subfolders == PF_SUBFOLDERS_ON_REQUEST;
    PfSearch search = {
        .is_recursive = may_recurse ? pf_settings_flag(settings, "recursive")
                                    : format->subfolders == PF_SUBFOLDERS_ALWAYS,
        .patterns = format->patterns,
        .excluded_folder = job->output,
    };

    g_autoptr(GPtrArray) files = pf_find_files(paths, &search, error);
    if (files == NULL)
        return FALSE;
    g_ptr_array_extend_and_steal(source->files, g_steal_pointer(&files));
    drop_packed_twins(source);
    if (format->select_files != NULL)
        format->select_files(source);
    if (source->files->len == 0 && paths[0] != NULL) {
        g_autofree char *patterns = g_strjoinv(", ", (char **)format->patterns);
        return pf_fail(error, "no %s file (%s) is in %s%s", format->name, patterns, paths[0],
                       may_recurse && !search.is_recursive ? "; recursive = yes searches subfolders"
                                                           : "");
    }

    if (pf_settings_has(settings, "latest"))
        pf_keep_latest(source->files, (size_t)pf_settings_number(settings, "latest"));
    return TRUE;
}

static gboolean check_section(PfSettings *settings, const PfFormat *format, GError **error)
{
    gboolean has_address =
        format->address_key != NULL && pf_settings_has(settings, format->address_key);

    if (!pf_format_accept_keys(format, settings, error) || !pf_settings_finish(settings, error))
        return FALSE;
    if (!has_address && !pf_settings_has(settings, "path"))
        return pf_settings_fail(settings, NULL, error, "[source %s] needs \"path\"",
                                settings->name);
    return pf_split_check(settings, format, error);
}

/* Leaves *@format NULL if only the files can tell. */
static gboolean find_stated_format(const PfSettings *settings, const PfFormat **format,
                                   GError **error)
{
    const char *name = pf_settings_text(settings, "format");
    g_autoptr(GError) mistake = NULL;

    *format = name != NULL ? pf_find_format(name, &mistake) : format_with_address(settings);
    if (mistake != NULL)
        return pf_settings_fail(settings, "format", error, "format: %s", mistake->message);
    if (*format == NULL && !pf_settings_has(settings, "path"))
        return pf_settings_finish(settings, error) &&
               pf_settings_fail(settings, NULL, error, "[source %s] needs \"path\"",
                                settings->name);
    return TRUE;
}

static gboolean plan_source(PfSettings *settings, const PfJob *job, GPtrArray *sources,
                            GError **error)
{
    const PfFormat *format = NULL;
    g_autoptr(GError) failure = NULL;

    if (!find_stated_format(settings, &format, error))
        return FALSE;
    if (format == NULL)
        format = recognise_source(settings, job, &failure);
    if (format != NULL && !check_section(settings, format, error))
        return FALSE;

    g_autoptr(PfSource) source = pf_source_new(settings, format);
    if (format != NULL && find_files(source, job, &failure) && pf_split_is_by_path(settings))
        pf_split_by_path(source, sources, &failure);
    if (failure != NULL)
        pf_source_fail(source, failure->message);
    if (failure != NULL || !pf_split_is_by_path(settings))
        g_ptr_array_add(sources, g_steal_pointer(&source));
    return TRUE;
}

GPtrArray *pf_plan_sources(PfJob *job, GError **error)
{
    g_autoptr(GPtrArray) sources = g_ptr_array_new_with_free_func((GDestroyNotify)pf_source_free);

    for (guint i = 0; i < job->sources->len; i++) {
        if (!plan_source(job->sources->pdata[i], job, sources, error))
            return NULL;
    }
    for (guint i = 0; i < sources->len; i++)
        pf_check_age(sources->pdata[i]);
    return g_steal_pointer(&sources);
}
