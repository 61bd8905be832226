#include "calltree/section.h"

#include "calltree/analysis.h"

void pf_calltree_present(const PfPresentation *presentation)
{
    for (guint i = 0; i < presentation->sources->len; i++) {
        const PfSource *source = presentation->sources->pdata[i];
        const PfCallAnalysis *analysis = pf_call_analysis_of(source);

        pf_add_paragraph(presentation->section, "`%s` has %u runs.", source->name,
                         analysis->profiles->len);
    }
}
