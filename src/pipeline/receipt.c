#include "pipeline/receipt.h"

#include <glib/gstdio.h>
#include <string.h>

#define GROUP "Last recorded run"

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

PfReceipt pf_receipt_read(const PfJob *job)
{
    g_autofree char *folder = lasting_folder(job);
    g_autofree char *way = way_to_receipt(job, folder);
    g_autofree char *path = g_build_filename(job->output, way, NULL);
    g_autoptr(GKeyFile) file = g_key_file_new();

    if (!g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, NULL))
        return (PfReceipt){.date = NULL};
    return (PfReceipt){
        .date = pf_arena_own(job->arena, g_key_file_get_string(file, GROUP, "date", NULL), g_free),
        .label =
            pf_arena_own(job->arena, g_key_file_get_string(file, GROUP, "label", NULL), g_free),
    };
}

gboolean pf_receipt_stage(const PfJob *job, PfStaging *staging, GError **error)
{
    g_autofree char *folder = lasting_folder(job);

    /* The folder above a dated one may be somebody else's. */
    if (g_access(folder, W_OK) != 0)
        return TRUE;

    g_autofree char *way = way_to_receipt(job, folder);
    g_autoptr(GKeyFile) file = g_key_file_new();
    g_key_file_set_string(file, GROUP, "date", job->date);
    g_key_file_set_string(file, GROUP, "label", job->label != NULL ? job->label : "");

    char *text = g_key_file_to_data(file, NULL, NULL);
    g_autoptr(GBytes) content = g_bytes_new_take(text, strlen(text));
    return pf_staging_add(staging, way, content, error);
}
