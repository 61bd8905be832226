#include "verdict/work.h"

#include "verdict/culprit.h"

#include <math.h>
#include <string.h>

#define LEAST_SHARE_OF_WORK 0.5

/* Counts that are small by chance are not short: this many deviations of a Poisson count. */
#define CHANCE_DEVIATIONS 3

gboolean pf_judge_work(PfCheck *check, double usual)
{
    const PfWatched *watched = check->watched;
    double least = fmin(LEAST_SHARE_OF_WORK * usual, usual - CHANCE_DEVIATIONS * sqrt(usual));
    double lowest = watched->value;

    for (guint i = 0; i < watched->replicates->len; i++)
        lowest = fmin(lowest, g_array_index(watched->replicates, PfReplicate, i).value);

    /* Runs are not drawn by chance, so a few are enough to be missed. */
    if (strcmp(watched->metric, PF_RUNS_METRIC) == 0) {
        check->outcome = PF_OUTCOME_SUSPECT;
        least = LEAST_SHARE_OF_WORK * usual;
    } else {
        check->outcome = watched->value < least ? PF_OUTCOME_NO_DATA : PF_OUTCOME_SUSPECT;
    }
    check->before = usual;
    check->after = check->outcome == PF_OUTCOME_NO_DATA ? watched->value : lowest;
    check->change = 100 * (check->after / usual - 1);
    return lowest < least;
}

gboolean pf_work_has_moved(const PfSource *source, const PfWatched *vanished, const PfPart *before,
                           size_t before_count)
{
    const PfWatched *whole = pf_whole_breakdown(source->watched, vanished->breakdown);
    if (!vanished->may_be_renamed || whole == NULL || before_count == 0)
        return FALSE;

    g_autoptr(GHashTable) earlier = g_hash_table_new(g_str_hash, g_str_equal);
    double gained = 0;
    for (size_t i = 0; i < before_count; i++)
        g_hash_table_insert(earlier, (gpointer)before[i].name, (gpointer)&before[i]);
    for (size_t i = 0; i < whole->part_count; i++) {
        const PfPart *part = &whole->parts[i];
        const PfPart *was = g_hash_table_lookup(earlier, part->name);

        /* It is still there, only too small to be watched. */
        if (pf_part_is_within(part->name, vanished->subject) && part->value > 0)
            return TRUE;
        if (was == NULL)
            gained += part->value;
        else if (pf_part_is_within(vanished->subject, part->name))
            gained += fmax(0, part->value - was->value);
    }
    return gained >= LEAST_SHARE_OF_WORK * vanished->value;
}

void pf_compare_condition(PfSource *source, const char *name, const char *earlier_value,
                          const char *reference)
{
    for (guint i = 0; i < source->conditions->len; i++) {
        const PfCondition *condition = &g_array_index(source->conditions, PfCondition, i);

        if (strcmp(condition->name, name) == 0 && strcmp(condition->value, earlier_value) != 0)
            pf_source_unjudged(source,
                               "its %s is %s, but %s in %s, so a change may not be the program's; "
                               "measure both sides alike",
                               name, condition->value, earlier_value, reference);
    }
}
