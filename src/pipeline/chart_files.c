#include "pipeline/chart_files.h"

#include "base/stable_name.h"
#include "output/picture.h"
#include "pipeline/ledger.h"

#include <string.h>

typedef struct {
    const GPtrArray *list;
    PfSceneCache *scenes;
} Batch;

char *pf_chart_files_prefix(const PfJob *job)
{
    if (pf_settings_has(job->report, "name"))
        return g_strdup(pf_settings_text(job->report, "name"));

    g_autoptr(GString) identity = g_string_new(job->file_name);
    g_autofree char *stem = g_strndup(job->file_name, strcspn(job->file_name, "."));

    pf_settings_append_typed(job->report, "title", identity);
    for (guint i = 0; i < job->sources->len; i++) {
        const PfSettings *source = job->sources->pdata[i];

        g_string_append_printf(identity, "[%s]", source->name);
        pf_settings_append_typed(source, "path", identity);
    }
    return pf_stable_name(stem, identity->str);
}

static GBytes *render_picture(size_t index, gconstpointer data, char **name, GError **error)
{
    const Batch *batch = data;
    const PfImage *image = batch->list->pdata[index];

    *name = g_strdup(image->name);
    return pf_picture_render(batch->scenes, image->chart, image->width, PF_PICTURE_PNG, error);
}

gboolean pf_chart_files_stage(const PfJob *job, const GPtrArray *list, PfSceneCache *scenes,
                              PfStaging *staging, GError **error)
{
    PfFileSet set = {.folder = PF_IMAGE_FOLDER,
                     .count = list->len,
                     .render = render_picture,
                     .data = &(Batch){.list = list, .scenes = scenes}};

    return pf_ledger_stage(job, &set, staging, error);
}
