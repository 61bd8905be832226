#include "pipeline/chart_files.h"

#include "base/parallel.h"
#include "io/input.h"
#include "output/picture.h"

#include <string.h>

/* A line of the ledger, as sha256sum writes it. */
#define LEDGER_LINE "^([0-9a-f]{64})  ([a-z0-9-]+\\.png)$"
#define LARGEST_FILE (64UL << 20)

typedef struct {
    const GPtrArray *list;
    PfSceneCache *scenes;
    PfStaging *staging;
    char **lines; /* of the new ledger */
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

/* A job is known by the way from the output folder to its file, which no edit changes and no other
 * job shares. Returns: (transfer full): the ledger's name within the output folder. */
static char *name_ledger(const PfJob *job)
{
    g_autofree char *way = pf_way_between(job->output, ".");
    g_autofree char *identity = g_build_filename(way, job->file_name, NULL);
    g_autofree char *name = pf_stable_name(job->file_name, identity);

    return g_strconcat(PF_IMAGE_FOLDER "/.", name, ".sha256", NULL);
}

/* Returns: (transfer full) (nullable): the content of the output folder's regular file @name. */
static GString *read_output(const PfJob *job, const char *name)
{
    g_autofree char *path = g_build_filename(job->output, name, NULL);

    if (g_file_test(path, G_FILE_TEST_IS_SYMLINK) || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return NULL;
    return pf_read_head(path, LARGEST_FILE, NULL);
}

static void remove_if_unchanged(const PfJob *job, const GMatchInfo *line, PfStaging *staging)
{
    g_autofree char *recorded = g_match_info_fetch(line, 1);
    g_autofree char *file = g_match_info_fetch(line, 2);
    g_autofree char *name = g_build_filename(PF_IMAGE_FOLDER, file, NULL);
    g_autoptr(GString) content = read_output(job, name);
    if (content == NULL)
        return;

    g_autofree char *digest =
        g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)content->str, content->len);
    if (strcmp(digest, recorded) == 0)
        pf_staging_remove(staging, name);
}

static void remove_earlier(const PfJob *job, const char *ledger_name, PfStaging *staging)
{
    g_autoptr(GString) ledger = read_output(job, ledger_name);
    if (ledger == NULL)
        return;

    g_autoptr(GRegex) pattern = g_regex_new(LEDGER_LINE, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) line = NULL;
    g_regex_match(pattern, ledger->str, 0, &line);
    for (; g_match_info_matches(line); g_match_info_next(line, NULL))
        remove_if_unchanged(job, line, staging);
    pf_staging_remove(staging, ledger_name);
}

static gboolean stage_picture(size_t index, gpointer data, GError **error)
{
    const Batch *batch = data;
    const PfImage *image = batch->list->pdata[index];
    g_autoptr(GBytes) png =
        pf_picture_render(batch->scenes, image->chart, image->width, PF_PICTURE_PNG, error);
    if (png == NULL)
        return FALSE;

    g_autofree char *digest = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, png);
    batch->lines[index] = g_strdup_printf("%s  %s\n", digest, image->name);
    return pf_staging_add(batch->staging, image->path, png, error);
}

gboolean pf_chart_files_stage(const PfJob *job, const GPtrArray *list, PfSceneCache *scenes,
                              PfStaging *staging, GError **error)
{
    g_autofree char *ledger_name = name_ledger(job);
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);

    remove_earlier(job, ledger_name, staging);
    if (list->len == 0)
        return TRUE;

    g_ptr_array_set_size(lines, (int)list->len + 1);
    Batch batch = {list, scenes, staging, (char **)lines->pdata};
    if (!pf_parallel_for(list->len, stage_picture, &batch, error))
        return FALSE;

    char *text = g_strjoinv("", batch.lines);
    g_autoptr(GBytes) ledger = g_bytes_new_take(text, strlen(text));
    return pf_staging_add(staging, ledger_name, ledger, error);
}
