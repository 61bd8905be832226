/* Measures and paints single lines of text. Sizes are CSS pixels. Any thread may call it. Text may
 * hold any bytes: it is shown as pf_printable spells it. */
#pragma once

#include <cairo.h>
#include <glib.h>

typedef struct PfTypesetter PfTypesetter;

typedef struct {
    double size;
    gboolean bold;
} PfFont;

/* Fails unless @family is installed: Pango would silently draw with another. */
gboolean pf_font_check(const char *family, GError **error);

/* Loads the fonts, which takes tens of milliseconds.
 * Returns: (transfer full) (nullable): NULL with @error set if the machine has no font at all. */
PfTypesetter *pf_typesetter_new(const char *family, GError **error);
void pf_typesetter_free(PfTypesetter *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfTypesetter, pf_typesetter_free)

double pf_typesetter_width(PfTypesetter *self, PfFont font, const char *text);

/* Returns: (transfer full): @text, with as much of its middle elided as it takes to fit @width. */
char *pf_typesetter_elide(PfTypesetter *self, PfFont font, const char *text, double width);

/* Paints selectable text in @cr's current source, with its baseline starting at (@x, @y). */
void pf_typesetter_show(PfTypesetter *self, cairo_t *cr, PfFont font, double x, double y,
                        const char *text);
