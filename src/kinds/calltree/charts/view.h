/* One source as the section shows it: what several of its charts need. Every figure is of tonight's
 * side, the median of all tonight's runs. */
#pragma once

#include "kinds/calltree/analysis/differences.h"
#include "kinds/calltree/analysis/regions.h"
#include "kinds/calltree/analysis/trend.h"
#include "report/kind.h"

#define PF_LONGEST_IN_SENTENCE 64
#define PF_LONGEST_IN_TOOLTIP 240

typedef struct {
    PfArena *arena;
    const PfSource *source;
    const PfCallAnalysis *analysis;
    const PfCallIndex *index;
    const PfCallSide *side;
    size_t top;
    size_t share;   /* of the section's room, it has one part in so many */
    unsigned level; /* of its headings */
    gboolean is_sampled;
    const char *thing; /* what a name in the tree is: "region" or "function" */

    /* The rest is unset unless tonight has a total above zero. */
    gboolean has_tree;
    const char *unit;
    const char *noun;                      /* what is measured: "time", or the metric's name */
    const GArray *regions;                 /* PfRegion: the top ones by exclusive value */
    PfColour colours[PF_FOLLOWED_REGIONS]; /* of the first regions */
    guint *heaviest_child;                 /* by path; PF_EMPTY_PATH for a leaf */
    gboolean *is_hot;                      /* by path: on the hot path */
    const PfCallDifferences *differences;  /* (nullable) */
} PfCallView;

PfCallView *pf_call_view_new(const PfPresentation *presentation, const PfSource *source);

const PfRegion *pf_call_view_region(const PfCallView *self, guint position);

/* Returns: the colour of the region that @path ends in; unset for most. */
PfColour pf_call_view_colour(const PfCallView *self, guint path);

/* Returns: @value as a percentage of the total. */
double pf_call_view_percent(const PfCallView *self, double value);

/* Returns: @text, bounded to @characters, for as long as the view's arena lasts. */
const char *pf_call_view_text(const PfCallView *self, const char *text, size_t characters);

/* Each names @path in a bounded length: by its last name, marked if it ran on a GPU; by its label;
 * or by its subject. */
const char *pf_call_view_name(const PfCallView *self, guint path);
const char *pf_call_view_label(const PfCallView *self, guint path);
const char *pf_call_view_subject(const PfCallView *self, guint path);

/* Returns: how to tell @run from its neighbours: its commit, or else its id. */
const char *pf_call_view_run(const PfCallView *self, const PfCallRun *run);

/* Returns: @seconds since 1970 as a date and time; or NULL, if they are none. */
const char *pf_call_view_date(const PfCallView *self, double seconds);
