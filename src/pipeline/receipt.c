#include "pipeline/receipt.h"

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

/* Returns: (transfer full): the path of the job's receipt. */
static char *receipt_path(const PfJob *job)
{
    g_autofree char *folder = lasting_folder(job);
    g_autofree char *name = pf_job_name_in(job, folder);

    return g_strconcat(folder, "/.", name, ".recorded", NULL);
}

PfReceipt pf_receipt_read(const PfJob *job)
{
    g_autofree char *path = receipt_path(job);
    g_autoptr(GKeyFile) file = g_key_file_new();

    if (!g_key_file_load_from_file(file, path, G_KEY_FILE_NONE, NULL))
        return (PfReceipt){.date = NULL};
    return (PfReceipt){
        .date = pf_arena_own(job->arena, g_key_file_get_string(file, GROUP, "date", NULL), g_free),
        .label =
            pf_arena_own(job->arena, g_key_file_get_string(file, GROUP, "label", NULL), g_free),
    };
}

void pf_receipt_write(const PfJob *job)
{
    g_autofree char *path = receipt_path(job);
    g_autoptr(GKeyFile) file = g_key_file_new();

    g_key_file_set_string(file, GROUP, "date", job->date);
    g_key_file_set_string(file, GROUP, "label", job->label != NULL ? job->label : "");
    g_key_file_save_to_file(file, path, NULL);
}
