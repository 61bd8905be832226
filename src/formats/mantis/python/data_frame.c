#include "formats/mantis/python/data_frame.h"

#include "base/error.h"
#include "formats/mantis/python/ndarray.h"
#include "formats/mantis/python/pickle.h"
#include "formats/mantis/python/scalar.h"
#include "io/input.h"

/* The position of the versioned dict in the state of a BlockManager before pandas 1.3. */
#define OLD_STATE_VERSIONS 3

typedef struct {
    const PfNdarray *block;
    size_t position; /* among the block's columns */
} Column;

struct PfDataFrame {
    GString *bytes;
    PfObjectPool *pool;
    const PfNdarray *labels;
    Column *columns;
    size_t column_count, row_count;
    gboolean knows_row_count;
};

/* Makes @column the next of the @placed columns of @block. */
static gboolean place(PfDataFrame *self, const PfNdarray *block, gint64 column, size_t *placed,
                      GError **error)
{
    if (column < 0 || (size_t)column >= self->column_count || self->columns[column].block != NULL)
        return pf_fail(error, "a block is placed on a column that is taken or does not exist");
    self->columns[column] = (Column){block, (*placed)++};
    return TRUE;
}

static gboolean slice_argument(const PfObject *slice, size_t index, gint64 *value)
{
    const PfObject *argument = pf_call_argument(slice, index);
    PfObject plain = argument != NULL ? pf_plain_value(argument) : (PfObject){0};

    return pf_object_integer(&plain, value);
}

static gboolean place_by_slice(PfDataFrame *self, const PfNdarray *block, const PfObject *slice,
                               size_t *placed, GError **error)
{
    gint64 start = 0;
    gint64 stop = -1;
    gint64 step = 0;

    if (!slice_argument(slice, 0, &start) || !slice_argument(slice, 2, &step) || step == 0 ||
        (!slice_argument(slice, 1, &stop) && step > 0))
        return pf_fail(error, "a block is placed by a slice that is not of whole numbers");
    for (gint64 column = start; step > 0 ? column < stop : column > stop; column += step) {
        if (!place(self, block, column, placed, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean place_by_array(PfDataFrame *self, const PfNdarray *block, const PfObject *placement,
                               size_t *placed, GError **error)
{
    const PfNdarray *numbers = pf_ndarray_read(self->pool, placement, error);

    if (numbers == NULL)
        return FALSE;
    if (pf_ndarray_opaque(numbers) != NULL || pf_ndarray_columns(numbers) != 1)
        return pf_fail_expecting(error, "the placement of a block", placement);
    for (size_t i = 0; i < pf_ndarray_rows(numbers); i++) {
        PfObject cell = pf_ndarray_cell(numbers, 0, i);
        gint64 column = 0;

        if (!pf_object_integer(&cell, &column))
            return pf_fail_expecting(error, "the number of a column", &cell);
        if (!place(self, block, column, placed, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean add_block(PfDataFrame *self, const PfObject *array, const PfObject *placement,
                          GError **error)
{
    const PfNdarray *block = pf_ndarray_read(self->pool, array, error);
    gboolean is_slice = pf_object_calls_builtin(placement, "slice");
    size_t placed = 0;

    if (block == NULL || !(is_slice ? place_by_slice(self, block, placement, &placed, error)
                                    : place_by_array(self, block, placement, &placed, error)))
        return FALSE;
    if (pf_ndarray_opaque(block) != NULL || placed == 0)
        return TRUE;
    if (placed != pf_ndarray_columns(block))
        return pf_fail(error, "a block has %zu columns but is placed on %zu",
                       pf_ndarray_columns(block), placed);
    if (self->knows_row_count && pf_ndarray_rows(block) != self->row_count)
        return pf_fail(error, "the blocks differ in their number of rows");
    self->row_count = pf_ndarray_rows(block);
    self->knows_row_count = TRUE;
    return TRUE;
}

static gboolean read_block(PfDataFrame *self, const PfObject *block, GError **error)
{
    const PfObject *callee = pf_call_part(block, PF_CALL_CALLEE);

    if (pf_object_is(block, PF_OBJECT_DICT))
        return add_block(self, pf_dict_value(block, "values"), pf_dict_value(block, "mgr_locs"),
                         error);
    if (pf_object_calls(callee, "functools", "partial"))
        callee = pf_call_argument(callee, 0);
    if (!pf_object_names(callee, "pandas", "_unpickle_block") &&
        !pf_object_names(callee, "pandas", "new_block"))
        return pf_fail_expecting(error, "a block of the DataFrame", block);
    return add_block(self, pf_call_argument(block, 0), pf_call_argument(block, 1), error);
}

static gboolean read_labels(PfDataFrame *self, const PfObject *index, GError **error)
{
    self->labels = pf_ndarray_read_index(self->pool, index, error);
    if (self->labels == NULL)
        return FALSE;
    if (pf_ndarray_opaque(self->labels) != NULL)
        return pf_fail_expecting(error, "the names of the columns",
                                 pf_ndarray_opaque(self->labels));
    if (pf_ndarray_rows(self->labels) > PF_DATA_FRAME_COLUMN_LIMIT)
        return pf_fail(error, "more columns than the limit of %d", PF_DATA_FRAME_COLUMN_LIMIT);
    self->column_count = pf_ndarray_rows(self->labels);
    self->columns = g_new0(Column, self->column_count);
    return TRUE;
}

/* Blocks may share one large array, which takes time to check each time. */
static gboolean check_effort(const PfDataFrame *self, size_t block_count, GError **error)
{
    if (block_count * self->row_count > self->bytes->len)
        return pf_fail(error, "the blocks claim more cells than the pickle has bytes");
    return TRUE;
}

static gboolean read_manager(PfDataFrame *self, const PfObject *manager, GError **error)
{
    const PfObject *versions =
        pf_list_item(pf_call_part(manager, PF_CALL_STATE), OLD_STATE_VERSIONS);
    const PfObject *old = pf_dict_value(versions, "0.14.1");
    const PfObject *blocks = old ? pf_dict_value(old, "blocks") : pf_call_argument(manager, 0);
    const PfObject *axes = old ? pf_dict_value(old, "axes") : pf_call_argument(manager, 1);

    if (!pf_object_calls(manager, "pandas", "BlockManager") ||
        !pf_object_is(blocks, PF_OBJECT_LIST) || pf_list_item(axes, 0) == NULL)
        return pf_fail_expecting(error, "the blocks of the DataFrame", manager);
    if (!read_labels(self, pf_list_item(axes, 0), error))
        return FALSE;
    if (blocks->length > self->column_count)
        return pf_fail(error, "the DataFrame has more blocks than columns");
    for (size_t i = 0; i < blocks->length; i++) {
        if (!read_block(self, blocks->items[i], error) || !check_effort(self, i + 1, error))
            return FALSE;
    }
    for (size_t i = 0; i < self->column_count; i++) {
        if (self->columns[i].block == NULL)
            return pf_fail(error, "no block holds column %zu", i + 1);
    }
    return TRUE;
}

static gboolean unpickle(PfDataFrame *self, gboolean skips_pairs, GError **error)
{
    const PfObject *frame = pf_pickle_load(self->pool, (const guint8 *)self->bytes->str,
                                           self->bytes->len, skips_pairs, error);
    const PfObject *state = pf_call_part(frame, PF_CALL_STATE);
    const PfObject *manager = pf_dict_value(state, "_mgr");

    if (frame == NULL)
        return FALSE;
    if (!pf_object_calls(frame, "pandas", "DataFrame"))
        return pf_fail_expecting(error, "a pandas DataFrame", frame);
    return read_manager(self, manager != NULL ? manager : pf_dict_value(state, "_data"), error);
}

PfDataFrame *pf_data_frame_read(const char *path, GError **error)
{
    GString *bytes = pf_read_whole(path, PF_DATA_FRAME_LIMIT_MIB, error);
    if (bytes == NULL)
        return NULL;

    g_autoptr(PfDataFrame) self = g_new(PfDataFrame, 1);
    *self = (PfDataFrame){.bytes = bytes, .pool = pf_object_pool_new()};
    if (unpickle(self, TRUE, NULL))
        return g_steal_pointer(&self);

    /* Skipping fails where the pickle refers to a pair again, or where pairs are themselves the
     * cells of a column. So load it once more, with an object for each. */
    g_free(self->columns);
    pf_object_pool_clear(self->pool);
    *self = (PfDataFrame){.bytes = self->bytes, .pool = self->pool};
    if (unpickle(self, FALSE, error))
        return g_steal_pointer(&self);
    pf_blame_file(path, error);
    return NULL;
}

void pf_data_frame_free(PfDataFrame *self)
{
    g_string_free(self->bytes, TRUE);
    pf_object_pool_free(self->pool);
    g_free(self->columns);
    g_free(self);
}

size_t pf_data_frame_size(const PfDataFrame *self)
{
    return self->bytes->len;
}

size_t pf_data_frame_columns(const PfDataFrame *self)
{
    return self->column_count;
}

size_t pf_data_frame_rows(const PfDataFrame *self)
{
    return self->row_count;
}

PfObject pf_data_frame_label(const PfDataFrame *self, size_t column)
{
    return pf_ndarray_cell(self->labels, 0, column);
}

PfObject pf_data_frame_cell(const PfDataFrame *self, size_t column, size_t row)
{
    g_assert(column < self->column_count);
    return pf_ndarray_cell(self->columns[column].block, self->columns[column].position, row);
}
