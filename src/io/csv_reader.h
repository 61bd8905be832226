/* Streams the records of a CSV file, as a program wrote it or as a spreadsheet saved it.
 *
 * The header may stand below a title. Commas, semicolons or tabs separate the cells, or whatever a
 * `sep=` line names. Empty rows and repeats of the header are skipped.
 *
 *     while (pf_csv_next(csv))
 *         if (!pf_csv_number(csv, column, &value, error))
 *             return pf_csv_blame(csv, error);
 *     return pf_csv_finish(csv, error);
 */
#pragma once

#include <glib.h>

#define PF_CSV_TITLE_LINE_LIMIT 50
#define PF_CSV_NO_COLUMN (-1)

typedef struct PfCsv PfCsv;

/* The header is the first line that has all the NULL-terminated @required names.
 * Returns: (transfer full) (nullable): a reader before the first record, or NULL with @error set.
 */
PfCsv *pf_csv_open(const char *path, const char *const *required, GError **error);

/* For a file without a header. Its first record sets the number of columns, of which the first have
 * the NULL-terminated @headings and the rest none. */
PfCsv *pf_csv_open_headless(const char *path, char separator, const char *const *headings,
                            GError **error);
void pf_csv_free(PfCsv *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfCsv, pf_csv_free)

/* Returns: whether @heading is @name, in any letter case and with spaces or hyphens for
 * underscores. */
gboolean pf_csv_heading_is(const char *heading, const char *name);

int pf_csv_column_count(const PfCsv *self);
const char *pf_csv_heading(const PfCsv *self, int column);

/* Returns: the first column whose heading is @name, or PF_CSV_NO_COLUMN. */
int pf_csv_column(const PfCsv *self, const char *name);

/* Moves to the next record, which has as many cells as the header.
 * Returns: FALSE at the end or after a failure. */
gboolean pf_csv_next(PfCsv *self);

/* Returns: the cell, valid until the next record; "" for PF_CSV_NO_COLUMN. */
const char *pf_csv_cell(const PfCsv *self, int column);

/* Reads a cell that holds a finite number. A decimal comma counts where it cannot be a thousands
 * separator. On failure @error names the column and the cause, but not the line. */
gboolean pf_csv_number(PfCsv *self, int column, double *value, GError **error);

/* Returns: the line on which the current record starts, from 1. */
size_t pf_csv_line(const PfCsv *self);

/* Returns: whether the current record is the file's last line, and may have been cut off. */
gboolean pf_csv_lacks_line_end(const PfCsv *self);

/* Puts "FILE:LINE: " of the current record before @error. Returns: FALSE. */
gboolean pf_csv_blame(const PfCsv *self, GError **error);

/* Call after the last record. Returns: FALSE with @error set if reading stopped on a failure. */
gboolean pf_csv_finish(PfCsv *self, GError **error);
