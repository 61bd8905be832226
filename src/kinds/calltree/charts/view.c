#include "kinds/calltree/charts/view.h"

#include "base/owned.h"
#include "base/words.h"

#include <math.h>

/* The hot path goes on while a child has this share of its parent. */
#define HOT_SHARE 0.33

/* The built-in palette repeats after so many colours. */
#define DISTINCT_COLOURS 8

#define LONGEST_RUN_LABEL 24
#define LATEST_DATE 253402300799.0

const char *pf_call_view_text(const PfCallView *self, const char *text, size_t characters)
{
    return pf_arena_abridge(self->arena, text, characters);
}

const char *pf_call_view_name(const PfCallView *self, guint path)
{
    const PfCallNode *node = self->index->path_nodes[path];
    const char *name = pf_call_view_text(self, node->name, PF_LONGEST_IN_TOOLTIP);

    return node->is_gpu ? pf_arena_printf(self->arena, "%s [GPU]", name) : name;
}

const char *pf_call_view_label(const PfCallView *self, guint path)
{
    return pf_call_view_text(self, self->index->labels[path], PF_LONGEST_IN_TOOLTIP);
}

const char *pf_call_view_subject(const PfCallView *self, guint path)
{
    return pf_call_view_text(self, self->index->subjects[path], PF_LONGEST_IN_TOOLTIP);
}

const char *pf_call_view_run(const PfCallView *self, const PfCallRun *run)
{
    g_autofree char *label = pf_short_commit(run->commit[0] != '\0' ? run->commit : run->id);

    return pf_call_view_text(self, label, LONGEST_RUN_LABEL);
}

const char *pf_call_view_date(const PfCallView *self, double seconds)
{
    if (!(seconds > 0 && seconds < LATEST_DATE))
        return NULL;

    g_autoptr(GDateTime) date = g_date_time_new_from_unix_utc((gint64)seconds);
    return pf_arena_own(self->arena, g_date_time_format(date, "%Y-%m-%d %H:%M"), g_free);
}

const PfRegion *pf_call_view_region(const PfCallView *self, guint position)
{
    return &g_array_index(self->regions, PfRegion, position);
}

PfColour pf_call_view_colour(const PfCallView *self, guint path)
{
    for (guint i = 0; i < MIN(self->regions->len, PF_FOLLOWED_REGIONS); i++) {
        if (pf_call_view_region(self, i)->number == self->index->path_regions[path])
            return self->colours[i];
    }
    return PF_COLOUR_NONE;
}

double pf_call_view_percent(const PfCallView *self, double value)
{
    return 100 * value / self->side->total;
}

/* A region keeps its colour from source to source for as long as the palette lasts. */
static void colour_regions(PfCallView *self, PfDocument *document)
{
    guint count = MIN(self->regions->len, PF_FOLLOWED_REGIONS);
    gboolean is_taken[DISTINCT_COLOURS] = {FALSE};
    guint spare = 0;

    for (guint i = 0; i < count; i++) {
        PfColour colour =
            pf_document_colour(document, "region", pf_call_view_region(self, i)->name);

        if (colour - PF_COLOUR_SERIES < DISTINCT_COLOURS) {
            self->colours[i] = colour;
            is_taken[colour - PF_COLOUR_SERIES] = TRUE;
        }
    }
    for (guint i = 0; i < count; i++) {
        if (self->colours[i] != PF_COLOUR_NONE)
            continue;
        while (spare + 1 < DISTINCT_COLOURS && is_taken[spare])
            spare++;
        self->colours[i] = PF_COLOUR_SERIES + spare++;
    }
}

static void find_hot_path(PfCallView *self)
{
    guint count = self->index->path_count;
    const double *inclusive = self->side->inclusive;
    guint *heaviest = pf_arena_own(self->arena, g_new0(guint, count), g_free);

    for (guint path = 1; path < count; path++) {
        guint *best = &heaviest[pf_paths_parent(self->index->paths, path)];

        if (pf_call_side_has(self->side, path) &&
            (*best == PF_EMPTY_PATH || inclusive[path] > inclusive[*best]))
            *best = path;
    }

    self->heaviest_child = heaviest;
    self->is_hot = pf_arena_own(self->arena, g_new0(gboolean, count), g_free);
    for (guint hot = heaviest[PF_EMPTY_PATH]; hot != PF_EMPTY_PATH; hot = heaviest[hot]) {
        self->is_hot[hot] = TRUE;
        if (inclusive[heaviest[hot]] < HOT_SHARE * inclusive[hot])
            break;
    }
}

PfCallView *pf_call_view_new(const PfPresentation *presentation, const PfSource *source)
{
    PfCallView *self = pf_arena_new0(presentation->arena, PfCallView);
    const PfCallAnalysis *analysis = pf_call_analysis_of(source);
    gboolean is_sampled = analysis->newest->run->is_sampled;

    *self = (PfCallView){
        .arena = presentation->arena,
        .source = source,
        .analysis = analysis,
        .index = analysis->index,
        .side = analysis->side,
        .top = presentation->top,
        .share = presentation->drawn,
        .level = presentation->level,
        .is_sampled = is_sampled,
        .thing = is_sampled ? "function" : "region",
        .has_tree = isfinite(analysis->side->total) && analysis->side->total > 0,
    };
    if (!self->has_tree)
        return self;

    self->unit = analysis->metric->unit;
    self->noun = pf_call_metric_noun(analysis->metric);
    self->regions = analysis->top_regions;
    self->differences = analysis->differences;
    colour_regions(self, presentation->document);
    find_hot_path(self);
    return self;
}
