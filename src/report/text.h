/* A sentence or paragraph, as spans that each have one style. */
#pragma once

#include "base/arena.h"

typedef enum {
    PF_SPAN_PLAIN,
    PF_SPAN_STRONG,
    PF_SPAN_NAME, /* a name from the data, or a job key */
} PfSpanStyle;

typedef struct {
    PfSpanStyle style;
    const char *text;
} PfSpan;

typedef struct {
    PfArena *arena;
    GArray *spans; /* PfSpan */
} PfText;

/* Returns: text with no spans yet. */
PfText *pf_text_new(PfArena *arena);

/* Appends as printf does. In @format, and only there, *stars* mark strong text and `backticks` a
 * name; they do not nest, and `%*` is not supported. The arguments always stay plain text. */
void pf_text_append(PfText *self, const char *format, ...) G_GNUC_PRINTF(2, 3);
void pf_text_append_valist(PfText *self, const char *format, va_list arguments) G_GNUC_PRINTF(2, 0);

/* pf_text_new and pf_text_append in one. */
PfText *pf_text(PfArena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Returns: (transfer full): the words without their styles. */
char *pf_text_plain(const PfText *self);

/* Appends " N of M things are shown." if @shown is less than @count. */
void pf_text_append_shown(PfText *text, size_t shown, size_t count, const char *plural);
