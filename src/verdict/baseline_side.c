#include "report/quantity.h"
#include "verdict/reference.h"

#include <math.h>

static PfWatched *convert(PfArena *arena, const PfWatched *series, const char *unit, double factor)
{
    PfWatched *copy = pf_arena_own(arena, g_memdup2(series, sizeof *series), g_free);
    PfPart *parts =
        pf_arena_own(arena, g_memdup2(series->parts, series->part_count * sizeof *parts), g_free);

    copy->unit = unit;
    copy->value *= factor;
    copy->origin *= factor;
    copy->parts = parts;
    copy->replicates = pf_arena_array(arena, sizeof(PfReplicate));
    for (size_t i = 0; i < series->part_count; i++)
        parts[i].value *= factor;
    for (guint i = 0; i < series->replicates->len; i++) {
        PfReplicate replicate = g_array_index(series->replicates, PfReplicate, i);

        replicate.value *= factor;
        replicate.variance *= factor * factor;
        g_array_append_val(copy->replicates, replicate);
    }
    return copy;
}

/* A series that is gone tonight takes the unit of the others of its breakdown. */
static const char *tonights_unit(const PfWatched *series, GHashTable *tonight, GHashTable *wholes)
{
    const PfWatched *same = g_hash_table_lookup(tonight, series);

    if (same == NULL && series->breakdown != NULL)
        same = g_hash_table_lookup(wholes, series->breakdown);
    return same != NULL ? same->unit : series->unit;
}

PfOtherSide pf_baseline_side(const PfSource *source, PfArena *arena)
{
    const GPtrArray *original = source->baseline->watched;
    PfOtherSide side = {.name = source->baseline->name, .counterparts = pf_arena_list(arena)};
    g_autoptr(GHashTable) tonight = pf_watched_index(source->watched);
    g_autoptr(GHashTable) tonights_wholes = pf_whole_breakdowns(source->watched);
    g_autoptr(GPtrArray) converted = g_ptr_array_new();

    for (guint i = 0; i < original->len; i++) {
        const PfWatched *series = original->pdata[i];
        const char *unit = tonights_unit(series, tonight, tonights_wholes);
        double factor = pf_unit_factor(series->unit, unit);
        PfCounterpart *counterpart = pf_arena_new0(arena, PfCounterpart);

        counterpart->series = factor == 1 ? series : convert(arena, series, unit, factor);
        counterpart->other_unit = isnan(factor) ? series->unit : NULL;
        g_ptr_array_add(side.counterparts, counterpart);
        g_ptr_array_add(converted, (gpointer)counterpart->series);
    }

    g_autoptr(GHashTable) wholes = pf_whole_breakdowns(converted);
    for (guint i = 0; i < side.counterparts->len; i++) {
        PfCounterpart *counterpart = side.counterparts->pdata[i];
        const char *breakdown = counterpart->series->breakdown;

        counterpart->whole =
            breakdown != NULL ? g_hash_table_lookup(wholes, breakdown) : counterpart->series;
    }
    pf_follow_renames_in_baseline(source, side.counterparts, arena);
    return side;
}
