#include "kinds/overhead/analysis/columns.h"

#include "kinds/overhead/analysis/averager.h"
#include "stats/student.h"

#include <math.h>

typedef double (*RunFigure)(const PfRecording *recording, double argument);

static PfMoments average(const PfGroupSeries *series, RunFigure figure, double argument,
                         GArray *kept)
{
    PfAverager averager = {.kept = kept};

    for (guint i = 0; i < series->recordings->len; i++) {
        const PfRecording *recording = series->recordings->pdata[i];

        pf_averager_add(&averager, recording->run->replicate, figure(recording, argument));
    }
    return pf_averager_finish(&averager);
}

static double mean_of(const PfRecording *recording, G_GNUC_UNUSED double unused)
{
    return recording->sum / recording->valid_samples;
}

static double sum_of(const PfRecording *recording, G_GNUC_UNUSED double unused)
{
    return recording->sum;
}

static double integral_of(const PfRecording *recording, G_GNUC_UNUSED double unused)
{
    return recording->integral;
}

static double length_of(const PfRecording *recording, G_GNUC_UNUSED double unused)
{
    return pf_recording_length_s(recording);
}

static double end_time_of(const PfRecording *recording, G_GNUC_UNUSED double unused)
{
    return recording->end_s;
}

static double value_at_quarter(const PfRecording *recording, double quarter)
{
    return recording->at_quarters[(int)quarter - 1];
}

PfMoments pf_group_series_at_quarter(const PfGroupSeries *self, int quarter)
{
    return average(self, value_at_quarter, quarter, NULL);
}

void pf_group_series_course(const PfGroupSeries *self, PfEstimate course[PF_COURSE_POINTS])
{
    double critical_t = self->mean.count >= 2 ? pf_student_95(self->mean.count - 1) : NAN;

    for (int percent = 0; percent < PF_COURSE_POINTS; percent++) {
        PfMoments values = average(self, pf_recording_at_percent, percent, NULL);
        double half = critical_t * pf_standard_error(&values);

        course[percent] = (PfEstimate){
            .value = values.mean, .low = values.mean - half, .high = values.mean + half};
    }
}

PfMoments pf_group_series_length_s(const PfGroupSeries *self)
{
    return average(self, length_of, 0, NULL);
}

PfMoments pf_group_series_end_time_s(const PfGroupSeries *self)
{
    return average(self, end_time_of, 0, NULL);
}

static void average_series(PfGroupSeries *series, PfGroup *group, PfArena *arena)
{
    series->means = pf_arena_array(arena, sizeof(double));
    series->totals = pf_arena_array(arena, sizeof(double));
    series->energies = pf_arena_array(arena, sizeof(double));
    series->mean = average(series, mean_of, 0, series->means);
    if (group->collector->counts_events)
        series->total = average(series, sum_of, 0, series->totals);
    if (g_str_equal(series->unit, "W"))
        series->energy = average(series, integral_of, 0, series->energies);
    if (series->energy.count > 0)
        group->energy_j = (isnan(group->energy_j) ? 0 : group->energy_j) + series->energy.mean;
}

static void add_to_series(PfGroup *group, PfArena *arena, GHashTable *known, PfRecording *recording)
{
    PfGroupSeries *series = g_hash_table_lookup(known, recording->column);

    if (series == NULL) {
        series = pf_arena_new0(arena, PfGroupSeries);
        series->column = recording->column;
        series->context = pf_arena_printf(arena, "%s/%s", group->context, series->column);
        series->unit = recording->unit;
        series->recordings = pf_arena_list(arena);
        series->min = series->max = NAN;
        g_hash_table_insert(known, (gpointer)series->column, series);
        g_ptr_array_add(group->series, series);
    }
    series->samples += recording->valid_samples;
    series->missing_samples += recording->missing_samples;
    if (recording->count > 0) {
        series->min = fmin(series->min, recording->min);
        series->max = fmax(series->max, recording->max);
        g_ptr_array_add(series->recordings, recording);
    }
}

static void add_to_summary(PfGroup *group, PfArena *arena, GHashTable *known,
                           PfRecording *recording)
{
    PfGroupSummary *summary = g_hash_table_lookup(known, recording->column);

    if (summary == NULL) {
        summary = pf_arena_new0(arena, PfGroupSummary);
        summary->column = recording->column;
        summary->topic = recording->topic;
        summary->rank = recording->rank;
        summary->recordings = pf_arena_list(arena);
        summary->entries = pf_arena_array(arena, sizeof(PfSummaryEntry));
        g_hash_table_insert(known, (gpointer)summary->column, summary);
        g_ptr_array_add(group->summaries, summary);
    }
    g_ptr_array_add(summary->recordings, recording);
}

/* @positions maps each name to its place among the summary's entries, from 1. */
static void add_entries(PfGroupSummary *summary, GHashTable *positions,
                        const PfRecording *recording, double weight)
{
    for (size_t i = 0; i < recording->count; i++) {
        const PfSummaryEntry *entry = &recording->entries[i];
        guint position = GPOINTER_TO_UINT(g_hash_table_lookup(positions, entry->name));

        if (position == 0) {
            PfSummaryEntry empty = {entry->name, {NAN, NAN, NAN, NAN}};

            position = g_array_append_val(summary->entries, empty)->len;
            g_hash_table_insert(positions, (gpointer)entry->name, GUINT_TO_POINTER(position));
        }

        double *sums = g_array_index(summary->entries, PfSummaryEntry, position - 1).figures;
        for (int j = 0; j < PF_SUMMARY_FIGURE_COUNT; j++) {
            if (!isnan(entry->figures[j]))
                sums[j] = (isnan(sums[j]) ? 0 : sums[j]) + weight * entry->figures[j];
        }
    }
}

/* Each replicate weighs the same, and a name that a run lacks counts as 0 there. */
static void average_summary(PfGroupSummary *summary, const PfGroup *group)
{
    g_autoptr(GHashTable) positions = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree guint *runs_in = g_new0(guint, group->replicate_count);
    PfRecording **recordings = (PfRecording **)summary->recordings->pdata;
    guint replicates = 0;

    for (guint i = 0; i < summary->recordings->len; i++)
        replicates += runs_in[recordings[i]->run->replicate]++ == 0;
    for (guint i = 0; i < summary->recordings->len; i++)
        add_entries(summary, positions, recordings[i],
                    1.0 / runs_in[recordings[i]->run->replicate]);
    for (guint i = 0; i < summary->entries->len; i++) {
        for (int j = 0; j < PF_SUMMARY_FIGURE_COUNT; j++)
            g_array_index(summary->entries, PfSummaryEntry, i).figures[j] /= replicates;
    }
}

void pf_group_analyse_columns(PfGroup *group, PfArena *arena)
{
    g_autoptr(GHashTable) series = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) summaries = g_hash_table_new(g_str_hash, g_str_equal);

    group->energy_j = NAN;
    group->series = pf_arena_list(arena);
    group->summaries = pf_arena_list(arena);
    for (guint i = 0; i < group->runs->len; i++) {
        const PfTimedRun *run = group->runs->pdata[i];

        for (guint j = 0; run->recordings != NULL && j < run->recordings->len; j++) {
            PfRecording *recording = run->recordings->pdata[j];

            if (recording->is_summary)
                add_to_summary(group, arena, summaries, recording);
            else
                add_to_series(group, arena, series, recording);
        }
    }
    for (guint i = 0; i < group->series->len; i++)
        average_series(group->series->pdata[i], group, arena);
    for (guint i = 0; i < group->summaries->len; i++)
        average_summary(group->summaries->pdata[i], group);
}

const PfGroupSeries *pf_group_series(const PfGroup *group, const char *column)
{
    for (guint i = 0; i < group->series->len; i++) {
        const PfGroupSeries *series = group->series->pdata[i];

        if (g_str_equal(series->column, column))
            return series;
    }
    return NULL;
}
