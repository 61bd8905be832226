/* Paths that end alike form a group. Each round looks one name further up and splits the groups,
 * and a path that is left alone has its label. */
#include "kinds/calltree/analysis/labels.h"

#include <stdlib.h>
#include <string.h>

/* Deep recursion would take a round for each level. */
#define MOST_NAMES 64

typedef struct {
    guint64 ending; /* its group, and the region of @first */
    guint path;
    guint first; /* the path or ancestor whose last name starts the ending */
} Candidate;

static int compare_endings(const void *a, const void *b)
{
    guint64 left = ((const Candidate *)a)->ending;
    guint64 right = ((const Candidate *)b)->ending;

    return (left > right) - (left < right);
}

/* A shortened subject does not start with its ancestor's, and stays whole. */
static const char *ending_below(const PfCallIndex *index, guint path, guint ancestor)
{
    const char *subject = index->subjects[path];
    size_t length = strlen(index->subjects[ancestor]);

    return strncmp(subject, index->subjects[ancestor], length) == 0 && subject[length] == '/'
               ? subject + length + 1
               : subject;
}

/* Returns: how many candidates are left, at the start of @candidates. */
static guint split_groups(const PfCallIndex *index, Candidate *candidates, guint count,
                          const char **labels)
{
    guint left = 0;
    guint end = 0;

    qsort(candidates, count, sizeof *candidates, compare_endings);
    for (guint start = 0; start < count; start = end) {
        while (end < count && candidates[end].ending == candidates[start].ending)
            end++;
        for (guint i = start; i < end; i++) {
            guint path = candidates[i].path;
            guint above = pf_paths_parent(index->paths, candidates[i].first);

            if (above == PF_EMPTY_PATH)
                continue;
            if (end - start == 1)
                labels[path] = ending_below(index, path, above);
            else
                candidates[left++] = (Candidate){
                    .ending = (guint64)start << 32U | index->path_regions[above],
                    .path = path,
                    .first = above,
                };
        }
    }
    return left;
}

const char **pf_find_labels(const PfCallIndex *index)
{
    const char **labels = g_memdup2(index->subjects, index->path_count * sizeof *labels);
    g_autofree Candidate *candidates = g_new(Candidate, index->path_count);
    guint count = 0;

    for (guint path = 1; path < index->path_count; path++)
        candidates[count++] =
            (Candidate){.ending = index->path_regions[path], .path = path, .first = path};
    for (guint names = 1; count > 0 && names <= MOST_NAMES; names++)
        count = split_groups(index, candidates, count, labels);
    return labels;
}
