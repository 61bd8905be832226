/* What one wiki's markup looks like. The walker in wiki.c decides what is said. */
#pragma once

#include "output/wiki/wiki.h"

typedef struct {
    const char *open, *close;
} PfTags;

typedef enum {
    PF_TONE_NEUTRAL,
    PF_TONE_GOOD,
    PF_TONE_WARNING,
    PF_TONE_BAD,
    PF_TONE_COUNT,
} PfTone;

/* The report's title, a section's, and the two levels below that. */
#define PF_WIKI_HEADING_LEVELS 4

typedef struct {
    const char *markup;
    gboolean is_header;
    gboolean is_number;
    double value; /* what it sorts by; NaN sorts by text */
} PfWikiCell;

typedef struct {
    const PfImage *image;
    double width;            /* in CSS pixels, with its margins */
    const char *alternative; /* markup */
} PfWikiPicture;

struct PfDialect {
    /* The only way in for users' text. @text is printable and not empty. */
    void (*escape)(GString *page, const char *text, gboolean is_name);

    /* Appends a link to @url around @markup. */
    void (*web_link)(GString *page, const char *url, const char *markup);

    /* Appends printable @lines, which end with a line break, as they are. */
    void (*code)(GString *page, const char *lines);

    PfTags headings[PF_WIKI_HEADING_LEVELS];
    PfTags paragraph, caption, strong, list, item;
    PfTags notes[PF_TONE_COUNT];
    const char *end_of_summary;

    /* Each goes around an anchor. They are unset where the markup has no anchors. */
    PfTags anchor, details_link;

    PfTags table, sortable_table, row;
    void (*cell)(GString *page, PfWikiCell cell);
    void (*end_header)(GString *page, const PfTable *table); /* (nullable) */

    /* Shows @count pictures, side by side in @columns. */
    void (*pictures)(GString *page, const PfWikiPicture *pictures, guint count, guint columns);
};
