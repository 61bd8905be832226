/* A table of the document. Strings follow the rule in document.h. */
#pragma once

#include "report/colour.h"
#include "report/facets.h"
#include "report/quantity.h"
#include "report/text.h"

typedef enum {
    PF_COLUMN_TEXT,   /* wraps */
    PF_COLUMN_NAME,   /* gives way when room is short: a long name loses its middle */
    PF_COLUMN_NUMBER, /* right-aligned and never broken */
} PfColumnType;

typedef struct {
    const char *title;
    PfColumnType type;
} PfColumn;

typedef struct {
    const char *text;
    const char *tooltip; /* (nullable): the whole name */
    const char *link;    /* (nullable): the anchor of a block */
    double value;        /* what the cell sorts by; NaN sorts by text */
    double bar;          /* from 0 to 1: a bar behind the text; NaN for none */
    PfColour colour;     /* of the text */
    PfColour swatch;     /* a dot before the text, tying the row to a chart */
    unsigned indent;     /* depth in a tree */
    gboolean strong;
} PfCell;

typedef struct {
    PfArena *arena;
    GPtrArray *cells; /* PfCell, one for each column */
    PfFacets facets;
} PfTableRow;

typedef struct {
    PfArena *arena;
    const char *title;    /* (nullable) */
    PfText *caption;      /* (nullable): how to read it, and what was left out */
    GArray *columns;      /* PfColumn */
    GPtrArray *rows;      /* PfTableRow */
    gboolean keeps_order; /* the order of the rows carries meaning, so readers cannot sort them */
} PfTable;

PfTable *pf_table_new(PfArena *arena, const char *title);
void pf_table_add_column(PfTable *self, PfColumnType type, const char *title);
PfTableRow *pf_table_add_row(PfTable *self);

/* Each appends the row's next cell and returns it for further settings. */
PfCell *pf_cell_text(PfTableRow *row, const char *text);
PfCell *pf_cell_name(PfTableRow *row, const char *shown, const char *whole);
PfCell *pf_cell_figure(PfTableRow *row, double value, PfFigure figure);
PfCell *pf_cell_quantity(PfTableRow *row, double value, const char *unit);

/* Removes the columns in which every cell is empty or a dash. */
void pf_table_drop_empty_columns(PfTable *self);
