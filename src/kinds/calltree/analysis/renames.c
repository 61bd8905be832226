#include "kinds/calltree/analysis/renames.h"

#include "stats/ranking.h"

#include <math.h>
#include <string.h>

/* The two names' inclusive values are within this factor. */
#define WIDEST_RATIO 1.5
#define MOST_RENAMES 64

static const char *last_name(const PfPathDifference *path)
{
    return path->subject + pf_subject_last_name(path->subject, strlen(path->subject));
}

static gboolean is_new(const PfPathDifference *path)
{
    return path->is_there && !path->was_there && path->former == NULL;
}

static gboolean is_gone(const PfPathDifference *path)
{
    return path->was_there && !path->is_there && !path->has_successor;
}

static void pair(PfPathDifference *successor, PfPathDifference *former)
{
    successor->former = former;
    successor->before = former->before;
    successor->inclusive_before = former->inclusive_before;
    former->has_successor = TRUE;
}

/* Returns: (nullable): the new path of the nearest size with the caller or the name of @gone. */
static PfPathDifference *find_successor(const PfCallDifferences *differences,
                                        const PfPathDifference *gone)
{
    PfPathDifference *best = NULL;
    double nearest = log(WIDEST_RATIO);

    for (guint i = 1; i < differences->count; i++) {
        PfPathDifference *path = &differences->paths[i];
        if (!is_new(path))
            continue;

        double distance = fabs(log(path->inclusive_after / gone->inclusive_before));
        if (distance <= nearest &&
            (path->parent == gone->parent || strcmp(last_name(path), last_name(gone)) == 0)) {
            nearest = distance;
            best = path;
        }
    }
    return best;
}

static void pair_callees(const PfCallDifferences *differences, GHashTable *positions)
{
    for (guint i = 1; i < differences->count; i++) {
        PfPathDifference *path = &differences->paths[i];
        const PfPathDifference *caller = differences->paths[path->parent].former;
        if (caller == NULL || !is_new(path))
            continue;

        g_autofree char *subject = g_strconcat(caller->subject, "/", last_name(path), NULL);
        PfPathDifference *former =
            &differences->paths[GPOINTER_TO_UINT(g_hash_table_lookup(positions, subject))];
        if (is_gone(former))
            pair(path, former);
    }
}

void pf_find_renames(PfCallDifferences *differences, GHashTable *positions, double least)
{
    g_autofree double *sizes = g_new0(double, differences->count);

    for (guint i = 1; i < differences->count; i++)
        sizes[i] = is_gone(&differences->paths[i]) ? differences->paths[i].inclusive_before : 0;

    /* A caller is at least as large as its callees, and so has its turn before them. */
    g_autoptr(GArray) largest = pf_highest(sizes, differences->count, least, MOST_RENAMES);
    for (guint i = 0; i < largest->len; i++) {
        PfPathDifference *gone = &differences->paths[pf_index_at(largest, i)];
        PfPathDifference *successor = is_gone(gone) ? find_successor(differences, gone) : NULL;

        if (successor != NULL) {
            pair(successor, gone);
            pair_callees(differences, positions);
        }
    }
}
