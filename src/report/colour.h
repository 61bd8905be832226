/* Colours are named by their role; a theme gives each role a light and a dark value. */
#pragma once

typedef enum {
    PF_COLOUR_NONE,   /* unset: the default of whatever carries it, or no paint */
    PF_COLOUR_PAPER,  /* background */
    PF_COLOUR_PANEL,  /* background of cards and notes */
    PF_COLOUR_INK,    /* text */
    PF_COLOUR_MUTED,  /* secondary text */
    PF_COLOUR_FAINT,  /* marks that should recede */
    PF_COLOUR_GRID,   /* rules and grid lines */
    PF_COLOUR_ACCENT, /* links, and the one thing to look at */
    PF_COLOUR_GOOD,   /* better; never without a word or sign */
    PF_COLOUR_BAD,    /* worse; likewise */
    PF_COLOUR_WARNING,
    PF_COLOUR_SERIES, /* the first of the palette; the n-th is PF_COLOUR_SERIES + n, for any n */
} PfColour;
