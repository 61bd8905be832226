/* A pandas DataFrame from a pickle (pandas 1.0 to 3), as labelled columns of cells. */
#pragma once

#include "formats/mantis/python/object.h"

#define PF_DATA_FRAME_LIMIT_MIB 1024
#define PF_DATA_FRAME_COLUMN_LIMIT 100000

typedef struct PfDataFrame PfDataFrame;

/* Returns: (transfer full) (nullable): the frame, or NULL with @error set. */
PfDataFrame *pf_data_frame_read(const char *path, GError **error);
void pf_data_frame_free(PfDataFrame *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfDataFrame, pf_data_frame_free)

/* Returns: the size of the pickle in bytes. Cells can be shared, and so add up to much more. */
size_t pf_data_frame_size(const PfDataFrame *self);
size_t pf_data_frame_columns(const PfDataFrame *self);
size_t pf_data_frame_rows(const PfDataFrame *self);

/* Both results borrow from @self. What was not interpreted is a name or a call. */
PfObject pf_data_frame_label(const PfDataFrame *self, size_t column);
PfObject pf_data_frame_cell(const PfDataFrame *self, size_t column, size_t row);
