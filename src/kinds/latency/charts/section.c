#include "kinds/latency/charts/section.h"

#include "kinds/latency/charts/headline.h"
#include "kinds/latency/charts/path_charts.h"
#include "kinds/latency/charts/pipeline_charts.h"
#include "kinds/latency/charts/stage_charts.h"
#include "kinds/latency/charts/tables.h"

#include <math.h>

/* These keep the report's size bounded, however many paths and sources there are. */
#define MOST_PAPER_PATHS 3
#define MOST_FOLDED_PATHS 6
#define MOST_PAPER_CHANGES 2
#define MOST_PIPELINES 6

static void add_changes(const PfLatencyView *view, PfBlock *parent, const GPtrArray *sides)
{
    size_t count = 0;

    for (guint i = 0; i < sides->len; i++) {
        const PfSourcePath *side = sides->pdata[i];

        if (side->before == NULL)
            continue;

        PfBlock *group = pf_add_group(parent, NULL);
        group->page_only = ++count > MOST_PAPER_CHANGES;
        pf_add_baseline_change(view, group, side);
    }
}

static void add_path(const PfLatencyView *view, PfBlock *parent, const PfPathGroup *path_group)
{
    g_autoptr(GPtrArray) sides = pf_choose_sides(path_group->sides, PF_MOST_OVERLAID);
    const PfLatencyPath *path = ((const PfSourcePath *)sides->pdata[0])->path;
    g_autofree char *whole = g_strjoinv(" → ", (char **)path->names);

    pf_facets_add(&parent->facets, "path", path_group->subject);
    if (!g_str_equal(whole, path_group->name) && path->hop_count <= view->top)
        pf_add_paragraph(parent, "In full: `%s`.", whole);
    if (path_group->sides->len > PF_MOST_OVERLAID)
        pf_add_paragraph(parent, "The charts show %u of the %s sources that have this path.",
                         sides->len, pf_count(path_group->sides->len).text);
    pf_add_stage_bars(view, parent, sides);
    pf_add_distributions(view, parent, sides);
    add_changes(view, parent, sides);
    if (path_group->is_lead)
        pf_add_timelines(view, parent, sides);
    pf_add_worst_samples(view, parent, sides);
}

static void add_paths(const PfLatencyView *view, PfBlock *section)
{
    size_t on_paper = 0;

    for (guint i = 0; i < MIN(view->path_groups->len, on_paper + MOST_FOLDED_PATHS); i++) {
        PfPathGroup *path_group = view->path_groups->pdata[i];
        const char *title = pf_arena_printf(view->arena, "Path %s", path_group->name);

        if (isnan(path_group->headline_ms))
            return;
        if (path_group->is_lead && on_paper < MOST_PAPER_PATHS) {
            PfBlock *group = pf_add_group(section, NULL);

            path_group->anchor = pf_add_heading(group, 1, title)->anchor;
            add_path(view, group, path_group);
            on_paper++;
        } else {
            PfBlock *fold = pf_add_page_fold(section, title);

            add_path(view, fold, path_group);
        }
    }
}

/* Paper has one pipeline for each path that it shows; sources with the same lead look alike. */
static void add_pipelines(const PfLatencyView *view, PfBlock *section)
{
    g_autoptr(GPtrArray) leads = pf_choose_sides(view->leads, MOST_PIPELINES);
    g_autoptr(GPtrArray) on_paper = g_ptr_array_new();
    PfBlock *fold = NULL;

    pf_add_heading(section, 1, "The whole pipeline");
    for (guint i = 0; i < MIN(view->path_groups->len, MOST_PAPER_PATHS); i++) {
        const PfPathGroup *path_group = view->path_groups->pdata[i];
        g_autoptr(GPtrArray) led = g_ptr_array_new();

        for (guint j = 0; j < path_group->sides->len && path_group->is_lead; j++) {
            if (g_ptr_array_find(view->leads, path_group->sides->pdata[j], NULL))
                g_ptr_array_add(led, path_group->sides->pdata[j]);
        }
        g_ptr_array_extend_and_steal(on_paper, pf_choose_sides(led, 1));
    }
    for (guint i = 0; i < on_paper->len; i++)
        pf_add_pipeline_charts(view, section, on_paper->pdata[i]);
    for (guint i = 0; i < leads->len; i++) {
        if (g_ptr_array_find(on_paper, leads->pdata[i], NULL))
            continue;
        if (fold == NULL)
            fold = pf_add_page_fold(section, "The pipeline in other sources");
        pf_add_pipeline_charts(view, fold, leads->pdata[i]);
    }
}

static void link_watched(const PfLatencyView *view, const char *tables_anchor)
{
    for (guint i = 0; i < view->path_groups->len; i++) {
        const PfPathGroup *path_group = view->path_groups->pdata[i];

        for (guint j = 0; j < path_group->sides->len; j++) {
            const GPtrArray *watched =
                ((const PfSourcePath *)path_group->sides->pdata[j])->path->watched;

            for (guint k = 0; k < watched->len; k++)
                ((PfWatched *)watched->pdata[k])->anchor =
                    path_group->anchor != NULL ? path_group->anchor : tables_anchor;
        }
    }
}

static void draw_together(const PfPresentation *presentation)
{
    const PfLatencyView *view = pf_latency_view_new(presentation);
    PfBlock *section = view->presentation->section;

    pf_latency_add_conclusions(view, section);

    const char *tables_anchor = pf_latency_add_tables(view, section);
    add_paths(view, section);
    if (view->leads->len > 0)
        add_pipelines(view, section);
    link_watched(view, tables_anchor);
}

static void open_section(const PfPresentation *presentation)
{
    pf_section_add_control(presentation->section, PF_CONTROL_FILTER, "path", "Paths");
    pf_list_add(presentation->methods,
                pf_text(presentation->arena,
                        "*Latency tails.* A latency runs from the start of a path's first operator "
                        "to the end of its last. Duplicate records and each file's first and last "
                        "records are dropped, and the files pooled. Percentiles are samples, not "
                        "interpolated. A stage's share of the tail is its mean in the samples from "
                        "p%d up, less its mean in the rest, over the same for the whole path.",
                        PF_TAIL_PERCENTILE));
}

static void fill_card(const PfPresentation *presentation, G_GNUC_UNUSED gpointer view)
{
    pf_latency_fill_card(pf_latency_view_new(presentation));
}

const PfSectionParts pf_latency_section = {
    .most_drawn = PF_MOST_OVERLAID,
    .open = open_section,
    .fill_card = fill_card,
    .draw_together = draw_together,
};
