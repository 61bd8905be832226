#include "verdict/succession.h"

#include "report/renames.h"
#include "verdict/culprit.h"
#include "verdict/work.h"

#include <math.h>
#include <string.h>

/* Other work that came or went is a rival from this share of the lost region. */
#define LEAST_RIVAL_SHARE 0.25

/* Less than that still casts doubt if it explains this share of the change, unless it
 * is less than the second share of the region. */
#define DOUBTFUL_SHARE_OF_CHANGE 0.5
#define NEGLIGIBLE_SHARE 0.015

typedef struct {
    const PfPart *parts;
    size_t count;
    GHashTable *by_name; /* the parts above 0 */
} Side;

struct PfSuccession {
    Side before, after;
    GHashTable *formers; /* see pf_renamed_parts */
    GHashTable *paired;  /* the names of those formers */
};

static Side side_of(const PfPart *parts, size_t count)
{
    Side side = {parts, count, g_hash_table_new(g_str_hash, g_str_equal)};

    for (size_t i = 0; i < count; i++) {
        if (parts[i].value > 0)
            g_hash_table_insert(side.by_name, (gpointer)parts[i].name, (gpointer)&parts[i]);
    }
    return side;
}

PfSuccession *pf_succession_new(const PfPart *before, size_t before_count, const PfPart *after,
                                size_t after_count)
{
    PfSuccession *self = g_new(PfSuccession, 1);
    GHashTableIter pairs;
    gpointer former = NULL;

    self->before = side_of(before, before_count);
    self->after = side_of(after, after_count);
    self->formers = pf_renamed_parts(before, before_count, after, after_count);
    self->paired = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_iter_init(&pairs, self->formers);
    while (g_hash_table_iter_next(&pairs, NULL, &former))
        g_hash_table_add(self->paired, (gpointer)((const PfPart *)former)->name);
    return self;
}

void pf_succession_free(PfSuccession *self)
{
    g_hash_table_unref(self->before.by_name);
    g_hash_table_unref(self->after.by_name);
    g_hash_table_unref(self->formers);
    g_hash_table_unref(self->paired);
    g_free(self);
}

static double inclusive_value(const Side *side, const char *path)
{
    double sum = 0;

    for (const PfPart *part = side->parts; part < side->parts + side->count; part++)
        sum += part->value > 0 && pf_part_is_within(part->name, path) ? part->value : 0;
    return sum;
}

static double own_value(const Side *side, const char *path)
{
    const PfPart *part = path != NULL ? g_hash_table_lookup(side->by_name, path) : NULL;

    return part != NULL ? part->value : 0;
}

/* Returns: (transfer full) (nullable): the path to which the largest renamed part of @path went,
 * less the names that it has below @path. */
static char *follow_largest_part(const PfSuccession *self, const char *path)
{
    const PfPart *largest = NULL;
    char *successor = NULL;

    for (size_t i = 0; i < self->after.count; i++) {
        const char *name = self->after.parts[i].name;
        const PfPart *former = g_hash_table_lookup(self->formers, name);
        if (former == NULL || !pf_part_is_within(former->name, path) ||
            (largest != NULL && former->value <= largest->value))
            continue;

        const char *below = former->name + strlen(path);
        if (g_str_has_suffix(name, below)) {
            largest = former;
            g_free(successor);
            successor = g_strndup(name, strlen(name) - strlen(below));
        }
    }
    return successor;
}

/* Returns: (transfer full): @name down to the level below @caller (nullable), which it is in. */
static char *callee_toward(const char *name, const char *caller)
{
    const char *end = caller != NULL ? name + strlen(caller) + 1 : name;

    while (*end != '\0' && *end != '/')
        end += end[0] == '\\' && end[1] != '\0' ? 2 : 1;
    return g_strndup(name, end - name);
}

/* Returns: (transfer full): for each callee of @caller (nullable) in @side, its inclusive value. */
static GHashTable *sum_callees(const Side *side, const char *caller)
{
    GHashTable *sums = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);

    for (const PfPart *part = side->parts; part < side->parts + side->count; part++) {
        if (!(part->value > 0) || (caller != NULL && (!pf_part_is_within(part->name, caller) ||
                                                      strcmp(part->name, caller) == 0)))
            continue;

        g_autofree char *callee = callee_toward(part->name, caller);
        double *sum = g_hash_table_lookup(sums, callee);
        if (sum == NULL) {
            sum = g_new0(double, 1);
            g_hash_table_insert(sums, g_steal_pointer(&callee), sum);
        }
        *sum += part->value;
    }
    return sums;
}

/* Returns: (transfer full) (nullable): the only new path of any size beside @path, of @value. */
static char *find_sole_newcomer(const PfSuccession *self, const char *path, double value)
{
    g_autofree char *caller = pf_part_caller(path);
    g_autoptr(GHashTable) before = sum_callees(&self->before, caller);
    g_autoptr(GHashTable) after = sum_callees(&self->after, caller);
    const char *sole = NULL;
    GHashTableIter callees;
    gpointer name = NULL;
    gpointer sum = NULL;

    g_hash_table_iter_init(&callees, after);
    while (g_hash_table_iter_next(&callees, &name, &sum)) {
        if (*(const double *)sum < LEAST_RIVAL_SHARE * value ||
            g_hash_table_contains(before, name) || g_hash_table_contains(self->formers, name))
            continue;
        if (sole != NULL)
            return NULL;
        sole = name;
    }
    return g_strdup(sole);
}

/* Returns: the work outside @path that only @side has, and that is not among the @renamed. */
static double stray_work(const Side *side, const Side *other, GHashTable *renamed, const char *path)
{
    double sum = 0;

    for (const PfPart *part = side->parts; part < side->parts + side->count; part++) {
        if (part->value > 0 && !g_hash_table_contains(other->by_name, part->name) &&
            !g_hash_table_contains(renamed, part->name) && !pf_part_is_within(part->name, path))
            sum += part->value;
    }
    return sum;
}

/* Returns: how much @successor may have taken over from other paths than @path, or from its caller;
 * below 0 if it may have given work to them. */
static double traded_work(const PfSuccession *self, const char *path, const char *successor)
{
    g_autofree char *caller = pf_part_caller(path);
    double traded = stray_work(&self->before, &self->after, self->paired, path) -
                    stray_work(&self->after, &self->before, self->formers, successor);
    double callers_before = own_value(&self->before, caller);
    double callers_after = own_value(&self->after, caller);

    return callers_before > 0 && callers_after > 0 ? traded + callers_before - callers_after
                                                   : traded;
}

static gboolean does_same_work(const PfSuccession *self, const char *path, double value,
                               const char *successor)
{
    double change = inclusive_value(&self->after, successor) - value;
    double traded = traded_work(self, path, successor);
    double doubtful = CLAMP(DOUBTFUL_SHARE_OF_CHANGE * fabs(change), NEGLIGIBLE_SHARE * value,
                            LEAST_RIVAL_SHARE * value);

    return inclusive_value(&self->before, successor) == 0 &&
           value + change >= PF_LEAST_SHARE_OF_WORK * value &&
           (traded * change <= 0 || fabs(traded) < doubtful);
}

gpointer pf_find_successor(const PfSuccession *self, const PfWatched *series, GHashTable *by_key)
{
    const char *path = series->subject;
    double value = inclusive_value(&self->before, path);
    if (value == 0 || inclusive_value(&self->after, path) > 0)
        return NULL;

    g_autofree char *followed = follow_largest_part(self, path);
    g_autofree char *newcomer = find_sole_newcomer(self, path, value);
    PfWatched key = *series;

    if (followed != NULL && does_same_work(self, path, value, followed))
        key.subject = followed;
    else if (newcomer != NULL && does_same_work(self, path, value, newcomer))
        key.subject = newcomer;
    else
        return NULL;
    return g_hash_table_lookup(by_key, &key);
}

void pf_note_succession(PfArena *arena, const PfWatched *former, const PfWatched *successor)
{
    if (successor->former_subjects == NULL)
        ((PfWatched *)successor)->former_subjects = pf_arena_list(arena);
    g_ptr_array_add(successor->former_subjects, (gpointer)former->subject);
    if (former->former_subjects != NULL)
        g_ptr_array_extend(successor->former_subjects, former->former_subjects, NULL, NULL);
}
