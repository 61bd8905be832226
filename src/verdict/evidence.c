#include "verdict/evidence.h"

#include "base/owned.h"
#include "base/words.h"
#include "report/bars.h"
#include "verdict/culprit.h"

#include <math.h>

/* In percent of the change. */
#define LEAST_DRAWN_SHARE 1
#define LEAST_PARTS 2

#define MOST_DRAWN_RUNS 50U
/* A run that lies so many times the change from its side would squeeze the two sides together. */
#define FARTHEST_DRAWN_RUN 8

static const char *name_series(const PfCheck *check, PfArena *arena)
{
    const char *subject = pf_check_shown_subject(check);
    const char *metric = pf_arena_capitalise(arena, pf_check_shown_metric(check, arena));

    return pf_arena_printf(arena, "%s%s%s", metric, subject[0] != '\0' ? " of " : "", subject);
}

PfChart *pf_trend_evidence(const PfFinding *finding, PfArena *arena, PfDrawTrend draw_trend)
{
    for (guint i = 0; i < finding->checks->len; i++) {
        const PfCheck *check = finding->checks->pdata[i];

        if (check->trend != NULL &&
            (check->outcome == finding->outcome || finding->earlier_headline != NULL))
            return draw_trend(check, arena, name_series(check, arena));
    }
    return NULL;
}

static void add_part(PfBars *bars, const PfCheck *check, const PfPartChange *change)
{
    PfArena *arena = bars->chart.arena;
    const PfPart *part = change->part;
    gboolean is_culprit = g_strcmp0(part->name, check->culprit) == 0 ||
                          g_strcmp0(pf_last_name(part->name), check->culprit) == 0;
    PfBar *bar = pf_bars_add(bars, part->shown != NULL ? part->shown : part->name);

    pf_bar_add_segment(bar, change->after - change->before,
                       is_culprit ? pf_check_colour(check) : PF_COLOUR_FAINT);
    bar->figure =
        pf_arena_copy(arena, pf_signed_quantity(change->after - change->before, check->unit).text);
    bar->tooltip = pf_arena_printf(arena, "%s: %s to %s", part->name,
                                   pf_quantity(change->before, check->unit).text,
                                   pf_quantity(change->after, check->unit).text);
}

PfChart *pf_parts_evidence(const PfFinding *finding, PfArena *arena, size_t most)
{
    for (guint i = 0; i < finding->checks->len; i++) {
        const PfCheck *check = finding->checks->pdata[i];
        g_autoptr(GArray) changes = pf_part_changes(check);
        if (changes->len < LEAST_PARTS || isnan(check->culprit_share))
            continue;

        PfBars *bars = pf_bars_new(
            arena, pf_arena_printf(arena, "Where %s changed", pf_check_shown_subject(check)));
        const char *metric = check->watched->parts_metric != NULL
                                 ? check->watched->parts_metric
                                 : pf_check_shown_metric(check, arena);
        bars->axis.title = pf_arena_printf(arena, "Change in %s", metric);
        bars->axis.unit = check->unit;
        bars->axis.includes_zero = TRUE;
        for (guint j = 0; j < MIN(changes->len, most); j++) {
            const PfPartChange *change = &g_array_index(changes, PfPartChange, j);

            if (j < LEAST_PARTS || change->share >= LEAST_DRAWN_SHARE)
                add_part(bars, check, change);
        }
        return &bars->chart;
    }
    return NULL;
}

/* @series is nullable. Returns: how many of its runs lie beyond @reach, and are left out. */
static size_t add_side(PfBars *bars, const char *name, double figure, const PfWatched *series,
                       PfColour colour, double reach)
{
    PfBar *bar = pf_bars_add(bars, name);
    g_autoptr(GArray) near = g_array_new(FALSE, FALSE, sizeof(double));
    guint count = series != NULL ? series->replicates->len : 0;

    bar->estimate = figure;
    bar->colour = colour;
    bar->figure = pf_arena_copy(bars->chart.arena, pf_quantity(figure, bars->axis.unit).text);
    for (guint i = 0; i < count; i++) {
        double value = g_array_index(series->replicates, PfReplicate, i).value;

        if (fabs(value - figure) <= reach)
            g_array_append_val(near, value);
    }

    guint drawn = MIN(near->len, MOST_DRAWN_RUNS);
    for (size_t i = 0; i < drawn; i++)
        g_array_append_val(bar->replicates, g_array_index(near, double, i * near->len / drawn));
    return count - near->len;
}

PfChart *pf_runs_evidence(const PfFinding *finding, PfArena *arena)
{
    const PfCheck *check = pf_finding_lead(finding);
    gboolean is_limit = check->reference == PF_AGAINST_LIMIT;
    double other = is_limit ? (check->after > check->max ? check->max : check->min) : check->before;
    if (isnan(check->after) || isnan(other))
        return NULL;

    PfBars *bars =
        pf_bars_new(arena, pf_arena_printf(arena, "%s, run by run", name_series(check, arena)));
    bars->axis.unit = check->unit;

    double reach = fmax(FARTHEST_DRAWN_RUN * fabs(check->after - other), fabs(other) / 2);
    size_t left_out = add_side(bars, pf_check_against(check), other, check->series_before,
                               PF_COLOUR_MUTED, reach);
    left_out += add_side(bars, check->source->name, check->after, check->watched,
                         pf_finding_colour(finding), reach);
    if (left_out > 0)
        bars->chart.title =
            pf_arena_printf(arena, "%s, without %s stray run%s", name_series(check, arena),
                            pf_count(left_out).text, pf_plural(left_out));
    if (check->watched == NULL || check->watched->replicates->len < 2)
        bars->chart.title = name_series(check, arena);
    return &bars->chart;
}
