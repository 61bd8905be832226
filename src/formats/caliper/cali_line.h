/* The syntax of one line of a .cali file: fields split at ",", each a key and its values split at
 * "=", with "\" as the escape. The line is cut up and unescaped in place. */
#pragma once

#include "io/lines.h"

/* The values of each known key, still escaped; NULL if the line does not have the key. */
typedef struct {
    char *kind; /* __rec */
    char *id, *attr, *data, *parent, *ref;
} PfCaliLine;

gboolean pf_cali_split(PfLine *line, PfCaliLine *fields, GError **error);

/* Each takes the next of *@values, which must not be NULL and becomes NULL after the last. */
char *pf_cali_take_text(char **values);
gboolean pf_cali_take_id(char **values, gsize *id, GError **error);

/* Takes the next value only if it is a number of few digits, as nearly all are. */
gboolean pf_cali_take_short_number(char **values, double *number);

/* Returns: all of @values as one unescaped text. */
char *pf_cali_whole_text(char *values);

/* Reads a number as Caliper prints it; its spellings of infinity and NaN give NaN. */
gboolean pf_cali_number(const char *text, double *number, GError **error);
