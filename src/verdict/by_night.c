#include "verdict/by_night.h"

#include "report/nights.h"
#include "stats/noise.h"
#include "stats/shift.h"
#include "verdict/together.h"

#include <math.h>

/* In percent. A night so far off is mentioned even in a series that has had such nights. */
#define LEAST_TOLD_SPIKE 25

void pf_compare_nights(PfCheck *check, const PfCounterpart *counterpart, double usual,
                       const PfStrictness *strictness, PfArena *arena)
{
    PfWatched nights = *check->watched;

    nights.replicates = pf_arena_array(arena, sizeof(PfReplicate));
    nights.shares_process = FALSE;
    pf_compare_sides(check, counterpart->series, &nights, usual, strictness);
    if (check->outcome != PF_OUTCOME_NOT_ENOUGH_DATA)
        return;
    check->doubt = PF_DOUBT_FEW_NIGHTS;
    check->runs_needed = 0;

    /* Tonight's own figure still has to pass the threshold, so a fix is believed at once. */
    PfCheck together = *check;
    g_array_append_vals(nights.replicates, counterpart->recent_worse->data,
                        counterpart->recent_worse->len);
    pf_watched_add_replicate(&nights, nights.value, NULL, 0);
    pf_compare_sides(&together, counterpart->series, &nights, usual, strictness);
    if (together.outcome == PF_OUTCOME_REGRESSION)
        check->outcome = PF_OUTCOME_REGRESSION;
}

/* A few nights say little about one series' noise, but the source's others show what the machine
 * does. */
static void doubt_if_spike(PfCheck *check, const PfCounterpart *counterpart)
{
    guint nights = counterpart->worse_nights + 1;
    double least = (nights < PF_CONFIRMING_RUNS ? PF_BEYOND_SPIKES : 1) * counterpart->likely_spike;

    if (check->outcome != PF_OUTCOME_REGRESSION || nights >= PF_LASTING_NIGHTS ||
        !(pf_worsening(check->watched, check->before, check->after) < least))
        return;
    check->outcome = PF_OUTCOME_NOT_ENOUGH_DATA;
    check->doubt = PF_DOUBT_FEW_NIGHTS;
    check->is_told = check->may_be_large = TRUE;
}

/* One night on a real machine is often far off, and a t-test believes it. So where the nights have
 * a verdict, tonight fails by itself only if nothing like it came before. */
static void follow_nights(PfCheck *check, const PfCounterpart *counterpart)
{
    const PfCheck *nights = counterpart->of_nights;
    gboolean is_proven = check->outcome == PF_OUTCOME_REGRESSION;

    if (is_proven && counterpart->is_sudden && nights->outcome != PF_OUTCOME_REGRESSION)
        return;
    if (nights->outcome > PF_OUTCOME_SUSPECT && !nights->is_told) {
        check->is_told = (is_proven || check->is_told) && fabs(check->change) >= LEAST_TOLD_SPIKE;
        if (is_proven) {
            check->outcome = PF_OUTCOME_NOT_ENOUGH_DATA;
            check->doubt = PF_DOUBT_FEW_NIGHTS;
        }
        return;
    }

    PfCheck tonight = *check;
    *check = *nights;
    check->against = tonight.against;
    check->series_before = tonight.series_before;
    check->parts_before = tonight.parts_before;
    check->parts_before_count = tonight.parts_before_count;
    if (is_proven) {
        check->before = tonight.before;
        check->after = tonight.after;
        check->change = tonight.change;
        check->change_low = tonight.change_low;
        check->change_high = tonight.change_high;
    }
}

static void date_change(const PfSource *source, PfCheck *check, guint worse_nights)
{
    if (check->outcome != PF_OUTCOME_REGRESSION)
        return;
    check->since = pf_source_night(source, worse_nights).date;
    check->label_after = pf_source_night(source, worse_nights).commit;
    check->label_before = pf_source_night(source, worse_nights + 1).commit;
    check->runs_since = worse_nights + 1;
}

void pf_weigh_earlier_nights(PfCheck *check, const PfCounterpart *counterpart)
{
    date_change(check->source, check, counterpart->worse_nights);
    if (counterpart->of_nights != NULL)
        follow_nights(check, counterpart);
    else
        doubt_if_spike(check, counterpart);
}
