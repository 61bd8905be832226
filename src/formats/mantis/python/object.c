#include "formats/mantis/python/object.h"

#include "base/error.h"
#include "base/words.h"

#include <math.h>
#include <string.h>

#define BLOCK_BYTES ((size_t)64 << 10)
#define LARGEST_EXACT_INTEGER 0x1p53
#define LONGEST_SHOWN_NAME 80
#define LAST_YEAR 9999

PfObjectPool *pf_object_pool_new(void)
{
    PfObjectPool *self = g_new0(PfObjectPool, 1);

    self->blocks = g_ptr_array_new_with_free_func(g_free);
    self->large = g_ptr_array_new_with_free_func(g_free);
    return self;
}

void pf_object_pool_free(PfObjectPool *self)
{
    g_ptr_array_unref(self->blocks);
    g_ptr_array_unref(self->large);
    g_free(self);
}

void pf_object_pool_clear(PfObjectPool *self)
{
    g_ptr_array_set_size(self->large, 0);
    self->blocks_used = self->room = self->size = 0;
}

void *pf_object_pool_grow(PfObjectPool *self, size_t size)
{
    if (size > BLOCK_BYTES / 4) {
        g_ptr_array_add(self->large, g_malloc(size));
        self->size += size;
        return self->large->pdata[self->large->len - 1];
    }
    if (self->blocks_used == self->blocks->len)
        g_ptr_array_add(self->blocks, g_malloc(BLOCK_BYTES));

    char *block = self->blocks->pdata[self->blocks_used++];
    self->next = block + size;
    self->room = BLOCK_BYTES - size;
    self->size += BLOCK_BYTES;
    return block;
}

PfObject *pf_object_new_bool(PfObjectPool *pool, gboolean truth)
{
    PfObject *self = pf_object_new(pool, PF_OBJECT_BOOL);

    self->number = truth;
    return self;
}

PfObject *pf_object_new_text(PfObjectPool *pool, const char *text, size_t length)
{
    PfObject *self = pf_object_new(pool, PF_OBJECT_TEXT);

    self->text = text;
    self->length = length;
    return self;
}

/* Most containers are filled at once and get no spare room; the others double. */
static void make_room(PfObjectPool *pool, PfObject *self, size_t length)
{
    if (self->length == 0) {
        self->items = pf_object_pool_take(pool, length * sizeof(PfObject *));
    } else if (length > (size_t)1 << self->capacity_bits) {
        PfObject **earlier = self->items;

        self->capacity_bits = g_bit_storage(length - 1);
        self->items = pf_object_pool_take(pool, sizeof(PfObject *) << self->capacity_bits);
        memcpy(self->items, earlier, self->length * sizeof(PfObject *));
    }
}

void pf_object_append(PfObjectPool *pool, PfObject *self, PfObject *const *items, size_t count)
{
    make_room(pool, self, self->length + count);
    for (size_t i = 0; i < count; i++)
        self->items[self->length++] = items[i];
}

gboolean pf_object_spells(const PfObject *self, const char *text)
{
    return pf_object_is(self, PF_OBJECT_TEXT) && self->length == strlen(text) &&
           memcmp(self->text, text, self->length) == 0;
}

gboolean pf_object_integer(const PfObject *self, gint64 *integer)
{
    if (!pf_object_is(self, PF_OBJECT_NUMBER) || self->number != trunc(self->number) ||
        fabs(self->number) > LARGEST_EXACT_INTEGER)
        return FALSE;
    *integer = (gint64)self->number;
    return TRUE;
}

const PfObject *pf_list_item(const PfObject *self, size_t index)
{
    return pf_object_is(self, PF_OBJECT_LIST) && index < self->length ? self->items[index] : NULL;
}

const PfObject *pf_dict_value(const PfObject *self, const char *key)
{
    for (size_t i = 0; pf_object_is(self, PF_OBJECT_DICT) && i < self->length; i += 2) {
        if (pf_object_spells(self->items[i], key))
            return self->items[i + 1];
    }
    return NULL;
}

const PfObject *pf_call_part(const PfObject *self, PfCallPart part)
{
    return pf_object_is(self, PF_OBJECT_CALL) ? self->items[part] : NULL;
}

const PfObject *pf_call_argument(const PfObject *self, size_t index)
{
    return pf_list_item(pf_call_part(self, PF_CALL_ARGUMENTS), index);
}

gboolean pf_object_names(const PfObject *self, const char *package, const char *name)
{
    if (!pf_object_is(self, PF_OBJECT_NAME) || !pf_object_spells(self->items[1], name))
        return FALSE;

    const PfObject *module = self->items[0];
    size_t length = strlen(package);
    return module->length >= length && memcmp(module->text, package, length) == 0 &&
           (module->length == length || module->text[length] == '.');
}

gboolean pf_object_calls(const PfObject *self, const char *package, const char *name)
{
    return pf_object_names(pf_call_part(self, PF_CALL_CALLEE), package, name);
}

gboolean pf_object_calls_builtin(const PfObject *self, const char *name)
{
    return pf_object_calls(self, "builtins", name) || pf_object_calls(self, "__builtin__", name);
}

static char *describe_name(const PfObject *name)
{
    const PfObject *module = name->items[0];
    const PfObject *member = name->items[1];
    g_autofree char *dotted =
        g_strdup_printf("%.*s.%.*s", (int)MIN(module->length, LONGEST_SHOWN_NAME), module->text,
                        (int)MIN(member->length, LONGEST_SHOWN_NAME), member->text);

    return pf_printable(dotted);
}

char *pf_object_describe(const PfObject *self)
{
    static const char *const kinds[] = {
        [PF_OBJECT_NONE] = "None",        [PF_OBJECT_BOOL] = "a truth value",
        [PF_OBJECT_STAMP] = "a datetime", [PF_OBJECT_BYTES] = "bytes",
        [PF_OBJECT_SET] = "a set",        [PF_OBJECT_DICT] = "a dict",
        [PF_OBJECT_CALL] = "an object",   [PF_OBJECT_PAIRS] = "a list of 2 items",
    };
    const PfObject *callee = pf_call_part(self, PF_CALL_CALLEE);

    if (self == NULL)
        return g_strdup("nothing");
    if (self->type == PF_OBJECT_NUMBER)
        return g_strdup_printf("%g", self->number);
    if (self->type == PF_OBJECT_TEXT)
        return pf_excerpt(self->text, self->length);
    if (self->type == PF_OBJECT_LIST)
        return g_strdup_printf("a list of %u item%s", self->length, pf_plural(self->length));
    if (self->type == PF_OBJECT_NAME)
        return describe_name(self);
    return pf_object_is(callee, PF_OBJECT_NAME) ? describe_name(callee)
                                                : g_strdup(kinds[self->type]);
}

gboolean pf_fail_expecting(GError **error, const char *expected, const PfObject *found)
{
    g_autofree char *description = pf_object_describe(found);

    return pf_fail(error, "expected %s, found %s", expected, description);
}

static gboolean is_within(int value, int lowest, int highest)
{
    return value >= lowest && value <= highest;
}

gboolean pf_clock_time_count(const PfClockTime *time, gint64 *microseconds)
{
    GDate date = {0};

    /* A minute with a leap second has a second 60. */
    if (!is_within(time->year, 1, LAST_YEAR) || !is_within(time->month, 1, 12) ||
        !is_within(time->day, 1, g_date_get_days_in_month(time->month, time->year)) ||
        !is_within(time->hour, 0, 23) || !is_within(time->minute, 0, 59) ||
        !is_within(time->second, 0, 60) || !is_within(time->microsecond, 0, G_USEC_PER_SEC - 1))
        return FALSE;
    g_date_set_dmy(&date, time->day, time->month, time->year);
    *microseconds = g_date_get_julian(&date) * G_TIME_SPAN_DAY + time->hour * G_TIME_SPAN_HOUR +
                    time->minute * G_TIME_SPAN_MINUTE + time->second * G_TIME_SPAN_SECOND +
                    time->microsecond;
    return TRUE;
}
