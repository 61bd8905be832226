/* From protocol 4 on, Python writes a pair as EMPTY_LIST MEMOIZE MARK time value APPENDS. Anything
 * else, such as a FRAME in its middle, ends a stretch and is left to the pickle machine. */
#include "formats/mantis/python/pairs.h"

#include "formats/mantis/python/opcodes.h"

#include <string.h>

/* A lone pair may be a cell, or a part of the data frame itself. */
#define FEWEST_PAIRS 2

/* No pair is longer, so with this many bytes left its parts need no checks of their own. */
#define LONGEST_PAIR_BYTES 512

static inline guint64 little_endian(const guint8 *bytes, size_t size)
{
    guint64 bits = 0;

    memcpy(&bits, bytes, size);
    return GUINT64_FROM_LE(bits);
}

/* The readers below return the byte after what they read, or NULL if it is not what they expect. */

static inline const guint8 *read_number(const guint8 *at, PfObject *value)
{
    *value = (PfObject){.type = PF_OBJECT_NUMBER};
    switch (*at++) {
    case BINFLOAT:
        value->number = pf_pickled_float(at);
        return at + sizeof(double);
    case BININT1:
        value->number = *at;
        return at + 1;
    case BININT2:
        value->number = (double)little_endian(at, 2);
        return at + 2;
    case BININT:
        value->number = (gint32)little_endian(at, 4);
        return at + 4;
    case LONG1:
        if (*at > sizeof(gint64))
            return NULL;
        value->number = pf_pickled_integer(at + 1, *at);
        return at + 1 + *at;
    case NONE:
        value->type = PF_OBJECT_NONE;
        return at;
    default:
        return NULL;
    }
}

static inline const guint8 *recall_text(const guint8 *at, size_t size, const PfPickleMemo *memo,
                                        PfObject *text)
{
    guint64 index = little_endian(at, size);

    const PfObject *recalled = pf_pickle_memo_get(memo, index);

    if (!pf_object_is(recalled, PF_OBJECT_TEXT))
        return NULL;
    *text = *recalled;
    return at + size;
}

static inline const guint8 *read_time(const guint8 *at, const PfPickleMemo *memo, PfObject *time)
{
    if (*at == BINGET)
        return recall_text(at + 1, 1, memo, time);
    if (*at == LONG_BINGET)
        return recall_text(at + 1, 4, memo, time);
    if (*at != SHORT_BINUNICODE)
        return read_number(at, time);
    *time = (PfObject){.type = PF_OBJECT_TEXT, .text = (const char *)at + 2, .length = at[1]};
    at += 2 + time->length;
    return *at == MEMOIZE ? at + 1 : NULL;
}

static const guint8 opening[] = {EMPTY_LIST, MEMOIZE, MARK};

static inline const guint8 *read_pair(const guint8 *at, const PfPickleMemo *memo, PfObject pair[2])
{
    if (memcmp(at, opening, sizeof opening) != 0)
        return NULL;
    at = read_time(at + sizeof opening, memo, &pair[0]);
    at = at != NULL ? read_number(at, &pair[1]) : NULL;
    return at != NULL && *at == APPENDS ? at + 1 : NULL;
}

/* Flattened, so that the values, which it does not use, are not worked out. */
__attribute__((flatten)) PfObject *pf_pairs_skip(PfObjectPool *pool, PfPickleMemo *memo,
                                                 const guint8 **at, const guint8 *end)
{
    const guint8 *next = *at;
    size_t earlier_entries = memo->count;
    guint32 count = 0;

    for (; end - next >= LONGEST_PAIR_BYTES; count++) {
        PfObject pair[2];
        const guint8 *after = read_pair(next, memo, pair);
        if (after == NULL)
            break;

        memo->count++; /* the pair's own entry */
        if (next[sizeof opening] == SHORT_BINUNICODE)
            pf_pickle_memo_add(memo, pf_object_new_text(pool, pair[0].text, pair[0].length));
        next = after;
    }
    if (count < FEWEST_PAIRS) {
        pf_pickle_memo_truncate(memo, earlier_entries);
        return NULL;
    }

    PfPairs *pairs = pf_object_pool_take(pool, sizeof(PfPairs));
    PfObject *stretch = pf_object_new(pool, PF_OBJECT_PAIRS);
    *pairs = (PfPairs){.at = *at, .memo = memo};
    stretch->pairs = pairs;
    stretch->length = count;
    *at = next;
    return stretch;
}

__attribute__((flatten)) void pf_pairs_decode(PfPairs *self, PfObject (*pairs)[2], size_t count)
{
    const guint8 *at = self->at;

    for (size_t i = 0; i < count; i++) {
        at = read_pair(at, self->memo, pairs[i]);
        g_assert(at != NULL);
    }
    self->at = at;
}
