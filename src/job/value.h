/* From what follows "=" in a job file to the text that it stands for. */
#pragma once

#include "job/key.h"

/* Removes the comment and the quotes from @raw, and expands ${date}, ${yesterday} and ${VARIABLE}.
 * Returns: (transfer full) (nullable): the text, or NULL with @error set. */
char *pf_value_read(const char *raw, PfKeyType type, const char *iso_date, GError **error);

/* Returns: (transfer full) (nullable): what to write so that pf_value_read gives the PF_KEY_TEXT
 * @text; NULL if a job file cannot say it. */
char *pf_value_write(const char *text);
