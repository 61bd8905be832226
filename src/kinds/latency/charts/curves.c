#include "kinds/latency/charts/curves.h"

#include <math.h>

/* A curve has a point whenever it has moved by this part of its extent, along either axis. */
#define CDF_RESOLUTION 500
#define NINES_RESOLUTION 200

gboolean pf_percentile_is_shaky(const PfDistribution *latency, double percent)
{
    return latency->count > 0 && percent < 100 &&
           latency->count - 1 - pf_percentile_rank(latency->count, percent) < PF_SAMPLES_FOR_TRUST;
}

PfPlot *pf_cdf_plot_new(PfArena *arena, const char *title)
{
    PfPlot *plot = pf_plot_new(arena, title);

    plot->x.title = "End-to-end latency";
    plot->x.unit = "ms";
    plot->y.title = "Samples at or below";
    plot->y.unit = "%";
    plot->y.min = 0;
    plot->y.max = 100;
    return plot;
}

/* Returns: the first rank after @drawn whose sample is more than @value_step larger, or else
 * @farthest. */
static size_t next_rank(const double *sorted, size_t drawn, size_t farthest, double value_step)
{
    size_t nearest = drawn + 1;

    while (nearest < farthest) {
        size_t middle = nearest + (farthest - nearest) / 2;

        if (sorted[middle] - sorted[drawn] > value_step)
            farthest = middle;
        else
            nearest = middle + 1;
    }
    return nearest;
}

void pf_cdf_plot_add(PfPlot *plot, const PfDistribution *latency, const char *name, PfColour colour)
{
    if (latency->count == 0)
        return;

    PfSeries *series = pf_plot_add_series(plot, name, colour, PF_SERIES_LINE | PF_SERIES_STEPS);
    const double *sorted = latency->sorted_ns;
    size_t last = latency->count - 1;
    size_t rank_step = latency->count / CDF_RESOLUTION;
    double value_step = (sorted[last] - sorted[0]) / CDF_RESOLUTION;

    pf_series_add(series, sorted[0] / PF_NS_PER_MS, 0);
    for (size_t rank = 0; rank <= last;
         rank = next_rank(sorted, rank, MIN(rank + rank_step, last), value_step))
        pf_series_add(series, sorted[rank] / PF_NS_PER_MS, 100.0 * (rank + 1) / latency->count);
}

PfPlot *pf_nines_plot_new(PfArena *arena, const char *title)
{
    PfPlot *plot = pf_plot_new(arena, title);

    plot->x.title = "Percentile";
    plot->x.scale = PF_SCALE_NINES;
    plot->y.title = "Latency";
    plot->y.unit = "ms";
    plot->y.includes_zero = TRUE;
    return plot;
}

static void add_rank(PfSeries *series, const PfDistribution *latency, size_t rank)
{
    pf_series_add(series, 100.0 * rank / latency->count, latency->sorted_ns[rank] / PF_NS_PER_MS);
}

void pf_nines_plot_add(PfPlot *plot, const PfDistribution *latency, const char *name,
                       PfColour colour)
{
    size_t count = latency->count;

    if (count == 0)
        return;

    size_t last_trusted = count > PF_SAMPLES_FOR_TRUST ? count - 1 - PF_SAMPLES_FOR_TRUST : 0;
    double share_per_step = log(count) / NINES_RESOLUTION;
    PfSeries *trusted = pf_plot_add_series(plot, name, colour, PF_SERIES_LINE);
    for (size_t rank = 0; rank < last_trusted;
         rank += 1 + (size_t)((count - rank) * share_per_step))
        add_rank(trusted, latency, rank);
    add_rank(trusted, latency, last_trusted);

    PfSeries *shaky = pf_plot_add_series(
        plot, name, colour, count > 1 ? PF_SERIES_LINE | PF_SERIES_DASHED : PF_SERIES_MARKERS);
    for (size_t rank = last_trusted; rank < count; rank++)
        add_rank(shaky, latency, rank);
}
