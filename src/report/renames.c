#include "report/renames.h"

#include "stats/ranking.h"

#include <math.h>
#include <string.h>

/* A new name under the same caller is within the first factor of the old one's value, and the same
 * name under a new caller within the second. */
#define WIDEST_RATIO_OF_RENAMED 1.5
#define WIDEST_RATIO_OF_MOVED 4.0

/* Of the total. Smaller parts come and go by chance, and some would pair up. */
#define LEAST_SHARE 0.005

typedef struct {
    GHashTable *gone, *fresh; /* a name -> a PfPart that is on one side only, and not yet paired */
    GHashTable *formers;
} Pairing;

static const char *last_name(const char *name)
{
    const char *last = name;

    for (const char *letter = name; *letter != '\0'; letter++) {
        if (*letter == '\\' && letter[1] != '\0')
            letter++;
        else if (*letter == '/')
            last = letter + 1;
    }
    return last;
}

char *pf_part_caller(const char *name)
{
    const char *last = last_name(name);

    return last != name ? g_strndup(name, (gsize)(last - name - 1)) : NULL;
}

static GHashTable *index_parts(const PfPart *parts, size_t count)
{
    GHashTable *by_name = g_hash_table_new(g_str_hash, g_str_equal);

    for (size_t i = 0; i < count; i++)
        g_hash_table_insert(by_name, (gpointer)parts[i].name, (gpointer)&parts[i]);
    return by_name;
}

/* Returns: whether the two names (nullable) were there to be paired. */
static gboolean pair(const Pairing *pairing, const char *new_name, const char *old_name)
{
    const PfPart *fresh = new_name != NULL ? g_hash_table_lookup(pairing->fresh, new_name) : NULL;
    const PfPart *gone = old_name != NULL ? g_hash_table_lookup(pairing->gone, old_name) : NULL;
    if (fresh == NULL || gone == NULL)
        return FALSE;

    g_hash_table_insert(pairing->formers, (gpointer)fresh->name, (gpointer)gone);
    g_hash_table_remove(pairing->fresh, new_name);
    g_hash_table_remove(pairing->gone, old_name);
    return TRUE;
}

static void pair_with_callers(const Pairing *pairing, const PfPart *fresh, const PfPart *gone)
{
    g_autofree char *new_name = g_strdup(fresh->name);
    g_autofree char *old_name = g_strdup(gone->name);

    while (pair(pairing, new_name, old_name)) {
        g_autofree char *new_callee = g_steal_pointer(&new_name);
        g_autofree char *old_callee = g_steal_pointer(&old_name);

        new_name = pf_part_caller(new_callee);
        old_name = pf_part_caller(old_callee);
    }
}

/* Returns: how unlike the two are; under 1, they may be one part. */
static double distance(const PfPart *fresh, const PfPart *gone)
{
    double apart = fabs(log(fresh->value / gone->value));
    if (!(apart < log(WIDEST_RATIO_OF_MOVED)))
        return INFINITY;

    const char *new_last = last_name(fresh->name);
    const char *old_last = last_name(gone->name);
    size_t caller_length = (size_t)(old_last - gone->name);
    if (strcmp(new_last, old_last) == 0)
        return apart / log(WIDEST_RATIO_OF_MOVED) - 1;
    if (new_last == fresh->name + caller_length &&
        strncmp(fresh->name, gone->name, caller_length) == 0)
        return apart / log(WIDEST_RATIO_OF_RENAMED);
    return INFINITY;
}

static void find_successor(const Pairing *pairing, const PfPart *gone, const GPtrArray *candidates)
{
    const PfPart *best = NULL;
    double nearest = 1;

    for (guint i = 0; i < candidates->len; i++) {
        const PfPart *fresh = candidates->pdata[i];
        double apart = distance(fresh, gone);

        if (apart < nearest && g_hash_table_contains(pairing->fresh, fresh->name)) {
            nearest = apart;
            best = fresh;
        }
    }
    if (best != NULL)
        pair_with_callers(pairing, best, gone);
}

/* Callers come before their callees in @candidates. */
static void pair_callees(const Pairing *pairing, const GPtrArray *candidates)
{
    for (guint i = 0; g_hash_table_size(pairing->formers) > 0 && i < candidates->len; i++) {
        const PfPart *fresh = candidates->pdata[i];
        g_autofree char *caller = pf_part_caller(fresh->name);
        const PfPart *former =
            caller != NULL ? g_hash_table_lookup(pairing->formers, caller) : NULL;
        if (former == NULL)
            continue;

        g_autofree char *old_name = g_strconcat(former->name, "/", last_name(fresh->name), NULL);
        pair(pairing, fresh->name, old_name);
    }
}

GHashTable *pf_renamed_parts(const PfPart *before, size_t before_count, const PfPart *after,
                             size_t after_count)
{
    g_autoptr(GHashTable) gone = index_parts(before, before_count);
    g_autoptr(GHashTable) fresh = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) candidates = g_ptr_array_new();
    g_autofree double *sizes = g_new0(double, before_count + 1);
    Pairing pairing = {
        .gone = gone, .fresh = fresh, .formers = g_hash_table_new(g_str_hash, g_str_equal)};
    double total = 0;

    for (size_t i = 0; i < after_count; i++) {
        if (!g_hash_table_remove(gone, after[i].name)) {
            g_hash_table_insert(fresh, (gpointer)after[i].name, (gpointer)&after[i]);
            g_ptr_array_add(candidates, (gpointer)&after[i]);
        }
    }
    for (size_t i = 0; i < before_count; i++) {
        sizes[i] = before[i].value;
        total += fmax(sizes[i], 0);
    }

    g_autoptr(GArray) largest =
        pf_highest(sizes, (guint)before_count, LEAST_SHARE * total, before_count);
    for (guint i = 0; i < largest->len; i++) {
        const PfPart *part = &before[pf_index_at(largest, i)];

        if (g_hash_table_contains(gone, part->name))
            find_successor(&pairing, part, candidates);
    }
    pair_callees(&pairing, candidates);
    return pairing.formers;
}
