#include "base/values.h"
#include "base/words.h"
#include "history/history.h"
#include "history/trend.h"
#include "report/plot.h"
#include "report/quantity.h"

#include <math.h>
#include <string.h>

#define SECONDS_A_DAY 86400.0
/* The chart shows this many runs, and more if the step that it is about is older. */
#define RUNS_SHOWN 90
#define RUNS_BEFORE_STEP 20
#define LONGEST_LABEL 16

typedef struct {
    const PfCheck *check;
    const PfTrend *trend;
    PfPlot *plot;
    size_t first; /* the oldest point that is shown */
    double *times;
} Drawing;

static size_t first_shown(const PfTrend *trend)
{
    size_t first = trend->points.count - MIN(trend->points.count, RUNS_SHOWN);
    size_t step = trend->step;

    return step == 0 ? first : MIN(first, step - MIN(step, RUNS_BEFORE_STEP));
}

/* The runs of one date are spread over that day, in their order. */
static void place_runs(const Drawing *drawing)
{
    const PfPoints *points = &drawing->trend->points;

    for (size_t start = drawing->first, end = start; start < points->count; start = end) {
        const char *date = points->runs[start]->date;
        g_autoptr(GDateTime) midnight = pf_date_time(date);

        while (end < points->count && strcmp(points->runs[end]->date, date) == 0)
            end++;
        for (size_t i = start; i < end; i++)
            drawing->times[i] =
                g_date_time_to_unix(midnight) + SECONDS_A_DAY * (i - start) / (end - start);
    }
}

static void draw_runs(const Drawing *drawing, size_t start, size_t end, const char *name,
                      PfColour colour)
{
    const PfPoints *points = &drawing->trend->points;
    if (MAX(start, drawing->first) >= end)
        return;

    PfSeries *series = pf_plot_add_series(drawing->plot, name, colour,
                                          PF_SERIES_LINE | PF_SERIES_MARKERS | PF_SERIES_THIN);
    for (size_t i = MAX(start, drawing->first); i < end; i++) {
        const PfPastRun *run = points->runs[i];

        pf_series_add(series, drawing->times[i], points->values[i])->tooltip =
            pf_arena_printf(drawing->plot->chart.arena, "%s%s%s: %s", run->date,
                            run->label != NULL ? " " : "", run->label != NULL ? run->label : "",
                            pf_quantity(points->values[i], drawing->check->unit).text);
    }
}

/* Returns: the time halfway between the run @index and the one before it. */
static double time_of_step(const Drawing *drawing, size_t index)
{
    if (index <= drawing->first)
        return drawing->times[drawing->first];
    if (index == drawing->trend->points.count)
        return drawing->times[index - 1];
    return (drawing->times[index - 1] + drawing->times[index]) / 2;
}

static void draw_level(const Drawing *drawing, const PfLevel *level, const char *name,
                       PfColour colour, unsigned style)
{
    PfSeries *series = pf_plot_add_series(drawing->plot, name, colour, PF_SERIES_LINE | style);

    series->description = "level";
    pf_series_add(series, time_of_step(drawing, level->start), level->value);
    pf_series_add(series, time_of_step(drawing, level->end), level->value);
}

/* Returns: the run's label, or else its date, short enough to stand in the chart. */
static const char *short_name(const PfPastRun *run, PfArena *arena)
{
    if (run->label == NULL)
        return run->date;

    const char *label = pf_arena_own(arena, pf_short_commit(run->label), g_free);
    if (g_utf8_strlen(label, -1) <= LONGEST_LABEL)
        return label;
    /* Version strings and build names differ at their ends. */
    return pf_arena_printf(arena, "…%s",
                           g_utf8_offset_to_pointer(strchr(label, '\0'), 1 - LONGEST_LABEL));
}

/* Returns: the labels on either side of the step at @index, or else its date. */
static const char *step_label(const Drawing *drawing, size_t index)
{
    const PfPastRun *before = drawing->trend->points.runs[index - 1];
    const PfPastRun *after = drawing->trend->points.runs[index];
    PfArena *arena = drawing->plot->chart.arena;

    if (g_strcmp0(before->label, after->label) == 0)
        return after->date;
    return pf_arena_printf(arena, "%s → %s", short_name(before, arena), short_name(after, arena));
}

/* Joins @level to the one before it. Only the check's own step gets a line across the chart, since
 * several would run through each other's labels. */
static void draw_step(const Drawing *drawing, const PfLevel *level)
{
    PfSeries *riser = pf_plot_add_series(drawing->plot, NULL, PF_COLOUR_INK, PF_SERIES_LINE);
    double time = time_of_step(drawing, level->start);

    pf_series_add(riser, time, level[-1].value);
    pf_series_add(riser, time, level->value)->label = step_label(drawing, level->start);
}

static void draw_levels(const Drawing *drawing)
{
    const PfTrend *trend = drawing->trend;
    PfOutcome outcome = drawing->check->outcome;

    if (trend->step > 0)
        pf_axis_add_guide(&drawing->plot->x, time_of_step(drawing, trend->step), NAN,
                          step_label(drawing, trend->step), pf_outcome_colour(outcome));
    for (guint i = trend->levels->len; i-- > 0;) {
        const PfLevel *level = &g_array_index(trend->levels, PfLevel, i);

        if (level->end <= drawing->first)
            break;
        if (trend->step == 0 || level->start != trend->after.start)
            draw_level(drawing, level, NULL, PF_COLOUR_INK, 0);
        if (i > 0 && level->start > drawing->first && level->start != trend->step)
            draw_step(drawing, level);
    }
    if (trend->step > 0)
        draw_level(drawing, &trend->after, pf_outcome_word(outcome), pf_outcome_colour(outcome),
                   outcome == PF_OUTCOME_SUSPECT ? PF_SERIES_DASHED | PF_SERIES_MARKERS : 0);
}

PfChart *pf_history_chart(const PfCheck *check, PfArena *arena, const char *title)
{
    const PfTrend *trend = check->trend;
    const PfWatched *watched = check->watched;
    g_autofree double *times = g_new0(double, trend->points.count);
    Drawing drawing = {check, trend, pf_plot_new(arena, title), first_shown(trend), times};
    PfPlot *plot = drawing.plot;

    plot->x.scale = PF_SCALE_DATE;
    plot->y.title = watched->shown_metric != NULL ? watched->shown_metric : check->metric;
    plot->y.unit = check->unit;
    place_runs(&drawing);
    draw_runs(&drawing, 0, trend->first_judged, "not judged", PF_COLOUR_FAINT);
    draw_runs(&drawing, trend->first_judged, trend->points.count, NULL, PF_COLOUR_SERIES);
    draw_levels(&drawing);
    if (check->outcome == PF_OUTCOME_NO_DATA)
        pf_axis_add_guide(&plot->x, times[trend->points.count - 1], NAN, "no data after this",
                          PF_COLOUR_BAD);
    plot->chart.caption =
        pf_text(arena, "Dots are runs%s.",
                trend->levels->len > 0 ? "; flat lines are the levels between steps" : "");
    return &plot->chart;
}
