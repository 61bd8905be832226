/* Small pieces of a section that several kinds of data have alike. */
#pragma once

#include "base/names.h"
#include "report/check.h"
#include "report/document.h"
#include "report/plot.h"

/* Appends an empty paragraph to @parent. Returns: its text. */
PfText *pf_begin_paragraph(PfBlock *parent);

/* Appends the first few of @names as "a, b and 3 more". */
void pf_text_append_names(PfText *text, const PfNames *names, size_t most);

/* Appends a tile that has @count above the label that agrees with it. */
void pf_facts_add_count(PfBlock *facts, double count, const char *singular, const char *plural);

/* @columns ends with {NULL}. */
void pf_table_add_columns(PfTable *table, const PfColumn *columns);

/* Each appends a cell, which is empty if @check is NULL: the change; the verdict, in its colour;
 * or, where no verdict follows it, the change in that colour. */
void pf_cell_change(PfTableRow *row, const PfCheck *check);
void pf_cell_verdict(PfTableRow *row, const PfCheck *check);
void pf_cell_coloured_change(PfTableRow *row, const PfCheck *check);

/* Adds the doubles of @values at x = 1, 2 and so on, thinned to the extremes of @stretches. */
void pf_series_add_in_order(PfSeries *series, const GArray *values, size_t stretches);

/* Returns: whether values from @least to @most read better on a logarithmic axis. */
gboolean pf_spans_decades(double least, double most);
