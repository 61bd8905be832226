/* The mantis format: which reader each file gets. */
#include "formats/formats.h"

#include "base/error.h"
#include "base/parallel.h"
#include "formats/mantis/collectors.h"
#include "formats/mantis/python/pickle.h"
#include "formats/mantis/readers.h"
#include "formats/mantis/selection.h"
#include "formats/word_list.h"
#include "io/csv_reader.h"
#include "io/input.h"
#include "kinds/overhead/kind.h"

#include <string.h>

/* Enough to see past any white space before JSON. */
#define OPENING_BYTES 256

static gboolean is_pickle(const GString *head)
{
    return head->str[0] == PF_PICKLE_FIRST_BYTE;
}

static gboolean is_json(const GString *head)
{
    return pf_head_opening(head) == '{';
}

/* A pickle has its column names at its end, so any DataFrame has to count. */
static gboolean recognise(const PfFile *file, const GString *head)
{
    if (is_pickle(head))
        return pf_head_has(head, "DataFrame");
    if (is_json(head))
        return pf_head_has(head, "\"" PF_BENCHMARK_COLUMN "\"") && pf_head_has(head, "\"0\"");

    if (strcasestr(head->str, "benchmark") == NULL)
        return FALSE;

    g_autoptr(PfCsv) csv = pf_csv_open(file->path, PF_WORDS(PF_BENCHMARK_COLUMN), NULL);
    return csv != NULL && (pf_csv_column(csv, "collector_name") != PF_CSV_NO_COLUMN ||
                           pf_csv_column(csv, "iteration") != PF_CSV_NO_COLUMN);
}

typedef struct {
    const GPtrArray *files;
    const GPtrArray *tables; /* PfRunTable, one for each file */
} Reading;

static gboolean read_file(size_t index, gpointer data, GError **error)
{
    const Reading *reading = data;
    const char *path = ((const PfFile *)reading->files->pdata[index])->path;
    PfRunTable *table = reading->tables->pdata[index];
    g_autoptr(GString) head = pf_read_head(path, OPENING_BYTES, error);

    if (head == NULL)
        return FALSE;
    if (is_pickle(head))
        return pf_mantis_read_pickle(table, path, error);
    return is_json(head) ? pf_mantis_read_json(table, path, error)
                         : pf_mantis_read_csv(table, path, error);
}

static gboolean read_source(PfSource *source, GError **error)
{
    PfCampaign *campaign = pf_campaign_new(source->arena, PF_MANTIS_REFERENCE);
    g_autoptr(GPtrArray) tables = g_ptr_array_new();
    Reading reading = {.files = source->files, .tables = tables};

    source->model = campaign;
    for (guint i = 0; i < source->files->len; i++)
        g_ptr_array_add(tables, pf_arena_own(source->arena, pf_run_table_new(i),
                                             (GDestroyNotify)pf_run_table_free));
    if (!pf_parallel_for(tables->len, read_file, &reading, error))
        return FALSE;
    for (guint i = 0; i < tables->len; i++)
        g_ptr_array_extend(campaign->runs, pf_run_table_runs(tables->pdata[i]), NULL, NULL);
    if (campaign->runs->len == 0)
        return pf_fail(error, "%s: the table has no rows",
                       ((const PfFile *)source->files->pdata[0])->path);
    return TRUE;
}

const PfFormat pf_format_mantis = {
    .name = "mantis",
    .description = "Benchmark runs from mantis-monitor",
    .kind = &pf_kind_overhead,
    .patterns = pf_mantis_files,
    .recognise = recognise,
    .select_files = pf_mantis_select_files,
    .read = read_source,
};
