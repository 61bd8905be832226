#include "io/csv_number.h"

#include "base/values.h"

#include <string.h>

#define DIGITS_IN_A_GROUP 3

gboolean pf_may_group_thousands(const char *number)
{
    const char *digits = number + (number[0] == '+' || number[0] == '-');
    const char *mark = digits;

    while (g_ascii_isdigit(*mark))
        mark++;
    return (*mark == '.' || *mark == ',') && mark > digits && mark - digits <= DIGITS_IN_A_GROUP &&
           digits[0] != '0' && strlen(mark + 1) == DIGITS_IN_A_GROUP &&
           strspn(mark + 1, G_CSET_DIGITS) == DIGITS_IN_A_GROUP;
}

static const char *parse_tidied(PfCsvNotation *notation, const char *cell, double *value)
{
    g_autofree char *number = g_strstrip(g_strdup(cell));
    char *mark = strpbrk(number, ".,");

    if (mark == NULL)
        return pf_parse_number(number, value) ? NULL : "is not a number";
    if (strpbrk(mark + 1, ".,") != NULL)
        return "is not a plain number: write it without thousands separators";

    char decimal_mark = *mark;
    *mark = '.';
    if (!pf_parse_number(number, value))
        return "is not a number";
    if (notation->decimal_mark != '\0' && notation->decimal_mark != decimal_mark)
        return "is ambiguous: the file has both decimal commas and decimal points";
    if (decimal_mark == ',' && notation->decimal_mark == '\0' && notation->separator != ';' &&
        pf_may_group_thousands(number))
        return "is ambiguous: write it with a decimal point and without thousands separators";
    notation->decimal_mark = decimal_mark;
    return NULL;
}

const char *pf_csv_parse_number(PfCsvNotation *notation, const char *cell, double *value)
{
    /* Most numbers need no copy to be tidied in. */
    if (notation->decimal_mark == ',' || !pf_parse_number(cell, value))
        return parse_tidied(notation, cell, value);
    if (notation->decimal_mark == '\0' && strchr(cell, '.') != NULL)
        notation->decimal_mark = '.';
    return NULL;
}
