#include "verdict/ticket.h"

#include "base/owned.h"
#include "base/words.h"
#include "report/plot.h"
#include "verdict/culprit.h"
#include "verdict/headline.h"
#include "verdict/page_one.h"
#include "verdict/proposal.h"

#include <math.h>

#define MOST_PARTS 6
#define MOST_PLACES 5U
#define MOST_FILES 3U
#define LONGEST_SOURCE_NAME 60
#define TREND_HEIGHT 190

/* In percent of the change. */
#define LEAST_LISTED_SHARE 5

static void add_facts(PfBlock *parent, const PfReport *report, const PfFinding *finding)
{
    const GPtrArray *files = pf_finding_lead(finding)->source->files;
    PfBlock *list = pf_add_list(parent);

    pf_list_facts(list, finding);
    pf_list_add(list, pf_text(parent->arena, "`%s`, first seen on %s in *%s*.", finding->id,
                              finding->first_seen, report->document->title))
        ->tag = "Id";
    if (files->len == 0)
        return;

    PfItem *data = pf_list_add(list, pf_text_new(parent->arena));
    guint first = files->len - MIN(files->len, MOST_FILES);
    data->tag = "Data";
    for (guint i = first; i < files->len; i++) {
        pf_text_append(data->text, "%s", i > first ? ", " : "");
        pf_text_append_name(data->text, ((const PfFile *)files->pdata[i])->path);
    }
    if (first > 0)
        pf_text_append(data->text, " and %s more", pf_count(first).text);
}

static void add_charts(PfBlock *parent, const PfFinding *finding, PfDrawTrend draw_trend)
{
    PfChart *trend = pf_trend_evidence(finding, parent->arena, draw_trend);
    PfChart *course = trend != NULL ? trend : pf_runs_evidence(finding, parent->arena);
    PfChart *parts = pf_parts_evidence(finding, parent->arena, MOST_PARTS);

    if (trend != NULL)
        ((PfPlot *)trend)->height = TREND_HEIGHT;
    if (course != NULL)
        pf_add_chart(parent, course);
    if (parts != NULL)
        pf_add_chart(parent, parts);
}

static void add_places(PfBlock *parent, const PfCheck *check)
{
    g_autoptr(GArray) changes = pf_part_changes(check);
    PfTable *table = pf_table_new(parent->arena, "Where to look");

    pf_table_add_column(table, PF_COLUMN_NAME, "Part");
    pf_table_add_column(table, PF_COLUMN_NAME, "File and line");
    pf_table_add_column(table, PF_COLUMN_NUMBER, "Before");
    pf_table_add_column(table, PF_COLUMN_NUMBER, "Tonight");
    for (guint i = 0; i < MIN(changes->len, MOST_PLACES); i++) {
        const PfPartChange *change = &g_array_index(changes, PfPartChange, i);
        if (change->share < LEAST_LISTED_SHARE)
            break;

        PfTableRow *row = pf_table_add_row(table);
        pf_cell_name(row, change->part->name, NULL);
        pf_cell_name(row, change->part->location != NULL ? change->part->location : "", NULL);
        pf_cell_quantity(row, change->before, check->unit);
        pf_cell_quantity(row, change->after, check->unit);
    }
    pf_table_drop_empty_columns(table);
    if (table->rows->len > 0)
        pf_add_table(parent, table);
}

static void add_acceptance(PfBlock *parent, const PfFinding *finding)
{
    const PfCheck *check = pf_finding_lead(finding);
    if (check->reference == PF_AGAINST_LIMIT) {
        pf_add_paragraph(parent,
                         "*If this was meant,* change `[limit %s]` in the job file; no `[accept]` "
                         "lifts a limit.",
                         check->against);
        return;
    }

    g_autofree char *lines = pf_propose_acceptance(finding);
    pf_add_paragraph(parent, "*If this was meant,* add this to the job file, with your reason:");
    pf_add_code(parent, lines);
}

PfDocument *pf_ticket_new(const PfReport *report, const PfFinding *finding, PfDrawTrend draw_trend)
{
    const PfCheck *check = pf_finding_lead(finding);
    g_autofree char *source = pf_abridge(check->source->name, LONGEST_SOURCE_NAME);
    const char *word = pf_arena_capitalise(report->document->arena, pf_finding_word(finding));
    g_autofree char *title = g_strdup_printf("%s in %s", word, source);
    PfDocument *ticket = pf_document_new(title, report->document->date);

    ticket->label = report->document->label;
    ticket->verdict->colour = pf_finding_colour(finding);
    pf_text_append_text(ticket->verdict->text, finding->headline);
    add_facts(ticket->summary, report, finding);
    add_charts(ticket->summary, finding, draw_trend);
    add_places(ticket->summary, check);
    add_acceptance(ticket->summary, finding);
    return ticket;
}
