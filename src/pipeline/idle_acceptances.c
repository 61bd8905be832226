/* A line of the receipt is "RUNS ID": for how many runs that finding has been gone. */
#include "pipeline/idle_acceptances.h"

#include "history/history.h"
#include "pipeline/finding_record.h"
#include "pipeline/receipt.h"
#include "pipeline/stale_inputs.h"
#include "verdict/acceptance.h"

typedef struct {
    guint runs;
    const char *id;
} Idleness;

static Idleness read_line(const char *line)
{
    char *rest = NULL;
    guint runs = g_ascii_strtoull(line, &rest, 10);

    return (Idleness){.runs = runs, .id = *rest == ' ' ? rest + 1 : rest};
}

GPtrArray *pf_list_spent_findings(const PfJob *job)
{
    GPtrArray *spent = pf_arena_list(job->arena);
    if (job->output == NULL)
        return spent;

    for (char **line = pf_receipt_read(job).idle; line != NULL && *line != NULL; line++) {
        Idleness idleness = read_line(*line);
        if (idleness.runs < PF_RUNS_TO_SPEND)
            continue;

        PfOpenFinding *finding = pf_arena_new0(job->arena, PfOpenFinding);
        *finding = (PfOpenFinding){.source = "", .id = idleness.id, .record = ""};
        g_ptr_array_add(spent, finding);
    }
    return spent;
}

static gboolean has_finding(const PfReport *report, const char *id)
{
    for (guint i = 0; i < report->findings->len; i++) {
        if (g_strcmp0(((const PfFinding *)report->findings->pdata[i])->id, id) == 0)
            return TRUE;
    }
    return FALSE;
}

static guint find_idle_runs(char **lines, const char *id)
{
    for (char **line = lines; line != NULL && *line != NULL; line++) {
        if (g_str_equal(read_line(*line).id, id))
            return read_line(*line).runs;
    }
    return 0;
}

/* A spent id stays so when its section is removed, since those that follow it are numbered. */
GStrv pf_count_idle_runs(const PfJob *job, const PfReport *report)
{
    char **earlier = pf_receipt_read(job).idle;
    g_autoptr(GHashTable) counted = g_hash_table_new(g_str_hash, g_str_equal);
    GPtrArray *lines = g_ptr_array_new();

    for (char **line = earlier; line != NULL && *line != NULL; line++) {
        Idleness idleness = read_line(*line);

        if (idleness.runs >= PF_RUNS_TO_SPEND && g_hash_table_add(counted, (gpointer)idleness.id))
            g_ptr_array_add(lines, g_strdup(*line));
    }
    for (guint i = 0; i < job->acceptances->len; i++) {
        const char *id = pf_settings_text(job->acceptances->pdata[i], "finding");
        if (id == NULL || !g_hash_table_add(counted, (gpointer)id) || has_finding(report, id))
            continue;

        guint runs = find_idle_runs(earlier, id) + (report->status != PF_STATUS_ERROR);
        g_ptr_array_add(lines, g_strdup_printf("%u %s", runs, id));
    }
    g_ptr_array_add(lines, NULL);
    return (GStrv)g_ptr_array_free(lines, FALSE);
}

void pf_tell_of_idle_acceptances(const PfJob *job, const PfReport *report)
{
    if (job->acceptances->len == 0 || !pf_needs_freshness_check(job) ||
        report->status != PF_STATUS_OK || pf_receipt_read(job).date != NULL)
        return;

    for (guint i = 0; i < job->acceptances->len; i++) {
        const PfSettings *acceptance = job->acceptances->pdata[i];
        const char *id = pf_settings_text(acceptance, "finding");

        if (id != NULL && !pf_acceptance_has_expired(acceptance) && !has_finding(report, id))
            g_ptr_array_add(report->notices,
                            (gpointer)pf_arena_printf(
                                report->document->arena,
                                "[accept %s] is not needed tonight; remove it, or it will cover "
                                "that regression if it comes back",
                                acceptance->name));
    }
}
