/* Files of one record a line: Coz, JCoz, and the text that rocprof-sys writes beside its JSON. */
#pragma once

#include "report/source.h"

gboolean pf_causal_lines_recognise(const GString *head);

/* Adds the runs in @path to the source's PfCausalProfile. */
gboolean pf_causal_read_lines(PfSource *source, const char *path, GError **error);
