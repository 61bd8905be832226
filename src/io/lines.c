#include "io/lines.h"

#include "base/error.h"
#include "io/input.h"

#include <glib/gstdio.h>
#include <string.h>

#define MIB ((size_t)1 << 20)
#define BLOCK_BYTES ((size_t)128 << 10)
#define PIECE_BYTES ((gint64)(4 * MIB))

struct PfLines {
    PfInput *input;
    gint64 piece_start, piece_end;
    char *buffer;
    size_t capacity; /* the buffer has one more byte, for a NUL */
    size_t filled;
    size_t next;            /* where the next line starts in the buffer */
    gint64 buffer_position; /* of the buffer's first byte in the file */
    gboolean is_drained;
    GError *failure;
    PfLine line;

    gboolean takes_bare_cr;
    PfLine rest; /* what follows such a CR, up to the LF; its text is NULL if nothing does */
};

gboolean pf_split_file(const char *path, GArray *pieces, GError **error)
{
    PfPiece piece = {path, 0, G_MAXINT64};
    GStatBuf status;

    if (g_stat(path, &status) != 0)
        return pf_fail_errno(error, "read", path);
    if (status.st_size > PIECE_BYTES) {
        g_autoptr(PfInput) input = pf_input_open(path, error);
        if (input == NULL)
            return FALSE;
        while (!pf_input_is_compressed(input) && piece.start + PIECE_BYTES < status.st_size) {
            piece.end = piece.start + PIECE_BYTES;
            g_array_append_val(pieces, piece);
            piece.start = piece.end;
        }
    }
    piece.end = G_MAXINT64;
    g_array_append_val(pieces, piece);
    return TRUE;
}

/* An LF or CRLF at the very end does not count, since an editor may have added it. */
static gboolean has_only_bare_crs(const char *text, size_t length)
{
    while (length > 0 && (text[length - 1] == '\n' || text[length - 1] == '\r'))
        length--;
    return memchr(text, '\n', length) == NULL && memchr(text, '\r', length) != NULL &&
           memchr(text, '\0', length) == NULL;
}

static gboolean check_line_ends(PfLines *self)
{
    return self->takes_bare_cr || !has_only_bare_crs(self->buffer, self->filled) ||
           pf_fail(&self->failure, "%s has lines that end in a bare CR; save it with LF or CRLF",
                   pf_input_path(self->input));
}

/* Moves the unread bytes to the front and reads more behind them. */
static gboolean refill(PfLines *self)
{
    gboolean is_first_block = self->piece_start == 0 && self->filled == 0;

    self->filled -= self->next;
    memmove(self->buffer, self->buffer + self->next, self->filled);
    self->buffer_position += (gint64)self->next;
    self->next = 0;

    if (self->filled == self->capacity) {
        if (self->capacity >= PF_LINE_LIMIT_MIB * MIB) {
            self->line.number++;
            pf_fail(&self->failure, "the line is longer than the limit of %d MiB",
                    PF_LINE_LIMIT_MIB);
            return pf_lines_blame(self, &self->failure);
        }
        self->capacity *= 2;
        self->buffer = g_realloc(self->buffer, self->capacity + 1);
    }

    size_t room = self->capacity - self->filled;
    gssize length = pf_input_read(self->input, self->buffer + self->filled, room, &self->failure);
    if (length < 0)
        return FALSE;
    self->filled += length;
    self->is_drained = (size_t)length < room;
    return !is_first_block || check_line_ends(self);
}

/* Moves to the first line that starts in the piece; the one before belongs to an earlier piece. */
static gboolean skip_to_piece(PfLines *self)
{
    self->buffer_position = self->piece_start - 1;
    if (!pf_input_seek(self->input, self->buffer_position, &self->failure))
        return FALSE;
    while (!self->is_drained && self->buffer_position + (gint64)self->next < self->piece_end) {
        if (!refill(self))
            return FALSE;

        const char *newline = memchr(self->buffer, '\n', self->filled);
        self->next = newline == NULL ? self->filled : (size_t)(newline + 1 - self->buffer);
        if (newline != NULL)
            break;
    }
    return TRUE;
}

PfLines *pf_lines_open_piece(const PfPiece *piece, GError **error)
{
    PfInput *input = pf_input_open(piece->path, error);
    if (input == NULL)
        return NULL;

    g_autoptr(PfLines) self = g_new0(PfLines, 1);
    self->input = input;
    self->piece_start = piece->start;
    self->piece_end = piece->end;
    self->capacity = BLOCK_BYTES;
    self->buffer = g_malloc(self->capacity + 1);
    self->buffer_position = pf_input_position(input);
    if (piece->start > 0 && !skip_to_piece(self)) {
        pf_lines_finish(self, error);
        return NULL;
    }
    return g_steal_pointer(&self);
}

PfLines *pf_lines_open(const char *path, GError **error)
{
    return pf_lines_open_piece(&(PfPiece){path, 0, G_MAXINT64}, error);
}

void pf_lines_free(PfLines *self)
{
    pf_input_free(self->input);
    g_clear_error(&self->failure);
    g_free(self->buffer);
    g_free(self);
}

PfLine *pf_lines_next(PfLines *self)
{
    if (self->failure != NULL || self->buffer_position + (gint64)self->next >= self->piece_end)
        return NULL;

    const char *newline = memchr(self->buffer + self->next, '\n', self->filled - self->next);
    while (newline == NULL && !self->is_drained) {
        if (!refill(self))
            return NULL;
        newline = memchr(self->buffer, '\n', self->filled);
    }
    if (self->next == self->filled)
        return NULL;

    PfLine *line = &self->line;
    line->text = self->buffer + self->next;
    line->is_complete = newline != NULL;
    line->length = line->is_complete ? (size_t)(newline - line->text) : self->filled - self->next;
    line->number++;
    self->next += line->length + line->is_complete;
    if (line->length > 0 && line->text[line->length - 1] == '\r')
        line->length--;
    line->text[line->length] = '\0';
    return line;
}

PfLine *pf_lines_next_any_end(PfLines *self)
{
    PfLine *line = &self->line;

    self->takes_bare_cr = TRUE;
    if (self->rest.text != NULL)
        *line = self->rest;
    else if (pf_lines_next(self) == NULL)
        return NULL;

    char *cr = memchr(line->text, '\r', line->length);
    self->rest.text = NULL;
    if (cr == NULL)
        return line;

    size_t length = cr - line->text;
    self->rest = (PfLine){.text = cr + 1,
                          .length = line->length - length - 1,
                          .number = line->number + 1,
                          .is_complete = line->is_complete};
    *cr = '\0';
    line->length = length;
    line->is_complete = TRUE;
    return line;
}

gboolean pf_check_lines_readable(const char *path, GError **error)
{
    g_autoptr(PfLines) lines = pf_lines_open(path, error);

    return lines != NULL && (refill(lines) || pf_lines_finish(lines, error));
}

size_t pf_lines_count(const PfLines *self)
{
    return self->line.number;
}

gboolean pf_lines_finish(PfLines *self, GError **error)
{
    if (self->failure == NULL)
        return TRUE;
    g_propagate_error(error, g_error_copy(self->failure));
    return FALSE;
}

static size_t count_lines_before(const char *path, gint64 position)
{
    g_autoptr(PfLines) earlier = pf_lines_open_piece(&(PfPiece){path, 0, position}, NULL);
    size_t count = 0;

    while (earlier != NULL && pf_lines_next(earlier) != NULL)
        count++;
    return count;
}

gboolean pf_lines_blame(const PfLines *self, GError **error)
{
    const char *path = pf_input_path(self->input);
    size_t before = self->piece_start > 0 ? count_lines_before(path, self->piece_start) : 0;

    g_prefix_error(error, "%s:%zu: ", path, before + self->line.number);
    return FALSE;
}
