/* What several readers say of files that a dying program left, so that all say it alike. */
#pragma once

#include "report/source.h"

void pf_warn_of_cut_line(PfSource *source, const char *path, size_t line);

/* Fails because no file of @source holds a @thing. The warnings about single files are dropped,
 * since they would say the same. Returns: FALSE. */
gboolean pf_fail_for_lack_of(PfSource *source, const char *thing, GError **error);
