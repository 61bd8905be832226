#include "pipeline/compose.h"

#include "history/history.h"
#include "pipeline/appendix.h"
#include "pipeline/kinds.h"
#include "verdict/page_one.h"
#include "verdict/section.h"

/* Returns: (transfer container): the sources of @kind that were read. */
static GPtrArray *sources_of(const PfKind *kind, const GPtrArray *sources)
{
    GPtrArray *found = g_ptr_array_new();

    for (guint i = 0; i < sources->len; i++) {
        PfSource *source = sources->pdata[i];
        if (source->failure == NULL && pf_kind_of(source->format) == kind)
            g_ptr_array_add(found, source);
    }
    return found;
}

static size_t count_kinds(const GPtrArray *sources)
{
    size_t count = 0;

    for (const PfKind *const *kind = pf_kinds; *kind != NULL; kind++) {
        g_autoptr(GPtrArray) found = sources_of(*kind, sources);
        count += found->len > 0;
    }
    return count;
}

static void present_kinds(const PfJob *job, const PfReport *report, PfBlock *methods)
{
    PfDocument *document = report->document;
    size_t kind_count = count_kinds(report->sources);
    size_t presented = 0;
    PfBlock *cards = NULL;

    for (const PfKind *const *kind = pf_kinds; *kind != NULL; kind++) {
        g_autoptr(GPtrArray) sources = sources_of(*kind, report->sources);
        if (sources->len == 0)
            continue;

        /* Cards stand in pairs; one that is left over takes the whole row. */
        if (presented++ % 2 == 0)
            cards = pf_add_grid(document->summary, presented == kind_count ? 1 : 2);

        PfPresentation presentation = {
            .document = document,
            .arena = document->arena,
            .sources = sources,
            .top = (size_t)pf_settings_number(job->report, "top"),
            .section = pf_document_add_section(document, (*kind)->title),
            .card = pf_add_card(cards, (*kind)->title, pf_text_new(document->arena)),
            .card_is_wide = kind_count == 1,
            .methods = methods,
        };
        presentation.card->link = presentation.section->anchor;
        (*kind)->present(&presentation);
    }
}

void pf_compose(const PfJob *job, PfReport *report)
{
    PfDocument *document = report->document;
    const char *description = pf_settings_text(job->report, "description");

    document->label = job->label;
    document->description = description != NULL && description[0] != '\0' ? description : NULL;
    pf_present_verdict_line(report);

    /* The appendix is made first, so that others can add their methods, and then moved last. */
    PfBlock *methods = pf_add_appendix(document, report->sources);
    PfBlock *appendix = g_ptr_array_steal_index(document->sections, 0);
    PfBlock *headlines = pf_has_headlines(report) ? pf_add_list(document->summary) : NULL;
    PfVerdictPresentation verdicts = {
        .section = report->checks->len > 0 ? pf_document_add_section(document, "Verdicts") : NULL,
        .methods = methods,
        .top = (size_t)pf_settings_number(job->report, "top"),
        .draw_trend = pf_history_chart,
    };

    /* Findings link to their evidence, so they are filled in after that is made. */
    present_kinds(job, report, methods);
    if (verdicts.section != NULL)
        pf_present_checks(report, &verdicts);
    if (headlines != NULL)
        pf_present_headlines(report, headlines,
                             verdicts.section != NULL ? verdicts.section->anchor : NULL);
    g_ptr_array_add(document->sections, appendix);
}
