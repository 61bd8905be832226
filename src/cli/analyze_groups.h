/* The groups of `perfolio analyze`, each read as a source of a job would be. */
#pragma once

#include "cli/analyze_options.h"
#include "report/kind.h"

/* Returns: (transfer full) (nullable): a PfSource, not yet read, for each of the @groups of words;
 * those without a name are @stem and a number. NULL with @error set if one is wrong. */
GPtrArray *pf_analyze_sources(const PfAnalyzeOptions *options, const GPtrArray *groups,
                              const PfFormat *format, const char *stem, GError **error);
