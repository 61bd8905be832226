/* Numbers as people read them. The text is returned by value, so `pf_number(x).text` can be
 * passed to a function; it lasts to the end of that statement. NaN is written as a dash. */
#pragma once

#include <glib.h>

typedef struct {
    char text[64];
} PfFigure;

/* Multiply a value by @factor to have it in @unit. */
typedef struct {
    double factor;
    const char *unit;
} PfUnitScale;

/* Returns: the unit of time or size in which @magnitude reads best; any other @unit is kept.
 * NULL, "count" and "ratio" become "". */
PfUnitScale pf_unit_scale(double magnitude, const char *unit);

/* Returns: what to multiply a value in @from by to have it in @to; NaN if they measure different
 * things. */
double pf_unit_factor(const char *from, const char *to);

/* Three significant digits, but every digit before the point: 0.0123, 41.0, 1,234. */
PfFigure pf_number(double value);

/* A fixed number of decimals, so that a column of like values lines up. */
PfFigure pf_fixed(double value, int decimals);

/* A whole number with thousands separators. */
PfFigure pf_count(double value);

/* With a fitting unit: (1250000, "ns") is "1.25 ms", (12.5, "%") is "12.5%". */
PfFigure pf_quantity(double value, const char *unit);

/* The same, with "+" before a positive value. */
PfFigure pf_signed_quantity(double value, const char *unit);

/* With one decimal, so that changes line up: "+12.3%". */
PfFigure pf_signed_percent(double percent);
