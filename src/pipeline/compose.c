#include "pipeline/compose.h"

#include "history/history.h"
#include "pipeline/appendix.h"
#include "pipeline/sections.h"
#include "verdict/page_one.h"
#include "verdict/section.h"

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
    PfBlock *headlines = pf_add_group(document->summary, NULL);
    PfVerdictPresentation verdicts = {
        .section = report->checks->len > 0 ? pf_document_add_section(document, "Verdicts") : NULL,
        .methods = methods,
        .top = (size_t)pf_settings_number(job->report, "top"),
        .draw_trend = pf_history_chart,
    };

    /* Findings link to their evidence, so they are filled in after that is made. */
    pf_present_kinds(report, verdicts.top, methods);
    if (verdicts.section != NULL)
        pf_present_checks(report, &verdicts);
    pf_present_headlines(report, headlines, pf_history_chart,
                         verdicts.section != NULL ? verdicts.section->anchor : NULL);
    g_ptr_array_add(document->sections, appendix);
}
