#include "formats/mantis/selection.h"

#include "io/twins.h"
#include "report/twin_files.h"

#include <string.h>

#define CHECKPOINT_SUFFIX "_incomplete"

/* Copying a folder gives its files new times, in the order of their names. */
#define COPYING_NS (5 * G_TIME_SPAN_SECOND * 1000)

const char *const pf_mantis_files[] = {"*.pkl", "*.csv", "*.json", NULL};

/* Returns: (nullable): why @file is not read. */
static const char *check_checkpoint(PfSource *source, const PfTwins *tables, const PfFile *file)
{
    g_autofree char *name = pf_twins_name(tables, file);

    if (!g_str_has_suffix(name, CHECKPOINT_SUFFIX))
        return NULL;
    name[strlen(name) - strlen(CHECKPOINT_SUFFIX)] = '\0';

    const PfFile *finished = pf_twins_best(tables, name);
    if (finished == NULL) {
        pf_source_warn(source, "%s is a checkpoint: mantis-monitor did not finish", file->path);
        return NULL;
    }
    if (file->modified_ns - finished->modified_ns > COPYING_NS)
        pf_source_unjudged(source,
                           "the checkpoint %s is newer than %s, which is read: the latest campaign "
                           "did not finish; run it again, or remove the file that is out of date",
                           file->path, pf_base_name(finished->path));
    return "a checkpoint of a table that was finished";
}

void pf_mantis_select_files(PfSource *source)
{
    pf_source_skip_twins(source, pf_mantis_files);

    g_autoptr(PfTwins) tables = pf_twins_new(source->files, pf_mantis_files);
    g_autoptr(GPtrArray) reasons = g_ptr_array_new();
    for (guint i = 0; i < source->files->len; i++)
        g_ptr_array_add(reasons,
                        (gpointer)check_checkpoint(source, tables, source->files->pdata[i]));
    pf_source_skip_files(source, reasons);
}
