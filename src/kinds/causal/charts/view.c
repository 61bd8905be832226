#include "kinds/causal/charts/view.h"

#include "base/owned.h"
#include "base/words.h"
#include "stats/moments.h"

#include <string.h>

#define BRIEF_NAME_CHARACTERS 64

gboolean pf_causal_is_line(const char *name)
{
    const char *colon = strrchr(name, ':');

    return colon != NULL && colon[1] != '\0' && colon[1 + strspn(colon + 1, G_CSET_DIGITS)] == '\0';
}

static const char *common_folder(PfArena *arena, const GPtrArray *subjects)
{
    const char *first = NULL;
    size_t length = 0;

    for (guint i = 0; i < subjects->len; i++) {
        const char *name = ((const PfSubject *)subjects->pdata[i])->name;
        if (!pf_causal_is_line(name) || strchr(name, '/') == NULL)
            continue;
        if (first == NULL) {
            first = name;
            length = strlen(name);
        }
        length = pf_shared_folder_length(name, first, length);
    }
    return length > 1 ? pf_arena_own(arena, g_strndup(first, length), g_free) : "";
}

static int compare_promise(gconstpointer a, gconstpointer b)
{
    const PfCurve *left = *(PfCurve *const *)a;
    const PfCurve *right = *(PfCurve *const *)b;

    if (left->effect != right->effect)
        return (int)right->effect - (int)left->effect;
    if (left->effect == PF_EFFECT_CONTENTION)
        return pf_order(-left->slope.estimate.high, -right->slope.estimate.high);
    return pf_order(-left->slope.estimate.low, -right->slope.estimate.low);
}

/* A source may pool both modes; the word follows the best-ranked subject, or the first tried. */
static const char *choose_noun(const PfCausalAnalysis *analysis)
{
    const PfSubject *typical = analysis->ranked->len > 0 ? analysis->ranked->pdata[0] : NULL;

    for (size_t i = 0; typical == NULL && i < analysis->subject_count; i++) {
        if (analysis->subjects[i].counts->experiments > 0)
            typical = &analysis->subjects[i];
    }
    return typical == NULL || pf_causal_is_line(typical->name) ? "line" : "function";
}

PfCausalView *pf_causal_view_new(const PfPresentation *presentation, const PfSource *source)
{
    PfCausalView *self = pf_arena_new0(presentation->arena, PfCausalView);

    self->document = presentation->document;
    self->arena = presentation->arena;
    self->top = presentation->top;
    self->source = source;
    self->profile = source->model;
    self->analysis = self->profile->analysis;
    self->noun = choose_noun(self->analysis);
    self->folder = common_folder(self->arena, self->analysis->ranked);
    if (self->folder[0] == '\0')
        self->folder = common_folder(self->arena, self->analysis->hottest);

    GPtrArray *curves = self->analysis->curves;
    self->by_promise = pf_arena_list(self->arena);
    g_ptr_array_extend(self->by_promise, curves, NULL, NULL);
    g_ptr_array_sort(self->by_promise, compare_promise);
    for (guint i = 0; i < curves->len; i++) {
        const PfCurve *curve = curves->pdata[i];

        self->helping += curve->effect == PF_EFFECT_HELPS;
        self->contending += curve->effect == PF_EFFECT_CONTENTION;
        self->has_several_contexts |=
            strcmp(curve->context, ((const PfCurve *)curves->pdata[0])->context) != 0;
    }
    return self;
}

const char *pf_causal_short_name(const PfCausalView *self, const char *name)
{
    static const char *const replacements[][2] = {
        {"std::__cxx11::", "std::"},
        {"std::__1::", "std::"},
        {"basic_string<char, std::char_traits<char>, std::allocator<char> >", "string"},
        {"basic_string<char, std::char_traits<char>, std::allocator<char>>", "string"},
    };
    g_autoptr(GString) shown =
        g_string_new(g_str_has_prefix(name, self->folder) ? name + strlen(self->folder) : name);

    for (size_t i = 0; i < G_N_ELEMENTS(replacements); i++)
        g_string_replace(shown, replacements[i][0], replacements[i][1], 0);
    return pf_arena_copy(self->arena, shown->str);
}

const char *pf_causal_brief_name(const PfCausalView *self, const char *name)
{
    return pf_arena_abridge(self->arena, pf_causal_short_name(self, name), BRIEF_NAME_CHARACTERS);
}

PfColour pf_causal_context_colour(const PfCausalView *self, const PfCurve *curve)
{
    return pf_document_colour(self->document, "progress point", curve->context);
}

const char *pf_effect_word(PfEffect effect)
{
    if (effect == PF_EFFECT_UNCLEAR)
        return "unclear";
    return effect == PF_EFFECT_HELPS ? "helps" : "contention";
}

PfColour pf_effect_colour(PfEffect effect)
{
    if (effect == PF_EFFECT_UNCLEAR)
        return PF_COLOUR_MUTED;
    return effect == PF_EFFECT_HELPS ? PF_COLOUR_ACCENT : PF_COLOUR_INK;
}

PfFigure pf_slope_figure(double slope)
{
    return pf_fixed(slope, 3);
}

/* A reader may anchor a filter to the name as shown, or to the whole one. */
void pf_causal_add_subject_facets(PfFacets *facets, const PfCausalView *self,
                                  const PfSubject *subject)
{
    const char *shown = pf_causal_short_name(self, subject->name);

    pf_facets_add(facets, "subject", shown);
    if (!g_str_equal(shown, subject->name))
        pf_facets_add(facets, "subject", subject->name);
}

void pf_causal_add_curve_facets(PfFacets *facets, const PfCausalView *self, const PfCurve *curve)
{
    pf_facets_add(facets, "point", pf_names_get(self->profile->points, curve->point));
    pf_facets_add_number(facets, "points", curve->level_count);
}

PfBar *pf_causal_add_curve_row(const PfForest *forest, const PfCausalView *self,
                               const PfCurve *curve, PfEstimate estimate, PfColour colour)
{
    const char *name = curve->subject->name;
    PfBar *row = pf_forest_add(forest, pf_causal_short_name(self, name),
                               pf_arena_printf(self->arena, "%s, at %s", name, curve->context),
                               estimate, colour);

    row->detail = self->has_several_contexts ? pf_causal_short_name(self, curve->context) : NULL;
    pf_causal_add_curve_facets(&row->facets, self, curve);
    return row;
}
