#include "report/quantity.h"

#include <math.h>
#include <string.h>

#define MINUS "−"
#define NO_VALUE "–"
#define NO_BREAK_SPACE "\u00a0"

/* Outside this range a number is written with an exponent. */
#define SMALLEST_PLAIN 1e-5
#define LARGEST_PLAIN 1e15

typedef struct {
    const char *shown;
    const char *aliases[2];
    double size;
} Unit;

/* Each family runs from small to large. */
static const Unit time_units[] = {
    {"ns", {"nsec"}, 1e-9},
    {"µs", {"us", "usec"}, 1e-6},
    {"ms", {"msec"}, 1e-3},
    {"s", {"sec"}, 1},
    {NULL},
};
static const Unit size_units[] = {
    {"bytes", {"B"}, 1},     {"KiB", {NULL}, 0x1p10}, {"MiB", {NULL}, 0x1p20},
    {"GiB", {NULL}, 0x1p30}, {"TiB", {NULL}, 0x1p40}, {NULL},
};

/* A lone letter keeps its case: "b" is no byte. */
static gboolean is_called(const Unit *unit, const char *name)
{
    const char *const spellings[] = {unit->shown, unit->aliases[0], unit->aliases[1]};

    for (size_t i = 0; i < G_N_ELEMENTS(spellings) && spellings[i] != NULL; i++) {
        if ((strlen(name) > 1 ? g_ascii_strcasecmp : strcmp)(name, spellings[i]) == 0)
            return TRUE;
    }
    return FALSE;
}

static const Unit *find_unit(const Unit *family, const char *name)
{
    for (const Unit *unit = family; unit->shown != NULL; unit++) {
        if (is_called(unit, name))
            return unit;
    }
    return NULL;
}

/* Returns: the size of @name in its family's base unit, and sets *@family; NaN if it has none. */
static double measure_unit(const char *name, const Unit **family)
{
    static const struct {
        Unit unit;
        const Unit *family;
    } unshown[] = {
        {{"ps", {"psec"}, 1e-12}, time_units},
        {{"μs", {"microseconds"}, 1e-6}, time_units},
        {{"nanoseconds", {NULL}, 1e-9}, time_units},
        {{"milliseconds", {NULL}, 1e-3}, time_units},
        {{"seconds", {"second", "secs"}, 1}, time_units},
        {{"min", {"minutes", "minute"}, 60}, time_units},
        {{"h", {"hours", "hour"}, 3600}, time_units},
        {{"kB", {NULL}, 1e3}, size_units},
        {{"MB", {NULL}, 1e6}, size_units},
        {{"GB", {NULL}, 1e9}, size_units},
    };

    *family = find_unit(time_units, name) != NULL ? time_units : size_units;
    if (find_unit(*family, name) != NULL)
        return find_unit(*family, name)->size;
    for (size_t i = 0; i < G_N_ELEMENTS(unshown); i++) {
        *family = unshown[i].family;
        if (is_called(&unshown[i].unit, name))
            return unshown[i].unit.size;
    }
    return NAN;
}

double pf_unit_factor(const char *from, const char *to)
{
    const Unit *from_family = NULL;
    const Unit *to_family = NULL;

    if (g_strcmp0(from, to) == 0)
        return 1;
    if (from == NULL || to == NULL)
        return NAN;

    double factor = measure_unit(from, &from_family) / measure_unit(to, &to_family);
    return from_family == to_family ? factor : NAN;
}

/* "292 M ops/s" */
static PfUnitScale scale_rate(double magnitude, const char *unit)
{
    static const struct {
        const char *prefix;
        double size;
    } multiples[] = {{"G", 1e9}, {"M", 1e6}};

    for (size_t i = 0; i < G_N_ELEMENTS(multiples); i++) {
        if (fabs(magnitude) >= multiples[i].size && isfinite(magnitude)) {
            g_autofree char *shown = g_strconcat(multiples[i].prefix, NO_BREAK_SPACE, unit, NULL);

            return (PfUnitScale){1 / multiples[i].size, g_intern_string(shown)};
        }
    }
    return (PfUnitScale){1, unit};
}

PfUnitScale pf_unit_scale(double magnitude, const char *unit)
{
    if (unit == NULL || strcmp(unit, "count") == 0 || strcmp(unit, "ratio") == 0)
        return (PfUnitScale){1, ""};

    const Unit *family = find_unit(time_units, unit) != NULL ? time_units : size_units;
    const Unit *given = find_unit(family, unit);
    if (given == NULL)
        return g_str_has_suffix(unit, "/s") ? scale_rate(magnitude, unit) : (PfUnitScale){1, unit};
    if (magnitude == 0 || !isfinite(magnitude))
        return (PfUnitScale){1, given->shown};

    const Unit *best = family;
    while (best[1].shown != NULL && fabs(magnitude) * given->size >= 0.9995 * best[1].size)
        best++;
    return (PfUnitScale){given->size / best->size, best->shown};
}

static PfFigure with_exponent(double value)
{
    PfFigure figure;

    g_snprintf(figure.text, sizeof figure.text, "%s%.2e", value < 0 ? MINUS : "", fabs(value));
    return figure;
}

PfFigure pf_fixed(double value, int decimals)
{
    if (!isfinite(value))
        return (PfFigure){NO_VALUE};
    if (fabs(value) >= LARGEST_PLAIN)
        return with_exponent(value);

    char digits[32];
    g_snprintf(digits, sizeof digits, "%.*f", decimals, fabs(value));

    gboolean rounds_to_zero = strpbrk(digits, "123456789") == NULL;
    PfFigure figure = {""};
    char *end = g_stpcpy(figure.text, value < 0 && !rounds_to_zero ? MINUS : "");
    size_t whole_digits = strcspn(digits, ".");
    for (size_t i = 0; digits[i] != '\0'; i++) {
        if (i > 0 && i < whole_digits && (whole_digits - i) % 3 == 0)
            *end++ = ',';
        *end++ = digits[i];
    }
    return figure;
}

PfFigure pf_number(double value)
{
    if (value == 0 || !isfinite(value) || fabs(value) >= LARGEST_PLAIN)
        return pf_fixed(value, 0);
    if (fabs(value) < SMALLEST_PLAIN)
        return with_exponent(value);

    /* The factor counts 9.996 as 10.0, which is how it will be rounded. */
    int exponent = (int)floor(log10(fabs(value) / 0.9995));
    return pf_fixed(value, MAX(0, 2 - exponent));
}

PfFigure pf_count(double value)
{
    return pf_fixed(value, 0);
}

static PfFigure format_quantity(const char *sign, double value, const char *unit)
{
    if (!isfinite(value))
        return (PfFigure){NO_VALUE};

    PfUnitScale scale = pf_unit_scale(value, unit);
    gboolean is_counted =
        g_strcmp0(unit, "count") == 0 || (strcmp(scale.unit, "bytes") == 0 && scale.factor == 1);
    gboolean is_whole_count = is_counted && value == floor(value);
    PfFigure number = is_whole_count ? pf_count(value) : pf_number(value * scale.factor);
    gboolean is_attached =
        scale.unit[0] == '\0' || strcmp(scale.unit, "%") == 0 || strcmp(scale.unit, "×") == 0;
    PfFigure figure;

    g_snprintf(figure.text, sizeof figure.text, "%s%s%s%s", sign, number.text,
               is_attached ? "" : NO_BREAK_SPACE, scale.unit);
    return figure;
}

PfFigure pf_quantity(double value, const char *unit)
{
    return format_quantity("", value, unit);
}

PfFigure pf_signed_quantity(double value, const char *unit)
{
    return format_quantity(value > 0 ? "+" : "", value, unit);
}

PfFigure pf_signed_percent(double percent)
{
    double rounded = round(10 * percent) / 10;
    PfFigure figure;

    g_snprintf(figure.text, sizeof figure.text, "%s%s%s", rounded > 0 ? "+" : "",
               pf_fixed(rounded, 1).text, isnan(rounded) ? "" : "%");
    return figure;
}
