#include "verdict/work.h"

#include "verdict/culprit.h"

#include <math.h>
#include <string.h>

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
    return gained >= PF_LEAST_SHARE_OF_WORK * vanished->value;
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
