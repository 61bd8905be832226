#include "pipeline/compose.h"

#include "io/words.h"
#include "pipeline/appendix.h"
#include "pipeline/kinds.h"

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

static void present_verdict(const PfReport *report)
{
    PfDocument *document = report->document;
    PfBlock *verdict = document->verdict;
    PfBlock *failures = NULL;

    for (guint i = 0; i < report->sources->len; i++) {
        const PfSource *source = report->sources->pdata[i];
        if (source->failure == NULL)
            continue;
        if (failures == NULL)
            failures = pf_add_list(document->summary);

        PfItem *item = pf_list_add(
            failures, pf_text(document->arena, "`%s`: %s", source->name, source->failure));
        item->tag = "Not read";
        item->colour = PF_COLOUR_BAD;
    }

    if (failures != NULL) {
        verdict->title = "Incomplete";
        verdict->colour = PF_COLOUR_BAD;
        pf_text_append(verdict->text, "%u source%s could not be read.", failures->items->len,
                       pf_plural(failures->items->len));
    } else {
        verdict->title = "Not judged";
        verdict->colour = PF_COLOUR_MUTED;
        pf_text_append(verdict->text, "The job has nothing to judge these results against.");
    }
}

static void present_kinds(const PfJob *job, const PfReport *report, PfBlock *methods)
{
    PfDocument *document = report->document;
    size_t kind_count = count_kinds(report->sources);
    if (kind_count == 0)
        return;

    PfBlock *cards = pf_add_grid(document->summary, kind_count == 1 ? 1 : 2);
    for (const PfKind *const *kind = pf_kinds; *kind != NULL; kind++) {
        g_autoptr(GPtrArray) sources = sources_of(*kind, report->sources);
        if (sources->len == 0)
            continue;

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
    present_verdict(report);

    /* The appendix is made first, so that others can add their methods, and then moved last. */
    PfBlock *methods = pf_add_appendix(document, report->sources);
    PfBlock *appendix = g_ptr_array_steal_index(document->sections, 0);
    present_kinds(job, report, methods);
    g_ptr_array_add(document->sections, appendix);
}
