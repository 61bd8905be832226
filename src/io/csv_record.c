#include "io/csv_record.h"

#include "base/error.h"

#include <string.h>

#define PARSER_GROWTH_BYTES ((size_t)256 << 10)

static void on_cell(void *text, size_t length, void *data)
{
    PfCsvRecord *self = data;

    if (self->cell_count > PF_CSV_COLUMN_LIMIT)
        return;
    if (self->length + length >= self->capacity) {
        self->capacity = 2 * (self->length + length + 1);
        self->text = g_realloc(self->text, self->capacity);
    }
    self->starts[self->cell_count++] = self->length;
    if (length > 0)
        memcpy(self->text + self->length, text, length);
    self->length += length;
    self->text[self->length++] = '\0';
}

static void on_record_end(G_GNUC_UNUSED int terminator, void *data)
{
    PfCsvRecord *self = data;

    self->is_open = FALSE;
}

void pf_csv_record_reset(PfCsvRecord *self, char separator)
{
    if (self->starts == NULL)
        self->starts = g_new(guint, PF_CSV_COLUMN_LIMIT + 1);
    self->is_open = FALSE;
    csv_free(&self->parser);
    csv_init(&self->parser, CSV_STRICT | CSV_REPALL_NL);
    csv_set_delim(&self->parser, separator);
    csv_set_blk_size(&self->parser, PARSER_GROWTH_BYTES);
}

void pf_csv_record_clear(PfCsvRecord *self)
{
    csv_free(&self->parser);
    g_free(self->text);
    g_free(self->starts);
}

static void begin_record(PfCsvRecord *self, const PfLine *line)
{
    self->length = 0;
    self->cell_count = 0;
    self->is_open = TRUE;
    self->first_line = line->number;
}

static gboolean feed(PfCsvRecord *self, const char *text, size_t length)
{
    return csv_parse(&self->parser, text, length, on_cell, on_record_end, self) == length;
}

gboolean pf_csv_record_feed(PfCsvRecord *self, const PfLine *line, GError **error)
{
    if (!self->is_open)
        begin_record(self, line);
    if (memchr(line->text, '\0', line->length) != NULL)
        return pf_fail(error, "expected text, found a NUL byte");
    if (!feed(self, line->text, line->length) || !feed(self, "\n", 1))
        return pf_fail(error, "a quote is out of place: put the whole cell in quotes, and double "
                              "the quotes inside it");
    if (self->cell_count > PF_CSV_COLUMN_LIMIT)
        return pf_fail(error, "more cells than the limit of %d", PF_CSV_COLUMN_LIMIT);
    if (self->length + self->parser.entry_pos > (size_t)PF_CSV_RECORD_LIMIT_MIB << 20)
        return pf_fail(error, "the record is longer than the limit of %d MiB",
                       PF_CSV_RECORD_LIMIT_MIB);
    return TRUE;
}
