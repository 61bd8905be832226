#include "formats/mantis/python/ndarray.h"

#include "base/error.h"
#include "formats/mantis/python/scalar.h"

/* Categories and masks wrap other arrays; real files need a depth of three. */
#define DEPTH_LIMIT 4

/* Positions in the state of a numpy array, and in the argument of Arrow's _restore_array. */
enum {
    STATE_SHAPE = 1,
    STATE_DTYPE,
    STATE_IS_FORTRAN,
    STATE_DATA
};
enum {
    ARROW_TYPE,
    ARROW_LENGTH,
    ARROW_NULL_COUNT,
    ARROW_OFFSET,
    ARROW_BUFFERS
};

typedef enum {
    OPAQUE,
    OBJECTS,
    NUMBERS,
    ARROW_TEXT,
    CATEGORIES,
    MASKED,
} Kind;

struct PfNdarray {
    Kind kind;
    size_t columns, rows;
    const PfObject *object; /* OPAQUE: the culprit; OBJECTS: the cells in C order */

    PfDtype dtype;   /* of the buffer */
    PfBuffer buffer; /* NUMBERS: the cells; ARROW_TEXT: where each cell's characters start */
    gboolean is_fortran;

    PfBuffer validity, characters;
    size_t first_row;

    const PfNdarray *values;   /* CATEGORIES, MASKED */
    const PfNdarray *selector; /* the codes, or the mask */
};

typedef struct {
    PfObjectPool *pool;
    unsigned depth;
    GError **error;
} Reader;

static const PfNdarray *read_array(Reader reader, const PfObject *object);

static const PfNdarray *keep(Reader reader, PfNdarray array)
{
    PfNdarray *kept = pf_object_pool_take(reader.pool, sizeof array);

    *kept = array;
    return kept;
}

static const PfNdarray *opaque(Reader reader, const PfObject *culprit)
{
    return keep(reader, (PfNdarray){.kind = OPAQUE, .object = culprit});
}

static const PfNdarray *fail_shape(Reader reader)
{
    pf_fail(reader.error, "an array's shape does not match its data");
    return NULL;
}

static gboolean read_size(const PfObject *object, size_t *size)
{
    gint64 integer = 0;

    if (!pf_object_integer(object, &integer) || integer < 0 || integer > G_MAXINT32)
        return FALSE;
    *size = integer;
    return TRUE;
}

static gboolean read_shape(const PfObject *shape, PfNdarray *array)
{
    array->columns = 1;
    if (pf_list_item(shape, 1) == NULL)
        return read_size(pf_list_item(shape, 0), &array->rows);
    return shape->length == 2 && read_size(shape->items[0], &array->columns) &&
           read_size(shape->items[1], &array->rows);
}

static const PfNdarray *read_numpy(Reader reader, const PfObject *dtype, const PfObject *shape,
                                   const PfObject *data, gboolean is_fortran)
{
    PfNdarray array = {.object = data, .is_fortran = is_fortran};

    if (dtype == NULL || !read_shape(shape, &array))
        return fail_shape(reader);
    if (!pf_dtype_read(dtype, &array.dtype))
        return opaque(reader, dtype);

    guint64 count = (guint64)array.columns * array.rows;
    gboolean fits = FALSE;
    if (array.dtype.kind == PF_DTYPE_OBJECT) {
        array.kind = OBJECTS;
        fits = pf_object_is(data, PF_OBJECT_LIST) && data->length == count;
    } else {
        array.kind = NUMBERS;
        fits = pf_buffer_read(reader.pool, data, &array.buffer) && count <= array.buffer.size &&
               array.buffer.size == count * array.dtype.size;
    }
    return fits ? keep(reader, array) : fail_shape(reader);
}

static const PfNdarray *read_reconstructed(Reader reader, const PfObject *state)
{
    const PfObject *fortran = pf_list_item(state, STATE_IS_FORTRAN);

    return read_numpy(reader, pf_list_item(state, STATE_DTYPE), pf_list_item(state, STATE_SHAPE),
                      pf_list_item(state, STATE_DATA),
                      pf_object_is(fortran, PF_OBJECT_BOOL) && fortran->number != 0);
}

static const PfNdarray *read_from_buffer(Reader reader, const PfObject *call)
{
    const PfObject *order = pf_call_argument(call, 3);

    if (!pf_object_spells(order, "C") && !pf_object_spells(order, "F"))
        return opaque(reader, call);
    return read_numpy(reader, pf_call_argument(call, 1), pf_call_argument(call, 2),
                      pf_call_argument(call, 0), pf_object_spells(order, "F"));
}

static double number_at(const PfNdarray *self, size_t position)
{
    return pf_dtype_decode(&self->dtype, self->buffer.data + position * self->dtype.size);
}

static gboolean read_arrow_buffer(Reader reader, const PfObject *object, PfBuffer *buffer)
{
    *buffer = (PfBuffer){(const guint8 *)"", 0};
    return pf_object_is(object, PF_OBJECT_NONE) ||
           (pf_object_calls(object, "pyarrow", "py_buffer") &&
            pf_buffer_read(reader.pool, pf_call_argument(object, 0), buffer));
}

static gboolean arrow_text_fits(const PfNdarray *array)
{
    size_t end = array->first_row + array->rows;
    double previous = 0;

    if (array->rows == 0)
        return TRUE;
    if (array->buffer.size / array->dtype.size <= end ||
        (array->validity.size > 0 && array->validity.size * 8 < end))
        return FALSE;
    for (size_t i = array->first_row; i <= end; i++) {
        if (number_at(array, i) < previous)
            return FALSE;
        previous = number_at(array, i);
    }
    return previous <= array->characters.size;
}

static const PfNdarray *read_arrow(Reader reader, const PfObject *call)
{
    const PfObject *state = pf_call_part(call, PF_CALL_STATE);
    const PfObject *arrow = pf_dict_value(state, "_pa_array");
    if (arrow == NULL)
        arrow = pf_dict_value(state, "_data");

    const PfObject *parts = pf_call_argument(arrow, 0);
    const PfObject *type = pf_call_argument(pf_list_item(parts, ARROW_TYPE), 0);
    gboolean is_large = pf_object_spells(type, "large_string");
    if (!pf_object_calls(arrow, "pyarrow", "_restore_array") ||
        (!is_large && !pf_object_spells(type, "string")))
        return opaque(reader, arrow != NULL ? arrow : call);

    const PfObject *buffers = pf_list_item(parts, ARROW_BUFFERS);
    PfNdarray array = {.kind = ARROW_TEXT, .columns = 1};
    array.dtype = (PfDtype){PF_DTYPE_SIGNED, is_large ? sizeof(gint64) : sizeof(gint32)};
    gboolean fits = read_size(pf_list_item(parts, ARROW_LENGTH), &array.rows) &&
                    read_size(pf_list_item(parts, ARROW_OFFSET), &array.first_row) &&
                    read_arrow_buffer(reader, pf_list_item(buffers, 0), &array.validity) &&
                    read_arrow_buffer(reader, pf_list_item(buffers, 1), &array.buffer) &&
                    read_arrow_buffer(reader, pf_list_item(buffers, 2), &array.characters) &&
                    arrow_text_fits(&array);
    return fits ? keep(reader, array) : fail_shape(reader);
}

static const PfNdarray *read_index(Reader reader, const PfObject *index)
{
    const PfObject *data = pf_dict_value(pf_call_argument(index, 1), "data");

    if (index == NULL)
        return fail_shape(reader);
    if (!pf_object_calls(index, "pandas", "_new_Index"))
        return opaque(reader, index);
    if (data == NULL)
        return opaque(reader, pf_call_argument(index, 0) ? pf_call_argument(index, 0) : index);

    const PfNdarray *labels = read_array(reader, data);
    return labels != NULL && labels->kind != OPAQUE && labels->columns != 1 ? fail_shape(reader)
                                                                            : labels;
}

static gboolean codes_fit(const PfNdarray *codes, const PfNdarray *categories)
{
    for (size_t i = 0; i < codes->rows; i++) {
        if (number_at(codes, i) >= categories->rows)
            return FALSE;
    }
    return codes->dtype.kind == PF_DTYPE_SIGNED;
}

/* Returns: one column of @values (nullable), picked or hidden by the numbers in @selector. */
static const PfNdarray *combine(Reader reader, Kind kind, const PfNdarray *values,
                                const PfObject *selector)
{
    if (values == NULL || values->kind == OPAQUE)
        return values;

    const PfNdarray *numbers = read_array(reader, selector);
    if (numbers == NULL)
        return NULL;
    if (numbers->kind != NUMBERS || numbers->columns != 1 || values->columns != 1 ||
        (kind == MASKED ? numbers->rows != values->rows : !codes_fit(numbers, values)))
        return fail_shape(reader);
    return keep(reader, (PfNdarray){kind, 1, numbers->rows, .values = values, .selector = numbers});
}

static const PfNdarray *read_backed(Reader reader, const PfObject *call)
{
    const PfObject *class = pf_call_argument(call, 0);
    const PfObject *dtype = pf_list_item(pf_call_part(call, PF_CALL_STATE), 0);
    const PfObject *inner = pf_list_item(pf_call_part(call, PF_CALL_STATE), 1);
    const PfObject *categories = pf_dict_value(pf_call_part(dtype, PF_CALL_STATE), "categories");

    if (pf_object_names(class, "pandas", "StringArray") ||
        pf_object_names(class, "pandas", "StringArrayNumpySemantics"))
        return read_array(reader, inner);
    if (pf_object_names(class, "pandas", "Categorical"))
        return combine(reader, CATEGORIES, read_index(reader, categories), inner);
    return opaque(reader, class != NULL ? class : call);
}

static const PfNdarray *read_array(Reader reader, const PfObject *object)
{
    const PfObject *state = pf_call_part(object, PF_CALL_STATE);

    if (object == NULL)
        return fail_shape(reader);
    if (++reader.depth > DEPTH_LIMIT) {
        pf_fail(reader.error, "arrays are cyclic, or nested deeper than the limit of %d",
                DEPTH_LIMIT);
        return NULL;
    }
    if (pf_object_calls(object, "numpy", "_reconstruct"))
        return read_reconstructed(reader, state);
    if (pf_object_calls(object, "numpy", "_frombuffer"))
        return read_from_buffer(reader, object);
    if (pf_object_calls(object, "pandas", "__pyx_unpickle_NDArrayBacked"))
        return read_backed(reader, object);
    if (pf_object_calls(object, "pandas", "ArrowStringArray") ||
        pf_object_calls(object, "pandas", "ArrowStringArrayNumpySemantics"))
        return read_arrow(reader, object);
    if (pf_object_calls(object, "pandas", "IntegerArray") ||
        pf_object_calls(object, "pandas", "FloatingArray"))
        return combine(reader, MASKED, read_array(reader, pf_dict_value(state, "_data")),
                       pf_dict_value(state, "_mask"));
    return opaque(reader, object);
}

const PfNdarray *pf_ndarray_read(PfObjectPool *pool, const PfObject *object, GError **error)
{
    return read_array((Reader){.pool = pool, .error = error}, object);
}

const PfNdarray *pf_ndarray_read_index(PfObjectPool *pool, const PfObject *index, GError **error)
{
    return read_index((Reader){.pool = pool, .error = error}, index);
}

const PfObject *pf_ndarray_opaque(const PfNdarray *self)
{
    return self->kind == OPAQUE ? self->object : NULL;
}

size_t pf_ndarray_columns(const PfNdarray *self)
{
    return self->columns;
}

size_t pf_ndarray_rows(const PfNdarray *self)
{
    return self->rows;
}

static PfObject arrow_text_cell(const PfNdarray *self, size_t row)
{
    size_t position = self->first_row + row;
    size_t start = (size_t)number_at(self, position);

    if (self->validity.size > 0 && (self->validity.data[position / 8] >> position % 8 & 1) == 0)
        return (PfObject){.type = PF_OBJECT_NONE};
    return (PfObject){.type = PF_OBJECT_TEXT,
                      .text = (const char *)self->characters.data + start,
                      .length = (size_t)number_at(self, position + 1) - start};
}

PfObject pf_ndarray_cell(const PfNdarray *self, size_t column, size_t row)
{
    size_t in_c_order = column * self->rows + row;
    size_t in_fortran_order = column + row * self->columns;

    if (self->kind == OPAQUE)
        return *self->object;
    g_assert(column < self->columns && row < self->rows);
    if (self->kind == OBJECTS)
        return pf_plain_value(self->object->items[in_c_order]);
    if (self->kind == ARROW_TEXT)
        return arrow_text_cell(self, row);
    if (self->kind == NUMBERS)
        return (PfObject){
            .type = self->dtype.kind == PF_DTYPE_BOOL ? PF_OBJECT_BOOL : PF_OBJECT_NUMBER,
            .number = number_at(self, self->is_fortran ? in_fortran_order : in_c_order)};

    double selector = number_at(self->selector, row);
    if (self->kind == MASKED ? selector != 0 : selector < 0)
        return (PfObject){.type = PF_OBJECT_NONE};
    return pf_ndarray_cell(self->values, 0, self->kind == MASKED ? row : (size_t)selector);
}
