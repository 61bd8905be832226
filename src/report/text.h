/* A sentence or paragraph, as spans that each have one style. */
#pragma once

#include "base/arena.h"

typedef enum {
    PF_SPAN_PLAIN,
    PF_SPAN_STRONG,
    PF_SPAN_NAME, /* a name from the data, or a job key */
    PF_SPAN_LINK, /* to an address outside the report */
} PfSpanStyle;

typedef struct {
    PfSpanStyle style;
    const char *text;
    const char *url; /* of a link: http or https, with nothing that markup would take for its own */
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

/* Appends @words as a link to @url. A text has one link at most. */
void pf_text_append_link(PfText *self, const char *words, const char *url);

/* Appends the spans of @other, which lives as long. */
void pf_text_append_text(PfText *self, const PfText *other);

/* pf_text_new and pf_text_append in one. */
PfText *pf_text(PfArena *arena, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* Returns: (transfer full): the words without their styles, and a link's address after it. */
char *pf_text_plain(const PfText *self);

/* Appends " N of M things are shown." if @shown is less than @count. */
void pf_text_append_shown(PfText *text, size_t shown, size_t count, const char *plural);
