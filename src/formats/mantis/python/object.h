/* Inert Python values: what a literal spells or a pickle builds. They are only ever looked at.
 *
 * Those of a pickle may be shared and may form cycles, so never walk one to an unbounded depth.
 * The accessors take NULL and objects of any type, so that a shape is checked once, at its end. */
#pragma once

#include <glib.h>

typedef enum {
    PF_OBJECT_NONE,
    PF_OBJECT_BOOL,   /* number */
    PF_OBJECT_NUMBER, /* number: an int or a float */
    PF_OBJECT_STAMP,  /* microseconds: a wall-clock time without a zone */
    PF_OBJECT_TEXT,   /* text, length: without a closing NUL */
    PF_OBJECT_BYTES,  /* likewise */
    PF_OBJECT_LIST,   /* items, length: a list or a tuple */
    PF_OBJECT_SET,    /* likewise */
    PF_OBJECT_DICT,   /* items, length: keys and values in turn */
    PF_OBJECT_NAME,   /* items: the module and the name, both text */
    PF_OBJECT_CALL,   /* items: see PfCallPart */
    PF_OBJECT_PAIRS,  /* pairs, length: stands in a list for that many; see pairs.h */
} PfObjectType;

typedef enum {
    PF_CALL_CALLEE,
    PF_CALL_ARGUMENTS,
    PF_CALL_STATE, /* NULL if there is none */
    PF_CALL_PART_COUNT,
} PfCallPart;

typedef struct PfObject {
    guint8 type;          /* PfObjectType */
    guint8 capacity_bits; /* private */
    guint32 length;
    union {
        double number;
        gint64 microseconds;
        const char *text;
        struct PfObject **items;
        const struct PfPairs *pairs;
    };
} PfObject;

/* The memory of many objects, which go together. */
typedef struct {
    size_t size; /* about how many bytes the objects take */
    char *next;  /* private, as is the rest */
    size_t room;
    GPtrArray *blocks;
    size_t blocks_used;
    GPtrArray *large;
} PfObjectPool;

PfObjectPool *pf_object_pool_new(void);
void pf_object_pool_free(PfObjectPool *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfObjectPool, pf_object_pool_free)

/* Ends the life of all objects, and keeps their memory for the next ones. */
void pf_object_pool_clear(PfObjectPool *self);

/* The slow path of pf_object_pool_take. */
void *pf_object_pool_grow(PfObjectPool *self, size_t size);

/* Returns: @size uninitialised bytes, aligned for objects. */
static inline void *pf_object_pool_take(PfObjectPool *self, size_t size)
{
    size_t aligned = (size + sizeof(double) - 1) / sizeof(double) * sizeof(double);
    char *taken = self->next;

    if (aligned >= self->room)
        return pf_object_pool_grow(self, aligned);
    self->next += aligned;
    self->room -= aligned;
    return taken;
}

static inline PfObject *pf_object_new(PfObjectPool *pool, PfObjectType type)
{
    PfObject *self = pf_object_pool_take(pool, sizeof(PfObject));

    *self = (PfObject){.type = type};
    return self;
}

static inline PfObject *pf_object_new_number(PfObjectPool *pool, double number)
{
    PfObject *self = pf_object_new(pool, PF_OBJECT_NUMBER);

    self->number = number;
    return self;
}

PfObject *pf_object_new_bool(PfObjectPool *pool, gboolean truth);

/* Returns: text that borrows @text. */
PfObject *pf_object_new_text(PfObjectPool *pool, const char *text, size_t length);

/* Adds @count @items to the container @self. */
void pf_object_append(PfObjectPool *pool, PfObject *self, PfObject *const *items, size_t count);

static inline gboolean pf_object_is(const PfObject *self, PfObjectType type)
{
    return self != NULL && self->type == type;
}

/* Returns: whether @self is the text @text. */
gboolean pf_object_spells(const PfObject *self, const char *text);

/* Returns: whether @self is a whole number of at most 2^53, and then that in @integer. */
gboolean pf_object_integer(const PfObject *self, gint64 *integer);

/* Each returns NULL unless @self has that type and that part. */
const PfObject *pf_list_item(const PfObject *self, size_t index);
const PfObject *pf_dict_value(const PfObject *self, const char *key);
const PfObject *pf_call_part(const PfObject *self, PfCallPart part);
const PfObject *pf_call_argument(const PfObject *self, size_t index);

/* Returns: whether @self is @name in the module @package or in one below it. */
gboolean pf_object_names(const PfObject *self, const char *package, const char *name);

/* Returns: whether @self is a call of such a name. */
gboolean pf_object_calls(const PfObject *self, const char *package, const char *name);
gboolean pf_object_calls_builtin(const PfObject *self, const char *name);

/* Returns: (transfer full): what @self is, for a message: "a list", "decimal.Decimal". */
char *pf_object_describe(const PfObject *self);

/* Sets @error to "expected @expected, found" and what @found is. Returns: FALSE. */
gboolean pf_fail_expecting(GError **error, const char *expected, const PfObject *found);

typedef struct {
    int year, month, day, hour, minute, second, microsecond;
} PfClockTime;

/* Returns: whether @time exists, and then its distance from the year 1 in @microseconds. */
gboolean pf_clock_time_count(const PfClockTime *time, gint64 *microseconds);
