#include "kinds/calltree/analysis/changes.h"

#include "kinds/calltree/analysis/across_runs.h"
#include "stats/ranking.h"
#include "stats/student.h"

#include <math.h>
#include <string.h>

/* To stand out, a change must be this share of the path's own value and of the total... */
#define LEAST_OWN_SHARE 0.03
#define LEAST_TOTAL_SHARE 0.002
/* ...and noise must give it less often than this. */
#define CHANCE 0.002

/* With fewer runs the noise is unknown, and a change must be so many times larger instead. */
#define RUNS_FOR_NOISE 4
#define BLIND_FACTOR 3

static PfShift judge(const PfPathChange *change, guint runs, double total)
{
    double least = fmax(LEAST_TOTAL_SHARE * total, LEAST_OWN_SHARE * change->before);
    double size = fabs(change->change);

    if (size <= (runs < RUNS_FOR_NOISE && runs > 0 ? BLIND_FACTOR * least : least) ||
        (isnan(change->after) && change->is_rare))
        return PF_SHIFT_NONE;
    if (runs >= RUNS_FOR_NOISE &&
        size <= pf_student_critical(CHANCE, runs - 1) * change->spread * sqrt(1 + 1.0 / runs))
        return PF_SHIFT_NONE;
    return change->change > 0 ? PF_SHIFT_UP : PF_SHIFT_DOWN;
}

static PfPathChange *add_path(PfCallChanges *self, const PfCallAnalysis *analysis, guint path)
{
    PfPathChange change = {analysis, path, NAN, NAN, NAN, NAN, 0, NAN};

    g_array_append_val(self->paths, change);
    return &g_array_index(self->paths, PfPathChange, self->paths->len - 1);
}

static void add_after(PfCallChanges *self, const PfCallAnalysis *analysis,
                      const PfTypicalRun *after)
{
    self->total_after = after->total;
    for (guint path = 0; path < pf_paths_count(analysis->paths); path++) {
        PfPathChange *change = add_path(self, analysis, path);

        change->after = after->exclusive[path];
        change->inclusive_after = after->inclusive[path];
        change->change = isnan(change->after) ? 0 : change->after;
        change->shift = judge(change, 0, after->total);
    }
}

static void add_before(PfCallChanges *self, const PfCallAnalysis *analysis,
                       const PfCallAnalysis *reference, const PfTypicalRun *before)
{
    g_autoptr(GHashTable) own_paths = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint path = 1; reference != analysis && path < pf_paths_count(analysis->paths); path++)
        g_hash_table_insert(own_paths, (gpointer)analysis->subjects[path], GUINT_TO_POINTER(path));

    self->total_before = before->total;
    for (guint path = 1; path < pf_paths_count(reference->paths); path++) {
        if (before->counts[path] == 0)
            continue;

        guint own =
            reference == analysis
                ? path
                : GPOINTER_TO_UINT(g_hash_table_lookup(own_paths, reference->subjects[path]));
        PfPathChange *change = own != PF_EMPTY_PATH ? &g_array_index(self->paths, PfPathChange, own)
                                                    : add_path(self, reference, path);
        change->before = before->exclusive[path];
        change->inclusive_before = before->inclusive[path];
        change->change -= change->before;
        change->spread = before->spread[path];
        change->is_rare = 2 * before->counts[path] < before->runs;
        change->shift = judge(change, before->counts[path], self->total_after);
    }
}

static GArray *rank_changes(const PfCallChanges *self, size_t top)
{
    const PfPathChange *changes = (const PfPathChange *)self->paths->data;
    g_autofree double *scores = g_new0(double, self->paths->len);
    double largest = 0;

    for (guint i = 0; i < self->paths->len; i++)
        largest = MAX(largest, fabs(changes[i].change));
    for (guint i = 0; i < self->paths->len; i++) {
        if (!isnan(changes[i].after) || !changes[i].is_rare)
            scores[i] = fabs(changes[i].change) + (changes[i].shift != PF_SHIFT_NONE) * largest;
    }
    return pf_highest(scores, self->paths->len, 0, top);
}

/* Returns: (nullable): the analysis of the source's baseline, if it is in the same unit. */
static const PfCallAnalysis *usable_baseline(const PfSource *source)
{
    if (source->baseline == NULL || source->baseline == source || source->baseline->failure != NULL)
        return NULL;

    const PfCallAnalysis *baseline = pf_call_analysis_of(source->baseline);
    const char *unit = pf_call_analysis_of(source)->metric->unit;
    return baseline->alike->len > 0 && strcmp(baseline->metric->unit, unit) == 0 ? baseline : NULL;
}

static const char *name_earlier_runs(PfArena *arena, const PfCallAnalysis *analysis)
{
    if (analysis->earlier->len == 1)
        return "the run before";
    return pf_arena_printf(arena, "the median of %u earlier runs", analysis->earlier->len);
}

PfCallChanges *pf_call_changes_new(PfArena *arena, const PfSource *source, size_t top)
{
    const PfCallAnalysis *analysis = pf_call_analysis_of(source);
    const PfCallAnalysis *baseline = usable_baseline(source);

    if (baseline == NULL && analysis->earlier->len == 0)
        return NULL;

    g_autoptr(PfArena) scratch = pf_arena_new();
    PfCallChanges *self = pf_arena_new0(arena, PfCallChanges);
    self->paths = pf_arena_array(arena, sizeof(PfPathChange));
    if (baseline != NULL && !pf_source_compares_earlier_runs(source)) {
        self->against = source->baseline->name;
        add_after(self, analysis, pf_typical_run(scratch, analysis, analysis->alike));
        add_before(self, analysis, baseline, pf_typical_run(scratch, baseline, baseline->alike));
    } else {
        self->against = name_earlier_runs(arena, analysis);
        add_after(self, analysis, pf_typical_of_newest(scratch, analysis));
        add_before(self, analysis, analysis, pf_typical_run(scratch, analysis, analysis->earlier));
    }
    self->ranked = pf_arena_own(arena, rank_changes(self, top), (GDestroyNotify)g_array_unref);
    return self;
}

const PfPathChange *pf_call_changes_ranked(const PfCallChanges *self, guint position)
{
    return &g_array_index(self->paths, PfPathChange, pf_index_at(self->ranked, position));
}
