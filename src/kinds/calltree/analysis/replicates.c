#include "kinds/calltree/analysis/replicates.h"

#include <math.h>

#define NO_SLOT G_MAXUINT

typedef struct {
    double value, samples;
    gboolean is_present;
} Cell;

typedef struct {
    PfGrouping grouping;
    gboolean as_shares;
    GPtrArray *series; /* PfWatched */
    guint *slots;      /* by path or region: its place among them */
} Table;

/* A count of n samples is off by about its square root. */
void pf_add_sampled_replicate(PfWatched *watched, const PfCallProfile *profile, double value,
                              double samples)
{
    PfReplicate replicate = {
        .value = value,
        .variance = samples > 0 ? value * value / samples : NAN,
        .night = profile->night,
    };

    if (isfinite(value))
        g_array_append_val(watched->replicates, replicate);
}

static void fill_row(const Table *table, const PfCallProfile *profile, Cell *row)
{
    gboolean is_by_path = table->grouping == PF_BY_PATH;
    const guint *keys = is_by_path ? profile->paths : profile->regions;
    const double *values = is_by_path ? profile->inclusive : profile->exclusive;
    const double *samples =
        is_by_path ? profile->inclusive_samples : profile->column->sample_counts;

    for (guint node = 0; node < profile->run->node_count; node++) {
        guint slot = table->slots[keys[node]];
        if (slot == NO_SLOT)
            continue;

        row[slot].value += values[node];
        row[slot].samples += samples != NULL ? fmax(samples[node], 0) : 0;
        row[slot].is_present = TRUE;
    }
}

/* A share's variance is binomial: that of its count, times the share of the other samples. */
static void add_cell(const Table *table, PfWatched *watched, const PfCallProfile *profile,
                     const Cell *cell)
{
    double rest =
        table->as_shares ? fmax(1 - cell->samples / profile->samples, 1 / profile->samples) : 1;

    pf_add_sampled_replicate(watched, profile,
                             cell->value * pf_side_factor(profile, table->as_shares),
                             cell->samples / rest);
}

static void add_night(const Table *table, PfCallProfile *const *runs, size_t run_count)
{
    size_t width = table->series->len;
    g_autofree Cell *cells = g_new0(Cell, run_count * width);

    for (size_t run = 0; run < run_count; run++)
        fill_row(table, runs[run], cells + run * width);
    for (size_t slot = 0; slot < width; slot++) {
        size_t present = 0;

        for (size_t run = 0; run < run_count; run++)
            present += cells[run * width + slot].is_present;
        for (size_t run = 0; 2 * present >= run_count && run < run_count; run++)
            add_cell(table, table->series->pdata[slot], runs[run], &cells[run * width + slot]);
    }
}

void pf_add_replicates(const PfCallAnalysis *analysis, const GPtrArray *runs, PfGrouping grouping,
                       PfWatched *const *series)
{
    const PfCallIndex *index = analysis->index;
    guint key_count = grouping == PF_BY_PATH ? index->path_count : index->region_count;
    g_autoptr(GPtrArray) listed = g_ptr_array_new();
    g_autofree guint *slots = g_new(guint, key_count);
    Table table = {.grouping = grouping,
                   .as_shares = analysis->compares_shares,
                   .series = listed,
                   .slots = slots};

    for (guint key = 0; key < key_count; key++) {
        slots[key] = series[key] != NULL ? listed->len : NO_SLOT;
        if (series[key] != NULL)
            g_ptr_array_add(listed, series[key]);
    }
    for (guint first = 0, end = 0; listed->len > 0 && first < runs->len; first = end) {
        end = pf_end_of_night(runs, first);
        add_night(&table, (PfCallProfile *const *)runs->pdata + first, end - first);
    }
}
