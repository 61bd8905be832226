/* One source as the section shows it: what several of its charts need. */
#pragma once

#include "kinds/calltree/analysis/changes.h"
#include "report/kind.h"

/* So many regions have a colour of their own. */
#define PF_COLOURED_REGIONS 6U

/* All call paths of the newest run that end in one name. */
typedef struct {
    const char *name;
    double exclusive;
    guint path_count;
    gboolean is_gpu;
    PfColour colour; /* unset beyond the coloured ones */
} PfRegion;

typedef struct {
    PfArena *arena;
    const PfSource *source;
    const PfCallAnalysis *analysis;
    const PfCallProfile *newest;
    size_t top;
    size_t share;   /* of the section's room, it has one part in so many */
    unsigned level; /* of its headings */

    /* The rest is unset unless the newest run has a total above zero. */
    gboolean has_tree;
    const char *unit;
    const char *noun; /* what is measured: "time", or the metric's name */
    GArray *regions;  /* PfRegion: the top ones by exclusive value */
    guint region_count;
    guint *heaviest_child;        /* by node; PF_NO_NODE for a leaf */
    gboolean *is_hot;             /* by node: on the hot path */
    guint hot_end;                /* the hot path's last node */
    const PfCallChanges *changes; /* (nullable) */
} PfCallView;

PfCallView *pf_call_view_new(const PfPresentation *presentation, const PfSource *source);

const PfRegion *pf_call_view_region(const PfCallView *self, guint position);

/* Returns: the position of the coloured region @name, or PF_COLOURED_REGIONS. */
guint pf_call_view_find_region(const PfCallView *self, const char *name);

/* Returns: the colour of the region @name; unset for most. */
PfColour pf_call_view_colour(const PfCallView *self, const char *name);

/* Returns: @value as a percentage of the newest run's total. */
double pf_call_view_percent(const PfCallView *self, double value);

/* Returns: the name of @node, bounded in length, and marked if it ran on a GPU. */
const char *pf_call_view_label(const PfCallView *self, guint node);

/* Returns: @text, without its middle if it has more than @limit characters. */
const char *pf_abridged(PfArena *arena, const char *text, size_t limit);

#define PF_LONGEST_IN_SENTENCE 48
#define PF_LONGEST_IN_TOOLTIP 240

/* Both name a path of @analysis in a bounded length: briefly for a sentence, or in full. */
const char *pf_brief_path(PfArena *arena, const PfCallAnalysis *analysis, guint path);
const char *pf_whole_path(PfArena *arena, const PfCallAnalysis *analysis, guint path);

/* Returns: how to tell @run from its neighbours: its commit, or else its id. */
const char *pf_run_label(PfArena *arena, const PfCallRun *run);

/* Returns: the value of @item (nullable) for people: a date is spelt out. */
const char *pf_metadata_shown(PfArena *arena, const PfMetadata *item);
