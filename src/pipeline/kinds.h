/* The table of kinds of data, and through it of formats. */
#pragma once

#include "report/kind.h"

/* In the order of the report's sections; NULL-terminated. */
extern const PfKind *const pf_kinds[];

/* Returns: (transfer container): every format, NULL-terminated. */
const PfFormat **pf_all_formats(void);

/* Returns: (nullable): the format that @name spells in any case, or NULL with @error set. */
const PfFormat *pf_find_format(const char *name, GError **error);

/* Returns: (nullable): the format of @file, by its content; NULL if it has none or is unreadable.
 */
const PfFormat *pf_recognise(const PfFile *file);

const PfKind *pf_kind_of(const PfFormat *format);
