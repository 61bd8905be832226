/* The energy of a run: GPU power added up over time, and the processor's energy counters. */
#include "kinds/overhead/analysis/columns.h"
#include "kinds/overhead/analysis/watch.h"
#include "kinds/overhead/charts/parts.h"
#include "report/bars.h"

#include <math.h>

#define GPUS "GPUs"
#define MOST_METERS 4
#define JOULES_IN_A_KILOJOULE 1000

/* From this many joules on, a chart is in kJ. */
#define LEAST_KILOJOULE_CHART 10000

/* A meter is all GPUs together, or one counter: the counters overlap, so they are not added up.
 * Returns: (nullable): the meter that @series belongs to. */
static const char *meter_of(const PfGroupSeries *series)
{
    if (series->energy.count > 0)
        return GPUS;
    return series->total.count > 0 && g_str_equal(series->unit, "J") ? series->column : NULL;
}

/* Returns: what @meter measured in a run of @group (nullable); NaN if nothing. */
static double joules_of(const PfGroup *group, const char *meter)
{
    if (group == NULL)
        return NAN;
    if (g_str_equal(meter, GPUS))
        return group->energy_j;

    const PfGroupSeries *counter = pf_group_series(group, meter);
    return counter != NULL ? pf_mean_or_nan(&counter->total) : NAN;
}

typedef struct {
    const PfGroup *group;
    double joules;
} Reading;

static int solo_then_hungriest_first(gconstpointer a, gconstpointer b)
{
    const Reading *one = a;
    const Reading *other = b;
    int by_set = pf_group_is_solo(other->group) - pf_group_is_solo(one->group);

    return by_set != 0 ? by_set : pf_order(other->joules, one->joules);
}

static void add_row(const PfOverheadView *view, PfBars *bars, const Reading *reading,
                    const char *meter, double joules_per_unit)
{
    const PfGroup *group = reading->group;
    PfBar *row = pf_bars_add(bars, pf_group_label(view, group));
    double energy = reading->joules / joules_per_unit;

    pf_bar_add_segment(row, energy, pf_overhead_colour(view, group->benchmark));
    row->estimate = joules_of(pf_baseline_group(view, group), meter) / joules_per_unit;
    row->colour = PF_COLOUR_INK;
    row->figure = pf_arena_copy(view->arena, pf_quantity(energy, bars->axis.unit).text);
    row->tooltip =
        pf_arena_printf(view->arena, "%s, %s: %s", row->label, group->collector->name, row->figure);
}

/* Returns: (transfer full): the Readings of @meter, in the order shown. */
static GArray *read_meter(const PfOverheadView *view, const char *meter)
{
    GArray *readings = g_array_new(FALSE, FALSE, sizeof(Reading));

    for (guint i = 0; i < view->figures->groups->len; i++) {
        const PfGroup *group = view->figures->groups->pdata[i];
        Reading reading = {group, joules_of(group, meter)};

        if (!isnan(reading.joules))
            g_array_append_val(readings, reading);
    }
    g_array_sort(readings, solo_then_hungriest_first);
    return readings;
}

static PfBars *meter_chart(const PfOverheadView *view, const char *meter)
{
    g_autoptr(GArray) readings = read_meter(view, meter);
    gboolean is_gpu = g_str_equal(meter, GPUS);
    PfBars *bars =
        pf_bars_new(view->arena, pf_arena_printf(view->arena, "Energy per run: %s", meter));
    size_t shown = MIN(readings->len, view->top);
    gboolean is_large = g_array_index(readings, Reading, 0).joules >= LEAST_KILOJOULE_CHART;
    bars->axis.title = "Energy";
    bars->axis.unit = is_large ? "kJ" : "J";
    bars->axis.includes_zero = TRUE;
    for (size_t i = 0; i < shown; i++)
        add_row(view, bars, &g_array_index(readings, Reading, i), meter,
                is_large ? JOULES_IN_A_KILOJOULE : 1);
    bars->chart.caption = pf_text(view->arena, "%s",
                                  is_gpu ? "All GPUs together." : "Counted for the whole machine.");
    if (view->baseline != NULL)
        pf_text_append(bars->chart.caption, " Dots are %s.", view->baseline->source->name);
    pf_text_append_shown(bars->chart.caption, shown, readings->len, "rows");
    return bars;
}

void pf_overhead_add_energy(const PfOverheadView *view, PfBlock *parent)
{
    g_autoptr(PfNames) meters = pf_names_new();

    for (guint i = 0; i < view->figures->groups->len; i++) {
        const GPtrArray *series = ((const PfGroup *)view->figures->groups->pdata[i])->series;

        for (guint j = 0; j < series->len; j++) {
            if (meter_of(series->pdata[j]) != NULL)
                pf_names_add(meters, meter_of(series->pdata[j]));
        }
    }

    guint count = MIN(pf_names_count(meters), MOST_METERS);
    if (count == 0)
        return;
    pf_overhead_add_heading(view, parent, "Energy", (const char *[]){PF_ENERGY_METRIC, NULL});

    PfBlock *grid = count > 1 ? pf_add_grid(parent, 2) : parent;
    for (guint i = 0; i < count; i++) {
        const char *meter = pf_names_get(meters, i);
        PfBars *bars = meter_chart(view, meter);
        const PfBar *first = bars->rows->pdata[0];

        if (count == 1 && bars->rows->len == 1 && view->baseline == NULL)
            pf_add_paragraph(parent, "A run of `%s` takes *%s* (%s).", first->label, first->figure,
                             meter);
        else
            pf_add_chart(grid, &bars->chart);
    }
}
