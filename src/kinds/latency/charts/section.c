#include "kinds/latency/charts/section.h"

#include "kinds/latency/charts/changes.h"
#include "kinds/latency/charts/headline.h"
#include "kinds/latency/charts/path_charts.h"
#include "kinds/latency/charts/pipeline_charts.h"
#include "kinds/latency/charts/stage_charts.h"
#include "kinds/latency/charts/tables.h"

#include <math.h>

/* These keep the report's size bounded, however many paths and sources there are. */
#define MOST_FULL_PATHS 3
#define MOST_FOLDED_PATHS 6
#define MOST_CALM_CHANGES 2
#define MOST_WHOLE_SOURCES 6

/* Paper has the changes of every side with a concern, and of the first few others. */
static void add_changes(const PfLatencyView *view, PfBlock *parent, const GPtrArray *sides,
                        size_t most_calm)
{
    size_t calm = 0;

    for (guint i = 0; i < sides->len; i++) {
        const PfSourcePath *side = sides->pdata[i];
        if (!pf_has_changes(side))
            continue;

        PfBlock *group = pf_add_group(parent, NULL);
        group->page_only = side->concern == NULL && ++calm > most_calm;
        pf_add_changes(view, group, side);
    }
}

static void add_path(const PfLatencyView *view, PfBlock *parent, const PfPathGroup *path_group)
{
    g_autoptr(GPtrArray) sides = pf_choose_sides(path_group->sides, PF_MOST_OVERLAID);
    const PfLatencyPath *path = ((const PfSourcePath *)sides->pdata[0])->path;
    g_autofree char *whole = g_strjoinv(" → ", (char **)path->names);

    if (!g_str_equal(whole, path_group->name) && path->hop_count <= view->top)
        pf_add_paragraph(parent, "In full: `%s`.", whole);
    if (path_group->sides->len > PF_MOST_OVERLAID)
        pf_text_append_shown(pf_add_paragraph(parent, "The charts have no room for all.")->text,
                             sides->len, path_group->sides->len, "sources");
    add_changes(view, parent, path_group->sides, MOST_CALM_CHANGES);
    pf_add_stage_bars(view, parent, sides);
    pf_add_distributions(view, parent, sides);
    if (path_group->is_lead)
        pf_add_timelines(view, parent, sides);
    pf_add_worst_samples(view, parent, sides);
}

/* A path with a concern, when others have taken the room for all its charts or told its story. */
static void add_path_briefly(const PfLatencyView *view, PfBlock *parent,
                             const PfPathGroup *path_group)
{
    g_autoptr(GPtrArray) sides = pf_choose_sides(path_group->sides, PF_MOST_OVERLAID);
    guint blocks_before = parent->children->len;

    add_changes(view, parent, path_group->sides, 0);
    if (parent->children->len == blocks_before)
        pf_add_distributions(view, parent, sides);
}

static const char *title_of(const PfLatencyView *view, const PfPathGroup *path_group)
{
    if (!view->traffic->is_pipeline && g_str_equal(path_group->subject, PF_WHOLE_SOURCE))
        return pf_arena_printf(view->arena, "All %ss", view->traffic->sample);
    return pf_arena_printf(view->arena, "%s %s", view->subject_title, path_group->name);
}

static gboolean repeats_earlier_concern(const GPtrArray *path_groups, guint index)
{
    const PfPathGroup *own = path_groups->pdata[index];

    if (own->is_lead || own->concern == NULL || own->concern->culprit == NULL)
        return FALSE;
    for (guint i = 0; i < index; i++) {
        const PfCheck *earlier = ((const PfPathGroup *)path_groups->pdata[i])->concern;

        if (earlier != NULL && earlier->source == own->concern->source &&
            g_strcmp0(earlier->culprit, own->concern->culprit) == 0)
            return TRUE;
    }
    return FALSE;
}

static void add_paths(const PfLatencyView *view, PfBlock *section)
{
    size_t on_paper = 0;
    size_t folded = 0;

    for (guint i = 0; i < view->path_groups->len && folded < MOST_FOLDED_PATHS; i++) {
        PfPathGroup *path_group = view->path_groups->pdata[i];
        size_t room = path_group->concern != NULL ? MAX(view->top, MOST_FULL_PATHS)
                                                  : MOST_FULL_PATHS * (size_t)path_group->is_lead;
        if (isnan(path_group->headline_ms))
            continue;

        PfBlock *block = on_paper < room ? pf_add_group(section, NULL)
                                         : pf_add_page_fold(section, title_of(view, path_group));
        pf_facets_add(&block->facets, "path", path_group->subject);
        pf_facets_add(&block->facets, "path", path_group->name);
        for (guint j = 0; j < path_group->sides->len; j++)
            pf_facets_add(&block->facets, "source",
                          ((const PfSourcePath *)path_group->sides->pdata[j])->source->name);
        if (on_paper >= room) {
            add_path(view, block, path_group);
            folded++;
            continue;
        }
        path_group->anchor = pf_add_heading(block, 1, title_of(view, path_group))->anchor;
        if (on_paper++ < MOST_FULL_PATHS && !repeats_earlier_concern(view->path_groups, i))
            add_path(view, block, path_group);
        else
            add_path_briefly(view, block, path_group);
    }
}

/* Sources with the same lead look alike, so paper has only the first of them. */
static void add_whole_sources(const PfLatencyView *view, PfBlock *section)
{
    g_autoptr(GHashTable) on_paper = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) others = g_ptr_array_new();

    pf_add_heading(section, 1,
                   view->traffic->is_pipeline ? "The whole pipeline" : "The requests side by side");
    for (guint i = 0; i < MIN(view->leads->len, MOST_WHOLE_SOURCES); i++) {
        PfSourcePath *lead = view->leads->pdata[i];

        if (g_hash_table_size(on_paper) < MOST_FULL_PATHS &&
            g_hash_table_add(on_paper, (gpointer)lead->path->subject))
            pf_add_pipeline_charts(view, section, lead);
        else
            g_ptr_array_add(others, lead);
    }

    PfBlock *fold = others->len > 0 ? pf_add_page_fold(section, "The same in other sources") : NULL;
    for (guint i = 0; i < others->len; i++)
        pf_add_pipeline_charts(view, fold, others->pdata[i]);
}

static gboolean has_whole_to_show(const PfLatencyView *view)
{
    for (guint i = 0; i < view->leads->len; i++) {
        const GPtrArray *paths = ((const PfSourcePath *)view->leads->pdata[i])->profile->paths;
        size_t subjects = 0;

        for (guint j = 0; j < paths->len; j++) {
            const PfLatencyPath *path = paths->pdata[j];

            subjects += !path->is_total && path->latency.count > 0;
        }
        if (view->traffic->is_pipeline || subjects > 1)
            return TRUE;
    }
    return FALSE;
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

static void draw_traffic(const PfLatencyView *view, PfBlock *section)
{
    pf_latency_add_conclusions(view, section);

    const char *tables_anchor = pf_latency_add_tables(view, section);
    add_paths(view, section);
    if (has_whole_to_show(view))
        add_whole_sources(view, section);
    link_watched(view, tables_anchor);
}

static const PfTraffic *traffic_of(const PfSource *source)
{
    return pf_latency_profile(source)->log->traffic;
}

/* Returns: (transfer container): the PfTraffic of the drawn sources, each once. */
static GPtrArray *list_traffic(const PfPresentation *presentation)
{
    GPtrArray *all = g_ptr_array_new();

    for (size_t i = 0; i < presentation->drawn; i++) {
        const PfTraffic *traffic = traffic_of(presentation->sources->pdata[i]);

        if (!g_ptr_array_find(all, traffic, NULL))
            g_ptr_array_add(all, (gpointer)traffic);
    }
    return all;
}

static void draw_together(const PfPresentation *presentation)
{
    g_autoptr(GPtrArray) all = list_traffic(presentation);

    for (guint i = 0; i < all->len; i++) {
        const PfTraffic *traffic = all->pdata[i];

        if (all->len > 1)
            pf_add_heading(presentation->section, 1, traffic->title);
        draw_traffic(pf_latency_view_new(presentation, traffic), presentation->section);
    }
}

static void open_section(const PfPresentation *presentation)
{
    g_autoptr(GPtrArray) all = list_traffic(presentation);
    PfText *method = pf_text(presentation->arena, "*Latency tails.*");

    pf_section_add_control(presentation->section, PF_CONTROL_FILTER, "path",
                           ((const PfTraffic *)all->pdata[0])->is_pipeline ? "Paths" : "Requests");
    for (guint i = 0; i < all->len; i++)
        pf_text_append(method, " %s", ((const PfTraffic *)all->pdata[i])->method);
    pf_text_append(method,
                   " Percentiles are not interpolated. A part's share of the tail is its mean from "
                   "p%d up, less its mean in the rest, over the same for the whole latency.",
                   PF_TAIL_PERCENTILE);
    pf_list_add(presentation->methods, method);
}

static void fill_card(const PfPresentation *presentation, gpointer source)
{
    pf_latency_fill_card(pf_latency_view_new(presentation, traffic_of(source)));
}

const PfSectionParts pf_latency_section = {
    .most_drawn = PF_MOST_OVERLAID,
    .overview_columns = pf_latency_overview_columns,
    .open = open_section,
    .fill_card = fill_card,
    .fill_overview_row = pf_latency_fill_overview_row,
    .draw_together = draw_together,
};
