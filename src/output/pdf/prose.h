/* Text broken into lines and set on line boxes. */
#pragma once

#include "output/pdf/flow.h"

typedef struct {
    PfFont font;
    double leading; /* the height of a line */
    PfColour colour;
    gboolean right_aligned;
    gboolean on_tint; /* names get the paper's colour behind them, not a grey */
} PfProseStyle;

extern const PfProseStyle pf_body_style;
extern const PfProseStyle pf_title_style; /* of a chart, a table or a card */
extern const PfProseStyle pf_caption_style;

/* Returns: how far the baseline lies below the top of a line. */
double pf_baseline(PfProseStyle style);

/* Wrapped text; it lives in the flow's arena. */
typedef struct {
    PfFlow *flow;
    PfProseStyle style;
    double width;
    GPtrArray *lines; /* private */
    const char *url;  /* private */
} PfProse;

/* Wraps @text (nullable) to @width; a word that is too long for a line is broken. */
PfProse *pf_prose_new(PfFlow *flow, const PfText *text, PfProseStyle style, double width);
PfProse *pf_prose_new_plain(PfFlow *flow, const char *text, PfProseStyle style, double width);

/* One line that loses its middle if it is wider than @width. */
PfProse *pf_prose_new_elided(PfFlow *flow, const char *text, PfProseStyle style, double width);

/* For text that must share a line box: what exceeds @lines gives way to an ellipsis. Returns:
 * @self. */
PfProse *pf_prose_limit(PfProse *self, guint lines);

guint pf_prose_line_count(const PfProse *self);
double pf_prose_height(const PfProse *self);
double pf_prose_last_width(const PfProse *self);

/* Each sets text on @line_box with its top left corner at (@x, @y). The second returns its height.
 */
void pf_prose_set_line(const PfProse *self, guint line, PfLineBox *line_box, double x, double y);
double pf_prose_set(const PfProse *self, PfLineBox *line_box, double x, double y);

/* Appends a line box for each line, indented by @x; no page break leaves one line alone. */
void pf_prose_flow(const PfProse *self, double x);

/* Appends @title (nullable) above a table or a grid, and ties it to what follows. */
void pf_flow_title(PfFlow *flow, const char *title);

/* Sets @words, which may be empty, and where @anchor is ("p. 3", "below") in the colour of links.
 */
void pf_set_reference(PfLineBox *line_box, PfProseStyle style, double x, double y,
                      const char *words, const char *anchor);
