#include "verdict/culprit.h"

#include "report/renames.h"
#include "stats/moments.h"

#include <math.h>
#include <string.h>

/* A part that explains less of the change than this percentage is not named. */
#define LEAST_SHARE 25

/* So many times as many checks must blame a smaller part for it to be named instead. */
#define CLEAR_MAJORITY 1.5

gboolean pf_part_is_within(const char *name, const char *outer)
{
    size_t length = strlen(outer);

    return strncmp(name, outer, length) == 0 && (name[length] == '\0' || name[length] == '/');
}

const char *pf_last_name(const char *path)
{
    const char *slash = strrchr(path, '/');

    return slash != NULL ? slash + 1 : path;
}

static int compare_shares(gconstpointer a, gconstpointer b)
{
    return pf_order(((const PfPartChange *)b)->share, ((const PfPartChange *)a)->share);
}

const char *pf_subject_before(const PfCheck *check)
{
    const GPtrArray *formers = check->watched != NULL ? check->watched->former_subjects : NULL;
    const char *subject = check->subject;

    for (size_t i = 0; formers != NULL && i < check->parts_before_count; i++) {
        const char *name = check->parts_before[i].name;

        if (pf_part_is_within(name, check->subject))
            return check->subject;
        for (guint j = 0; j < formers->len; j++)
            subject = pf_part_is_within(name, formers->pdata[j]) ? formers->pdata[j] : subject;
    }
    return subject;
}

/* Of the parts that are gone, a slice of a breakdown has only those below its subject. */
GArray *pf_part_changes(const PfCheck *check)
{
    const PfWatched *watched = check->watched;
    const PfPart *before = check->parts_before;
    size_t before_count = check->parts_before_count;
    GArray *changes = g_array_new(FALSE, FALSE, sizeof(PfPartChange));
    if (watched == NULL || watched->part_count == 0 || before_count == 0)
        return changes;

    const char *subject = pf_subject_before(check);
    g_autoptr(GArray) within = g_array_new(FALSE, FALSE, sizeof(PfPart));
    for (size_t i = 0; i < before_count; i++) {
        if (!watched->may_be_renamed || pf_part_is_within(before[i].name, subject))
            g_array_append_val(within, before[i]);
    }

    g_autoptr(GHashTable) formers = pf_renamed_parts((const PfPart *)within->data, within->len,
                                                     watched->parts, watched->part_count);
    g_autoptr(GHashTable) unmatched = g_hash_table_new(g_str_hash, g_str_equal);
    for (size_t i = 0; i < before_count; i++)
        g_hash_table_insert(unmatched, (gpointer)before[i].name, (gpointer)&before[i]);
    for (size_t i = 0; i < watched->part_count; i++) {
        const PfPart *part = &watched->parts[i];
        const PfPart *former = g_hash_table_lookup(formers, part->name);
        const char *name = former != NULL ? former->name : part->name;
        const PfPart *earlier = g_hash_table_lookup(unmatched, name);
        PfPartChange change = {
            .part = part, .before = earlier != NULL ? earlier->value : 0, .after = part->value};

        g_array_append_val(changes, change);
        g_hash_table_remove(unmatched, name);
    }
    for (size_t i = 0; i < before_count; i++) {
        PfPartChange change = {.part = &before[i], .before = before[i].value};

        if (g_hash_table_contains(unmatched, before[i].name) &&
            (!watched->may_be_renamed || pf_part_is_within(before[i].name, subject)))
            g_array_append_val(changes, change);
    }

    PfPartChange *all = (PfPartChange *)changes->data;
    double total = 0;
    for (guint i = 0; i < changes->len; i++)
        total += all[i].after - all[i].before;
    if (!(total * (check->after - check->before) > 0))
        return g_array_set_size(changes, 0);
    for (guint i = 0; i < changes->len; i++)
        all[i].share = 100 * (all[i].after - all[i].before) / total;
    g_array_sort(changes, compare_shares);
    return changes;
}

static void name_culprit(PfCheck *check, const PfPartChange *change)
{
    const PfPart *part = change->part;

    check->culprit = part->name;
    check->shown_culprit = part->shown != NULL ? part->shown : part->name;
    check->culprit_share = MIN(100, change->share);
    check->location = part->location != NULL ? part->location : check->watched->location;
}

gboolean pf_check_is_of_call_paths(const PfCheck *check)
{
    return check->watched->may_be_renamed || check->subject[0] == '[';
}

/* A region that is called along many paths may explain far more than any one of them. */
static void blame_region(PfCheck *check, const GArray *changes)
{
    g_autoptr(GHashTable) by_region = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autoptr(GPtrArray) sums = g_ptr_array_new();
    const PfPartChange *largest = NULL;

    for (guint i = 0; i < changes->len; i++) {
        const PfPartChange *change = &g_array_index(changes, PfPartChange, i);
        const char *region = pf_last_name(change->part->name);
        PfPartChange *sum = g_hash_table_lookup(by_region, region);

        if (sum == NULL) {
            sum = g_memdup2(change, sizeof *change);
            g_hash_table_insert(by_region, (gpointer)region, sum);
            g_ptr_array_add(sums, sum);
        } else {
            sum->share += change->share;
        }
    }
    for (guint i = 0; i < sums->len; i++) {
        const PfPartChange *sum = sums->pdata[i];

        if (largest == NULL || sum->share > largest->share)
            largest = sum;
    }
    if (largest != NULL &&
        largest->share >= g_array_index(changes, PfPartChange, 0).share + LEAST_SHARE) {
        name_culprit(check, largest);
        check->culprit = check->shown_culprit = pf_last_name(largest->part->name);
    }
}

void pf_blame(PfCheck *check)
{
    g_autoptr(GArray) changes = pf_part_changes(check);

    check->culprit = check->shown_culprit = check->watched->culprit;
    check->location = check->watched->location;
    if (changes->len == 0)
        return;
    if (g_array_index(changes, PfPartChange, 0).share >= LEAST_SHARE)
        name_culprit(check, &g_array_index(changes, PfPartChange, 0));
    if (pf_check_is_of_call_paths(check))
        blame_region(check, changes);
}

double pf_unexplained_change(const PfCheck *check)
{
    if (check->culprit == NULL || strcmp(check->culprit, check->subject) == 0 ||
        !pf_check_is_of_call_paths(check))
        return 0;

    g_autoptr(GHashTable) blamed = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_add(blamed, (gpointer)pf_last_name(check->culprit));
    for (guint i = 0; i < check->source->checks->len; i++) {
        const PfCheck *other = check->source->checks->pdata[i];

        if (other->is_told && other->reference == check->reference && other->change > 0)
            g_hash_table_add(blamed, (gpointer)pf_last_name(
                                         other->culprit != NULL ? other->culprit : other->subject));
    }

    g_autoptr(GArray) changes = pf_part_changes(check);
    double share = 0;
    for (guint i = 0; i < changes->len; i++) {
        const PfPartChange *change = &g_array_index(changes, PfPartChange, i);

        if (!g_hash_table_contains(blamed, pf_last_name(change->part->name)))
            share += change->share;
    }
    return fmax(0, check->change * share / 100);
}

static char *vote_for(const PfCheck *check, const char *name)
{
    return g_strdup_printf("%p %s", (const void *)check->source, name);
}

static guint count_votes(GHashTable *votes, const PfCheck *check, const char *name)
{
    g_autofree char *key = vote_for(check, name);

    return GPOINTER_TO_UINT(g_hash_table_lookup(votes, key));
}

static void follow_votes(PfCheck *check, GHashTable *votes)
{
    g_autoptr(GArray) changes = pf_part_changes(check);

    for (guint i = 0; i < changes->len; i++) {
        const PfPartChange *change = &g_array_index(changes, PfPartChange, i);

        if (change->share < LEAST_SHARE)
            return;
        if (count_votes(votes, check, change->part->name) >
            CLEAR_MAJORITY * count_votes(votes, check, check->culprit))
            name_culprit(check, change);
    }
}

void pf_agree_on_culprits(const GPtrArray *checks)
{
    g_autoptr(GHashTable) votes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) split = g_ptr_array_new();

    for (guint i = 0; i < checks->len; i++) {
        PfCheck *check = checks->pdata[i];
        if (check->culprit == NULL || (check->outcome > PF_OUTCOME_SUSPECT && !check->is_told))
            continue;

        guint count = count_votes(votes, check, check->culprit);
        g_hash_table_insert(votes, vote_for(check, check->culprit), GUINT_TO_POINTER(count + 1));
        if (check->culprit_share <= 100 - LEAST_SHARE)
            g_ptr_array_add(split, check);
    }
    for (guint i = 0; i < split->len; i++)
        follow_votes(split->pdata[i], votes);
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
            check->location = other->location;
            check->culprit_share = other->culprit_share;
        }
    }
}
