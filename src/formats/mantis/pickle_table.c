#include "formats/mantis/python/data_frame.h"
#include "formats/mantis/readers.h"
#include "io/input.h"

/* Cells may be shared, so that a small pickle could stand for an endless table. */
#define MOST_EXPANSION 32
#define FREE_EXPANSION_MIB 64

static gboolean read_row(PfRunTable *table, const PfDataFrame *frame, const PfRunColumn *columns,
                         size_t index, GError **error)
{
    PfTimedRun *row = pf_run_table_new_row(table, error);

    for (size_t i = 0; row != NULL && i < pf_data_frame_columns(frame); i++) {
        PfObject cell = pf_data_frame_cell(frame, i, index);

        if (!pf_run_table_set(table, row, &columns[i], &cell, error))
            return FALSE;
    }
    return row != NULL && pf_run_table_add_row(table, row, error);
}

static gboolean read_frame(PfRunTable *table, const PfDataFrame *frame, GError **error)
{
    g_autofree PfRunColumn *columns = g_new(PfRunColumn, pf_data_frame_columns(frame));

    pf_run_table_limit(table,
                       FREE_EXPANSION_MIB + MOST_EXPANSION * (pf_data_frame_size(frame) >> 20));
    for (size_t i = 0; i < pf_data_frame_columns(frame); i++) {
        PfObject label = pf_data_frame_label(frame, i);

        if (!pf_run_table_add_column(table, &label, &columns[i], error))
            return FALSE;
    }
    if (!pf_run_table_check_columns(table, error))
        return FALSE;
    for (size_t i = 0; i < pf_data_frame_rows(frame); i++) {
        if (!read_row(table, frame, columns, i, error)) {
            g_prefix_error(error, "row %zu: ", i + 1);
            return FALSE;
        }
    }
    return TRUE;
}

gboolean pf_mantis_read_pickle(PfRunTable *table, const char *path, GError **error)
{
    g_autoptr(PfDataFrame) frame = pf_data_frame_read(path, error);

    if (frame == NULL)
        return FALSE;
    return read_frame(table, frame, error) || pf_blame_file(path, error);
}
