#include "report/text.h"

#include "report/quantity.h"

#include <string.h>

/* printf cannot tell which bytes came from the format. So the format is printed twice, once with
 * its marks blanked out: the bytes that differ are the marks, wherever the arguments put them. */
#define MARKS "*`"

static char *print_without_marks(const char *format, va_list arguments) G_GNUC_PRINTF(1, 0);

static char *print_without_marks(const char *format, va_list arguments)
{
    g_autofree char *unmarked = g_strdelimit(g_strdup(format), MARKS, ' ');

#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wformat-nonliteral"
    return g_strdup_vprintf(unmarked, arguments);
#pragma GCC diagnostic pop
}

static void add_span(PfText *self, PfSpanStyle style, const char *text)
{
    if (text[0] == '\0')
        return;

    PfSpan span = {style, pf_arena_copy(self->arena, text)};
    g_array_append_val(self->spans, span);
}

PfText *pf_text_new(PfArena *arena)
{
    PfText *self = pf_arena_new0(arena, PfText);

    self->arena = arena;
    self->spans = pf_arena_array(arena, sizeof(PfSpan));
    return self;
}

void pf_text_append_valist(PfText *self, const char *format, va_list arguments)
{
    va_list again;

    va_copy(again, arguments);
    g_autofree char *marked = g_strdup_vprintf(format, arguments);
    g_autofree char *unmarked = print_without_marks(format, again);
    va_end(again);

    PfSpanStyle style = PF_SPAN_PLAIN;
    size_t start = 0;
    for (size_t i = 0; marked[i] != '\0'; i++) {
        if (marked[i] == unmarked[i])
            continue;
        unmarked[i] = '\0';
        add_span(self, style, unmarked + start);
        start = i + 1;
        if (style != PF_SPAN_PLAIN)
            style = PF_SPAN_PLAIN;
        else
            style = marked[i] == '*' ? PF_SPAN_STRONG : PF_SPAN_NAME;
    }
    add_span(self, style, unmarked + start);
}

void pf_text_append(PfText *self, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    pf_text_append_valist(self, format, arguments);
    va_end(arguments);
}

void pf_text_append_link(PfText *self, const char *words, const char *url)
{
    PfSpan span = {.style = PF_SPAN_LINK,
                   .text = pf_arena_copy(self->arena, words),
                   .url = pf_arena_copy(self->arena, url)};

    g_array_append_val(self->spans, span);
}

void pf_text_append_text(PfText *self, const PfText *other)
{
    g_array_append_vals(self->spans, other->spans->data, other->spans->len);
}

PfText *pf_text(PfArena *arena, const char *format, ...)
{
    PfText *self = pf_text_new(arena);
    va_list arguments;

    va_start(arguments, format);
    pf_text_append_valist(self, format, arguments);
    va_end(arguments);
    return self;
}

char *pf_text_plain(const PfText *self)
{
    GString *plain = g_string_new(NULL);

    for (guint i = 0; i < self->spans->len; i++) {
        const PfSpan *span = &g_array_index(self->spans, PfSpan, i);

        g_string_append(plain, span->text);
        if (span->url != NULL)
            g_string_append_printf(plain, " <%s>", span->url);
    }
    return g_string_free(plain, FALSE);
}

void pf_text_append_shown(PfText *text, size_t shown, size_t count, const char *plural)
{
    if (shown < count)
        pf_text_append(text, " %s of %s %s are shown.", pf_count(shown).text, pf_count(count).text,
                       plural);
}
