/* Names for pictures and findings that are the same each night. */
#pragma once

/* Returns: (transfer full): the first words of @words and a digest of @identity, fit for a file's
 * name and for any wiki. */
char *pf_stable_name(const char *words, const char *identity);
