#include "kinds/calltree/charts/view.h"

#include "base/names.h"
#include "stats/ranking.h"

#include <math.h>
#include <string.h>

/* The hot path goes on while a child has this share of its parent. */
#define HOT_SHARE 0.33

/* The built-in palette repeats after so many colours. */
#define DISTINCT_COLOURS 8

#define LONGEST_RUN_LABEL 24
#define SHORT_COMMIT 10
#define LATEST_DATE 253402300799.0

const char *pf_abridged(PfArena *arena, const char *text, size_t limit)
{
    glong length = g_utf8_strlen(text, -1);
    glong half = (glong)limit / 2;

    if ((size_t)length <= limit)
        return text;
    return pf_arena_printf(arena, "%.*s…%s", (int)(g_utf8_offset_to_pointer(text, half) - text),
                           text, g_utf8_offset_to_pointer(text, length - half + 1));
}

const char *pf_brief_path(PfArena *arena, const PfCallAnalysis *analysis, guint path)
{
    return pf_abridged(arena, pf_call_analysis_short_name(analysis, arena, path),
                       PF_LONGEST_IN_SENTENCE);
}

const char *pf_whole_path(PfArena *arena, const PfCallAnalysis *analysis, guint path)
{
    return pf_abridged(arena, analysis->subjects[path], PF_LONGEST_IN_TOOLTIP);
}

const char *pf_run_label(PfArena *arena, const PfCallRun *run)
{
    const char *text = run->commit;

    if (strspn(text, "0123456789abcdef") > LONGEST_RUN_LABEL)
        return pf_arena_printf(arena, "%.*s", SHORT_COMMIT, text);
    return pf_abridged(arena, text[0] != '\0' ? text : run->id, LONGEST_RUN_LABEL);
}

const char *pf_metadata_shown(PfArena *arena, const PfMetadata *item)
{
    if (item == NULL)
        return "–";
    if (!item->is_date || !(item->number > 0 && item->number < LATEST_DATE))
        return pf_abridged(arena, item->text, PF_LONGEST_IN_TOOLTIP);

    g_autoptr(GDateTime) date = g_date_time_new_from_unix_utc((gint64)item->number);
    return pf_arena_own(arena, g_date_time_format(date, "%Y-%m-%d %H:%M"), g_free);
}

const PfRegion *pf_call_view_region(const PfCallView *self, guint position)
{
    return &g_array_index(self->regions, PfRegion, position);
}

guint pf_call_view_find_region(const PfCallView *self, const char *name)
{
    for (guint i = 0; i < MIN(self->regions->len, PF_COLOURED_REGIONS); i++) {
        if (strcmp(pf_call_view_region(self, i)->name, name) == 0)
            return i;
    }
    return PF_COLOURED_REGIONS;
}

PfColour pf_call_view_colour(const PfCallView *self, const char *name)
{
    guint position = pf_call_view_find_region(self, name);

    return position < PF_COLOURED_REGIONS ? pf_call_view_region(self, position)->colour
                                          : PF_COLOUR_NONE;
}

double pf_call_view_percent(const PfCallView *self, double value)
{
    return 100 * value / self->newest->total;
}

const char *pf_call_view_label(const PfCallView *self, guint node)
{
    const PfCallNode *own = &self->newest->run->nodes[node];
    const char *name = pf_abridged(self->arena, own->name, PF_LONGEST_IN_TOOLTIP);

    return own->is_gpu ? pf_arena_printf(self->arena, "%s [GPU]", name) : name;
}

static void rank_regions(PfCallView *self)
{
    const PfCallRun *run = self->newest->run;
    g_autoptr(PfNames) names = pf_names_new();
    g_autofree PfRegion *regions = g_new0(PfRegion, run->node_count);
    g_autofree double *scores = g_new0(double, run->node_count);

    for (guint node = 0; node < run->node_count; node++) {
        guint id = pf_names_add(names, run->nodes[node].name);

        regions[id].name = run->nodes[node].name;
        regions[id].exclusive += self->newest->exclusive[node];
        regions[id].path_count++;
        regions[id].is_gpu |= run->nodes[node].is_gpu;
        scores[id] = regions[id].exclusive;
    }
    self->region_count = pf_names_count(names);

    g_autoptr(GArray) highest = pf_highest(scores, self->region_count, 0, self->top);
    self->regions = pf_arena_array(self->arena, sizeof(PfRegion));
    for (guint i = 0; i < highest->len; i++)
        g_array_append_vals(self->regions, &regions[pf_index_at(highest, i)], 1);
}

/* A region keeps its colour from source to source for as long as the palette lasts. */
static void colour_regions(PfCallView *self, PfDocument *document)
{
    PfRegion *regions = (PfRegion *)self->regions->data;
    guint count = MIN(self->regions->len, PF_COLOURED_REGIONS);
    gboolean is_taken[DISTINCT_COLOURS] = {FALSE};
    guint spare = 0;

    for (guint i = 0; i < count; i++) {
        PfColour colour = pf_document_colour(document, "region", regions[i].name);

        if (colour - PF_COLOUR_SERIES < DISTINCT_COLOURS) {
            regions[i].colour = colour;
            is_taken[colour - PF_COLOUR_SERIES] = TRUE;
        }
    }
    for (guint i = 0; i < count; i++) {
        if (regions[i].colour != PF_COLOUR_NONE)
            continue;
        while (spare + 1 < DISTINCT_COLOURS && is_taken[spare])
            spare++;
        regions[i].colour = PF_COLOUR_SERIES + spare++;
    }
}

static void find_hot_path(PfCallView *self)
{
    const PfCallRun *run = self->newest->run;
    const double *inclusive = self->newest->inclusive;
    guint *heaviest = pf_arena_own(self->arena, g_new0(guint, run->node_count), g_free);
    guint hot = PF_NO_NODE;

    for (guint node = 0; node < run->node_count; node++) {
        guint parent = run->nodes[node].parent;
        guint *best = parent != PF_NO_NODE ? &heaviest[parent] : &hot;

        heaviest[node] = PF_NO_NODE;
        if (*best == PF_NO_NODE || inclusive[node] > inclusive[*best])
            *best = node;
    }

    self->heaviest_child = heaviest;
    self->is_hot = pf_arena_own(self->arena, g_new0(gboolean, run->node_count), g_free);
    while (hot != PF_NO_NODE) {
        guint next = heaviest[hot];

        self->is_hot[hot] = TRUE;
        self->hot_end = hot;
        hot =
            next != PF_NO_NODE && inclusive[next] >= HOT_SHARE * inclusive[hot] ? next : PF_NO_NODE;
    }
}

PfCallView *pf_call_view_new(const PfPresentation *presentation, const PfSource *source)
{
    PfCallView *self = pf_arena_new0(presentation->arena, PfCallView);
    const PfCallAnalysis *analysis = pf_call_analysis_of(source);

    *self = (PfCallView){presentation->arena, source,     analysis,  analysis->newest,
                         presentation->top,   .share = 1, .level = 1};
    self->has_tree = isfinite(self->newest->total) && self->newest->total > 0;
    if (!self->has_tree)
        return self;

    self->unit = analysis->metric->unit;
    self->noun = pf_call_metric_noun(analysis->metric);
    rank_regions(self);
    colour_regions(self, presentation->document);
    find_hot_path(self);
    self->changes = pf_call_changes_new(self->arena, source, self->top);
    return self;
}
