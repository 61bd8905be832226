/* The globs with which [limit] and [accept] say what they are about. */
#pragma once

#include "report/source.h"

/* source, subject and context */
extern const PfKey pf_scope_keys[];

/* A key's value, ready to be tried on many names. */
typedef struct {
    const char *text; /* (nullable): without the key, it matches all */
    gboolean is_literal;
    int flags;                             /* private */
    size_t length, plain_start, plain_end; /* private */
} PfGlob;

PfGlob pf_glob(const PfSettings *section, const char *key);

/* Returns: whether @name is the text of @self, or matches it as a glob. */
gboolean pf_glob_matches(const PfGlob *self, const char *name);

/* Returns: whether @self is the last names of the call path @subject, as labels give them. */
gboolean pf_glob_is_ending(const PfGlob *self, const char *subject);

/* The parts of a split source also answer to the name of their section. */
gboolean pf_glob_has_source(const PfGlob *self, const PfSource *source);
