/* Finds a format by its name, or by a file's content. */
#pragma once

#include "report/kind.h"

/* NULL-terminated. Sections of equal concern stand as their kinds first appear here. */
extern const PfFormat *const pf_formats[];

/* Returns: (nullable): the format that @name spells in any case, or NULL with @error set. */
const PfFormat *pf_find_format(const char *name, GError **error);

/* Returns: (nullable): the format of @file, by its content; NULL if it has none or is unreadable.
 */
const PfFormat *pf_recognise(const PfFile *file);

/* Sets @error to why none of the PfFiles @files, which are at @place, was recognised. */
void pf_fail_unrecognised(const GPtrArray *files, const char *place, GError **error);

/* Validates the keys of @settings that belong to @format or to its kind. */
gboolean pf_format_accept_keys(const PfFormat *format, PfSettings *settings, GError **error);
