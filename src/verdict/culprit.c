#include "verdict/culprit.h"

/* A part that explains less of the change than this percentage is not named. */
#define LEAST_SHARE 25

typedef struct {
    double direction;
    double total;
    double largest;
    const PfPart *part;
} Search;

static void weigh(Search *search, const PfPart *part, double change)
{
    search->total += search->direction * change;
    if (search->direction * change > search->largest) {
        search->largest = search->direction * change;
        search->part = part;
    }
}

void pf_blame(PfCheck *check, const PfPart *before, size_t before_count)
{
    const PfWatched *watched = check->watched;

    check->culprit = check->shown_culprit = watched->culprit;
    if (watched->part_count == 0 || before_count == 0)
        return;

    g_autoptr(GHashTable) unmatched = g_hash_table_new(g_str_hash, g_str_equal);
    Search search = {.direction = check->after > check->before ? 1 : -1};
    for (size_t i = 0; i < before_count; i++)
        g_hash_table_insert(unmatched, (gpointer)before[i].name, (gpointer)&before[i]);
    for (size_t i = 0; i < watched->part_count; i++) {
        const PfPart *part = &watched->parts[i];
        const PfPart *earlier = g_hash_table_lookup(unmatched, part->name);

        weigh(&search, part, part->value - (earlier != NULL ? earlier->value : 0));
        g_hash_table_remove(unmatched, part->name);
    }
    for (size_t i = 0; i < before_count; i++) {
        if (g_hash_table_contains(unmatched, before[i].name))
            weigh(&search, &before[i], -before[i].value);
    }

    if (search.part == NULL || search.total <= 0 ||
        100 * search.largest < LEAST_SHARE * search.total)
        return;
    check->culprit = search.part->name;
    check->shown_culprit = search.part->shown != NULL ? search.part->shown : search.part->name;
    check->culprit_share = MIN(100, 100 * search.largest / search.total);
}

void pf_share_culprits(const GPtrArray *checks)
{
    g_autoptr(GHashTable) blamed = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < checks->len; i++) {
        PfCheck *check = checks->pdata[i];
        if (check->culprit != NULL)
            g_hash_table_insert(blamed, (gpointer)check->watched, check);
    }
    for (guint i = 0; i < checks->len; i++) {
        PfCheck *check = checks->pdata[i];
        const PfCheck *other = g_hash_table_lookup(blamed, check->watched);

        if (check->culprit == NULL && other != NULL && check->change * other->change > 0) {
            check->culprit = other->culprit;
            check->shown_culprit = other->shown_culprit;
            check->culprit_share = other->culprit_share;
        }
    }
}
