/* Single values of numpy, pandas and datetime as they are pickled. */
#pragma once

#include "formats/mantis/python/object.h"

typedef enum {
    PF_DTYPE_OBJECT = 'O',
    PF_DTYPE_FLOAT = 'f',
    PF_DTYPE_SIGNED = 'i',
    PF_DTYPE_UNSIGNED = 'u',
    PF_DTYPE_BOOL = 'b',
} PfDtypeKind;

typedef struct {
    PfDtypeKind kind;
    size_t size; /* of an item, in bytes */
    gboolean is_big_endian;
} PfDtype;

/* Returns: whether @object is a numpy dtype of a known kind. */
gboolean pf_dtype_read(const PfObject *object, PfDtype *dtype);

/* Returns: the number in the possibly unaligned bytes of @item. */
double pf_dtype_decode(const PfDtype *self, const guint8 *item);

typedef struct {
    const guint8 *data;
    size_t size;
} PfBuffer;

/* Returns: whether @object is bytes, in the spelling of any protocol. @pool may own the result. */
gboolean pf_buffer_read(PfObjectPool *pool, const PfObject *object, PfBuffer *buffer);

/* Returns: a numpy scalar as a number, a datetime as a stamp, pandas' NA and NaT as None,
 * and any other @object as it is. */
PfObject pf_plain_value(const PfObject *object);
