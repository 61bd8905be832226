#include "chart/readout.h"

#include "base/words.h"
#include "chart/marks.h"
#include "chart/ruler.h"

#include <math.h>

#define NO_VALUE "-"
#define AXIS_LENGTH 1000.0

/* In pixels: the least distance between stops, on dots and on bare lines. */
#define DOT_PITCH 2.0
#define LINE_PITCH 6.0
/* These keep the page small where a plot has many series. */
#define VALUES_PER_PIXEL 1.5
#define FEWEST_STOPS 16.0

static const PfPoint *point_at(const PfSeries *series, guint index)
{
    return &g_array_index(series->points, PfPoint, index);
}

/* Dots stand for single measurements, between which there is no value to read. */
static gboolean has_dots(const PfSeries *series)
{
    return series->points->len > 0 &&
           (series->style & PF_SERIES_MARKERS || point_at(series, 0)->tooltip != NULL);
}

static gboolean any_series(const PfPlot *plot, gboolean (*test)(const PfSeries *))
{
    for (guint i = 0; i < plot->series->len; i++) {
        if (test(plot->series->pdata[i]))
            return TRUE;
    }
    return FALSE;
}

static gboolean is_line(const PfSeries *series)
{
    return series->points->len > 0 && pf_series_has_line(series);
}

static gboolean is_dotted_line(const PfSeries *series)
{
    return is_line(series) && has_dots(series);
}

static gboolean is_cloud(const PfSeries *series)
{
    return series->points->len > 1 && !pf_series_has_line(series) &&
           point_at(series, 0)->tooltip != NULL;
}

/* The same range as the layout's, which does not depend on the width. */
static PfRuler x_ruler(const PfPlot *plot)
{
    PfRuler ruler = pf_ruler_begin(&plot->x);

    for (guint i = 0; i < plot->series->len; i++) {
        const PfSeries *series = plot->series->pdata[i];

        for (guint j = 0; j < series->points->len; j++)
            pf_ruler_include(&ruler, point_at(series, j)->x);
    }
    pf_ruler_settle(&ruler, 0);
    ruler.end = AXIS_LENGTH;
    return ruler;
}

/* Returns: (transfer full): for each stretch of the axis, its highest PfPoint or NULL. Where a plot
 * has dots, bare lines only accompany them and give no stops. */
static GPtrArray *choose_stops(const PfPlot *plot, const PfRuler *ruler, double width)
{
    gboolean on_dots = any_series(plot, is_dotted_line);
    double affordable = fmax(VALUES_PER_PIXEL * width / plot->series->len, FEWEST_STOPS);
    int stretches = (int)(on_dots ? width / DOT_PITCH : fmin(width / LINE_PITCH, affordable));
    GPtrArray *stops = g_ptr_array_new();

    g_ptr_array_set_size(stops, stretches + 1);
    for (guint i = 0; i < plot->series->len; i++) {
        const PfSeries *series = plot->series->pdata[i];

        for (guint j = 0; j < series->points->len && (!on_dots || has_dots(series)); j++) {
            const PfPoint *point = point_at(series, j);
            double share = pf_ruler_place(ruler, point->x) / AXIS_LENGTH;
            long stretch = isnan(share) ? -1 : lround(share * stretches);

            if (stretch < 0 || stretch > stretches || isnan(point->y))
                continue;
            if (stops->pdata[stretch] == NULL ||
                point->y > ((const PfPoint *)stops->pdata[stretch])->y)
                stops->pdata[stretch] = (gpointer)point;
        }
    }
    return stops;
}

/* Returns: how many of the points, which are in order, lie at or before @x. */
static guint count_up_to(const PfSeries *series, double x)
{
    guint low = 0;
    guint high = series->points->len;

    while (low < high) {
        guint middle = low + (high - low) / 2;

        if (point_at(series, middle)->x <= x)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Steps that end on a limit of the y axis, as a distribution's do, stay there. */
static double value_beyond(const PfPlot *plot, const PfSeries *series, const PfPoint *end)
{
    gboolean is_at_limit = end->y == plot->y.min || end->y == plot->y.max;

    return series->style & PF_SERIES_STEPS && is_at_limit ? end->y : NAN;
}

/* Returns: the height of the series' line at @x, which lies between its points @next - 1 and
 * @next. */
static double value_between(const PfPlot *plot, const PfSeries *series, const PfRuler *ruler,
                            guint next, double x)
{
    if (!is_line(series) || has_dots(series))
        return NAN;
    if (next == 0 || next == series->points->len)
        return value_beyond(plot, series, point_at(series, next == 0 ? 0 : next - 1));

    const PfPoint *from = point_at(series, next - 1);
    const PfPoint *to = point_at(series, next);
    if (series->style & PF_SERIES_STEPS)
        return from->y;

    double start = pf_ruler_place(ruler, from->x);
    double share = (pf_ruler_place(ruler, x) - start) / (pf_ruler_place(ruler, to->x) - start);
    return from->y + share * (to->y - from->y);
}

static void append_field(GString *table, const char *text)
{
    g_autofree char *printable = text != NULL ? pf_printable_label(text) : NULL;

    g_string_append_c(table, '\t');
    g_string_append(table, printable != NULL ? printable : "");
}

/* Returns: (transfer full): @value with its unit; millions without one as an axis writes them. */
static char *write_value(double value, const char *unit)
{
    static const char *const multiples[] = {"M", "G", "T"};
    double multiple = floor(log10(fabs(value)) / 3) - 2;

    if (*pf_unit_scale(value, unit).unit != '\0' || multiple < 0 ||
        multiple >= G_N_ELEMENTS(multiples))
        return g_strdup(pf_quantity(value, unit).text);
    return g_strconcat(pf_number(value / pow(1000, multiple + 2)).text, multiples[(int)multiple],
                       NULL);
}

/* Returns: (transfer full): the series' field at @x. */
static char *describe_value(const PfPlot *plot, const PfSeries *series, const PfRuler *ruler,
                            double x)
{
    guint next = count_up_to(series, x);
    const PfPoint *point =
        next > 0 && point_at(series, next - 1)->x == x ? point_at(series, next - 1) : NULL;
    double value = point != NULL ? point->y : value_between(plot, series, ruler, next, x);

    if (point != NULL && point->tooltip != NULL)
        return g_strconcat("=", point->tooltip, NULL);
    return isnan(value) ? g_strdup(NO_VALUE) : write_value(value, plot->y.unit);
}

/* @above holds each series' field in the row before. */
static void append_values(GString *table, const PfPlot *plot, const PfRuler *ruler, double x,
                          char **above)
{
    for (guint i = 0; i < plot->series->len; i++) {
        char *value = describe_value(plot, plot->series->pdata[i], ruler, x);

        append_field(table, g_strcmp0(value, above[i]) != 0 ? value : NULL);
        g_free(above[i]);
        above[i] = value;
    }
}

/* Returns: (transfer full): @x as the heading of a stop. */
static char *describe_place(const PfAxis *axis, double x)
{
    for (guint i = 0; i < axis->ticks->len; i++) {
        const PfTick *tick = &g_array_index(axis->ticks, PfTick, i);

        if (tick->value == x)
            return g_strdup(tick->label);
    }
    if (axis->scale == PF_SCALE_DATE) {
        g_autoptr(GDateTime) time = g_date_time_new_from_unix_utc((gint64)x);

        return time != NULL ? g_date_time_format(time, "%F") : NULL;
    }
    if (axis->scale == PF_SCALE_NINES) {
        int nines = (int)floor(-log10(1 - x / 100));

        return g_strconcat("p", pf_fixed(x, CLAMP(nines, 1, 9)).text, NULL);
    }

    gboolean is_count = axis->whole_numbers && axis->unit == NULL;
    return g_strdup(pf_quantity(x, is_count ? "count" : axis->unit).text);
}

static void append_heads(GString *table, const PfPlot *plot, const PfTheme *theme)
{
    g_autoptr(GString) labels = g_string_new("\n\t");
    g_autoptr(GString) roles = g_string_new("\n\t");

    append_field(table, plot->x.scale != PF_SCALE_NINES ? plot->x.title : NULL);
    for (guint i = 0; i < plot->series->len; i++) {
        const PfSeries *series = plot->series->pdata[i];
        const char *label = series->description != NULL ? series->description : plot->y.title;

        append_field(table, series->name);
        append_field(labels, series->name == NULL ? label : NULL);
        append_field(roles, pf_theme_colour_name(theme, pf_look(theme, series->colour, 0).colour));
    }
    g_string_append(table, labels->str);
    g_string_append(table, roles->str);
}

char *pf_plot_readout(const PfPlot *plot, const PfTheme *theme, double width)
{
    if (!any_series(plot, is_line) || any_series(plot, is_cloud))
        return NULL;

    PfRuler ruler = x_ruler(plot);
    g_autoptr(GPtrArray) stops = choose_stops(plot, &ruler, width);
    g_auto(GStrv) above = g_new0(char *, plot->series->len + 1);
    GString *table = g_string_new(NULL);

    append_heads(table, plot, theme);
    for (guint i = 0; i < stops->len; i++) {
        const PfPoint *stop = stops->pdata[i];
        if (stop == NULL)
            continue;

        g_autofree char *place = describe_place(&plot->x, stop->x);
        g_string_append_printf(table, "\n%ld", lround(pf_ruler_place(&ruler, stop->x)));
        append_field(table, place);
        append_values(table, plot, &ruler, stop->x, above);
    }
    return g_string_free(table, FALSE);
}
