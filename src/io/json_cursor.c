#include "io/json_cursor.h"

#include "base/error.h"
#include "base/words.h"
#include "io/input.h"

#include <errno.h>

#define BLOCK_BYTES ((size_t)256 << 10)
#define STRIDE_BYTES 128

struct PfJsonCursor {
    PfInput *input; /* (nullable): NULL if the block is all of the text */
    json_tokener *tokener;
    json_object *key;
    GError *failure;
    gboolean is_at_first_item; /* of the container just entered, so that no comma comes first */
    unsigned depth;
    size_t lines_before_block;
    size_t at, stretch_end, filled;
    const char *block;
    char *buffer; /* (nullable): of the input */
};

PfJsonCursor *pf_json_cursor_open(const char *path, GError **error)
{
    PfInput *input = pf_input_open(path, error);
    if (input == NULL)
        return NULL;

    PfJsonCursor *self = pf_json_cursor_new_for_text(NULL, 0);
    self->input = input;
    self->block = self->buffer = g_malloc(BLOCK_BYTES);
    return self;
}

PfJsonCursor *pf_json_cursor_new_for_text(const char *text, size_t length)
{
    PfJsonCursor *self = g_new(PfJsonCursor, 1);

    *self = (PfJsonCursor){.tokener = pf_json_tokener_new(), .filled = length, .block = text};
    return self;
}

void pf_json_cursor_free(PfJsonCursor *self)
{
    g_clear_pointer(&self->input, pf_input_free);
    g_free(self->buffer);
    json_tokener_free(self->tokener);
    json_object_put(self->key);
    g_clear_error(&self->failure);
    g_free(self);
}

static size_t count_newlines(const char *text, size_t length)
{
    size_t count = 0;
    size_t at = 0;

    /* Compilers turn a loop of a fixed length into vector instructions. */
    for (; at + STRIDE_BYTES <= length; at += STRIDE_BYTES) {
        guint8 in_stride = 0;

        for (size_t i = 0; i < STRIDE_BYTES; i++)
            in_stride += text[at + i] == '\n';
        count += in_stride;
    }
    for (; at < length; at++)
        count += text[at] == '\n';
    return count;
}

void pf_json_cursor_fail(PfJsonCursor *self, GError *error)
{
    if (self->failure == NULL && self->input == NULL) {
        self->failure = g_error_copy(error);
    } else if (self->failure == NULL) {
        size_t line = self->lines_before_block + count_newlines(self->block, self->at) + 1;
        pf_fail(&self->failure, "%s:%zu: %s", pf_input_path(self->input), line, error->message);
    }
    g_error_free(error);
}

void pf_json_cursor_refuse(PfJsonCursor *self, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    pf_json_cursor_fail(self, g_error_new_valist(PF_ERROR, 0, format, arguments));
    va_end(arguments);
}

/* Returns: whether there is a byte to look at. */
static gboolean has_more(PfJsonCursor *self)
{
    if (self->failure != NULL)
        return FALSE;
    if (self->at == self->filled && self->input != NULL) {
        self->lines_before_block += count_newlines(self->block, self->filled);
        gssize length = pf_input_read(self->input, self->buffer, BLOCK_BYTES, &self->failure);
        self->at = 0;
        self->stretch_end = 0;
        self->filled = MAX(length, 0);
    }
    return self->at < self->filled;
}

char pf_json_peek(PfJsonCursor *self)
{
    while (has_more(self)) {
        if (!g_ascii_isspace(self->block[self->at]))
            return self->block[self->at];
        self->at++;
    }
    return '\0';
}

static gboolean fail_expecting(PfJsonCursor *self, const char *expected)
{
    const char *end = self->input != NULL ? "the end of the file" : "the end of the line";
    g_autofree char *found = has_more(self) ? pf_excerpt(self->block + self->at, 1) : g_strdup(end);

    pf_json_cursor_refuse(self, "expected %s in the JSON, found %s", expected, found);
    return FALSE;
}

static gboolean accept(PfJsonCursor *self, char punctuation)
{
    if (pf_json_peek(self) != punctuation)
        return FALSE;
    self->at++;
    return TRUE;
}

static gboolean enter(PfJsonCursor *self, char opening, const char *description)
{
    if (!accept(self, opening))
        return fail_expecting(self, description);
    self->is_at_first_item = TRUE;
    if (++self->depth > PF_JSON_DEPTH_LIMIT) {
        GError *error = NULL;

        pf_json_fail(json_tokener_error_depth, &error);
        pf_json_cursor_fail(self, error);
    }
    return self->failure == NULL;
}

gboolean pf_json_enter_object(PfJsonCursor *self)
{
    return enter(self, '{', "an object");
}

gboolean pf_json_enter_array(PfJsonCursor *self)
{
    return enter(self, '[', "an array");
}

static gboolean next_item(PfJsonCursor *self, char closing)
{
    gboolean is_first = self->is_at_first_item;

    self->is_at_first_item = FALSE;
    if (accept(self, closing)) {
        self->depth--;
        return FALSE;
    }
    if (!is_first && !accept(self, ','))
        return fail_expecting(self, "a comma or a closing bracket");
    return self->failure == NULL;
}

gboolean pf_json_next_element(PfJsonCursor *self)
{
    return next_item(self, ']');
}

const char *pf_json_next_key(PfJsonCursor *self)
{
    if (!next_item(self, '}'))
        return NULL;
    if (pf_json_peek(self) != '"') {
        fail_expecting(self, "a key");
        return NULL;
    }
    json_object_put(self->key);
    self->key = pf_json_take(self);
    if (!accept(self, ':')) {
        fail_expecting(self, "a colon");
        return NULL;
    }
    return json_object_get_string(self->key);
}

json_object *pf_json_take(PfJsonCursor *self)
{
    PfJsonSize size = {0};

    while (has_more(self)) {
        const char *text = self->block + self->at;

        if (self->stretch_end <= self->at)
            self->stretch_end = self->at + pf_json_stretch_length(text, self->filled - self->at);

        size_t length = self->stretch_end - self->at;
        errno = 0;
        json_object *value = pf_json_parse_stretch(self->tokener, text, length);
        enum json_tokener_error status = json_tokener_get_error(self->tokener);
        GError *error = NULL;

        self->at += json_tokener_get_parse_end(self->tokener);
        /* json-c before 0.17 reports a failed allocation as a success with no value. */
        if (value == NULL && errno == ENOMEM)
            pf_fail(&error, "out of memory");
        else if (status == json_tokener_success)
            return value;
        else if (status == json_tokener_continue)
            pf_json_size_add(&size, text, length, &error);
        else
            pf_json_fail(status, &error);
        if (error != NULL)
            pf_json_cursor_fail(self, error);
    }
    fail_expecting(self, "the rest of a value");
    return NULL;
}

void pf_json_take_word(PfJsonCursor *self, char *word, size_t size)
{
    size_t length = 0;

    pf_json_peek(self);
    while (length + 1 < size && has_more(self)) {
        char letter = self->block[self->at];

        if (!g_ascii_isalnum(letter) && letter != '.' && letter != '-' && letter != '+')
            break;
        word[length++] = letter;
        self->at++;
    }
    word[length] = '\0';
    if (length == 0)
        fail_expecting(self, "a value");
}

/* The recursion is bounded by PF_JSON_DEPTH_LIMIT. Elements of an array are small in practice. */
void pf_json_skip(PfJsonCursor *self)
{
    char first = pf_json_peek(self);

    if (first == '{' && pf_json_enter_object(self)) {
        while (pf_json_next_key(self) != NULL)
            pf_json_skip(self);
    } else if (first == '[' && pf_json_enter_array(self)) {
        while (pf_json_next_element(self))
            json_object_put(pf_json_take(self));
    } else {
        json_object_put(pf_json_take(self));
    }
}

const char *pf_json_buffered(const PfJsonCursor *self, size_t *length)
{
    *length = self->failure == NULL ? self->filled - self->at : 0;
    return self->block + self->at;
}

void pf_json_consume(PfJsonCursor *self, size_t length)
{
    g_assert(length <= self->filled - self->at);
    self->at += length;
}

gboolean pf_json_cursor_finish(PfJsonCursor *self, GError **error)
{
    pf_json_peek(self);
    if (has_more(self))
        fail_expecting(self, "nothing more");
    if (self->failure == NULL)
        return TRUE;
    g_propagate_error(error, g_error_copy(self->failure));
    return FALSE;
}
