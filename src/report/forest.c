#include "report/forest.h"

#define MOST_DOTS 30

PfForest pf_forest_new(PfArena *arena, const char *title, PfForestAxis axis)
{
    PfBars *bars = pf_bars_new(arena, title);

    bars->axis.title = axis.title;
    bars->axis.unit = axis.unit;
    bars->axis.includes_zero = axis.neutral == 0;
    if (axis.neutral != 0)
        pf_axis_add_guide(&bars->axis, axis.neutral, NAN, NULL, PF_COLOUR_MUTED);
    return (PfForest){.bars = bars, .axis = axis};
}

static gboolean is_bounded(PfEstimate estimate)
{
    return isfinite(estimate.low) && isfinite(estimate.high);
}

PfBar *pf_forest_add(const PfForest *self, const char *label, const char *name, PfEstimate estimate,
                     PfColour colour)
{
    PfSpelling spell = self->axis.spell;
    PfBar *row = pf_bars_add(self->bars, label);

    row->group = self->heading;
    row->estimate = estimate.value;
    row->low = estimate.low;
    row->high = estimate.high;
    row->colour = colour;
    row->figure = pf_arena_copy(row->arena, spell(estimate.value).text);
    row->tooltip = is_bounded(estimate)
                       ? pf_arena_printf(row->arena, "%s: %s (%s to %s)", name, row->figure,
                                         spell(estimate.low).text, spell(estimate.high).text)
                       : pf_arena_printf(row->arena, "%s: %s", name, row->figure);
    return row;
}

void pf_forest_add_dots(PfBar *row, const double *values, size_t count)
{
    size_t dots = count > 1 ? MIN(count, MOST_DOTS) : 0;

    for (size_t i = 0; i < dots; i++)
        g_array_append_vals(row->replicates, &values[i * (count - 1) / (dots - 1)], 1);
}

static void widen(PfExtremes *range, double value)
{
    range->lowest = fmin(range->lowest, value);
    range->highest = fmax(range->highest, value);
}

static double credible_estimate(const PfForestAxis *axis, const PfBar *row)
{
    gboolean is_clear = row->low > axis->neutral || row->high < axis->neutral;

    if (axis->plausible == 0 || is_clear)
        return row->estimate;
    return CLAMP(row->estimate, axis->neutral - axis->plausible, axis->neutral + axis->plausible);
}

/* A whisker may reach as far beyond the estimates and dots as those are apart, or as the shortest
 * whisker is long. */
PfChart *pf_forest_finish(const PfForest *self)
{
    PfBars *bars = self->bars;
    double neutral = self->axis.neutral;
    PfExtremes data = {.lowest = neutral, .highest = neutral};
    PfExtremes all = data;
    double shortest = NAN;

    for (guint i = 0; i < bars->rows->len; i++) {
        const PfBar *row = bars->rows->pdata[i];

        widen(&data, credible_estimate(&self->axis, row));
        for (guint j = 0; j < row->replicates->len; j++)
            widen(&data, g_array_index(row->replicates, double, j));
        if (row->segments->len > 0)
            widen(&data, g_array_index(row->segments, PfSegment, 0).length);
        widen(&all, row->estimate);
        widen(&all, row->low);
        widen(&all, row->high);
        if (isfinite(row->high - row->low))
            shortest = fmin(shortest, row->high - row->low);
    }
    widen(&all, data.lowest);
    widen(&all, data.highest);

    double margin = fmax(data.highest - data.lowest, shortest);
    if (margin == 0)
        margin = 1;
    if (all.lowest == neutral)
        bars->axis.min = neutral;
    else if (all.lowest < data.lowest - margin)
        bars->axis.min = data.lowest - margin;
    if (all.highest == neutral && all.lowest < neutral)
        bars->axis.max = neutral;
    else if (all.highest > data.highest + margin)
        bars->axis.max = data.highest + margin;
    return &bars->chart;
}

gboolean pf_forest_has_whiskers(const PfForest *self)
{
    for (guint i = 0; i < self->bars->rows->len; i++) {
        if (!isnan(((const PfBar *)self->bars->rows->pdata[i])->low))
            return TRUE;
    }
    return FALSE;
}

void pf_text_append_interval(PfText *text, PfEstimate estimate, PfSpelling spell)
{
    if (is_bounded(estimate))
        pf_text_append(text, " (95%% interval %s to %s)", spell(estimate.low).text,
                       spell(estimate.high).text);
}
