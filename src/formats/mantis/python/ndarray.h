/* The arrays of numpy, pandas and Arrow as they are pickled, seen as one grid of cells. */
#pragma once

#include "formats/mantis/python/object.h"

typedef struct PfNdarray PfNdarray;

/* Checks the shape of @object against its data. An array of an unknown kind or type is no error:
 * it is opaque. Returns: (nullable): the array, which lives in @pool; or NULL with @error set. */
const PfNdarray *pf_ndarray_read(PfObjectPool *pool, const PfObject *object, GError **error);

/* The same for the labels of a pandas Index. */
const PfNdarray *pf_ndarray_read_index(PfObjectPool *pool, const PfObject *index, GError **error);

/* Returns: (nullable): what could not be interpreted, if the array is opaque. It then has no shape,
 * and this stands for each of its cells. */
const PfObject *pf_ndarray_opaque(const PfNdarray *self);

size_t pf_ndarray_columns(const PfNdarray *self);
size_t pf_ndarray_rows(const PfNdarray *self);

/* Returns: the cell, as pf_plain_value gives it; None if it is masked. */
PfObject pf_ndarray_cell(const PfNdarray *self, size_t column, size_t row);
