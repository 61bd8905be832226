/* Numbers and dates from text. Each takes the whole string or fails. */
#pragma once

#include <glib.h>

/* Decimal digits with an optional sign. Values from 2^63 to 2^64 - 1 wrap to negative ones. */
gboolean pf_parse_wrapped(const char *text, gint64 *value);

/* Decimal digits, up to 2^63 - 1. */
gboolean pf_parse_count(const char *text, gint64 *count);

/* A finite decimal number. */
gboolean pf_parse_number(const char *text, double *value);

/* The fast case of that, for a number of few digits at the start of @text. The caller must check
 * that a separator follows. Returns: its length; 0 for any other text, number or not. */
size_t pf_parse_short_number(const char *text, double *value);

typedef struct {
    char text[sizeof "YYYY-MM-DD"];
} PfIsoDate;

/* Takes a date in any common spelling (2027-01-02, 2027/1/2, 20270102, 2 Jan 2027, 2.1.2027,
 * 31/01/2027) and ignores a time after it. One that reads two ways, such as 01/02/2027, fails. */
gboolean pf_parse_date(const char *text, PfIsoDate *date, GError **error);

/* Returns: (transfer full): midnight UTC at the start of the valid @iso_date. */
GDateTime *pf_date_time(const char *iso_date);
