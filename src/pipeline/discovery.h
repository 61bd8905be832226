/* Sorts the files at some paths into sources, by their content and their place. */
#pragma once

#include "report/kind.h"

typedef struct {
    const PfFormat *format;
    const char *name;   /* unique, and fit for a section */
    const char *family; /* what sets its files' names apart in their folder; may be empty */
    GPtrArray *paths;   /* strings: its folder, if that holds nothing else, or each file */
    size_t file_count;
} PfFoundSource;

/* @excluded_folder is nullable. Returns: (nullable): the PfFoundSources at the NULL-terminated
 * @paths, at least one, which @arena owns; or NULL with @error set. */
GPtrArray *pf_discover_sources(PfArena *arena, const char *const *paths,
                               const char *excluded_folder, GError **error);
