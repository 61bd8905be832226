#include "io/json_repeats.h"

#include <string.h>
#include <zlib.h>

#define MOST_KEPT_BYTES ((size_t)32 << 20)

struct PfJsonRepeats {
    char *opening;     /* "key": [ */
    GMutex mutex;      /* guards what follows */
    GHashTable *valid; /* GBytes: members, from their key to their closing bracket */
    size_t kept_bytes;
};

/* Several times as fast as g_bytes_hash. */
static guint hash_bytes(gconstpointer bytes)
{
    gsize size = 0;
    const Bytef *data = g_bytes_get_data((GBytes *)bytes, &size);

    return (guint)crc32_z(0, data, size);
}

PfJsonRepeats *pf_json_repeats_new(const char *key)
{
    PfJsonRepeats *self = g_new0(PfJsonRepeats, 1);

    self->opening = g_strdup_printf("\"%s\": [", key);
    self->valid =
        g_hash_table_new_full(hash_bytes, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    g_mutex_init(&self->mutex);
    return self;
}

void pf_json_repeats_free(PfJsonRepeats *self)
{
    g_mutex_clear(&self->mutex);
    g_hash_table_unref(self->valid);
    g_free(self->opening);
    g_free(self);
}

static gboolean is_known(PfJsonRepeats *self, const char *member, size_t length)
{
    g_autoptr(GBytes) bytes = g_bytes_new_static(member, length);
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->mutex);

    return g_hash_table_contains(self->valid, bytes);
}

static gboolean is_one_member(PfJsonRepeats *self, json_tokener *tokener, const char *member,
                              size_t length)
{
    if (is_known(self, member, length))
        return TRUE;

    g_autoptr(GString) text = g_string_new("{");
    g_string_append_c(g_string_append_len(text, member, (gssize)length), '}');

    g_autoptr(json_object) object = pf_json_parse_line(tokener, text->str, text->len, NULL);
    if (object == NULL || json_object_object_length(object) != 1)
        return FALSE;

    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->mutex);
    self->kept_bytes += length;
    if (self->kept_bytes <= MOST_KEPT_BYTES)
        g_hash_table_add(self->valid, g_bytes_new(member, length));
    return TRUE;
}

const char *pf_find_in_column(const char *start, const char *end, char bracket, size_t column)
{
    const char *found = start;

    do
        found = memchr(found + 1, bracket, end - found - 1);
    while (found != NULL && *(found - column) != '\n');
    return found;
}

/* Returns: (nullable): the bracket that stands in the column of @member's key, which starts a line
 * after @text. */
static const char *guess_closing(const char *text, const char *member, const char *end)
{
    const char *newline = member - 1;

    while (newline > text && *newline == ' ')
        newline--;
    return *newline == '\n' ? pf_find_in_column(member, end, ']', member - newline) : NULL;
}

void pf_json_repeats_strip(PfJsonRepeats *self, json_tokener *tokener, const char *text,
                           const char *end, GString *rest)
{
    size_t opening_length = strlen(self->opening);
    const char *member = NULL;

    g_string_truncate(rest, 0);
    while ((member = memmem(text + 1, end - text - 1, self->opening, opening_length)) != NULL) {
        const char *items = member + opening_length;
        gboolean is_empty = items < end && *items == ']';
        const char *closing = is_empty ? items : guess_closing(text, member, end);

        if (closing == NULL ||
            (!is_empty && !is_one_member(self, tokener, member, closing + 1 - member)))
            break;
        g_string_append_len(rest, text, items - text);
        text = closing;
    }
    g_string_append_len(rest, text, end - text);
}
