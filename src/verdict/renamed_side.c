/* Gives the other side's series of renamed regions the subjects that they have tonight. */
#include "report/kind.h"
#include "verdict/reference.h"
#include "verdict/succession.h"

static gboolean may_have_successor(const PfWatched *series, GHashTable *tonight)
{
    return series->may_be_renamed && series->must_persist &&
           !g_hash_table_contains(tonight, series);
}

static PfSuccession *succession_between(const PfWatched *before, const PfWatched *after)
{
    return pf_succession_new(before->parts, before->part_count, after->parts, after->part_count);
}

void pf_follow_renames_in_baseline(const PfSource *source, const GPtrArray *counterparts,
                                   PfArena *arena)
{
    g_autoptr(GHashTable) tonight = pf_watched_index(source->watched);
    g_autoptr(PfSuccession) succession = NULL;

    for (guint i = 0; i < counterparts->len; i++) {
        PfCounterpart *counterpart = counterparts->pdata[i];
        const PfWatched *former = counterpart->series;
        if (!may_have_successor(former, tonight) || counterpart->other_unit != NULL)
            continue;

        const PfWatched *whole = pf_whole_breakdown(source->watched, former->breakdown);
        if (counterpart->whole == NULL || whole == NULL)
            continue;
        if (succession == NULL)
            succession = succession_between(counterpart->whole, whole);

        const PfWatched *successor = pf_find_successor(succession, former, tonight);
        if (successor != NULL) {
            PfWatched *copy = pf_arena_own(arena, g_memdup2(former, sizeof *former), g_free);

            pf_note_succession(arena, former, successor);
            copy->subject = successor->subject;
            counterpart->series = copy;
        }
    }
}

static guint newest_night(const PfWatched *series)
{
    guint newest = G_MAXUINT;

    for (guint i = 0; i < series->replicates->len; i++)
        newest = MIN(newest, g_array_index(series->replicates, PfReplicate, i).night);
    return newest;
}

static int compare_first_gone(gconstpointer a, gconstpointer b)
{
    return (int)newest_night(*(PfWatched *const *)b) - (int)newest_night(*(PfWatched *const *)a);
}

/* Returns: (transfer full) (nullable): how the night of @age gave way to the next. */
static PfSuccession *succession_after(PfSource *source, guint age, const char *breakdown)
{
    g_autoptr(GPtrArray) older = g_ptr_array_new();
    g_autoptr(GPtrArray) newer = g_ptr_array_new();

    source->format->kind->watch_nights(source, age, age, older);
    if (age > 1)
        source->format->kind->watch_nights(source, age - 1, age - 1, newer);

    const PfWatched *before = pf_whole_breakdown(older, breakdown);
    const PfWatched *after = pf_whole_breakdown(age > 1 ? newer : source->watched, breakdown);
    return before != NULL && after != NULL ? succession_between(before, after) : NULL;
}

/* @successor is in @earlier, or else tonight's. */
static void hand_over(PfWatched *former, PfWatched *successor, GPtrArray *earlier)
{
    if (!g_ptr_array_find(earlier, successor, NULL)) {
        former->subject = successor->subject;
        return;
    }
    g_array_append_vals(successor->replicates, former->replicates->data, former->replicates->len);
    successor->must_persist = TRUE;
    g_ptr_array_remove(earlier, former);
}

void pf_follow_renames_in_earlier_runs(PfSource *source, GPtrArray *earlier, PfArena *arena)
{
    g_autoptr(GHashTable) tonight = pf_watched_index(source->watched);
    g_autoptr(GHashTable) any_night = pf_watched_index(source->watched);
    g_autoptr(GPtrArray) gone = g_ptr_array_new();
    g_autoptr(PfSuccession) succession = NULL;
    guint age = 0;

    for (guint i = 0; i < earlier->len; i++) {
        g_hash_table_add(any_night, earlier->pdata[i]);
        if (may_have_successor(earlier->pdata[i], tonight))
            g_ptr_array_add(gone, earlier->pdata[i]);
    }
    g_ptr_array_sort(gone, compare_first_gone);
    for (guint i = 0; i < gone->len; i++) {
        PfWatched *former = gone->pdata[i];

        if (newest_night(former) != age) {
            age = newest_night(former);
            g_clear_pointer(&succession, pf_succession_free);
            succession = succession_after(source, age, former->breakdown);
        }

        PfWatched *successor =
            succession != NULL ? pf_find_successor(succession, former, any_night) : NULL;
        if (successor == NULL)
            continue;

        const PfWatched *judged = g_hash_table_lookup(tonight, successor);
        pf_note_succession(arena, former, judged != NULL ? judged : successor);
        g_hash_table_remove(any_night, former);
        hand_over(former, successor, earlier);
    }
}
