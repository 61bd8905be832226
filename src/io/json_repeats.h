/* Some indented files repeat the same large arrays word for word, which no reader wants. Each
 * distinct one is checked once, and all are cut out before parsing. Any thread may use it. */
#pragma once

#include "io/json.h"

typedef struct PfJsonRepeats PfJsonRepeats;

/* The arrays are the values of the member @key, at any depth. */
PfJsonRepeats *pf_json_repeats_new(const char *key);
void pf_json_repeats_free(PfJsonRepeats *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfJsonRepeats, pf_json_repeats_free)

/* Sets @rest to the JSON from @text to @end, with those arrays emptied that json-c finds valid. */
void pf_json_repeats_strip(PfJsonRepeats *self, json_tokener *tokener, const char *text,
                           const char *end, GString *rest);

/* Returns: (nullable): the first @bracket after @start that stands in @column (from 1), as @start
 * does. In indented JSON that closes what began there. */
const char *pf_find_in_column(const char *start, const char *end, char bracket, size_t column);
