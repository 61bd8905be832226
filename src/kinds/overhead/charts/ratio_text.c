#include "kinds/overhead/charts/ratio_text.h"

#include <math.h>

const char *pf_ratio_word(PfEstimate ratio)
{
    if (isnan(ratio.low))
        return NULL;
    return pf_estimate_includes(ratio, 1) ? "within noise" : "beyond noise";
}

static PfFigure with_affixes(const char *prefix, double value, int decimals, const char *suffix)
{
    PfFigure figure = pf_fixed(value, decimals);
    PfFigure whole;

    g_snprintf(whole.text, sizeof whole.text, "%s%.50s%s", prefix, figure.text, suffix);
    return isnan(value) ? figure : whole;
}

PfFigure pf_overhead_figure(double percent)
{
    double rounded = round(10 * percent) / 10;

    return with_affixes(rounded > 0 ? "+" : "", rounded == 0 ? 0 : rounded,
                        fabs(rounded) < 100 ? 1 : 0, "%");
}

PfFigure pf_ratio_in_percent(double ratio)
{
    return pf_overhead_figure(100 * (ratio - 1));
}

PfFigure pf_ratio_as_factor(double ratio)
{
    return with_affixes("", ratio, ratio < 10 ? 2 : 1, "×");
}

void pf_cell_ratio(PfTableRow *row, PfEstimate ratio, PfSpelling spell)
{
    PfCell *cell = pf_cell_figure(row, ratio.value, spell(ratio.value));

    if (pf_estimate_direction(ratio, 1) != 0) {
        cell->strong = TRUE;
        cell->tooltip = pf_ratio_word(ratio);
    }
}

void pf_cell_interval(PfTableRow *row, PfEstimate ratio, PfSpelling spell)
{
    PfCell *cell = pf_cell_figure(row, ratio.low, spell(ratio.low));

    cell->colour = PF_COLOUR_MUTED;
    if (!isnan(ratio.low))
        cell->text = pf_arena_printf(row->arena, "%s to %s", cell->text, spell(ratio.high).text);
}

void pf_heat_cell_label(PfHeatCell *cell, PfArena *arena, const char *name, PfEstimate ratio,
                        PfFigure figure)
{
    cell->label =
        pf_arena_printf(arena, pf_estimate_includes(ratio, 1) ? "(%s)" : "%s", figure.text);
    cell->tooltip = pf_arena_printf(arena, "%s: %s, %s", name, figure.text,
                                    isnan(ratio.low) ? "no interval" : pf_ratio_word(ratio));
}
