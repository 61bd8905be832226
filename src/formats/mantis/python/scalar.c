#include "formats/mantis/python/scalar.h"

#include <string.h>

#define DATETIME_BYTES 10
#define DATETIME_MONTH_MASK 0x7f /* the top bit tells which of a repeated hour is meant */

gboolean pf_dtype_read(const PfObject *object, PfDtype *dtype)
{
    static const char *const codes[] = {"f8", "i8", "O8", "O4", "f4", "i4", "i2",
                                        "i1", "u8", "u4", "u2", "u1", "b1"};
    const PfObject *order = pf_list_item(pf_call_part(object, PF_CALL_STATE), 1);

    if (!pf_object_calls(object, "numpy", "dtype"))
        return FALSE;
    for (size_t i = 0; i < G_N_ELEMENTS(codes); i++) {
        if (pf_object_spells(pf_call_argument(object, 0), codes[i])) {
            *dtype = (PfDtype){codes[i][0], codes[i][1] - '0', pf_object_spells(order, ">")};
            return TRUE;
        }
    }
    return FALSE;
}

static double decode_float(guint64 bits, size_t size)
{
    guint32 narrow_bits = bits;
    float narrow = 0;
    double wide = 0;

    memcpy(&narrow, &narrow_bits, sizeof narrow);
    memcpy(&wide, &bits, sizeof wide);
    return size == sizeof narrow ? narrow : wide;
}

double pf_dtype_decode(const PfDtype *self, const guint8 *item)
{
    const guint8 *highest = self->is_big_endian ? item : item + self->size - 1;
    gboolean is_negative = self->kind == PF_DTYPE_SIGNED && (gint8)*highest < 0;
    guint64 bits = is_negative ? G_MAXUINT64 : 0;

    for (size_t i = 0; i < self->size; i++)
        bits = bits << 8 | item[self->is_big_endian ? i : self->size - 1 - i];
    if (self->kind == PF_DTYPE_FLOAT)
        return decode_float(bits, self->size);
    return is_negative ? (double)(gint64)bits : (double)bits;
}

/* Protocol 2 writes bytes as text with one code point for each. Returns: (nullable): that text. */
static const PfObject *latin1_text(const PfObject *object)
{
    const PfObject *text = pf_call_argument(object, 0);
    gboolean is_encoded = pf_object_calls(object, "_codecs", "encode") &&
                          pf_object_spells(pf_call_argument(object, 1), "latin1");

    return is_encoded && pf_object_is(text, PF_OBJECT_TEXT) ? text : NULL;
}

/* Returns: whether @text is code points below 256, and they fit into the @room of @bytes. */
static gboolean decode_latin1(const PfObject *text, guint8 *bytes, size_t room, PfBuffer *buffer)
{
    const char *end = text->text + text->length;

    *buffer = (PfBuffer){bytes, 0};
    for (const char *at = text->text; at < end; at = g_utf8_next_char(at)) {
        gunichar code_point = *at == '\0' ? 0 : g_utf8_get_char_validated(at, end - at);

        if (code_point > G_MAXUINT8 || buffer->size == room)
            return FALSE;
        bytes[buffer->size++] = code_point;
    }
    return TRUE;
}

static gboolean read_plain_bytes(const PfObject *object, PfBuffer *buffer)
{
    if (!pf_object_is(object, PF_OBJECT_BYTES))
        return FALSE;
    *buffer = (PfBuffer){(const guint8 *)object->text, object->length};
    return TRUE;
}

gboolean pf_buffer_read(PfObjectPool *pool, const PfObject *object, PfBuffer *buffer)
{
    if (pf_object_calls_builtin(object, "bytearray") || pf_object_calls_builtin(object, "bytes")) {
        object = pf_call_argument(object, 0);
        *buffer = (PfBuffer){(const guint8 *)"", 0};
        if (object == NULL)
            return TRUE;
    }

    const PfObject *text = latin1_text(object);
    if (text == NULL)
        return read_plain_bytes(object, buffer);
    return decode_latin1(text, pf_object_pool_take(pool, text->length), text->length, buffer);
}

/* Returns: (nullable): the bytes of @object if they are exactly @size, which @scratch holds. */
static const guint8 *read_few_bytes(const PfObject *object, size_t size, guint8 *scratch)
{
    const PfObject *text = latin1_text(object);
    PfBuffer buffer = {0};
    gboolean is_read = text != NULL ? decode_latin1(text, scratch, size, &buffer)
                                    : read_plain_bytes(object, &buffer);

    return is_read && buffer.size == size ? buffer.data : NULL;
}

static PfObject numpy_scalar(const PfObject *call)
{
    PfDtype dtype;
    guint8 scratch[sizeof(double)] = {0};

    if (!pf_dtype_read(pf_call_argument(call, 0), &dtype) || dtype.kind == PF_DTYPE_OBJECT)
        return *call;

    const guint8 *item = read_few_bytes(pf_call_argument(call, 1), dtype.size, scratch);
    if (item == NULL)
        return *call;
    return (PfObject){.type = dtype.kind == PF_DTYPE_BOOL ? PF_OBJECT_BOOL : PF_OBJECT_NUMBER,
                      .number = pf_dtype_decode(&dtype, item)};
}

static PfObject datetime(const PfObject *call)
{
    guint8 scratch[DATETIME_BYTES] = {0};
    const guint8 *bytes = read_few_bytes(pf_call_argument(call, 0), DATETIME_BYTES, scratch);
    if (bytes == NULL)
        return *call;

    PfObject stamp = {.type = PF_OBJECT_STAMP};
    PfClockTime time = {
        .year = bytes[0] << 8 | bytes[1],
        .month = bytes[2] & DATETIME_MONTH_MASK,
        .day = bytes[3],
        .hour = bytes[4],
        .minute = bytes[5],
        .second = bytes[6],
        .microsecond = bytes[7] << 16 | bytes[8] << 8 | bytes[9],
    };
    return pf_clock_time_count(&time, &stamp.microseconds) ? stamp : *call;
}

PfObject pf_plain_value(const PfObject *object)
{
    if (object->type != PF_OBJECT_CALL && object->type != PF_OBJECT_NAME)
        return *object;
    if (pf_object_calls(object, "numpy", "scalar"))
        return numpy_scalar(object);
    if (pf_object_calls(object, "datetime", "datetime"))
        return datetime(object);
    if (pf_object_names(object, "pandas", "NA") || pf_object_names(object, "pandas", "NaT"))
        return (PfObject){.type = PF_OBJECT_NONE};
    return *object;
}
