#include "pipeline/ledger.h"

#include "base/parallel.h"
#include "io/input.h"

#include <string.h>

/* A line of the ledger, as sha256sum writes it. */
#define LEDGER_LINE "^([0-9a-f]{64})  ([a-z0-9-]+\\.[a-z]+)$"
#define LARGEST_FILE (64UL << 20)

typedef struct {
    const PfFileSet *set;
    PfStaging *staging;
    char **lines; /* of the new ledger */
} Batch;

/* Returns: (transfer full): the ledger's name within the output folder. */
static char *name_ledger(const PfJob *job, const char *folder)
{
    g_autofree char *name = pf_job_name_in(job, job->output);

    return g_strconcat(folder, "/.", name, ".sha256", NULL);
}

/* Returns: (transfer full) (nullable): the content of the output folder's regular file @name. */
static GString *read_output(const PfJob *job, const char *name)
{
    g_autofree char *path = g_build_filename(job->output, name, NULL);

    if (g_file_test(path, G_FILE_TEST_IS_SYMLINK) || !g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return NULL;
    return pf_read_head(path, LARGEST_FILE, NULL);
}

static void remove_if_unchanged(const PfJob *job, const char *folder, const GMatchInfo *line,
                                PfStaging *staging)
{
    g_autofree char *recorded = g_match_info_fetch(line, 1);
    g_autofree char *file = g_match_info_fetch(line, 2);
    g_autofree char *name = g_build_filename(folder, file, NULL);
    g_autoptr(GString) content = read_output(job, name);
    if (content == NULL)
        return;

    g_autofree char *digest =
        g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)content->str, content->len);
    if (strcmp(digest, recorded) == 0)
        pf_staging_remove(staging, name);
}

static void remove_earlier(const PfJob *job, const char *folder, const char *ledger_name,
                           PfStaging *staging)
{
    g_autoptr(GString) ledger = read_output(job, ledger_name);
    if (ledger == NULL)
        return;

    g_autoptr(GRegex) pattern = g_regex_new(LEDGER_LINE, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) line = NULL;
    g_regex_match(pattern, ledger->str, 0, &line);
    for (; g_match_info_matches(line); g_match_info_next(line, NULL))
        remove_if_unchanged(job, folder, line, staging);
    pf_staging_remove(staging, ledger_name);
}

static gboolean stage_file(size_t index, gpointer data, GError **error)
{
    const Batch *batch = data;
    g_autofree char *name = NULL;
    g_autoptr(GBytes) content = batch->set->render(index, batch->set->data, &name, error);
    if (content == NULL)
        return FALSE;

    g_autofree char *digest = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, content);
    g_autofree char *path = g_build_filename(batch->set->folder, name, NULL);
    batch->lines[index] = g_strdup_printf("%s  %s\n", digest, name);
    return pf_staging_add(batch->staging, path, content, error);
}

gboolean pf_ledger_stage(const PfJob *job, const PfFileSet *set, PfStaging *staging, GError **error)
{
    g_autofree char *ledger_name = name_ledger(job, set->folder);
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);

    remove_earlier(job, set->folder, ledger_name, staging);
    if (set->count == 0)
        return TRUE;

    g_ptr_array_set_size(lines, (int)set->count + 1);
    Batch batch = {.set = set, .staging = staging, .lines = (char **)lines->pdata};
    if (!pf_parallel_for(set->count, stage_file, &batch, error))
        return FALSE;

    char *text = g_strjoinv("", batch.lines);
    g_autoptr(GBytes) ledger = g_bytes_new_take(text, strlen(text));
    return pf_staging_add(staging, ledger_name, ledger, error);
}
