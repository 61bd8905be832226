#include "output/pdf/prose.h"

#include "base/words.h"

#include <string.h>

/* How far the baseline lies below the middle of a line, in font sizes. */
#define BASELINE_DROP 0.35
#define NAME_OUTSET 1.5
#define NAME_HEIGHT 1.24 /* in font sizes */
#define NAME_STRENGTH 0.6
#define NAME_RADIUS 2.5
/* No line holds a word of this many bytes, so the search for its end stops there. */
#define LONGEST_WORD 1000
/* A long name is best broken after one of these. */
#define NAME_JOINTS "/\\:,;_-<(&=."
/* Widths are sums, so text may exceed its own measured width by a rounding error. */
#define TOLERANCE 0.01
#define TITLE_SPACE 3.0

const PfProseStyle pf_body_style = {{12.5, FALSE}, 18, PF_COLOUR_INK};
const PfProseStyle pf_title_style = {{12.5, TRUE}, 18, PF_COLOUR_INK};
const PfProseStyle pf_caption_style = {{10.5, FALSE}, 15, PF_COLOUR_MUTED};

/* A line is an array of these. */
typedef struct {
    PfSpanStyle style;
    const char *text;
    double width;
} Run;

/* The spans as one printable string, with a PfSpanStyle for each of its bytes. */
typedef struct {
    PfProse *prose;
    GString *text;
    GString *styles;
} Wrapper;

static PfFont font_of(const PfProse *self, PfSpanStyle style)
{
    return (PfFont){self->style.font.size, self->style.font.bold || style == PF_SPAN_STRONG};
}

static PfProse *new_prose(PfFlow *flow, PfProseStyle style, double width)
{
    PfProse *self = pf_arena_new0(flow->arena, PfProse);

    *self = (PfProse){flow, style, width, pf_arena_list(flow->arena)};
    return self;
}

static GArray *add_line(PfProse *self)
{
    GArray *line = pf_arena_array(self->flow->arena, sizeof(Run));

    g_ptr_array_add(self->lines, line);
    return line;
}

/* Takes @text over. */
static void add_run(PfProse *self, GArray *line, PfSpanStyle style, char *text)
{
    Run run = {style, pf_arena_own(self->flow->arena, text, g_free),
               pf_typesetter_width(self->flow->typesetter, font_of(self, style), text)};

    g_array_append_val(line, run);
}

static size_t run_end(const Wrapper *wrapper, size_t from, size_t limit)
{
    size_t end = from;

    while (end < limit && wrapper->styles->str[end] == wrapper->styles->str[from])
        end++;
    return end;
}

static double measure(const Wrapper *wrapper, size_t from, size_t to)
{
    double width = 0;

    while (from < to) {
        size_t end = run_end(wrapper, from, to);
        g_autofree char *piece = g_strndup(wrapper->text->str + from, end - from);

        width += pf_typesetter_width(wrapper->prose->flow->typesetter,
                                     font_of(wrapper->prose, wrapper->styles->str[from]), piece);
        from = end;
    }
    return width;
}

static size_t next_character(const Wrapper *wrapper, size_t at)
{
    return g_utf8_next_char(wrapper->text->str + at) - wrapper->text->str;
}

static size_t word_end(const Wrapper *wrapper, size_t from)
{
    size_t end = from;

    while (end < wrapper->text->len && wrapper->text->str[end] != ' ' && end - from < LONGEST_WORD)
        end = next_character(wrapper, end);
    return end;
}

/* Returns: where to cut the word between @from and @to so that its start fits @room. */
static size_t break_word(const Wrapper *wrapper, size_t from, size_t to, double room)
{
    const char *text = wrapper->text->str;
    size_t end = from;
    size_t joint = from;
    double used = 0;

    while (end < to) {
        size_t next = next_character(wrapper, end);

        used += measure(wrapper, end, next);
        if (used > room)
            break;
        if (strchr(NAME_JOINTS, text[end]) != NULL && text[next] != text[end] && used > room / 2)
            joint = next;
        end = next;
    }
    return joint > from ? joint : end;
}

/* Returns: the end of the line that starts at @start; it holds at least one character. */
static size_t line_end(const Wrapper *wrapper, size_t start)
{
    double width = wrapper->prose->width + TOLERANCE;
    double used = 0;
    size_t end = start;

    while (end < wrapper->text->len) {
        size_t word = end + strspn(wrapper->text->str + end, " ");
        size_t after = word_end(wrapper, word);
        double word_width = measure(wrapper, word, after);

        used += measure(wrapper, end, word);
        if (used + word_width > width) {
            size_t cut = word_width > width ? break_word(wrapper, word, after, width - used) : word;

            return MAX(cut > word ? cut : end, next_character(wrapper, start));
        }
        used += word_width;
        end = after;
    }
    return end;
}

static PfProse *wrap(PfProse *self, const PfSpan *spans, guint count)
{
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GString) styles = g_string_new(NULL);
    Wrapper wrapper = {self, text, styles};

    for (guint i = 0; i < count; i++) {
        g_autofree char *printable = pf_printable(spans[i].text);

        if (spans[i].url != NULL)
            self->url = spans[i].url;
        g_string_append(text, printable);
        while (styles->len < text->len)
            g_string_append_c(styles, spans[i].style);
    }
    for (size_t at = strspn(text->str, " "); at < text->len; at += strspn(text->str + at, " ")) {
        size_t end = line_end(&wrapper, at);
        GArray *line = add_line(self);

        while (at < end) {
            size_t after = run_end(&wrapper, at, end);

            add_run(self, line, styles->str[at], g_strndup(text->str + at, after - at));
            at = after;
        }
    }
    return self;
}

PfProse *pf_prose_new(PfFlow *flow, const PfText *text, PfProseStyle style, double width)
{
    PfProse *self = new_prose(flow, style, width);

    if (text == NULL || text->spans->len == 0)
        return self;
    return wrap(self, &g_array_index(text->spans, PfSpan, 0), text->spans->len);
}

PfProse *pf_prose_new_plain(PfFlow *flow, const char *text, PfProseStyle style, double width)
{
    PfSpan span = {PF_SPAN_PLAIN, text};

    return wrap(new_prose(flow, style, width), &span, text == NULL ? 0 : 1);
}

PfProse *pf_prose_new_elided(PfFlow *flow, const char *text, PfProseStyle style, double width)
{
    PfProse *self = new_prose(flow, style, width);

    if (text != NULL && *text != '\0')
        add_run(self, add_line(self), PF_SPAN_PLAIN,
                pf_typesetter_elide(flow->typesetter, style.font, text, width + TOLERANCE));
    return self;
}

PfProse *pf_prose_limit(PfProse *self, guint lines)
{
    if (self->lines->len > lines) {
        g_ptr_array_set_size(self->lines, (gint)lines - 1);
        add_run(self, add_line(self), PF_SPAN_PLAIN, g_strdup("…"));
    }
    return self;
}

guint pf_prose_line_count(const PfProse *self)
{
    return self->lines->len;
}

double pf_prose_height(const PfProse *self)
{
    return self->lines->len * self->style.leading;
}

static double line_width(const PfProse *self, guint line)
{
    const GArray *runs = g_ptr_array_index(self->lines, line);
    double width = 0;

    for (guint i = 0; i < runs->len; i++)
        width += g_array_index(runs, Run, i).width;
    return width;
}

double pf_prose_last_width(const PfProse *self)
{
    return self->lines->len == 0 ? 0 : line_width(self, self->lines->len - 1);
}

double pf_baseline(PfProseStyle style)
{
    return style.leading / 2 + BASELINE_DROP * style.font.size;
}

static PfMark text_mark(PfProseStyle style, double x, double y, const char *text)
{
    PfPageBox start = {x, y + pf_baseline(style)};

    return (PfMark){PF_MARK_TEXT, start, style.colour, 1, .font = style.font, .text = text};
}

void pf_prose_set_line(const PfProse *self, guint line, PfLineBox *line_box, double x, double y)
{
    const GArray *runs = g_ptr_array_index(self->lines, line);
    PfProseStyle style = self->style;

    if (style.right_aligned)
        x += self->width - line_width(self, line);
    for (guint i = 0; i < runs->len; i++) {
        const Run *run = &g_array_index(runs, Run, i);

        if (run->style == PF_SPAN_NAME) {
            double height = NAME_HEIGHT * style.font.size;
            PfPageBox box = {x - NAME_OUTSET, y + (style.leading - height) / 2,
                             run->width + 2 * NAME_OUTSET, height};

            pf_line_box_fill(line_box, box, style.on_tint ? PF_COLOUR_PAPER : PF_COLOUR_GRID,
                             NAME_STRENGTH, NAME_RADIUS);
        }
        if (run->style == PF_SPAN_LINK)
            pf_line_box_add(line_box, (PfMark){.type = PF_MARK_WEB_LINK,
                                               .box = {x, y, run->width, style.leading},
                                               .text = self->url});
        style.colour = run->style == PF_SPAN_LINK ? PF_COLOUR_ACCENT : self->style.colour;
        style.font = font_of(self, run->style);
        pf_line_box_add(line_box, text_mark(style, x, y, run->text));
        x += run->width;
    }
}

double pf_prose_set(const PfProse *self, PfLineBox *line_box, double x, double y)
{
    for (guint line = 0; line < self->lines->len; line++)
        pf_prose_set_line(self, line, line_box, x, y + line * self->style.leading);
    return pf_prose_height(self);
}

void pf_prose_flow(const PfProse *self, double x)
{
    guint first = self->flow->line_boxes->len;

    for (guint line = 0; line < self->lines->len; line++) {
        PfLineBox *line_box = pf_flow_add(self->flow);

        line_box->height = self->style.leading;
        pf_prose_set_line(self, line, line_box, x, 0);
    }
    pf_flow_keep_ends(self->flow, first, 2);
}

void pf_flow_title(PfFlow *flow, const char *title)
{
    if (title == NULL)
        return;
    pf_prose_flow(pf_prose_new_plain(flow, title, pf_title_style, PF_CONTENT_WIDTH), 0);
    pf_flow_end_title(flow, TITLE_SPACE);
}

void pf_set_reference(PfLineBox *line_box, PfProseStyle style, double x, double y,
                      const char *words, const char *anchor)
{
    PfMark mark = text_mark(style, x, y, words);

    mark.type = PF_MARK_REFERENCE;
    mark.colour = PF_COLOUR_ACCENT;
    mark.anchor = anchor;
    pf_line_box_add(line_box, mark);
}
