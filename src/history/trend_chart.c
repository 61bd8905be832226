#include "base/values.h"
#include "base/words.h"
#include "history/history.h"
#include "history/trend.h"
#include "report/plot.h"
#include "report/quantity.h"

#include <math.h>
#include <string.h>

#define SECONDS_A_DAY 86400.0
/* The chart shows this many runs, and more of the window if its step is older. */
#define RUNS_SHOWN 90
#define RUNS_BEFORE_STEP 20
#define LONGEST_LABEL 16

typedef struct {
    const PfCheck *check;
    const PfTrend *trend;
    PfPlot *plot;
    size_t first; /* the oldest point that is shown */
    double *times;
    double last_time; /* of a value */
} Drawing;

static size_t first_shown(const PfTrend *trend)
{
    size_t first = trend->run_count - MIN(trend->run_count, RUNS_SHOWN);
    size_t start = trend->change.start;
    size_t last = trend->run_count - 1;

    while (last > 0 && !isfinite(trend->values[last]))
        last--;
    if (trend->change.first_run == NULL)
        start = last;
    return MIN(first, start - MIN(start, RUNS_BEFORE_STEP));
}

/* The runs of one date are spread over that day, in their order. */
static void place_runs(const Drawing *drawing)
{
    const PfTrend *trend = drawing->trend;

    for (size_t start = drawing->first, end = start; start < trend->run_count; start = end) {
        const char *date = trend->runs[start].date;
        g_autoptr(GDateTime) midnight = pf_date_time(date);

        while (end < trend->run_count && strcmp(trend->runs[end].date, date) == 0)
            end++;
        for (size_t i = start; i < end; i++)
            drawing->times[i] =
                g_date_time_to_unix(midnight) + SECONDS_A_DAY * (i - start) / (end - start);
    }
}

static void add_run(const Drawing *drawing, PfSeries *series, size_t index)
{
    const PfPastRun *run = &drawing->trend->runs[index];
    double value = drawing->trend->values[index];

    pf_series_add(series, drawing->times[index], value)->tooltip = pf_arena_printf(
        drawing->plot->chart.arena, "%s%s%s: %s", run->date, run->label != NULL ? " " : "",
        run->label != NULL ? run->label : "", pf_quantity(value, drawing->check->unit).text);
}

static void draw_runs(Drawing *drawing, size_t start, size_t end, const char *name, PfColour colour)
{
    const PfTrend *trend = drawing->trend;
    PfSeries *series = NULL;

    for (size_t i = MAX(start, drawing->first); i < end; i++) {
        if (!isfinite(trend->values[i]))
            continue;
        if (series == NULL)
            series = pf_plot_add_series(drawing->plot, name, colour,
                                        PF_SERIES_LINE | PF_SERIES_MARKERS | PF_SERIES_THIN);
        add_run(drawing, series, i);
        drawing->last_time = drawing->times[i];
    }
}

/* Returns: the time halfway between the run @index and the one before it. */
static double time_of_step(const Drawing *drawing, size_t index)
{
    if (index <= drawing->first)
        return drawing->times[drawing->first];
    if (index == drawing->trend->run_count)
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
    const PfPastRun *before = &drawing->trend->runs[index - 1];
    const PfPastRun *after = &drawing->trend->runs[index];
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

/* A drift stands for the levels after its start, which are only its stairs. */
static void draw_levels(const Drawing *drawing)
{
    const PfTrend *trend = drawing->trend;
    const PfChange *change = &trend->change;
    gboolean has_change = change->first_run != NULL;
    size_t end = change->is_drift ? change->start
                 : has_change     ? change->after.start
                                  : trend->run_count;

    for (guint i = trend->levels->len; i-- > 0;) {
        PfLevel level = g_array_index(trend->levels, PfLevel, i);

        if (level.end <= drawing->first)
            break;
        /* A change that is not yet a level of its own was measured as part of this one. */
        if (!change->is_drift && level.end > end && level.start == change->before.start &&
            change->before.end > 0)
            level.value = change->before.value;
        level.end = MIN(level.end, end);
        if (level.start < level.end)
            draw_level(drawing, &level, NULL, PF_COLOUR_INK, 0);
        if (i > 0 && level.start > drawing->first && level.start <= end &&
            (!has_change || level.start != change->start))
            draw_step(drawing, &g_array_index(trend->levels, PfLevel, i));
    }
}

/* A doubtful level may be too short to see, so its runs stand out instead. */
static void mark_runs(const Drawing *drawing, const PfLevel *level, PfColour colour)
{
    PfSeries *series = pf_plot_add_series(drawing->plot, NULL, colour, PF_SERIES_MARKERS);

    for (size_t i = MAX(level->start, drawing->first); i < level->end; i++) {
        if (isfinite(drawing->trend->values[i]))
            add_run(drawing, series, i);
    }
}

static void draw_change(const Drawing *drawing)
{
    const PfChange *change = &drawing->trend->change;
    gboolean is_doubtful = drawing->check->outcome == PF_OUTCOME_SUSPECT ||
                           change->outcome == PF_OUTCOME_SUSPECT || change->is_unproven;
    PfColour colour = pf_check_colour(drawing->check);
    PfArena *arena = drawing->plot->chart.arena;
    double start = time_of_step(drawing, change->start);

    if (change->start > 0)
        pf_axis_add_guide(&drawing->plot->x, start, NAN,
                          change->is_drift ? "drift begins" : step_label(drawing, change->start),
                          colour);
    else
        draw_level(drawing,
                   &(PfLevel){.end = drawing->trend->run_count, .value = change->before.value},
                   pf_arena_printf(arena, "before %s", change->first_run->date), PF_COLOUR_INK,
                   PF_SERIES_DASHED);
    if (!change->is_drift)
        draw_level(drawing, &change->after, pf_check_word(drawing->check), colour,
                   is_doubtful ? PF_SERIES_DASHED : 0);
    else
        draw_level(drawing,
                   &(PfLevel){.start = change->start,
                              .end = drawing->trend->run_count,
                              .value = change->after.value},
                   "level now", colour, PF_SERIES_DASHED);
    if (is_doubtful && !change->is_drift)
        mark_runs(drawing, &change->after, colour);
}

PfChart *pf_history_chart(const PfCheck *check, PfArena *arena, const char *title)
{
    const PfTrend *trend = check->trend;
    const PfWatched *watched = check->watched;
    g_autofree double *times = g_new0(double, trend->run_count);
    PfPlot *plot = pf_plot_new(arena, title);
    Drawing drawing = {
        .check = check, .trend = trend, .plot = plot, .first = first_shown(trend), .times = times};

    plot->x.scale = PF_SCALE_DATE;
    plot->y.title = watched->shown_metric != NULL ? watched->shown_metric : check->metric;
    plot->y.unit = check->unit;
    place_runs(&drawing);
    draw_runs(&drawing, 0, trend->first_judged, "not judged", PF_COLOUR_FAINT);
    draw_runs(&drawing, trend->first_judged, trend->run_count, NULL, PF_COLOUR_SERIES);
    if (trend->levels != NULL)
        draw_levels(&drawing);
    if (trend->change.first_run != NULL)
        draw_change(&drawing);
    if (!isfinite(trend->values[trend->run_count - 1]))
        pf_axis_add_guide(&plot->x, drawing.last_time, NAN, "no data after this", PF_COLOUR_BAD);
    plot->chart.caption = pf_text(
        arena, "Dots are runs%s%s.", trend->levels != NULL ? "; flat lines are their levels" : "",
        trend->change.lacks_shared_noise ? ", without the noise that all series share" : "");
    return &plot->chart;
}
