#include "verdict/lost_regions.h"

#include "base/owned.h"
#include "report/renames.h"
#include "stats/median.h"
#include "verdict/culprit.h"
#include "verdict/work.h"

#include <math.h>
#include <string.h>

/* Of the run. It is as much as one region must take to be missed by itself. */
#define LEAST_LOST_SHARE 0.05

/* Where branches come and go by chance, one counts from so many times the typical new one, or from
 * this share of the run. */
#define TIMES_TYPICAL_BRANCH 10
#define SURE_SHARE 0.01

#define LEAST_PARTS_FOR_RATIO 5

/* A path that the other side lacks, with all that it calls. */
typedef struct {
    const char *caller; /* (nullable): the other side has it */
    double value;
    const PfPart *largest;
    gboolean is_sure; /* chance does not explain its absence */
} Branch;

typedef struct {
    const PfPart *parts;
    size_t count;
    GHashTable *paths;     /* a name -> its PfPart; or NULL for one that only calls others */
    GHashTable *branch_of; /* a path that the other side lacks -> its Branch */
    GPtrArray *branches;
} Side;

/* Returns: (nullable): the caller of @path. */
static const char *caller_of(PfArena *arena, const char *path)
{
    char *caller = pf_part_caller(path);

    return caller != NULL ? pf_arena_own(arena, caller, g_free) : NULL;
}

static Side side_of(PfArena *arena, const PfPart *parts, size_t count)
{
    Side side = {.parts = parts,
                 .count = count,
                 .paths = pf_arena_string_table(arena),
                 .branch_of = pf_arena_string_table(arena),
                 .branches = pf_arena_list(arena)};

    for (size_t i = 0; i < count; i++) {
        if (parts[i].value == 0)
            continue;

        const char *caller = caller_of(arena, parts[i].name);
        g_hash_table_insert(side.paths, (gpointer)parts[i].name, (gpointer)&parts[i]);
        for (; caller != NULL && !g_hash_table_contains(side.paths, caller);
             caller = caller_of(arena, caller))
            g_hash_table_insert(side.paths, (gpointer)caller, NULL);
    }
    return side;
}

/* @other lacks @path. */
static Branch *find_branch(PfArena *arena, const Side *side, const Side *other, const char *path)
{
    g_autoptr(GPtrArray) climbed = g_ptr_array_new();
    Branch *branch = NULL;

    for (; path != NULL && !g_hash_table_contains(other->paths, path);
         path = caller_of(arena, path)) {
        branch = g_hash_table_lookup(side->branch_of, path);
        if (branch != NULL)
            break;
        g_ptr_array_add(climbed, (gpointer)path);
    }
    if (branch == NULL) {
        branch = pf_arena_new0(arena, Branch);
        branch->caller = path;
        g_ptr_array_add(side->branches, branch);
    }
    for (guint i = 0; i < climbed->len; i++)
        g_hash_table_insert(side->branch_of, climbed->pdata[i], branch);
    return branch;
}

static gboolean is_within_any(const char *path, const GPtrArray *outer_paths)
{
    for (guint i = 0; outer_paths != NULL && i < outer_paths->len; i++) {
        if (pf_part_is_within(path, outer_paths->pdata[i]))
            return TRUE;
    }
    return FALSE;
}

/* @left_out is nullable. */
static void gather_branches(PfArena *arena, const Side *side, const Side *other,
                            const GPtrArray *left_out)
{
    for (const PfPart *part = side->parts; part < side->parts + side->count; part++) {
        if (!(part->value > 0) || g_hash_table_contains(other->paths, part->name) ||
            is_within_any(part->name, left_out))
            continue;

        Branch *branch = find_branch(arena, side, other, part->name);
        branch->value += part->value;
        if (branch->largest == NULL || part->value > branch->largest->value)
            branch->largest = part;
    }
}

static GPtrArray *list_missed_paths(PfArena *arena, const PfSource *source, const GPtrArray *checks)
{
    GPtrArray *paths = pf_arena_list(arena);

    for (guint i = 0; i < checks->len; i++) {
        const PfCheck *check = checks->pdata[i];

        if (check->source == source && check->outcome == PF_OUTCOME_NO_DATA)
            g_ptr_array_add(paths, (gpointer)check->subject);
    }
    return paths;
}

static double total_of(const Side *side)
{
    double total = 0;

    for (size_t i = 0; i < side->count; i++)
        total += fmax(side->parts[i].value, 0);
    return total;
}

static double least_sure_branch(const PfWatched *whole, const Side *tonight, double total)
{
    guint count = tonight->branches->len;
    g_autofree double *values = g_new(double, count + 1);

    for (guint i = 0; i < count; i++)
        values[i] = ((const Branch *)tonight->branches->pdata[i])->value;
    if (count == 0)
        return whole->least_sure_part;
    return fmax(whole->least_sure_part,
                fmin(TIMES_TYPICAL_BRANCH * pf_median(values, count), SURE_SHARE * total));
}

/* Stacks are mostly written in order of their names, so a cut takes all that follow the last one.
 * However small those are, they are too much for chance together. */
static void mark_sure_branches(const Side *side, const Side *other, double least)
{
    g_autoptr(GPtrArray) beyond = g_ptr_array_new();
    const char *last = "";
    double sum_beyond = 0;

    for (const PfPart *part = other->parts; part < other->parts + other->count; part++) {
        if (part->value != 0 && strcmp(part->name, last) > 0)
            last = part->name;
    }
    for (guint i = 0; i < side->branches->len; i++) {
        Branch *branch = side->branches->pdata[i];

        branch->is_sure = branch->value >= least;
        if (strcmp(branch->largest->name, last) > 0) {
            g_ptr_array_add(beyond, branch);
            sum_beyond += branch->value;
        }
    }
    for (guint i = 0; sum_beyond >= least && i < beyond->len; i++)
        ((Branch *)beyond->pdata[i])->is_sure = TRUE;
}

typedef struct {
    double sure, by_chance;
    const Branch *largest; /* (nullable): of the sure ones */
} Tally;

static Tally tally_branches(const Side *side)
{
    Tally tally = {0};

    for (guint i = 0; i < side->branches->len; i++) {
        const Branch *branch = side->branches->pdata[i];

        if (!branch->is_sure) {
            tally.by_chance += branch->value;
            continue;
        }
        tally.sure += branch->value;
        if (tally.largest == NULL || branch->value > tally.largest->value)
            tally.largest = branch;
    }
    return tally;
}

static double value_in(const Side *side, const char *path)
{
    const PfPart *part = g_hash_table_lookup(side->paths, path);

    return part != NULL ? part->value : 0;
}

/* Returns: by what factor the typical part has changed, as with the speed of the machine. */
static double usual_ratio(const Side *before, const Side *tonight, double least)
{
    g_autofree double *ratios = g_new(double, tonight->count + 1);
    size_t count = 0;

    for (const PfPart *part = tonight->parts; part < tonight->parts + tonight->count; part++) {
        if (part->value > 0 && value_in(before, part->name) > least)
            ratios[count++] = part->value / value_in(before, part->name);
    }
    return count >= LEAST_PARTS_FOR_RATIO ? pf_median(ratios, count) : 1;
}

/* Returns: how much the paths that both sides have grew beyond the @usual ratio, where they may
 * have taken over from the lost branches: as their callers, or as the same regions by another way.
 */
static double inherited_work(const Side *before, const Side *tonight, double usual)
{
    g_autoptr(GHashTable) callers = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) regions = g_hash_table_new(g_str_hash, g_str_equal);
    double growth = 0;

    for (const PfPart *part = before->parts; part < before->parts + before->count; part++) {
        const Branch *branch = g_hash_table_lookup(before->branch_of, part->name);
        if (branch == NULL || !branch->is_sure)
            continue;

        g_hash_table_add(regions, (gpointer)pf_last_name(part->name));
        if (branch->caller != NULL)
            g_hash_table_add(callers, (gpointer)branch->caller);
    }
    for (const PfPart *part = tonight->parts; part < tonight->parts + tonight->count; part++) {
        if (g_hash_table_contains(before->paths, part->name) &&
            (g_hash_table_contains(callers, part->name) ||
             g_hash_table_contains(regions, pf_last_name(part->name))))
            growth += part->value - usual * value_in(before, part->name);
    }
    return fmax(growth, 0);
}

PfLostRegions pf_find_lost_regions(const PfSource *source, const PfWatched *whole,
                                   const PfPart *before, size_t before_count,
                                   const GPtrArray *checks)
{
    g_autoptr(PfArena) arena = pf_arena_new();
    Side earlier = side_of(arena, before, before_count);
    Side tonight = side_of(arena, whole->parts, whole->part_count);

    gather_branches(arena, &earlier, &tonight, list_missed_paths(arena, source, checks));
    gather_branches(arena, &tonight, &earlier, NULL);

    double total = total_of(&earlier);
    double least = least_sure_branch(whole, &tonight, total);
    mark_sure_branches(&earlier, &tonight, least);
    mark_sure_branches(&tonight, &earlier, least);

    Tally gone = tally_branches(&earlier);
    if (gone.largest == NULL || gone.sure < LEAST_LOST_SHARE * total)
        return (PfLostRegions){0};

    Tally fresh = tally_branches(&tonight);
    double usual = usual_ratio(&earlier, &tonight, least);
    double gained = fresh.sure + fmax(0, fresh.by_chance - usual * gone.by_chance) +
                    inherited_work(&earlier, &tonight, usual);
    if (gained >= PF_LEAST_SHARE_OF_WORK * usual * gone.sure)
        return (PfLostRegions){0};
    return (PfLostRegions){.percent = 100 * gone.sure / total, .largest = gone.largest->largest};
}

PfCheck *pf_check_lost_regions(PfArena *arena, GPtrArray *checks, PfReference reference,
                               const PfSource *source, const PfWatched *whole, PfLostRegions lost)
{
    PfWatched *regions = pf_watch_loss_hint(arena, pf_arena_list(arena), whole->subject,
                                            "region_coverage", "usual regions, by size");
    regions->shown_subject = whole->shown_subject;
    regions->value = 100 - lost.percent;

    PfCheck *check = pf_check_new(arena, checks, reference, source, regions);
    check->outcome = PF_OUTCOME_SUSPECT;
    check->before = 100;
    check->after = regions->value;
    check->change = -lost.percent;
    check->culprit = lost.largest->name;
    check->shown_culprit = lost.largest->shown != NULL ? lost.largest->shown : lost.largest->name;
    return check;
}
