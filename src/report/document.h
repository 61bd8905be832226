/* The report as its readers see it: a tree of blocks that every page-like output walks.
 *
 * All of it lives in the document's arena. Functions copy the strings that they are given. A
 * string assigned to a field is borrowed: use a literal, the arena, or a source's model. Strings
 * may hold any bytes; each output makes them printable and escapes them. */
#pragma once

#include "report/chart.h"
#include "report/facets.h"
#include "report/table.h"

typedef enum {
    /* Containers */
    PF_BLOCK_SECTION, /* title, controls, children */
    PF_BLOCK_GROUP,   /* children that share facets; with a title, the page folds them away */
    PF_BLOCK_GRID, /* children (charts, or cards) side by side in `columns`; title, text optional */
    /* Leaves */
    PF_BLOCK_HEADING,   /* title; level 1 is directly below a section, level 2 below that */
    PF_BLOCK_PARAGRAPH, /* text */
    PF_BLOCK_NOTE,      /* a box in `colour`: title (a word or two), text */
    PF_BLOCK_LIST,      /* items */
    PF_BLOCK_FACTS,     /* items as a strip of tiles: the tag is the label, the text the figure */
    PF_BLOCK_TABLE,     /* table */
    PF_BLOCK_CHART,     /* chart */
    PF_BLOCK_CARD,      /* a headline on page one: title, text, optional chart, link to more */
    PF_BLOCK_FINDING,   /* title (its word) in `colour`, text (the headline), items (its facts),
                         * optional chart, link to the evidence */
    PF_BLOCK_CODE,      /* title: lines to copy */
} PfBlockType;

typedef struct {
    const char *tag; /* (nullable): a word before the text, in @colour, instead of a bullet */
    PfColour colour;
    PfText *text;
    const char *link; /* (nullable): the anchor of the evidence */
} PfItem;

/* A control acts on all in its section that has its facet, or is named after one of its values:
 * see facets.h. */
typedef enum {
    PF_CONTROL_TOGGLES, /* a check box for each value; all start checked */
    PF_CONTROL_SWITCH,  /* one value at a time, starting with the first; without script, all show */
    PF_CONTROL_FILTER,  /* a regular expression that the value must match */
    PF_CONTROL_MINIMUM, /* the least number that the value must reach */
    PF_CONTROL_SORT_UP, /* an entry of the section's one menu, which reorders grids' children */
} PfControlType;

typedef struct {
    PfControlType type;
    const char *facet;
    const char *label;
} PfControl;

typedef struct PfDocument PfDocument;

typedef struct {
    PfBlockType type;
    PfDocument *document;
    PfArena *arena;
    const char *anchor; /* (nullable): unique in the document; sections and headings have one */
    PfFacets facets;
    gboolean page_only; /* shown in the HTML page alone: more than paper has room for */

    const char *title;
    PfText *text;
    const char *link;
    PfColour colour;
    unsigned level;
    unsigned columns;
    GPtrArray *children; /* PfBlock */
    GPtrArray *items;    /* PfItem */
    GArray *controls;    /* PfControl */
    PfTable *table;
    PfChart *chart;
} PfBlock;

struct PfDocument {
    PfArena *arena;
    const char *title;
    const char *date;
    const char *label;       /* (nullable) */
    const char *description; /* (nullable) */
    PfBlock *verdict;        /* a note: the line under the title */
    PfBlock *summary;        /* a group: the rest of page one */
    GPtrArray *sections;     /* PfBlock */
    GHashTable *anchors;     /* private */
    GHashTable *palettes;    /* private */
};

PfDocument *pf_document_new(const char *title, const char *date);
void pf_document_free(PfDocument *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfDocument, pf_document_free)

PfBlock *pf_document_add_section(PfDocument *self, const char *title);

/* Returns: the colour of @name among the things of @family ("source", "stage"), the same at every
 * call. A family's colours are handed out in the order of first use. */
PfColour pf_document_colour(PfDocument *self, const char *family, const char *name);

/* Gives @block an anchor made from @words, unless it has one. Returns: its anchor. */
const char *pf_block_anchor(PfBlock *block, const char *words);

/* Returns: (transfer full): the anchor of the first block that asks for one made from @words. It
 * has only lower-case ASCII letters, digits and hyphens, so that it needs no escaping anywhere. */
char *pf_anchor_of(const char *words);

/* Returns: (transfer full): an anchor made from @words that is neither a block's nor in the set
 * @also_taken, which may be NULL. */
char *pf_unused_anchor(const PfDocument *document, GHashTable *also_taken, const char *words);

void pf_section_add_control(PfBlock *section, PfControlType type, const char *facet,
                            const char *label);

/* Each appends a block to the container @parent and returns it. Formats are pf_text's. */
PfBlock *pf_add_group(PfBlock *parent, const char *fold_title);
PfBlock *pf_add_grid(PfBlock *parent, unsigned columns);
PfBlock *pf_add_heading(PfBlock *parent, unsigned level, const char *title);
PfBlock *pf_add_paragraph(PfBlock *parent, const char *format, ...) G_GNUC_PRINTF(2, 3);
PfBlock *pf_add_note(PfBlock *parent, PfColour colour, const char *title, PfText *text);
PfBlock *pf_add_list(PfBlock *parent);
PfBlock *pf_add_facts(PfBlock *parent);
PfBlock *pf_add_table(PfBlock *parent, PfTable *table);
PfBlock *pf_add_chart(PfBlock *parent, PfChart *chart);
PfBlock *pf_add_card(PfBlock *parent, const char *title, PfText *text);
PfBlock *pf_add_finding_block(PfBlock *parent, PfColour colour, const char *word, PfText *headline);
PfBlock *pf_add_code(PfBlock *parent, const char *lines);

/* Appends a group that the page folds away under @title, and that other outputs leave out. */
PfBlock *pf_add_page_fold(PfBlock *parent, const char *title);

PfItem *pf_list_add(PfBlock *list, PfText *text);
PfItem *pf_facts_add(PfBlock *facts, const char *label, const char *figure);
