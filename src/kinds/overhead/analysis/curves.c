#include "kinds/overhead/analysis/curves.h"

#include "formats/mantis/recording.h"
#include "kinds/overhead/analysis/columns.h"
#include "stats/student.h"

#include <math.h>

#define LEAST_STRETCHES 8
#define MOST_MARKED_SAMPLES 30

static void add_sample(const PfCurves *self, PfSeries *line, const PfRecording *recording,
                       size_t index)
{
    const PfMantisSample *sample = &recording->samples[index];
    double length_s = pf_recording_length_s(recording);
    double percent = length_s > 0 ? 100 * sample->time_s / length_s : 0;

    pf_series_add(line, self->is_in_percent ? percent : sample->time_s, sample->value);
}

/* Adds the lowest and the highest of the samples from @first to before @end, in their order. */
static void add_extremes(const PfCurves *self, PfSeries *line, const PfRecording *recording,
                         size_t first, size_t end)
{
    size_t lowest = first;
    size_t highest = end - 1;

    for (size_t i = first; i < end; i++) {
        if (recording->samples[i].value < recording->samples[lowest].value)
            lowest = i;
        if (recording->samples[i].value > recording->samples[highest].value)
            highest = i;
    }
    add_sample(self, line, recording, MIN(lowest, highest));
    if (lowest != highest)
        add_sample(self, line, recording, MAX(lowest, highest));
}

static void add_runs(const PfCurves *self, const PfGroupSeries *series, const char *name,
                     PfColour colour, unsigned style)
{
    size_t runs = MIN(series->recordings->len, PF_MOST_OVERLAID_RUNS);

    for (size_t i = 0; i < runs; i++) {
        const PfRecording *recording = series->recordings->pdata[i];
        size_t count = recording->count;
        size_t stretches = MIN(count, MAX(self->points_per_group / runs / 2, LEAST_STRETCHES));
        gboolean is_marked =
            count == 1 || (self->is_sparse && style == 0 && count <= MOST_MARKED_SAMPLES);
        PfSeries *line =
            pf_plot_add_series(self->plot, name, colour,
                               PF_SERIES_LINE | style | (is_marked ? PF_SERIES_MARKERS : 0) |
                                   (runs > 1 ? PF_SERIES_THIN : 0));

        for (size_t j = 0; j < stretches; j++)
            add_extremes(self, line, recording, j * count / stretches, (j + 1) * count / stretches);
    }
}

static void add_average(const PfCurves *self, const PfGroupSeries *series, const char *name,
                        PfColour colour, unsigned style)
{
    gboolean has_band = self->is_sparse && style == 0 && series->mean.count >= 2;
    double critical_t = has_band ? pf_student_95(series->mean.count - 1) : NAN;
    double length = self->is_in_percent ? 100 : pf_group_series_length_s(series).mean;
    PfSeries *line = pf_plot_add_series(self->plot, name, colour,
                                        PF_SERIES_LINE | style | (has_band ? PF_SERIES_BAND : 0));

    for (int percent = 0; percent <= 100; percent++) {
        PfMoments values = pf_group_series_at_percent(series, percent);
        PfPoint *point = pf_series_add(line, length * percent / 100, values.mean);
        double half = critical_t * pf_standard_error(&values);

        point->low = values.mean - half;
        point->high = values.mean + half;
        if (series->min >= 0 && point->low < 0)
            point->low = 0;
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
