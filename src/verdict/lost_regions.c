#include "verdict/lost_regions.h"

#include "stats/median.h"
#include "verdict/branches.h"
#include "verdict/culprit.h"
#include "verdict/work.h"

#include <math.h>

/* Of the run. It is as much as one region must take to be missed by itself. */
#define LEAST_LOST_SHARE 0.05

/* Where branches come and go by chance, one counts from so many times the typical new one, or from
 * this share of the run. */
#define TIMES_TYPICAL_BRANCH 10
#define SURE_SHARE 0.01

#define LEAST_PARTS_FOR_RATIO 5

/* A loss past tonight's last path is a cut if no one branch is this share of it. */
#define LARGEST_SHARE_OF_CUT 0.5

/* Beside a cut, rare new paths count only beyond so many deviations of their sampling error. */
#define DEVIATIONS_OF_RARE_PATHS 3

/* Holes are stacks of at least this share of a sure part, which the other side lacks. It takes so
 * many, such a share of the run, and a total that fell to the last share. */
#define HOLE_TO_SURE_PART 0.4
#define LEAST_HOLES 3
#define LEAST_SHARE_IN_HOLES 0.03
#define MOST_TOTAL_WITH_HOLES 0.9

/* The regions that are kept are slower from this factor on. */
#define LEAST_KEPT_RATIO 1.1

typedef struct {
    double sure, by_chance;
    const PfBranch *largest; /* (nullable): of the sure ones */
    gboolean is_cut; /* most of those are many unrelated paths that follow the other side's last */
} Tally;

static PfBranch *branch_at(const PfPathSide *side, guint index)
{
    return side->branches->pdata[index];
}

static GPtrArray *list_missed_paths(PfArena *arena, const PfSource *source, const GPtrArray *checks)
{
    GPtrArray *paths = pf_arena_list(arena);

    for (guint i = 0; checks != NULL && i < checks->len; i++) {
        const PfCheck *check = checks->pdata[i];

        if (check->source == source && check->outcome == PF_OUTCOME_NO_DATA)
            g_ptr_array_add(paths, (gpointer)check->subject);
    }
    return paths;
}

/* The fewer samples tonight has, the more of the earlier side's it lacks by chance. */
static double least_sure_part(const PfWatched *whole, double ratio)
{
    return whole->least_sure_part * fmax(1, G_LN2 / log1p(ratio));
}

static double least_sure_branch(const PfWatched *whole, const PfPathSide *tonight, double total)
{
    double sampled = least_sure_part(whole, tonight->total / total);
    guint count = tonight->branches->len;
    if (count == 0)
        return sampled;

    g_autofree double *values = g_new(double, count);
    for (guint i = 0; i < count; i++)
        values[i] = branch_at(tonight, i)->value;
    return fmax(sampled, fmin(TIMES_TYPICAL_BRANCH * pf_median(values, count), SURE_SHARE * total));
}

/* Marks the branches that are not absent by chance. Stacks are mostly written in order, so a cut
 * takes all that follow the last one; however small those are, they count together. */
static Tally sort_out_branches(const PfPathSide *side, double least)
{
    Tally tally = {0};
    double past_end = 0;

    for (guint i = 0; i < side->branches->len; i++)
        past_end += branch_at(side, i)->is_past_end ? branch_at(side, i)->value : 0;
    for (guint i = 0; i < side->branches->len; i++) {
        PfBranch *branch = branch_at(side, i);

        branch->is_sure = (branch->is_past_end ? past_end : branch->value) >= least;
        if (!branch->is_sure) {
            tally.by_chance += branch->value;
            continue;
        }
        tally.sure += branch->value;
        if (tally.largest == NULL || branch->value > tally.largest->value)
            tally.largest = branch;
    }
    tally.is_cut = tally.largest != NULL && past_end >= least &&
                   past_end >= LARGEST_SHARE_OF_CUT * tally.sure &&
                   tally.largest->value < LARGEST_SHARE_OF_CUT * past_end;
    return tally;
}

/* Returns: by what factor the typical part has changed, as with the speed of the machine. */
static double usual_ratio(const PfPathSide *tonight, double least)
{
    g_autofree double *ratios = g_new(double, tonight->count + 1);
    size_t count = 0;

    for (const PfPathPart *path = tonight->parts; path < tonight->parts + tonight->count; path++) {
        if (path->other_value > least)
            ratios[count++] = path->part->value / path->other_value;
    }
    return count >= LEAST_PARTS_FOR_RATIO ? pf_median(ratios, count) : 1;
}

/* Returns: how much the paths that both sides have grew beyond the @usual ratio, where they may
 * have taken over from the lost branches: as their callers or, unless @is_cut, as the same regions
 * by another way. */
static double inherited_work(const PfPathSide *before, const PfPathSide *tonight, double usual,
                             gboolean is_cut)
{
    g_autoptr(GHashTable) callers = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) regions = g_hash_table_new(g_str_hash, g_str_equal);
    double growth = 0;

    for (const PfPathPart *path = before->parts; path < before->parts + before->count; path++) {
        if (path->branch == NULL || !path->branch->is_sure)
            continue;
        if (!is_cut)
            g_hash_table_add(regions, (gpointer)pf_last_name(path->part->name));
        g_hash_table_add(callers, (gpointer)path->branch->caller);
    }
    for (const PfPathPart *path = tonight->parts; path < tonight->parts + tonight->count; path++) {
        if (path->branch == NULL &&
            (g_hash_table_contains(callers, path) ||
             g_hash_table_contains(regions, pf_last_name(path->part->name))))
            growth += path->part->value - usual * path->other_value;
    }
    return fmax(growth, 0);
}

static PfLostRegions find_lost_branches(const PfWatched *whole, const PfPathSide *earlier,
                                        const PfPathSide *tonight)
{
    double least = least_sure_branch(whole, tonight, earlier->total);
    Tally gone = sort_out_branches(earlier, least);
    if (gone.largest == NULL || gone.sure < LEAST_LOST_SHARE * earlier->total)
        return (PfLostRegions){0};

    Tally fresh = sort_out_branches(tonight, least);
    double usual = usual_ratio(tonight, least);
    double noise = gone.is_cut
                       ? DEVIATIONS_OF_RARE_PATHS * sqrt(whole->least_sure_part / PF_SURE_SAMPLES *
                                                         (fresh.by_chance + gone.by_chance))
                       : 0;
    double gained = fresh.sure + fmax(0, fresh.by_chance - usual * gone.by_chance - noise) +
                    inherited_work(earlier, tonight, usual, gone.is_cut);
    if (gained >= PF_LEAST_SHARE_OF_WORK * usual * gone.sure)
        return (PfLostRegions){0};
    return (PfLostRegions){.percent = 100 * gone.sure / earlier->total,
                           .largest = gone.largest->largest};
}

typedef struct {
    double value;
    size_t count;
    const PfPart *largest; /* (nullable) */
} Holes;

/* Marks the branches that have holes as sure, and no others. */
static Holes tally_holes(const PfPathSide *side, double least)
{
    Holes holes = {0};

    for (guint i = 0; i < side->branches->len; i++)
        branch_at(side, i)->is_sure = FALSE;
    for (const PfPathPart *path = side->parts; path < side->parts + side->count; path++) {
        if (path->other_value > 0 || path->part->value < least)
            continue;
        holes.value += path->part->value;
        holes.count++;
        if (holes.largest == NULL || path->part->value > holes.largest->value)
            holes.largest = path->part;
        if (path->branch != NULL)
            path->branch->is_sure = TRUE;
    }
    return holes;
}

/* Some profilers write their stacks in no order, so a cut takes them here and there. A faster
 * program has fewer samples in each stack, but keeps those that had several. */
static PfLostRegions find_holes(const PfWatched *whole, const PfPathSide *earlier,
                                const PfPathSide *tonight)
{
    if (whole->least_sure_part == 0 || tonight->total > MOST_TOTAL_WITH_HOLES * earlier->total)
        return (PfLostRegions){0};

    /* Then the tree was rebuilt, as by inlining, which leaves holes too. */
    if (sort_out_branches(earlier, whole->least_sure_part).sure > earlier->total - tonight->total)
        return (PfLostRegions){0};

    double usual = usual_ratio(tonight, HOLE_TO_SURE_PART * whole->least_sure_part);
    double least = HOLE_TO_SURE_PART * least_sure_part(whole, usual);
    Holes gone = tally_holes(earlier, least);
    Holes fresh = tally_holes(tonight, usual * least);
    double gained =
        fresh.value / PF_LEAST_SHARE_OF_WORK + inherited_work(earlier, tonight, usual, TRUE);

    if (gone.count < LEAST_HOLES ||
        gone.value - gained / usual < LEAST_SHARE_IN_HOLES * earlier->total)
        return (PfLostRegions){0};
    return (PfLostRegions){.percent = 100 * gone.value / earlier->total, .largest = gone.largest};
}

PfLostRegions pf_find_lost_regions(const PfSource *source, const PfWatched *whole,
                                   const PfPart *before, size_t before_count,
                                   const GPtrArray *checks)
{
    g_autoptr(PfArena) arena = pf_arena_new();
    PfPathSide earlier =
        pf_path_side(arena, before, before_count, list_missed_paths(arena, source, checks));
    PfPathSide tonight = pf_path_side(arena, whole->parts, whole->part_count, NULL);

    pf_find_branches(arena, &earlier, &tonight);
    pf_find_branches(arena, &tonight, &earlier);

    PfLostRegions lost = find_lost_branches(whole, &earlier, &tonight);
    return lost.percent > 0 ? lost : find_holes(whole, &earlier, &tonight);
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

typedef struct {
    size_t count;
    double value;
} Unmatched;

static Unmatched tally_unmatched(const PfPathSide *side)
{
    Unmatched tally = {0};

    for (const PfPathPart *path = side->parts; path < side->parts + side->count; path++) {
        if (path->other_value == 0) {
            tally.count++;
            tally.value += path->part->value;
        }
    }
    return tally;
}

/* Returns: by what factor the parts that both sides have changed together; NaN without any. */
static double summed_ratio(const PfPathSide *tonight, double least)
{
    double before = 0;
    double after = 0;

    for (const PfPathPart *path = tonight->parts; path < tonight->parts + tonight->count; path++) {
        if (path->other_value > least) {
            before += path->other_value;
            after += path->part->value;
        }
    }
    return before > 0 ? after / before : NAN;
}

PfKeptRegions pf_weigh_kept_regions(const PfCheck *whole)
{
    g_autoptr(PfArena) arena = pf_arena_new();
    const PfWatched *series = whole->watched;
    PfPathSide earlier = pf_path_side(arena, whole->parts_before, whole->parts_before_count, NULL);
    PfPathSide tonight = pf_path_side(arena, series->parts, series->part_count, NULL);

    pf_find_branches(arena, &earlier, &tonight);
    pf_find_branches(arena, &tonight, &earlier);

    Unmatched gone = tally_unmatched(&earlier);
    Unmatched fresh = tally_unmatched(&tonight);
    double large = HOLE_TO_SURE_PART * series->least_sure_part;
    double ratio = fmax(usual_ratio(&tonight, large), summed_ratio(&tonight, large));
    return (PfKeptRegions){
        .are_fewer = gone.count > fresh.count || fresh.value < PF_LEAST_SHARE_OF_WORK * gone.value,
        .are_slower = gone.count >= LEAST_HOLES &&
                      ratio >= LEAST_KEPT_RATIO * fmax(1, whole->after / whole->before),
    };
}
