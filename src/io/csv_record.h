/* Splits the lines of one CSV record into its cells, through libcsv. */
#pragma once

#include "io/lines.h"

#include <csv.h>

#define PF_CSV_COLUMN_LIMIT 100000
#define PF_CSV_RECORD_LIMIT_MIB 64

/* Holds one record after another. */
typedef struct {
    size_t first_line;
    guint cell_count;
    gboolean is_open; /* a quoted cell goes on in the next line */

    /* Private. Appending to a GString and a GArray would take longer than parsing. */
    struct csv_parser parser;
    char *text; /* the cells, each with its NUL */
    size_t length, capacity;
    guint *starts; /* where each cell begins; there is room for one past the limit */
} PfCsvRecord;

/* Starts afresh, whatever was fed before. At the first call @self is {0}. */
void pf_csv_record_reset(PfCsvRecord *self, char separator);
void pf_csv_record_clear(PfCsvRecord *self);

/* Adds @line to the record if that is open, and otherwise begins the next with it. */
gboolean pf_csv_record_feed(PfCsvRecord *self, const PfLine *line, GError **error);

static inline const char *pf_csv_record_cell(const PfCsvRecord *self, guint index)
{
    g_assert(index < self->cell_count);
    return self->text + self->starts[index];
}

static inline gboolean pf_csv_record_is_empty(const PfCsvRecord *self)
{
    return self->length == self->cell_count;
}
