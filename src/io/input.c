#include "io/input.h"

#include "base/error.h"

#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"
#define MIB ((gint64)1 << 20)
#define BLOCK_BYTES ((size_t)256 << 10)
#define LARGEST_READ (1U << 30)

struct PfInput {
    gzFile file;
    char *path;
    gint64 counted_offset;
};

static gsize bytes_read;

static gboolean fail_with_zlib_message(PfInput *self, GError **error)
{
    int code = Z_OK;
    const char *path_and_reason = gzerror(self->file, &code);

    return pf_fail(error, "cannot read %s", code == Z_OK ? self->path : path_and_reason);
}

static gboolean skip_byte_order_mark(PfInput *self, GError **error)
{
    size_t matched = 0;
    char byte = 0;

    /* Small reads go through zlib's buffer, which leaves it room to take them back. */
    while (matched < strlen(BYTE_ORDER_MARK)) {
        gssize length = pf_input_read(self, &byte, 1, error);

        if (length < 0)
            return FALSE;
        if (length == 0 || byte != BYTE_ORDER_MARK[matched]) {
            if (length > 0)
                gzungetc((guchar)byte, self->file);
            while (matched > 0)
                gzungetc((guchar)BYTE_ORDER_MARK[--matched], self->file);
            break;
        }
        matched++;
    }
    return TRUE;
}

static PfInput *open_any(const char *path, GError **error)
{
    gzFile file = gzopen(path, "rbe");

    if (file == NULL) {
        pf_fail_errno(error, "read", path);
        return NULL;
    }

    g_autoptr(PfInput) self = g_new0(PfInput, 1);
    self->file = file;
    self->path = g_strdup(path);
    return skip_byte_order_mark(self, error) ? g_steal_pointer(&self) : NULL;
}

/* The byte-order marks of UTF-16 start no other input, binary or text. */
static gboolean is_utf16(PfInput *self)
{
    int first = gzgetc(self->file);
    int second = first == 0xFF || first == 0xFE ? gzgetc(self->file) : -1;

    gzungetc(second, self->file);
    gzungetc(first, self->file);
    return (first == 0xFF && second == 0xFE) || (first == 0xFE && second == 0xFF);
}

PfInput *pf_input_open(const char *path, GError **error)
{
    g_autoptr(PfInput) self = open_any(path, error);

    if (self == NULL || !is_utf16(self))
        return g_steal_pointer(&self);
    pf_fail(error, "%s is in UTF-16; save it as UTF-8", path);
    return NULL;
}

void pf_input_free(PfInput *self)
{
    gzclose(self->file);
    g_free(self->path);
    g_free(self);
}

const char *pf_input_path(const PfInput *self)
{
    return self->path;
}

gboolean pf_input_is_compressed(const PfInput *self)
{
    return !gzdirect(self->file);
}

gint64 pf_input_position(const PfInput *self)
{
    return gztell(self->file);
}

gboolean pf_input_seek(PfInput *self, gint64 position, GError **error)
{
    if (gzseek(self->file, position, SEEK_SET) < 0)
        return fail_with_zlib_message(self, error);
    self->counted_offset = gzoffset(self->file);
    return TRUE;
}

/* A pipe has no @offset, and so no limit. */
static gboolean check_expansion(const PfInput *self, gint64 offset, GError **error)
{
    gint64 expanded = gztell(self->file);

    if (offset < 0 || expanded <= PF_GZIP_ALLOWANCE_MIB * MIB ||
        expanded / PF_GZIP_EXPANSION_LIMIT <= offset)
        return TRUE;
    return pf_fail(error,
                   "cannot read %s: it expands by more than the limit of %d times; if it is real "
                   "data, decompress it first",
                   self->path, PF_GZIP_EXPANSION_LIMIT);
}

gssize pf_input_read(PfInput *self, void *buffer, size_t size, GError **error)
{
    g_assert(size <= LARGEST_READ);

    int length = gzread(self->file, buffer, size);
    int code = Z_OK;

    /* A cut gzip stream is no error to gzread; only gzerror tells. */
    gzerror(self->file, &code);
    if (length < 0 || code != Z_OK) {
        fail_with_zlib_message(self, error);
        return -1;
    }

    gint64 offset = gzoffset(self->file);
    g_atomic_pointer_add(&bytes_read, offset - self->counted_offset);
    self->counted_offset = offset;
    return check_expansion(self, offset, error) ? length : -1;
}

gboolean pf_check_regular_file(const char *path, GError **error)
{
    struct stat status;

    if (stat(path, &status) != 0)
        return pf_fail_errno(error, "read", path);
    return S_ISREG(status.st_mode) ||
           pf_fail(error, "cannot read %s: it is not a regular file", path);
}

GString *pf_read_head(const char *path, size_t size, GError **error)
{
    if (!pf_check_regular_file(path, error))
        return NULL;

    g_autoptr(PfInput) input = open_any(path, error);
    if (input == NULL)
        return NULL;

    g_autoptr(GString) head = g_string_sized_new(size);
    gssize length = pf_input_read(input, head->str, size, error);
    return length < 0 ? NULL : g_string_set_size(g_steal_pointer(&head), length);
}

char pf_head_opening(const GString *head)
{
    return head->str[strspn(head->str, " \t\r\n")];
}

gboolean pf_head_has(const GString *head, const char *text)
{
    return memmem(head->str, head->len, text, strlen(text)) != NULL;
}

GString *pf_read_whole(const char *path, size_t limit_mib, GError **error)
{
    g_autoptr(PfInput) input = pf_input_open(path, error);
    if (input == NULL)
        return NULL;

    struct stat status;
    size_t expected = stat(path, &status) == 0 ? status.st_size : 0;
    g_autoptr(GString) bytes = g_string_sized_new(MIN(expected, limit_mib * MIB) + BLOCK_BYTES);

    for (gssize length = BLOCK_BYTES; length == BLOCK_BYTES;) {
        size_t filled = bytes->len;

        g_string_set_size(bytes, filled + BLOCK_BYTES);
        length = pf_input_read(input, bytes->str + filled, BLOCK_BYTES, error);
        if (length < 0)
            return NULL;
        g_string_set_size(bytes, filled + length);
        if (bytes->len > limit_mib * MIB) {
            pf_fail(error, "%s: the file is larger than the limit of %zu MiB", path, limit_mib);
            return NULL;
        }
    }
    return g_steal_pointer(&bytes);
}

gboolean pf_blame_file(const char *path, GError **error)
{
    g_prefix_error(error, "%s: ", path);
    return FALSE;
}

size_t pf_input_bytes_read(void)
{
    return g_atomic_pointer_add(&bytes_read, 0);
}
