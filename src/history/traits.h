/* How a series is judged, as words in a cell of an export: "persists origin=-100". */
#pragma once

#include "history/store.h"

/* Returns: (transfer full): the words; none if the series was never described. */
char *pf_traits_text(const PfStoredSeries *stored);

/* Sets the traits of @series that @text names. */
gboolean pf_traits_parse(const char *text, PfWatched *series, GError **error);
