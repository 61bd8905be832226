#include "output/measurements_csv.h"

#include "io/csv_writer.h"

#define BLOCK_BYTES ((size_t)256 << 10)

static gboolean flush_block(GString *block, FILE *file)
{
    gboolean is_written = fwrite(block->str, 1, block->len, file) == block->len;

    g_string_truncate(block, 0);
    return is_written;
}

static gboolean write_source(const PfSource *source, GString *block, FILE *file)
{
    /* Rows come in runs about one thing, whose first cells are escaped only once. */
    g_autoptr(GString) first_cells = g_string_new(NULL);

    for (guint i = 0; i < source->measurements->len; i++) {
        const PfMeasurement *row = &g_array_index(source->measurements, PfMeasurement, i);

        if (i == 0 || row->subject != row[-1].subject || row->context != row[-1].context) {
            g_string_truncate(first_cells, 0);
            pf_csv_append_text(first_cells, source->name, ',');
            pf_csv_append_text(first_cells, row->subject, ',');
            pf_csv_append_text(first_cells, row->context, ',');
        }
        g_string_append_len(block, first_cells->str, (gssize)first_cells->len);
        pf_csv_append_text(block, row->metric, ',');
        pf_csv_append_number(block, row->value, ',');
        pf_csv_append_text(block, row->unit, '\n');
        if (block->len >= BLOCK_BYTES && !flush_block(block, file))
            return FALSE;
    }
    return TRUE;
}

gboolean pf_measurements_csv_write(FILE *file, gconstpointer report)
{
    const GPtrArray *sources = ((const PfReport *)report)->sources;
    g_autoptr(GString) block = g_string_new("source,subject,context,metric,value,unit\n");

    for (guint i = 0; i < sources->len; i++) {
        if (!write_source(sources->pdata[i], block, file))
            return FALSE;
    }
    return flush_block(block, file);
}
