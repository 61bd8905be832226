#include "pipeline/receipt.h"

#include <glib/gstdio.h>
#include <string.h>

/* A job that gets a history has not lost the runs from before that. */
static const char *group_of(const PfJob *job)
{
    return pf_settings_has(job->report, "history") ? "Last recorded run" : "Last run";
}

/* Returns: (transfer full): the output folder, or the one above it that is not named by the date.
 */
static char *lasting_folder(const PfJob *job)
{
    const char *date = g_strrstr(job->output, job->date);
    if (date == NULL)
        return g_strdup(job->output);

    g_autofree char *dated = g_strndup(job->output, date + strlen(job->date) - job->output);
    return g_path_get_dirname(dated);
}

/* Returns: (transfer full): the way from the output folder to the job's receipt in @folder. */
static char *way_to_receipt(const PfJob *job, const char *folder)
{
    g_autofree char *way = pf_way_between(job->output, folder);
    g_autofree char *name = pf_job_name_in(job, folder);

    return g_strconcat(way, "/.", name, ".recorded", NULL);
}

static const char *read_key(const PfJob *job, GKeyFile *file, const char *key)
{
    return pf_arena_own(job->arena, g_key_file_get_string(file, group_of(job), key, NULL), g_free);
}

PfReceipt pf_receipt_read(const PfJob *job)
{
    g_autofree char *folder = lasting_folder(job);
    g_autofree char *way = way_to_receipt(job, folder);
    g_autofree char *path = g_build_filename(job->output, way, NULL);
    g_autoptr(GKeyFile) file = g_key_file_new();
    GStatBuf status;

    if (!g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, NULL) || g_stat(path, &status) != 0)
        return (PfReceipt){.date = NULL};
    return (PfReceipt){
        .date = read_key(job, file, "date"),
        .label = read_key(job, file, "label"),
        .inputs = read_key(job, file, "inputs"),
        .idle = pf_arena_own(job->arena,
                             g_key_file_get_string_list(file, group_of(job), "idle", NULL, NULL),
                             (GDestroyNotify)g_strfreev),
        .written_s = status.st_mtime,
    };
}

gboolean pf_receipt_stage(const PfJob *job, const char *inputs, GStrv idle, PfStaging *staging,
                          GError **error)
{
    g_autofree char *folder = lasting_folder(job);

    /* The folder above a dated one may be somebody else's. */
    if (g_access(folder, W_OK) != 0)
        return TRUE;

    g_autofree char *way = way_to_receipt(job, folder);
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_key_file_set_string(file, group_of(job), "date", job->date);
    g_key_file_set_string(file, group_of(job), "label", job->label != NULL ? job->label : "");
    if (inputs != NULL)
        g_key_file_set_string(file, group_of(job), "inputs", inputs);
    if (idle != NULL && idle[0] != NULL)
        g_key_file_set_string_list(file, group_of(job), "idle", (const char *const *)idle,
                                   g_strv_length(idle));

    char *text = g_key_file_to_data(file, NULL, NULL);
    g_autoptr(GBytes) content = g_bytes_new_take(text, strlen(text));
    return pf_staging_add(staging, way, content, error);
}
