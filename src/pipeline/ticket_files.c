#include "pipeline/ticket_files.h"

#include "history/history.h"
#include "output/pdf/pdf.h"
#include "output/wiki/wiki.h"
#include "pipeline/ledger.h"
#include "verdict/ticket.h"

#define FILES_OF_A_TICKET 2

typedef struct {
    const PfJob *job;
    PfSceneCache *scenes;
    GPtrArray *findings, *tickets; /* a PfDocument for each PfFinding */
} Batch;

static GBytes *render_ticket(size_t index, gconstpointer data, char **name, GError **error)
{
    const Batch *batch = data;
    const PfFinding *finding = batch->findings->pdata[index / FILES_OF_A_TICKET];
    const PfDocument *ticket = batch->tickets->pdata[index / FILES_OF_A_TICKET];
    gboolean is_pdf = index % FILES_OF_A_TICKET == 0;

    *name = g_strconcat(finding->id, is_pdf ? ".pdf" : ".md", NULL);
    if (!is_pdf)
        return pf_wiki_render_summary(ticket, &pf_markdown);
    return pf_pdf_render(ticket, batch->scenes, pf_settings_choice(batch->job->report, "paper"),
                         batch->job->created, error);
}

gboolean pf_ticket_files_stage(const PfJob *job, const PfReport *report, PfSceneCache *scenes,
                               GPtrArray *tickets, PfStaging *staging, GError **error)
{
    g_autoptr(GPtrArray) findings = g_ptr_array_new();
    Batch batch = {.job = job, .scenes = scenes, .findings = findings, .tickets = tickets};

    for (guint i = 0; i < report->findings->len && findings->len < PF_MOST_TICKETS; i++) {
        PfFinding *finding = report->findings->pdata[i];

        if (pf_outcome_fails(finding->outcome)) {
            g_ptr_array_add(findings, finding);
            g_ptr_array_add(batch.tickets, pf_ticket_new(report, finding, pf_history_chart));
        }
    }

    PfFileSet set = {.folder = "tickets",
                     .count = FILES_OF_A_TICKET * findings->len,
                     .render = render_ticket,
                     .data = &batch};
    return pf_ledger_stage(job, &set, staging, error);
}
