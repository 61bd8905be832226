/* `split-by`: one [source] section, several sources. */
#pragma once

#include "report/kind.h"

/* Refuses a `split-by` that @format cannot honour. */
gboolean pf_split_check(const PfSettings *settings, const PfFormat *format, GError **error);

/* Whether the section splits by file or regex, before reading; or by metadata, after. */
gboolean pf_split_is_by_path(const PfSettings *settings);
gboolean pf_split_is_by_metadata(const PfSettings *settings);

/* Appends the parts of @whole to @parts; on failure it appends none. */
gboolean pf_split_by_path(const PfSource *whole, GPtrArray *parts, GError **error);

/* Copies the warnings and skipped files of @whole to @part, so that they are reported once. */
void pf_split_pass_on_remarks(const PfSource *whole, PfSource *part);
