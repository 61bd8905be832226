#include "chart/typesetter.h"

#include "base/error.h"
#include "base/word_breaks.h"
#include "base/words.h"

#include <pango/pangocairo.h>
#include <string.h>

/* Text is shaped once, at this size and without hinting, and scaled to any other. */
#define SHAPING_SIZE 64
#define UNITS_PER_EM ((double)SHAPING_SIZE * PANGO_SCALE)
#define ELLIPSIS "…"
/* No letter is narrower; this bounds how much of a huge name has to be shaped. */
#define NARROWEST_LETTER_EM 0.15

typedef struct {
    char *text;    /* printable */
    GSList *runs;  /* PangoGlyphItem, from left to right */
    int *advances; /* of each character, in Pango units */
    long length;   /* in characters */
    double width_em;
} Line;

typedef struct {
    PangoContext *context;
    GHashTable *lines; /* the caller's text -> Line */
} Weight;

struct PfTypesetter {
    GMutex lock; /* Pango's objects serve one thread at a time */
    PangoFontMap *fonts;
    Weight regular, bold;
};

static void line_free(gpointer data)
{
    Line *line = data;

    g_slist_free_full(line->runs, (GDestroyNotify)pango_glyph_item_free);
    g_free(line->advances);
    g_free(line->text);
    g_free(line);
}

static void weight_init(Weight *self, PangoFontMap *fonts, const char *family, PangoWeight weight)
{
    g_autoptr(PangoFontDescription) description = pango_font_description_new();
    cairo_font_options_t *options = cairo_font_options_create();

    pango_font_description_set_family(description, family);
    pango_font_description_set_weight(description, weight);
    pango_font_description_set_absolute_size(description, UNITS_PER_EM);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);

    self->context = pango_font_map_create_context(fonts);
    pango_context_set_font_description(self->context, description);
    pango_context_set_language(self->context, pango_language_from_string("en"));
    pango_context_set_round_glyph_positions(self->context, FALSE);
    pango_cairo_context_set_font_options(self->context, options);
    cairo_font_options_destroy(options);
    self->lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, line_free);
}

static void weight_clear(Weight *self)
{
    g_hash_table_unref(self->lines);
    g_object_unref(self->context);
}

gboolean pf_font_check(const char *family, GError **error)
{
    g_autoptr(PangoFontMap) fonts = pango_cairo_font_map_new();
    g_autofree PangoFontFamily **families = NULL;
    int count = 0;

    pango_font_map_list_families(fonts, &families, &count);
    for (int i = 0; i < count; i++) {
        if (g_ascii_strcasecmp(pango_font_family_get_name(families[i]), family) == 0)
            return TRUE;
    }
    return pf_fail(error, "\"%s\" is not installed; `fc-list : family` lists the fonts that are",
                   family);
}

static Line *shape(PangoContext *context, const char *text)
{
    Line *line = g_new0(Line, 1);

    line->text = pf_printable(text);
    line->length = g_utf8_strlen(line->text, -1);
    line->advances = g_new0(int, line->length);

    GList *items = pango_itemize(context, line->text, 0, (int)strlen(line->text), NULL, NULL);
    g_autoptr(GHashTable) runs = g_hash_table_new(NULL, NULL);
    int *advances = line->advances;
    for (GList *link = items; link != NULL; link = link->next) {
        PangoItem *item = link->data;
        PangoGlyphItem run = {.item = item, .glyphs = pango_glyph_string_new()};

        pango_shape_with_flags(line->text + item->offset, item->length, NULL, 0, &item->analysis,
                               run.glyphs, PANGO_SHAPE_NONE);
        pango_glyph_item_get_logical_widths(&run, line->text, advances);
        advances += item->num_chars;
        g_hash_table_insert(runs, item, pango_glyph_item_copy(&run));
        pango_glyph_string_free(run.glyphs);
    }
    for (long i = 0; i < line->length; i++)
        line->width_em += line->advances[i] / UNITS_PER_EM;

    g_autoptr(GList) visual = pango_reorder_items(items);
    for (GList *link = g_list_last(visual); link != NULL; link = link->prev)
        line->runs = g_slist_prepend(line->runs, g_hash_table_lookup(runs, link->data));
    g_list_free_full(items, (GDestroyNotify)pango_item_free);
    return line;
}

/* Returns: a line that never changes and lasts as long as the typesetter. */
static const Line *find_line(PfTypesetter *self, PfFont font, const char *text)
{
    g_autoptr(GMutexLocker) locker = g_mutex_locker_new(&self->lock);
    Weight *weight = font.bold ? &self->bold : &self->regular;
    Line *line = g_hash_table_lookup(weight->lines, text);

    (void)locker;
    if (line == NULL) {
        line = shape(weight->context, text);
        g_hash_table_insert(weight->lines, g_strdup(text), line);
    }
    return line;
}

/* Pango loads a font, and each glyph of it, at its first use. Here that overlaps with the reading
 * of the input; later, every output would wait for it. */
static void load_common_glyphs(PfTypesetter *self)
{
    g_autoptr(GString) alphabet = g_string_new(ELLIPSIS);

    for (int letter = ' '; letter <= '~'; letter++)
        g_string_append_c(alphabet, (char)letter);
    find_line(self, (PfFont){.bold = FALSE}, alphabet->str);
    find_line(self, (PfFont){.bold = TRUE}, alphabet->str);
}

PfTypesetter *pf_typesetter_new(const char *family, GError **error)
{
    g_autoptr(PfTypesetter) self = g_new0(PfTypesetter, 1);

    g_mutex_init(&self->lock);
    self->fonts = pango_cairo_font_map_new();
    weight_init(&self->regular, self->fonts, family, PANGO_WEIGHT_NORMAL);
    weight_init(&self->bold, self->fonts, family, PANGO_WEIGHT_BOLD);

    PangoContext *context = self->regular.context;
    g_autoptr(PangoFont) font =
        pango_context_load_font(context, pango_context_get_font_description(context));
    if (font == NULL) {
        pf_fail(error, "no font is installed; install %s (the package fonts-liberation)", family);
        return NULL;
    }
    load_common_glyphs(self);
    return g_steal_pointer(&self);
}

void pf_typesetter_free(PfTypesetter *self)
{
    weight_clear(&self->regular);
    weight_clear(&self->bold);
    g_object_unref(self->fonts);
    g_mutex_clear(&self->lock);
    g_free(self);
}

double pf_typesetter_width(PfTypesetter *self, PfFont font, const char *text)
{
    return find_line(self, font, text)->width_em * font.size;
}

/* Keeps characters from both ends in turn, while their advances add up to at most @room_em. */
static char *keep_ends(const Line *line, double room_em)
{
    long head = 0;
    long tail = 0;

    while (head + tail + 1 < line->length) {
        gboolean from_head = head < tail;

        room_em -= line->advances[from_head ? head : line->length - tail - 1] / UNITS_PER_EM;
        if (room_em < 0)
            break;
        if (from_head)
            head++;
        else
            tail++;
    }
    return pf_join_ends(line->text, head, tail);
}

char *pf_typesetter_elide(PfTypesetter *self, PfFont font, const char *text, double width)
{
    g_autofree char *printable = pf_printable(text);
    double width_em = MAX(width, 0) / font.size;
    long length = g_utf8_strlen(printable, -1);

    if (length > 2 * (width_em / NARROWEST_LETTER_EM + 1)) {
        long kept = (long)(width_em / NARROWEST_LETTER_EM);
        char *ends = pf_join_ends(printable, kept, kept);

        g_free(printable);
        printable = ends;
    }

    const Line *line = find_line(self, font, printable);
    if (line->width_em * font.size <= width)
        return g_steal_pointer(&printable);

    /* Kerning at the cut can widen the result a little, so it is measured. */
    double room_em = width_em - find_line(self, font, ELLIPSIS)->width_em;
    while (room_em >= 0) {
        g_autofree char *elided = keep_ends(line, room_em);
        double excess = pf_typesetter_width(self, font, elided) - width;

        if (excess <= 0)
            return g_steal_pointer(&elided);
        room_em -= MAX(excess / font.size, NARROWEST_LETTER_EM);
    }
    return g_strdup("");
}

void pf_typesetter_show(PfTypesetter *self, cairo_t *cr, PfFont font, double x, double y,
                        const char *text)
{
    const Line *line = find_line(self, font, text);
    double pen = 0;

    cairo_save(cr);
    cairo_translate(cr, x, y);
    cairo_scale(cr, font.size / SHAPING_SIZE, font.size / SHAPING_SIZE);
    g_mutex_lock(&self->lock);
    for (const GSList *link = line->runs; link != NULL; link = link->next) {
        PangoGlyphItem *run = link->data;

        cairo_move_to(cr, pen, 0);
        pango_cairo_show_glyph_item(cr, line->text, run);
        pen += pango_units_to_double(pango_glyph_string_get_width(run->glyphs));
    }
    g_mutex_unlock(&self->lock);
    cairo_new_path(cr);
    cairo_restore(cr);
}
