/* Finds free places for labels among a chart's marks, in time that does not depend on how many
 * marks there are. */
#pragma once

#include "chart/scene.h"

typedef struct PfPlacer PfPlacer;

/* Returns: (transfer none): a placer of labels inside @bounds, which lasts as long as @scene. */
PfPlacer *pf_placer_new(PfScene *scene, PfBox bounds);

/* Tell it of marks that labels should keep clear of. */
void pf_placer_avoid_box(PfPlacer *self, PfBox box);
void pf_placer_avoid_line(PfPlacer *self, PfPosition from, PfPosition to);

/* Writes @text next to @point, elided if that helps, or not at all if there is no room. */
void pf_placer_label_point(PfPlacer *self, PfTextStyle style, PfPosition point, const char *text);

/* Writes @text along @guide, a box that may have no width or no height. It covers marks rather
 * than go missing, but never other text. */
void pf_placer_label_guide(PfPlacer *self, PfTextStyle style, PfBox guide, gboolean is_upright,
                           const char *text);

/* Writes @text as nearly centred on @centre as the bounds allow, unless other text is there. */
void pf_placer_label_centred(PfPlacer *self, PfTextStyle style, PfPosition centre,
                             const char *text);
