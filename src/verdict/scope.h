/* The globs with which [limit] and [accept] say what they are about. */
#pragma once

#include "report/source.h"

/* source, subject and context */
extern const PfKey pf_scope_keys[];

/* Returns: whether @name is the value of @key, or matches it as a glob; TRUE without that key. */
gboolean pf_scope_matches(const PfSettings *section, const char *key, const char *name);

/* The parts of a split source also answer to the name of their section. */
gboolean pf_scope_has_source(const PfSettings *section, const PfSource *source);
