#include "verdict/nearest.h"

#include "base/words.h"

#include <stdlib.h>
#include <string.h>

#define NEAREST_NAMES 4

/* Edit distances are taken for no more names than this. */
#define MOST_CANDIDATES 2000

typedef struct {
    const char *name;
    size_t distance;
} Candidate;

static int compare_candidates(gconstpointer a, gconstpointer b)
{
    const Candidate *left = a;
    const Candidate *right = b;

    if (left->distance != right->distance)
        return left->distance < right->distance ? -1 : 1;
    return strcmp(left->name, right->name);
}

char *pf_list_nearest(const char *glob, GHashTable *set)
{
    guint count = 0;
    g_autofree const char **names = (const char **)g_hash_table_get_keys_as_array(set, &count);
    g_autoptr(GArray) candidates = g_array_new(FALSE, FALSE, sizeof(Candidate));
    GString *list = g_string_new(NULL);

    qsort(names, count, sizeof *names, pf_compare_strings);
    for (guint i = 0; i < MIN(count, MOST_CANDIDATES); i++) {
        Candidate candidate = {names[i], pf_edit_distance(glob, names[i])};

        /* A star excuses the letters by which the name is longer. */
        if (strchr(glob, '*') != NULL && strlen(names[i]) > strlen(glob))
            candidate.distance -= strlen(names[i]) - strlen(glob);
        g_array_append_val(candidates, candidate);
    }
    g_array_sort(candidates, compare_candidates);
    for (guint i = 0; i < MIN(candidates->len, NEAREST_NAMES); i++)
        g_string_append_printf(list, "%s\"%s\"", i > 0 ? ", " : "",
                               g_array_index(candidates, Candidate, i).name);
    return g_string_free(list, FALSE);
}
