/* One causal source as the parts of its section see it. */
#pragma once

#include "kinds/causal/analysis/analysis.h"
#include "report/forest.h"
#include "report/kind.h"

typedef struct {
    PfDocument *document;
    PfArena *arena;
    size_t top;
    const PfSource *source;
    const PfCausalProfile *profile;
    const PfCausalAnalysis *analysis;
    const char *noun;      /* what was experimented on: "line" or "function" */
    const char *folder;    /* that all its lines with a curve share */
    GPtrArray *by_promise; /* PfCurve: the surest gain first, the surest contention last */
    size_t helping, contending;
    gboolean has_several_contexts;
} PfCausalView;

/* The presentation's arena owns the result. */
PfCausalView *pf_causal_view_new(const PfPresentation *presentation, const PfSource *source);

/* Returns: @name without the common folder and the noise of C++'s library names. */
const char *pf_causal_short_name(const PfCausalView *self, const char *name);

/* Returns: the short name, cut down further to stand in a sentence. */
const char *pf_causal_brief_name(const PfCausalView *self, const char *name);

gboolean pf_causal_is_line(const char *name);
PfColour pf_causal_context_colour(const PfCausalView *self, const PfCurve *curve);
const char *pf_effect_word(PfEffect effect);
PfColour pf_effect_colour(PfEffect effect);
PfFigure pf_slope_figure(double slope);

/* Each adds what the section's controls go by. */
void pf_causal_add_subject_facets(PfFacets *facets, const PfCausalView *self,
                                  const PfSubject *subject);
void pf_causal_add_curve_facets(PfFacets *facets, const PfCausalView *self, const PfCurve *curve);

/* Adds a row that is named after @curve. */
PfBar *pf_causal_add_curve_row(const PfForest *forest, const PfCausalView *self,
                               const PfCurve *curve, PfEstimate estimate, PfColour colour);
