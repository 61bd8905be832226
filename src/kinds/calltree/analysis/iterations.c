#include "kinds/calltree/analysis/iterations.h"

#include "report/quantity.h"
#include "stats/median.h"

#include <math.h>
#include <string.h>

static gboolean has_series(const PfCallRun *run, const PfCallColumn *column)
{
    for (guint row = 0; column != NULL && row < run->series_rows->len; row++) {
        if (!isnan(column->series[row]))
            return TRUE;
    }
    return FALSE;
}

/* Returns: (nullable): the first column with a series that @measures so, and is called @native if
 * that is not NULL. */
static const PfCallColumn *find_column(const PfCallRun *run, PfCallQuantity measures,
                                       const char *native)
{
    for (guint i = 0; i < run->columns->len; i++) {
        const PfCallColumn *column = &g_array_index(run->columns, PfCallColumn, i);

        if (column->metric.measures == measures &&
            (native == NULL || strcmp(column->metric.native, native) == 0) &&
            has_series(run, column))
            return column;
    }
    return NULL;
}

/* A time series may have metrics of its own. */
const PfCallMetric *pf_iteration_time(const PfCallProfile *profile)
{
    const PfCallColumn *column = profile->column;

    if (!has_series(profile->run, column) || !pf_call_metric_is_time(&column->metric))
        column = find_column(profile->run, PF_MEASURES_TIME, NULL);
    return column != NULL ? &column->metric : NULL;
}

gboolean pf_is_series_of_readings(const PfCallRun *run, const PfCallColumn *column)
{
    return column->metric.measures == PF_MEASURES_LEVEL && has_series(run, column);
}

static const PfSeriesRow *row_at(const PfCallRun *run, guint row)
{
    return &g_array_index(run->series_rows, PfSeriesRow, row);
}

static guint end_of_block(const PfCallRun *run, guint first)
{
    guint end = first;

    while (end < run->series_rows->len && row_at(run, end)->at == row_at(run, first)->at)
        end++;
    return end;
}

static double highest_in_block(const PfCallColumn *column, guint first, guint end)
{
    double highest = NAN;

    for (guint row = first; row < end; row++)
        highest = fmax(highest, column->series[row]);
    return highest;
}

/* Returns: the node whose rows add up to the most. */
static guint longest_loop(const PfCallRun *run, const PfCallColumn *times)
{
    g_autofree double *sums = g_new0(double, run->path_count);
    guint longest = 0;

    for (guint row = 0; row < run->series_rows->len; row++) {
        guint node = row_at(run, row)->node;

        sums[node] += fmax(times->series[row], 0);
        if (sums[node] > sums[longest])
            longest = node;
    }
    return longest;
}

/* Exclusive times of a profile add up over the paths; any others stand for a whole loop. Each
 * record repeats its block's length, and a row may be the sum of several records, so a block is
 * taken to be no longer than the step to its neighbour. */
static void add_times(GArray *points, const PfCallRun *run, const PfCallColumn *times,
                      double factor)
{
    const PfCallColumn *lengths = find_column(run, PF_MEASURES_ITERATIONS, NULL);
    gboolean adds_up = times->stored != NULL && !times->metric.is_inclusive;
    guint loop = longest_loop(run, times);
    double step = NAN;

    for (guint first = 0, end = 0; first < run->series_rows->len; first = end) {
        PfIterationPoint point = {.at = row_at(run, first)->at};

        end = end_of_block(run, first);
        if (end < run->series_rows->len)
            step = (double)row_at(run, end)->at - (double)point.at;
        for (guint row = first; row < end; row++) {
            if ((adds_up || row_at(run, row)->node == loop) && !isnan(times->series[row]))
                point.value += times->series[row] * factor;
        }

        double length = lengths != NULL ? highest_in_block(lengths, first, end) : 1;
        if (point.value > 0 && length > 0) {
            point.value /= fmin(length, step);
            g_array_append_val(points, point);
        }
    }
}

static void add_readings(GArray *points, const PfCallRun *run, const PfCallColumn *column,
                         double factor)
{
    for (guint first = 0, end = 0; first < run->series_rows->len; first = end) {
        end = end_of_block(run, first);

        PfIterationPoint point = {.at = row_at(run, first)->at,
                                  .value = highest_in_block(column, first, end) * factor};
        if (!isnan(point.value))
            g_array_append_val(points, point);
    }
}

static int compare_blocks(gconstpointer a, gconstpointer b)
{
    gint64 left = ((const PfIterationPoint *)a)->at;
    gint64 right = ((const PfIterationPoint *)b)->at;

    return (left > right) - (left < right);
}

/* Leaves one point for each block. */
static void take_medians(GArray *points)
{
    g_autofree double *values = g_new(double, points->len + 1);
    guint blocks = 0;

    g_array_sort(points, compare_blocks);

    PfIterationPoint *all = (PfIterationPoint *)points->data;
    for (guint first = 0, end = 0; first < points->len; first = end) {
        for (; end < points->len && all[end].at == all[first].at; end++)
            values[end - first] = all[end].value;
        all[blocks++] =
            (PfIterationPoint){.at = all[first].at, .value = pf_median(values, end - first)};
    }
    g_array_set_size(points, blocks);
}

GArray *pf_iteration_curve(const GPtrArray *profiles, const PfCallMetric *metric)
{
    GArray *points = g_array_new(FALSE, FALSE, sizeof(PfIterationPoint));

    for (guint i = 0; i < profiles->len; i++) {
        const PfCallRun *run = pf_profile_at(profiles, i)->run;
        const PfCallColumn *column = find_column(run, metric->measures, metric->native);
        double factor = column != NULL ? pf_unit_factor(column->metric.unit, metric->unit) : NAN;

        if (!isnan(factor))
            (pf_call_metric_is_time(metric) ? add_times : add_readings)(points, run, column,
                                                                        factor);
    }
    take_medians(points);
    return points;
}
