#include "formats/mantis/python/pickle.h"

#include "base/error.h"
#include "formats/mantis/python/opcodes.h"
#include "formats/mantis/python/pairs.h"

#include <string.h>

#define OLDEST_PROTOCOL 2
#define NEWEST_PROTOCOL 5

#define NEEDS_EVERY_PAIR "the pickle must be loaded with an object for every pair"

/* Every step returns FALSE after setting `fault`. */
typedef struct {
    PfObjectPool *pool;
    const guint8 *at, *end;
    const char *fault;
    PfObject **stack;
    size_t height;
    size_t floor; /* the height at the top mark, below which nothing may be taken */
    size_t outer_floors[PF_PICKLE_DEPTH_LIMIT];
    size_t mark_count;
    PfPickleMemo *memo;
    gboolean skips_pairs;
    size_t loose_stretches; /* of pairs, that are not yet in a list */
} Machine;

static gboolean fail(Machine *self, const char *fault)
{
    self->fault = fault;
    return FALSE;
}

static inline gboolean take_bytes(Machine *self, guint64 count, const guint8 **bytes)
{
    if (count > (size_t)(self->end - self->at))
        return fail(self, "the pickle is cut short, or claims more bytes than it has");
    *bytes = self->at;
    self->at += count;
    return TRUE;
}

static inline gboolean take_unsigned(Machine *self, size_t size, guint64 *value)
{
    const guint8 *bytes = NULL;
    guint64 little_endian = 0;

    if (!take_bytes(self, size, &bytes))
        return FALSE;
    memcpy(&little_endian, bytes, size);
    *value = GUINT64_FROM_LE(little_endian);
    return TRUE;
}

static inline gboolean push(Machine *self, PfObject *object)
{
    if (self->height == PF_PICKLE_STACK_LIMIT)
        return fail(self, "the pickle's stack is deeper than the limit of " G_STRINGIFY(
                              PF_PICKLE_STACK_LIMIT));
    self->stack[self->height++] = object;
    return TRUE;
}

static inline gboolean holds(Machine *self, size_t count)
{
    return self->height - self->floor >= count ||
           fail(self, "the pickle takes more from its stack than it put there");
}

/* Returns: the object @depth places below the top, which the stack must hold. */
static inline PfObject *below_top(const Machine *self, size_t depth)
{
    return self->stack[self->height - 1 - depth];
}

static gboolean has_type(Machine *self, size_t depth, PfObjectType type)
{
    return holds(self, depth + 1) &&
           (below_top(self, depth)->type == type || fail(self, "an operand is of the wrong kind"));
}

static inline gboolean push_mark(Machine *self)
{
    if (self->mark_count == PF_PICKLE_DEPTH_LIMIT)
        return fail(self, "the pickle is nested deeper than the limit of " G_STRINGIFY(
                              PF_PICKLE_DEPTH_LIMIT));
    self->outer_floors[self->mark_count++] = self->floor;
    self->floor = self->height;
    return TRUE;
}

/* Removes the top mark, and gives the @count of the objects above it. */
static inline gboolean pop_mark(Machine *self, size_t *count)
{
    if (self->mark_count == 0)
        return fail(self, "the pickle uses a mark that it did not set");
    *count = self->height - self->floor;
    self->floor = self->outer_floors[--self->mark_count];
    return TRUE;
}

static gboolean drop(Machine *self, size_t count)
{
    if (!holds(self, count))
        return FALSE;
    self->height -= count;
    return TRUE;
}

static inline gboolean push_float(Machine *self)
{
    const guint8 *bytes = NULL;

    return take_bytes(self, sizeof(double), &bytes) &&
           push(self, pf_object_new_number(self->pool, pf_pickled_float(bytes)));
}

static gboolean push_unsigned(Machine *self, size_t size)
{
    guint64 number = 0;

    return take_unsigned(self, size, &number) &&
           push(self, pf_object_new_number(self->pool, (double)number));
}

static gboolean push_signed(Machine *self, guint64 size)
{
    const guint8 *bytes = NULL;

    return take_bytes(self, size, &bytes) &&
           push(self, pf_object_new_number(self->pool, pf_pickled_integer(bytes, size)));
}

static gboolean push_list(Machine *self)
{
    const guint8 *after = self->at - 1;
    PfObject *stretch =
        self->skips_pairs ? pf_pairs_skip(self->pool, self->memo, &after, self->end) : NULL;

    if (stretch == NULL)
        return push(self, pf_object_new(self->pool, PF_OBJECT_LIST));
    self->at = after;
    self->loose_stretches++;
    return push(self, stretch);
}

static inline gboolean push_string(Machine *self, PfObjectType type, size_t length_size)
{
    guint64 length = 0;
    const guint8 *bytes = NULL;

    if (!take_unsigned(self, length_size, &length) || !take_bytes(self, length, &bytes))
        return FALSE;

    PfObject *string = pf_object_new_text(self->pool, (const char *)bytes, length);
    string->type = type;
    return push(self, string);
}

static gboolean push_line(Machine *self)
{
    const guint8 *feed = memchr(self->at, '\n', self->end - self->at);
    size_t length = (feed != NULL ? feed : self->end) - self->at;
    const guint8 *line = NULL;

    return take_bytes(self, length + 1, &line) &&
           push(self, pf_object_new_text(self->pool, (const char *)line, length));
}

/* Replaces the top @count objects by one of @type that holds them. */
static gboolean pack(Machine *self, PfObjectType type, size_t count)
{
    if (!drop(self, count))
        return FALSE;

    PfObject *container = pf_object_new(self->pool, type);
    pf_object_append(self->pool, container, self->stack + self->height, count);
    return push(self, container);
}

/* Moves the top @count objects into the container of @type below them. */
static inline gboolean fill(Machine *self, PfObjectType type, size_t count)
{
    if (!holds(self, count + 1))
        return FALSE;
    self->height -= count;

    PfObject *container = below_top(self, 0);
    if (container->type == PF_OBJECT_CALL)
        return TRUE;
    if (container->type != type || (type == PF_OBJECT_DICT && count % 2 != 0))
        return fail(self, "an operand is of the wrong kind");
    pf_object_append(self->pool, container, self->stack + self->height, count);
    return TRUE;
}

static gboolean append_marked(Machine *self)
{
    size_t count = 0;

    if (!pop_mark(self, &count))
        return FALSE;
    for (size_t i = 0; self->loose_stretches > 0 && i < count; i++)
        self->loose_stretches -= below_top(self, i)->type == PF_OBJECT_PAIRS;
    return fill(self, PF_OBJECT_LIST, count);
}

static gboolean pack_name(Machine *self)
{
    return has_type(self, 1, PF_OBJECT_TEXT) && has_type(self, 0, PF_OBJECT_TEXT) &&
           pack(self, PF_OBJECT_NAME, 2);
}

static gboolean push_global(Machine *self)
{
    gboolean has_module = push_line(self);

    return has_module && push_line(self) && pack_name(self);
}

static gboolean pack_call(Machine *self)
{
    PfObject *no_state = NULL;

    return has_type(self, 0, PF_OBJECT_LIST) && holds(self, 2) && push(self, no_state) &&
           pack(self, PF_OBJECT_CALL, PF_CALL_PART_COUNT);
}

static gboolean set_state(Machine *self)
{
    if (!has_type(self, 1, PF_OBJECT_CALL))
        return FALSE;
    below_top(self, 1)->items[PF_CALL_STATE] = below_top(self, 0);
    return drop(self, 1);
}

/* Picklers number their entries in order, so the memo is never larger than the file. */
static inline gboolean remember(Machine *self, guint64 index)
{
    if (!holds(self, 1))
        return FALSE;
    if (index > self->memo->count)
        return fail(self, "the pickle skips entries of its memo");
    if (index == self->memo->count)
        pf_pickle_memo_add(self->memo, below_top(self, 0));
    else if (self->skips_pairs) /* a stretch may refer to the entry */
        return fail(self, NEEDS_EVERY_PAIR);
    else
        pf_pickle_memo_set(self->memo, index, below_top(self, 0));
    return TRUE;
}

static gboolean recall(Machine *self, guint64 index)
{
    if (index >= self->memo->count)
        return fail(self, "the pickle asks for a memo entry that it did not set");

    PfObject *object = pf_pickle_memo_get(self->memo, index);
    return object != NULL ? push(self, object) : fail(self, NEEDS_EVERY_PAIR);
}

static gboolean check_protocol(Machine *self)
{
    guint64 protocol = 0;

    return take_unsigned(self, 1, &protocol) &&
           ((protocol >= OLDEST_PROTOCOL && protocol <= NEWEST_PROTOCOL) ||
            fail(self, "only pickle protocols 2 to 5 are read"));
}

static gboolean step(Machine *self, PfOpcode opcode)
{
    guint64 operand = 0;
    size_t count = 0;

    /* clang-format off */
    switch (opcode) {
    case PROTO: return check_protocol(self);
    case FRAME: return take_unsigned(self, 8, &operand);
    case MARK: return push_mark(self);
    case POP: return self->height > self->floor ? drop(self, 1) : pop_mark(self, &count);
    case POP_MARK: return pop_mark(self, &count) && drop(self, count);
    case DUP: return holds(self, 1) && push(self, below_top(self, 0));

    case NONE: return push(self, pf_object_new(self->pool, PF_OBJECT_NONE));
    case NEWTRUE: case NEWFALSE: return push(self, pf_object_new_bool(self->pool, opcode == NEWTRUE));
    case BININT1: return push_unsigned(self, 1);
    case BININT2: return push_unsigned(self, 2);
    case BININT: return push_signed(self, 4);
    case LONG1: return take_unsigned(self, 1, &operand) && push_signed(self, operand);
    case LONG4: return take_unsigned(self, 4, &operand) && push_signed(self, operand);
    case BINFLOAT: return push_float(self);
    case SHORT_BINUNICODE: return push_string(self, PF_OBJECT_TEXT, 1);
    case BINUNICODE: return push_string(self, PF_OBJECT_TEXT, 4);
    case BINUNICODE8: return push_string(self, PF_OBJECT_TEXT, 8);
    case SHORT_BINBYTES: return push_string(self, PF_OBJECT_BYTES, 1);
    case BINBYTES: return push_string(self, PF_OBJECT_BYTES, 4);
    case BINBYTES8: case BYTEARRAY8: return push_string(self, PF_OBJECT_BYTES, 8);

    case EMPTY_LIST: return push_list(self);
    case EMPTY_TUPLE: return push(self, pf_object_new(self->pool, PF_OBJECT_LIST));
    case EMPTY_DICT: return push(self, pf_object_new(self->pool, PF_OBJECT_DICT));
    case EMPTY_SET: return push(self, pf_object_new(self->pool, PF_OBJECT_SET));
    case TUPLE1: case TUPLE2: case TUPLE3: return pack(self, PF_OBJECT_LIST, opcode - TUPLE1 + 1);
    case TUPLE: return pop_mark(self, &count) && pack(self, PF_OBJECT_LIST, count);
    case FROZENSET: return pop_mark(self, &count) && pack(self, PF_OBJECT_SET, count);
    case APPEND: return fill(self, PF_OBJECT_LIST, 1);
    case APPENDS: return append_marked(self);
    case ADDITEMS: return pop_mark(self, &count) && fill(self, PF_OBJECT_SET, count);
    case SETITEM: return fill(self, PF_OBJECT_DICT, 2);
    case SETITEMS: return pop_mark(self, &count) && fill(self, PF_OBJECT_DICT, count);

    case MEMOIZE: return remember(self, self->memo->count);
    case BINPUT: return take_unsigned(self, 1, &operand) && remember(self, operand);
    case LONG_BINPUT: return take_unsigned(self, 4, &operand) && remember(self, operand);
    case BINGET: return take_unsigned(self, 1, &operand) && recall(self, operand);
    case LONG_BINGET: return take_unsigned(self, 4, &operand) && recall(self, operand);

    case GLOBAL: return push_global(self);
    case STACK_GLOBAL: return pack_name(self);
    case REDUCE: case NEWOBJ: return pack_call(self);
    case NEWOBJ_EX: return has_type(self, 0, PF_OBJECT_DICT) && drop(self, 1) && pack_call(self);
    case BUILD: return set_state(self);
    default: return fail(self, "the pickle has an opcode that no DataFrame needs");
    }
    /* clang-format on */
}

/* Leaves @instruction at the last one that was begun. */
static gboolean run(Machine *self, const guint8 **instruction)
{
    if (self->at == self->end || *self->at != PROTO)
        return fail(self, "this is not a pickle of protocol 2 to 5");
    while (take_bytes(self, 1, instruction)) {
        if (**instruction == STOP)
            return holds(self, 1) && (self->loose_stretches == 0 || fail(self, NEEDS_EVERY_PAIR));
        if (!step(self, **instruction))
            return FALSE;
        if (self->pool->size >> 20 >= PF_PICKLE_MEMORY_LIMIT_MIB)
            return fail(self, "the pickle needs more memory than the limit of " G_STRINGIFY(
                                  PF_PICKLE_MEMORY_LIMIT_MIB) " MiB");
    }
    return FALSE;
}

const PfObject *pf_pickle_load(PfObjectPool *pool, const guint8 *bytes, size_t size,
                               gboolean skips_pairs, GError **error)
{
    Machine machine = {
        .pool = pool,
        .at = bytes,
        .end = bytes + size,
        .stack = g_new(PfObject *, MIN(size + 1, PF_PICKLE_STACK_LIMIT)),
        .memo = pf_pickle_memo_new(pool),
        .skips_pairs = skips_pairs,
    };

    const guint8 *instruction = bytes;
    const PfObject *result = run(&machine, &instruction) ? below_top(&machine, 0) : NULL;
    if (result == NULL)
        pf_fail(error, "byte %td: %s", instruction - bytes, machine.fault);
    g_free(machine.stack);
    return result;
}
