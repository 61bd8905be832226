#include "kinds/calltree/analysis/differences.h"

#include "kinds/calltree/analysis/watch.h"
#include "report/renames.h"
#include "stats/ranking.h"

#include <math.h>
#include <string.h>

/* Of the total: a smaller path that one side lacks is unknown there, not new or vanished. */
#define LEAST_ONE_SIDED_SHARE (5 * PF_SLIGHT_SHARE)

/* Two references whose values of a path are within this share are taken for one. */
#define SAME_LEVEL 0.05
/* An own value may be what subtracting the callees leaves, and is only this exact beside them. */
#define ROUNDING_SHARE 1e-12

static guint position_of(GHashTable *positions, const char *subject)
{
    return subject != NULL ? GPOINTER_TO_UINT(g_hash_table_lookup(positions, subject)) : 0;
}

static void add_tonight(PfCallDifferences *self, const PfCallAnalysis *analysis,
                        GHashTable *positions)
{
    const PfCallIndex *index = analysis->index;
    const PfCallSide *side = analysis->compared_side;

    self->count = index->path_count;
    for (guint path = 1; path < index->path_count; path++) {
        self->paths[path] = (PfPathDifference){
            .subject = index->subjects[path],
            .label = index->labels[path],
            .parent = pf_paths_parent(index->paths, path),
            .before = self->is_complete ? 0 : NAN,
            .after = side->own[path],
            .inclusive_after = side->inclusive[path],
            .is_there = pf_call_side_has(side, path),
        };
        g_hash_table_insert(positions, (gpointer)index->subjects[path], GUINT_TO_POINTER(path));
    }
}

/* Returns: the position of the nearest caller of @subject that has one. */
static guint find_caller(GHashTable *positions, const char *subject)
{
    g_autofree char *caller = pf_part_caller(subject);

    while (caller != NULL && !g_hash_table_contains(positions, caller)) {
        g_autofree char *callee = g_steal_pointer(&caller);

        caller = pf_part_caller(callee);
    }
    return position_of(positions, caller);
}

static int compare_part_names(gconstpointer a, gconstpointer b)
{
    return strcmp((*(const PfPart *const *)a)->name, (*(const PfPart *const *)b)->name);
}

static void set_before(PfPathDifference *path, const PfPart *part)
{
    path->before = part->value;
    path->was_there = TRUE;
}

static void add_reference(PfCallDifferences *self, const PfPart *parts, size_t count,
                          GHashTable *positions)
{
    g_autoptr(GPtrArray) foreign = g_ptr_array_new();

    for (size_t i = 0; i < count; i++) {
        guint position = position_of(positions, parts[i].name);

        if (position != PF_EMPTY_PATH)
            set_before(&self->paths[position], &parts[i]);
        else
            g_ptr_array_add(foreign, (gpointer)&parts[i]);
    }

    /* In the order of their subjects, callers come first. */
    g_ptr_array_sort(foreign, compare_part_names);
    for (guint i = 0; i < foreign->len; i++) {
        const PfPart *part = foreign->pdata[i];
        PfPathDifference *path = &self->paths[self->count];

        *path = (PfPathDifference){.subject = part->name,
                                   .label = part->shown != NULL ? part->shown : part->name,
                                   .parent = find_caller(positions, part->name)};
        set_before(path, part);
        g_hash_table_insert(positions, (gpointer)part->name, GUINT_TO_POINTER(self->count++));
    }
}

/* A breakdown has only own values. Medians do not quite add up, so both sides are summed alike. */
static void add_up_callees(PfCallDifferences *self)
{
    for (guint i = 0; i < self->count; i++) {
        self->paths[i].inclusive_before = self->paths[i].was_there ? self->paths[i].before : 0;
        self->paths[i].inclusive_after = self->paths[i].after;
    }
    for (guint i = self->count - 1; i > 0; i--) {
        PfPathDifference *caller = &self->paths[self->paths[i].parent];

        caller->inclusive_before += self->paths[i].inclusive_before;
        caller->inclusive_after += self->paths[i].inclusive_after;
    }
}

static void pair_renamed(PfCallDifferences *self, const PfPart *before, size_t before_count,
                         const PfWatched *tonight, GHashTable *positions)
{
    g_autoptr(GHashTable) formers =
        pf_renamed_parts(before, before_count, tonight->parts, tonight->part_count);
    GHashTableIter pairs;
    gpointer name = NULL;
    gpointer part = NULL;

    g_hash_table_iter_init(&pairs, formers);
    while (g_hash_table_iter_next(&pairs, &name, &part)) {
        PfPathDifference *successor = &self->paths[position_of(positions, name)];
        PfPathDifference *former = &self->paths[position_of(positions, ((PfPart *)part)->name)];

        successor->former = former;
        successor->before = former->before;
        successor->inclusive_before = former->inclusive_before;
        former->successor = successor;
    }
}

/* Sampled and large trees leave out their slightest paths. A small one that a side lacks may well
 * be there, so its value on that side is unknown. */
static void forget_slight_paths(PfCallDifferences *self, double total)
{
    for (guint i = 1; i < self->count; i++) {
        PfPathDifference *path = &self->paths[i];

        if (path->former != NULL ||
            fmax(path->inclusive_before, path->inclusive_after) >= LEAST_ONE_SIDED_SHARE * total)
            continue;
        if (!path->was_there)
            path->before = path->inclusive_before = NAN;
        if (!path->is_there)
            path->after = path->inclusive_after = NAN;
    }
}

static void attach_checks(PfCallDifferences *self, const PfSource *source, GHashTable *positions)
{
    const char *metric = pf_path_series_metric(pf_call_analysis_of(source));

    for (guint i = source->checks->len; i > 0; i--) {
        const PfCheck *check = source->checks->pdata[i - 1];
        if (!pf_check_is_of_series(check))
            continue;

        if (check == check->watched->check && strcmp(check->metric, metric) == 0)
            self->paths[position_of(positions, check->subject)].check = check;
        if (check->is_told && !check->is_echo)
            self->paths[position_of(positions, check->culprit)].blame = check;
    }
}

/* Series may have settled on different nights, and so have references of their own. A row must not
 * contradict its verdict: it takes its value before from that check, or has none. */
static void follow_own_check(PfPathDifference *path, const PfCheck *leading)
{
    const PfCheck *check = pf_row_check(path);

    if (check == NULL || isnan(check->before) || path->former != NULL ||
        check->parts_before == leading->parts_before)
        return;
    for (size_t i = 0; i < check->parts_before_count; i++) {
        if (strcmp(check->parts_before[i].name, path->subject) == 0) {
            set_before(path, &check->parts_before[i]);
            return;
        }
    }
    if (check != path->check)
        return;

    gboolean has_callees =
        path->inclusive_before != path->before || path->inclusive_after != path->after;
    if (!has_callees)
        path->before = check->before;
    else if (fabs(path->inclusive_before / check->before - 1) > SAME_LEVEL)
        path->before = NAN;
}

/* Returns: whether any check has a reference. *@leading is the worst one that has its breakdown,
 * and that speaks for its series if any such does. */
static gboolean find_leading_check(const PfSource *source, const PfCheck **leading)
{
    const char *breakdown = pf_breakdown_name(pf_call_analysis_of(source));
    gboolean is_judged = FALSE;

    for (guint i = 0; i < source->checks->len; i++) {
        const PfCheck *check = source->checks->pdata[i];

        is_judged |= pf_check_is_of_series(check) && !isnan(check->before);
        if (!pf_check_is_of_series(check) || check->parts_before_count == 0 ||
            g_strcmp0(check->watched->breakdown, breakdown) != 0)
            continue;
        if (check == check->watched->check) {
            *leading = check;
            break;
        }
        if (*leading == NULL)
            *leading = check;
    }
    return is_judged;
}

static const char *name_earlier_runs(PfArena *arena, const GPtrArray *earlier)
{
    if (earlier->len == 1)
        return "the run before";
    return pf_arena_printf(arena, "the median of %u earlier runs", earlier->len);
}

static void fill_paths(PfCallDifferences *self, const PfSource *source, const PfPart *parts,
                       size_t count)
{
    const PfCallAnalysis *analysis = pf_call_analysis_of(source);
    g_autoptr(GHashTable) positions = g_hash_table_new(g_str_hash, g_str_equal);

    self->paths = pf_arena_own(
        source->arena, g_new0(PfPathDifference, analysis->index->path_count + count), g_free);
    add_tonight(self, analysis, positions);
    add_reference(self, parts, count, positions);
    add_up_callees(self);
    pair_renamed(self, parts, count,
                 pf_whole_breakdown(source->watched, pf_breakdown_name(analysis)), positions);
    if (analysis->newest->run->is_sampled || analysis->index->path_count > PF_MOST_PATHS_IN_FULL)
        forget_slight_paths(self, analysis->compared_side->total);
    attach_checks(self, source, positions);
    for (guint i = 1; i < self->count; i++) {
        if (self->check != NULL)
            follow_own_check(&self->paths[i], self->check);
        self->largest = fmax(self->largest, fabs(pf_path_difference(&self->paths[i])));
        self->has_finding |= pf_path_is_cause(&self->paths[i]);
    }
}

PfCallDifferences *pf_call_differences_new(const PfSource *source)
{
    const PfCallAnalysis *analysis = pf_call_analysis_of(source);
    const PfCheck *check = NULL;
    gboolean is_judged = find_leading_check(source, &check);

    if (check == NULL && (is_judged || analysis->earlier->len == 0))
        return NULL;

    PfCallDifferences *self = pf_arena_new0(source->arena, PfCallDifferences);
    self->check = check;
    self->total_before = NAN;
    self->is_complete = check == NULL || check->reference != PF_AGAINST_HISTORY;
    if (check != NULL) {
        self->against = pf_check_against(check);
        fill_paths(self, source, check->parts_before, check->parts_before_count);
        return self;
    }

    g_autoptr(PfArena) scratch = pf_arena_new();
    const PfCallSide *earlier =
        pf_call_side_new(scratch, analysis->index, analysis->earlier, analysis->compares_shares);
    PfCallBreakdown breakdown = pf_call_breakdown(scratch, scratch, analysis->index, earlier);
    self->against = name_earlier_runs(source->arena, analysis->earlier);
    self->total_before = analysis->compares_shares ? NAN : earlier->total;
    fill_paths(self, source, breakdown.parts, breakdown.lengths[PF_EMPTY_PATH]);
    return self;
}

double pf_path_difference(const PfPathDifference *self)
{
    double difference = self->successor != NULL ? NAN : self->after - self->before;

    return fabs(difference) < ROUNDING_SHARE * fmax(self->inclusive_before, self->inclusive_after)
               ? 0
               : difference;
}

const PfCheck *pf_row_check(const PfPathDifference *self)
{
    return self->check != NULL ? self->check : self->blame;
}

const PfCheck *pf_finding_check(const PfPathDifference *self)
{
    return self->check != NULL && self->check->is_told ? self->check : self->blame;
}

gboolean pf_path_is_cause(const PfPathDifference *self)
{
    return self->blame != NULL ||
           (self->check != NULL && self->check->is_told && self->check->culprit == NULL);
}

GArray *pf_rank_differences(const PfCallDifferences *self, size_t limit)
{
    g_autofree double *scores = g_new0(double, self->count);

    for (guint i = 1; i < self->count; i++) {
        const PfPathDifference *path = &self->paths[i];
        int urgency = pf_path_is_cause(path)
                          ? PF_OUTCOME_NO_CHANGE - (int)pf_finding_check(path)->outcome
                          : 0;

        scores[i] = fmax(fabs(pf_path_difference(path)), 0) + 2 * urgency * self->largest;
    }
    return pf_highest(scores, self->count, 0, limit);
}

double pf_region_before(const PfCallDifferences *self, const PfCallIndex *index, guint region)
{
    double sum = NAN;

    for (guint path = 1; path < index->path_count; path++) {
        const PfPathDifference *difference = &self->paths[path];

        if (index->path_regions[path] != region || difference->successor != NULL)
            continue;
        if (isnan(difference->before) && difference->is_there)
            return NAN;
        if (difference->was_there || difference->former != NULL)
            sum = fmax(sum, 0) + difference->before;
    }
    return sum;
}
