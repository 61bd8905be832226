#include "pipeline/sections.h"

#include "pipeline/formats.h"
#include "report/pieces.h"

#include <string.h>

#define MOST_LISTED_SOURCES 40U

/* Worst first; the sources that give no cause for concern keep the job's order. */
static int urgency(const PfSource *source)
{
    const PfCheck *worst = pf_source_worst_check(source);
    int calm = PF_OUTCOME_NO_CHANGE;

    if (worst != NULL && worst->is_told)
        return (int)worst->outcome;
    return source->is_only_baseline ? calm + 1 : calm;
}

static int compare_sources(gconstpointer a, gconstpointer b)
{
    const PfSource *left = *(const PfSource *const *)a;
    const PfSource *right = *(const PfSource *const *)b;

    if (urgency(left) != urgency(right) || urgency(left) >= PF_OUTCOME_NO_CHANGE)
        return urgency(left) - urgency(right);
    return pf_check_order(pf_source_worst_check(left), pf_source_worst_check(right));
}

static int compare_kinds(gconstpointer a, gconstpointer b)
{
    return urgency((*(const GPtrArray *const *)a)->pdata[0]) -
           urgency((*(const GPtrArray *const *)b)->pdata[0]);
}

/* Returns: for each kind with a source that was read, a GPtrArray of those, in order. The kind with
 * the worst verdict is first, and so has its card beside the findings. */
static GPtrArray *group_by_kind(const GPtrArray *sources, PfArena *arena)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    GPtrArray *groups = pf_arena_list(arena);

    for (const PfFormat *const *format = pf_formats; *format != NULL; format++) {
        if (!g_hash_table_add(seen, (gpointer)(*format)->kind))
            continue;

        GPtrArray *group = pf_arena_list(arena);
        for (guint i = 0; i < sources->len; i++) {
            PfSource *source = sources->pdata[i];

            if (source->failure == NULL && source->format->kind == (*format)->kind)
                g_ptr_array_add(group, source);
        }
        g_ptr_array_sort(group, compare_sources);
        if (group->len > 0)
            g_ptr_array_add(groups, group);
    }
    g_ptr_array_sort(groups, compare_kinds);
    return groups;
}

/* A mere baseline is drawn in the charts of the source that is judged against it. */
static size_t count_drawn(const GPtrArray *sources, size_t most)
{
    size_t count = 0;

    for (guint i = 0; i < sources->len; i++)
        count += urgency(sources->pdata[i]) <= PF_OUTCOME_NO_CHANGE;
    return CLAMP(count, 1, most);
}

/* Returns: the anchor of the source's part. */
static const char *draw_source(const PfPresentation *presentation, const PfSectionParts *parts,
                               const PfSource *source, gpointer view)
{
    PfBlock *group = pf_add_group(presentation->section, NULL);
    const char *anchor = presentation->section->anchor;

    pf_facets_add(&group->facets, "source", source->name);
    if (presentation->sources->len > 1)
        anchor = pf_add_heading(group, 1, source->name)->anchor;
    parts->draw(presentation, view, group);
    return anchor;
}

static void anchor_series(const PfSource *source, const char *anchor)
{
    for (guint i = 0; i < source->watched->len; i++) {
        PfWatched *watched = source->watched->pdata[i];

        if (watched->anchor == NULL)
            watched->anchor = anchor;
    }
}

static void add_overview_row(PfTable *table, const PfSectionParts *parts, const PfSource *source,
                             gpointer view, const char *anchor)
{
    PfTableRow *row = pf_table_add_row(table);
    const PfCheck *worst = pf_source_worst_check(source);

    pf_facets_add(&row->facets, "source", source->name);
    pf_cell_name(row, source->name, NULL)->link = anchor;
    if (worst != NULL)
        pf_cell_verdict(row, worst);
    else
        pf_cell_text(row, source->is_only_baseline ? "baseline" : "")->colour = PF_COLOUR_MUTED;
    parts->fill_overview_row(view, row);
}

static PfTable *add_overview(const PfPresentation *presentation, const PfSectionParts *parts)
{
    PfTable *table = pf_table_new(presentation->arena, "The sources side by side");
    size_t count = presentation->sources->len;

    pf_table_add_column(table, PF_COLUMN_NAME, "Source");
    pf_table_add_column(table, PF_COLUMN_TEXT, "Verdict");
    pf_table_add_columns(table, parts->overview_columns);
    if (presentation->drawn < count_drawn(presentation->sources, count))
        table->caption =
            pf_text(table->arena, "%zu of %s sources are drawn below; measurements.csv has all.",
                    presentation->drawn, pf_count(count).text);
    pf_add_table(presentation->section, table);
    return table;
}

static void fill_section(const PfPresentation *presentation, const PfSectionParts *parts)
{
    const GPtrArray *sources = presentation->sources;
    PfBlock *section = presentation->section;
    PfTable *overview = NULL;

    if (sources->len > 1) {
        pf_section_add_control(section, PF_CONTROL_TOGGLES, "source", "Sources");
        pf_text_append(presentation->card->text, "*%s:* ",
                       ((const PfSource *)sources->pdata[0])->name);
    }
    if (parts->open != NULL)
        parts->open(presentation);
    if (sources->len > 1 && parts->overview_columns != NULL)
        overview = add_overview(presentation, parts);

    for (guint i = 0; i < MIN(sources->len, MOST_LISTED_SOURCES); i++) {
        const PfSource *source = sources->pdata[i];
        gpointer view =
            parts->new_view != NULL ? parts->new_view(presentation, source) : (gpointer)source;
        const char *anchor = NULL;

        if (i == 0)
            parts->fill_card(presentation, view);
        if (i < presentation->drawn && parts->draw != NULL) {
            anchor = draw_source(presentation, parts, source, view);
            anchor_series(source, anchor);
        }
        if (overview != NULL)
            add_overview_row(overview, parts, source, view, anchor);
    }
    if (parts->draw_together != NULL)
        parts->draw_together(presentation);
    if (overview != NULL)
        pf_table_drop_empty_columns(overview);
    for (guint i = 0; i < sources->len; i++)
        anchor_series(sources->pdata[i], section->anchor);
}

void pf_present_kinds(const PfReport *report, size_t top, PfBlock *methods)
{
    PfDocument *document = report->document;
    const GPtrArray *groups = group_by_kind(report->sources, document->arena);
    PfBlock *cards = NULL;

    for (guint i = 0; i < groups->len; i++) {
        const GPtrArray *sources = groups->pdata[i];
        const PfKind *kind = ((const PfSource *)sources->pdata[0])->format->kind;

        /* Cards stand in pairs; one that is left over takes the whole row. */
        if (i % 2 == 0)
            cards = pf_add_grid(document->summary, i + 1 == groups->len ? 1 : 2);

        PfPresentation *presentation = pf_arena_new0(document->arena, PfPresentation);
        *presentation = (PfPresentation){
            .document = document,
            .arena = document->arena,
            .sources = sources,
            .drawn = count_drawn(sources, kind->section->most_drawn),
            .level = sources->len > 1 ? 2 : 1,
            .top = top,
            .section = pf_document_add_section(document, kind->title),
            .card = pf_add_card(cards, kind->title, pf_text_new(document->arena)),
            .card_is_wide = groups->len == 1,
            .methods = methods,
        };
        presentation->card->link = presentation->section->anchor;
        fill_section(presentation, kind->section);
    }
}
