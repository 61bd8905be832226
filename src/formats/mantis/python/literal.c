#include "formats/mantis/python/literal.h"

#include "base/error.h"
#include "base/words.h"

#include <math.h>
#include <string.h>

/* A double holds every whole number of this many digits. */
#define EXACT_DIGITS 15
#define LEAST_DATETIME_FIELDS 5
#define MOST_DATETIME_FIELDS 7

/* A container's items are gathered in batches, so that a short one is allocated once. */
#define BATCH_ITEMS 16

typedef struct {
    PfObjectPool *pool;
    const char *start, *at, *end;
    unsigned depth;
    GError **error;
} Parser;

static PfObject *parse_value(Parser *self);

static PfObject *fail_expecting(Parser *self, const char *expected)
{
    g_autofree char *found = self->at < self->end ? pf_excerpt(self->at, self->end - self->at)
                                                  : g_strdup("the end of the cell");

    pf_fail(self->error, "expected %s at character %td of the Python literal, found %s", expected,
            self->at - self->start + 1, found);
    return NULL;
}

static char current(const Parser *self)
{
    return self->at < self->end ? *self->at : '\0';
}

static char peek(Parser *self)
{
    while (g_ascii_isspace(current(self)))
        self->at++;
    return current(self);
}

static gboolean accept(Parser *self, char punctuation)
{
    if (peek(self) != punctuation)
        return FALSE;
    self->at++;
    return TRUE;
}

static gboolean accept_word(Parser *self, const char *word)
{
    size_t length = strlen(word);

    if ((size_t)(self->end - self->at) < length || memcmp(self->at, word, length) != 0)
        return FALSE;
    self->at += length;
    return TRUE;
}

/* Appends digits to @number, which wraps if they are many. Returns: how many there were. */
static size_t read_digits(Parser *self, guint64 *number)
{
    const char *first = self->at;
    const char *at = first;

    for (; at < self->end && *at >= '0' && *at <= '9'; at++)
        *number = 10 * *number + (*at - '0');
    self->at = at;
    return at - first;
}

static PfObject *parse_number(Parser *self)
{
    static const double tens[EXACT_DIGITS + 1] = {1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                  1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    const char *first = self->at;
    double sign = accept_word(self, "-") ? -1 : 1;
    guint64 digits = 0;
    size_t whole_places = read_digits(self, &digits);

    if (whole_places == 0 && accept_word(self, "nan"))
        return pf_object_new_number(self->pool, NAN);
    if (whole_places == 0 && accept_word(self, "inf"))
        return pf_object_new_number(self->pool, sign * INFINITY);
    if (whole_places == 0)
        return fail_expecting(self, "a value");

    size_t decimals = accept_word(self, ".") ? read_digits(self, &digits) : 0;
    if (accept_word(self, "e") || accept_word(self, "E")) {
        if (!accept_word(self, "+"))
            accept_word(self, "-");
        if (read_digits(self, &digits) == 0)
            return fail_expecting(self, "an exponent");
    } else if (whole_places + decimals <= EXACT_DIGITS) {
        /* The quotient of two exact doubles is rounded correctly. */
        return pf_object_new_number(self->pool, sign * (double)digits / tens[decimals]);
    }

    g_autofree char *spelling = g_strndup(first, self->at - first);
    return pf_object_new_number(self->pool, g_ascii_strtod(spelling, NULL));
}

static gboolean read_code_point(Parser *self, int hex_digits, gunichar *code_point)
{
    *code_point = 0;
    for (int i = 0; i < hex_digits; i++, self->at++) {
        if (!g_ascii_isxdigit(current(self)))
            return FALSE;
        *code_point = 16 * *code_point + g_ascii_xdigit_value(*self->at);
    }
    if (!g_unichar_validate(*code_point))
        *code_point = 0xFFFD;
    return TRUE;
}

/* Reads what follows a backslash. */
static gboolean read_escape(Parser *self, gunichar *code_point)
{
    static const char letters[] = "\\'\"nrt";
    static const char meanings[] = "\\'\"\n\r\t";
    const char *letter = current(self) != '\0' ? strchr(letters, current(self)) : NULL;

    if (letter != NULL) {
        *code_point = (guchar)meanings[letter - letters];
        self->at++;
        return TRUE;
    }
    if (accept_word(self, "x"))
        return read_code_point(self, 2, code_point);
    if (accept_word(self, "u"))
        return read_code_point(self, 4, code_point);
    return accept_word(self, "U") && read_code_point(self, 8, code_point);
}

/* Reads up to the closing quote at @last. No escape is shorter than what it stands for. */
static PfObject *unescape(Parser *self, const char *last)
{
    char *text = pf_object_pool_take(self->pool, last - self->at);
    size_t length = 0;

    while (self->at < last) {
        gunichar code_point = 0;

        if (!accept_word(self, "\\"))
            text[length++] = *self->at++;
        else if (read_escape(self, &code_point))
            length += g_unichar_to_utf8(code_point, text + length);
        else
            return fail_expecting(self, "an escape");
    }
    self->at++;
    return pf_object_new_text(self->pool, text, length);
}

static PfObject *parse_string(Parser *self)
{
    char quote = *self->at++;
    const char *first = self->at;
    const char *last = first;
    gboolean has_escapes = FALSE;

    for (; last < self->end && *last != quote; last++) {
        if (*last == '\\' && last + 1 < self->end) {
            has_escapes = TRUE;
            last++;
        }
    }
    if (has_escapes && last < self->end)
        return unescape(self, last);
    self->at = last;
    if (!accept(self, quote))
        return fail_expecting(self, "a closing quote");
    return pf_object_new_text(self->pool, first, last - first);
}

/* Reads from after the opening bracket. */
static PfObject *parse_container(Parser *self, PfObjectType type, char closing)
{
    PfObject *container = pf_object_new(self->pool, type);
    PfObject *batch[BATCH_ITEMS];
    size_t count = 0;

    if (++self->depth > PF_LITERAL_DEPTH_LIMIT) {
        pf_fail(self->error, "the Python literal is nested deeper than the limit of %d",
                PF_LITERAL_DEPTH_LIMIT);
        return NULL;
    }
    for (gboolean awaits_value = FALSE; awaits_value || !accept(self, closing);) {
        if (count == BATCH_ITEMS) {
            pf_object_append(self->pool, container, batch, count);
            count = 0;
        }
        batch[count] = parse_value(self);
        if (batch[count++] == NULL)
            return NULL;
        awaits_value = type == PF_OBJECT_DICT && !awaits_value;
        if (awaits_value && !accept(self, ':'))
            return fail_expecting(self, "a colon");
        if (!awaits_value && !accept(self, ',') && peek(self) != closing)
            return fail_expecting(self, "a comma or a closing bracket");
    }
    pf_object_append(self->pool, container, batch, count);
    self->depth--;
    return container;
}

static PfObject *parse_arguments(Parser *self)
{
    return accept(self, '(') ? parse_container(self, PF_OBJECT_LIST, ')')
                             : fail_expecting(self, "an opening bracket");
}

static PfObject *parse_datetime(Parser *self)
{
    const char *first = self->at;
    const PfObject *arguments = parse_arguments(self);
    if (arguments == NULL)
        return NULL;

    int fields[MOST_DATETIME_FIELDS] = {0};
    for (size_t i = 0; i < MIN(arguments->length, MOST_DATETIME_FIELDS); i++) {
        gint64 field = 0;

        fields[i] =
            pf_object_integer(arguments->items[i], &field) ? CLAMP(field, -1, G_MAXINT) : -1;
    }

    PfClockTime time = {fields[0], fields[1], fields[2], fields[3],
                        fields[4], fields[5], fields[6]};
    PfObject *stamp = pf_object_new(self->pool, PF_OBJECT_STAMP);
    if (arguments->length >= LEAST_DATETIME_FIELDS && arguments->length <= MOST_DATETIME_FIELDS &&
        pf_clock_time_count(&time, &stamp->microseconds))
        return stamp;
    self->at = first;
    return fail_expecting(self, "a date and time");
}

/* Reads from after "np.". */
static PfObject *parse_numpy_scalar(Parser *self)
{
    if (accept_word(self, "True_"))
        return pf_object_new_bool(self->pool, TRUE);
    if (accept_word(self, "False_"))
        return pf_object_new_bool(self->pool, FALSE);
    while (g_ascii_isalnum(current(self)) || current(self) == '_')
        self->at++;

    const char *first = self->at;
    const PfObject *arguments = parse_arguments(self);
    if (arguments == NULL)
        return NULL;
    if (arguments->length == 1)
        return arguments->items[0];
    self->at = first;
    return fail_expecting(self, "one value in brackets");
}

static PfObject *parse_word(Parser *self)
{
    if (accept_word(self, "None") || accept_word(self, "<NA>"))
        return pf_object_new(self->pool, PF_OBJECT_NONE);
    if (accept_word(self, "True"))
        return pf_object_new_bool(self->pool, TRUE);
    if (accept_word(self, "False"))
        return pf_object_new_bool(self->pool, FALSE);
    if (accept_word(self, "np.") || accept_word(self, "numpy."))
        return parse_numpy_scalar(self);
    if (accept_word(self, "datetime.datetime"))
        return parse_datetime(self);
    return parse_number(self);
}

static PfObject *parse_value(Parser *self)
{
    char first = peek(self);

    if (g_ascii_isdigit(first))
        return parse_number(self);
    if (first == '\'' || first == '"')
        return parse_string(self);
    if (accept(self, '['))
        return parse_container(self, PF_OBJECT_LIST, ']');
    if (accept(self, '('))
        return parse_container(self, PF_OBJECT_LIST, ')');
    if (accept(self, '{'))
        return parse_container(self, PF_OBJECT_DICT, '}');
    return parse_word(self);
}

const PfObject *pf_literal_parse(PfObjectPool *pool, const char *text, size_t length,
                                 GError **error)
{
    Parser parser = {.pool = pool, .start = text, .at = text, .end = text + length, .error = error};
    const PfObject *value = parse_value(&parser);

    peek(&parser);
    return value != NULL && parser.at < parser.end ? fail_expecting(&parser, "nothing more")
                                                   : value;
}
