/* Numbers as spreadsheets save them, with a decimal point or a decimal comma. */
#pragma once

#include <glib.h>

/* How one file writes its numbers. */
typedef struct {
    char separator;    /* of its cells */
    char decimal_mark; /* NUL until a number has shown it */
} PfCsvNotation;

/* Reads the finite number in @cell. Returns: (nullable): why it cannot, as words to follow it. */
const char *pf_csv_parse_number(PfCsvNotation *notation, const char *cell, double *value);

/* Returns: whether @number is like 1,234 or 12.345, whose mark may group thousands. */
gboolean pf_may_group_thousands(const char *number);
