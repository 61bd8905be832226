#include "kinds/overhead/charts/curves.h"

#include "kinds/overhead/analysis/columns.h"
#include "stats/thinning.h"

#include <math.h>

#define LEAST_STRETCHES 8
#define MOST_MARKED_SAMPLES 30

static void add_sample(const PfCurves *self, PfSeries *line, const PfRecording *recording,
                       size_t index)
{
    const PfTimedSample *sample = &recording->samples[index];
    double length_s = pf_recording_length_s(recording);
    double percent = length_s > 0 ? 100 * sample->time_s / length_s : 0;

    pf_series_add(line, self->is_in_percent ? percent : sample->time_s, sample->value);
}

static void add_runs(const PfCurves *self, const PfGroupSeries *series, const char *name,
                     PfColour colour, unsigned style)
{
    size_t runs = MIN(series->recordings->len, PF_MOST_OVERLAID_RUNS);

    for (size_t i = 0; i < runs; i++) {
        const PfRecording *recording = series->recordings->pdata[i];
        size_t count = recording->count;
        size_t stretches = MAX(self->points_per_group / runs / 2, LEAST_STRETCHES);
        g_autoptr(GArray) drawn =
            pf_thin(&recording->samples->value, sizeof(PfTimedSample), count, stretches);
        gboolean is_marked =
            count == 1 || (self->is_sparse && style == 0 && count <= MOST_MARKED_SAMPLES);
        PfSeries *line =
            pf_plot_add_series(self->plot, name, colour,
                               PF_SERIES_LINE | style | (is_marked ? PF_SERIES_MARKERS : 0) |
                                   (runs > 1 ? PF_SERIES_THIN : 0));

        for (guint j = 0; j < drawn->len; j++)
            add_sample(self, line, recording, g_array_index(drawn, guint, j));
    }
}

static void add_average(const PfCurves *self, const PfGroupSeries *series, const char *name,
                        PfColour colour, unsigned style)
{
    gboolean has_band = self->is_sparse && style == 0 && series->mean.count >= 2;
    PfEstimate course[PF_COURSE_POINTS];
    double length = self->is_in_percent ? 100 : pf_group_series_length_s(series).mean;
    PfSeries *line = pf_plot_add_series(self->plot, name, colour,
                                        PF_SERIES_LINE | style | (has_band ? PF_SERIES_BAND : 0));

    pf_group_series_course(series, course);
    for (int percent = 0; percent < PF_COURSE_POINTS; percent++) {
        PfPoint *point = pf_series_add(line, length * percent / 100, course[percent].value);

        if (has_band) {
            point->low = series->min >= 0 ? fmax(course[percent].low, 0) : course[percent].low;
            point->high = course[percent].high;
        }
    }
}

void pf_curves_add(const PfCurves *self, const PfGroupSeries *series, const char *name,
                   PfColour colour, unsigned style)
{
    /* The average of one run is that run, whose own samples show more than 101 points can. */
    if (self->overlays_runs || series->recordings->len == 1)
        add_runs(self, series, name, colour, style);
    else
        add_average(self, series, name, colour, style);
}

size_t pf_plot_weight(const PfPlot *plot)
{
    /* How many points take as much room as a marker, the edges of a band, and an empty line. */
    const size_t marker_weight = 8;
    const size_t band_weight = 2;
    const size_t line_weight = 20;
    size_t weight = 0;

    for (guint i = 0; i < plot->series->len; i++) {
        const PfSeries *line = plot->series->pdata[i];

        weight += line_weight +
                  line->points->len * (1 + (line->style & PF_SERIES_BAND ? band_weight : 0) +
                                       (line->style & PF_SERIES_MARKERS ? marker_weight : 0));
    }
    return weight;
}
