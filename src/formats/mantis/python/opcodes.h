/* The instructions of a pickle, and their operands. */
#pragma once

#include <glib.h>
#include <string.h>

/* The names are those of Python's pickletools. */
/* clang-format off */
typedef enum {
    MARK = 0x28, EMPTY_TUPLE = 0x29, STOP = 0x2e, POP = 0x30, POP_MARK = 0x31, DUP = 0x32,
    BINBYTES = 0x42, SHORT_BINBYTES = 0x43, BINFLOAT = 0x47, BININT = 0x4a, BININT1 = 0x4b,
    BININT2 = 0x4d, NONE = 0x4e, REDUCE = 0x52, BINUNICODE = 0x58, EMPTY_LIST = 0x5d,
    APPEND = 0x61, BUILD = 0x62, GLOBAL = 0x63, APPENDS = 0x65, BINGET = 0x68, LONG_BINGET = 0x6a,
    BINPUT = 0x71, LONG_BINPUT = 0x72, SETITEM = 0x73, TUPLE = 0x74, SETITEMS = 0x75,
    EMPTY_DICT = 0x7d, PROTO = 0x80, NEWOBJ = 0x81, TUPLE1 = 0x85, TUPLE2 = 0x86, TUPLE3 = 0x87,
    NEWTRUE = 0x88, NEWFALSE = 0x89, LONG1 = 0x8a, LONG4 = 0x8b, SHORT_BINUNICODE = 0x8c,
    BINUNICODE8 = 0x8d, BINBYTES8 = 0x8e, EMPTY_SET = 0x8f, ADDITEMS = 0x90, FROZENSET = 0x91,
    NEWOBJ_EX = 0x92, STACK_GLOBAL = 0x93, MEMOIZE = 0x94, FRAME = 0x95, BYTEARRAY8 = 0x96,
} PfOpcode;
/* clang-format on */

static inline double pf_pickled_float(const guint8 *bytes)
{
    guint64 bits = 0;
    double number = 0;

    memcpy(&bits, bytes, sizeof bits);
    bits = GUINT64_FROM_BE(bits);
    memcpy(&number, &bits, sizeof number);
    return number;
}

/* Reads @size bytes of two's complement. */
static inline double pf_pickled_integer(const guint8 *bytes, size_t size)
{
    gint64 leading = size > 0 ? (gint8)bytes[--size] : 0;

    for (size_t taken = 1; size > 0 && taken < sizeof leading; taken++)
        leading = 256 * leading + bytes[--size];

    double number = (double)leading;
    while (size > 0)
        number = 256 * number + bytes[--size];
    return number;
}
