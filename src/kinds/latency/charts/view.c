#include "kinds/latency/charts/view.h"

#include "kinds/latency/analysis/naming.h"
#include "stats/moments.h"

#include <math.h>
#include <string.h>

/* A path within this fraction of the slowest is about as slow. */
#define ABOUT_AS_SLOW 0.05

/* A path with less than this fraction of the busiest one's samples cannot speak for its source. */
#define LEAST_TRAFFIC 0.02

#define MOST_MARKED_BUDGETS 4
#define ROOM_IN_A_TABLE 36 /* characters */

double pf_headline_ms(const PfLatencyPath *path)
{
    return pf_percentile_ms(&path->latency, PF_HEADLINE_PERCENTILE);
}

static const PfLatencyPath *find_lead(const GPtrArray *paths)
{
    const PfLatencyPath *lead = NULL;
    double least_count = 1;
    double slowest = -INFINITY;

    for (guint i = 0; i < paths->len; i++)
        least_count = fmax(least_count,
                           LEAST_TRAFFIC * ((const PfLatencyPath *)paths->pdata[i])->latency.count);
    for (guint i = 0; i < paths->len; i++) {
        const PfLatencyPath *path = paths->pdata[i];

        if (path->latency.count >= least_count)
            slowest = fmax(slowest, pf_headline_ms(path));
    }
    for (guint i = 0; i < paths->len; i++) {
        const PfLatencyPath *path = paths->pdata[i];

        if (path->latency.count >= least_count &&
            pf_headline_ms(path) >= slowest - ABOUT_AS_SLOW * fabs(slowest) &&
            (lead == NULL || path->hop_count > lead->hop_count))
            lead = path;
    }
    return lead;
}

static const PfLatencyPath *find_before(const PfSource *source, const PfLatencyPath *path)
{
    const PfSource *baseline = source->baseline;

    if (baseline == NULL || baseline->failure != NULL || baseline->format != source->format)
        return NULL;

    const PfLatencyPath *before = pf_latency_profile_find(baseline->model, path->subject);
    return before != NULL && before->latency.count > 0 && path->latency.count > 0 ? before : NULL;
}

static void add_sides(PfLatencyView *self, const PfSource *source, GHashTable *names,
                      GHashTable *path_groups)
{
    const PfLatencyProfile *profile = source->model;
    const PfLatencyPath *lead = find_lead(profile->paths);
    PfColour colour = pf_document_colour(self->presentation->document, "source", source->name);

    for (guint i = 0; i < profile->paths->len; i++) {
        const PfLatencyPath *path = profile->paths->pdata[i];
        PfPathGroup *path_group = g_hash_table_lookup(path_groups, path->subject);
        PfSourcePath *side = pf_arena_new0(self->arena, PfSourcePath);

        if (path_group == NULL) {
            path_group = pf_arena_new0(self->arena, PfPathGroup);
            *path_group = (PfPathGroup){path->subject, g_hash_table_lookup(names, path->subject),
                                        pf_arena_list(self->arena), NAN};
            g_hash_table_insert(path_groups, (gpointer)path->subject, path_group);
            g_ptr_array_add(self->path_groups, path_group);
        }
        *side = (PfSourcePath){source,           profile, path, find_before(source, path),
                               path_group->name, colour};
        g_ptr_array_add(path_group->sides, side);
        path_group->headline_ms = fmax(path_group->headline_ms, pf_headline_ms(path));
        if (path == lead) {
            path_group->is_lead = TRUE;
            g_ptr_array_add(self->leads, side);
        }
    }
}

static int compare_path_groups(gconstpointer a, gconstpointer b)
{
    const PfPathGroup *first = *(const PfPathGroup *const *)a;
    const PfPathGroup *second = *(const PfPathGroup *const *)b;

    if (first->is_lead != second->is_lead)
        return second->is_lead - first->is_lead;
    return pf_order(-first->headline_ms, -second->headline_ms);
}

PfLatencyView *pf_latency_view_new(const PfPresentation *presentation)
{
    PfArena *arena = presentation->arena;
    PfLatencyView *self = pf_arena_new0(arena, PfLatencyView);
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    g_autoptr(GHashTable) path_groups = g_hash_table_new(g_str_hash, g_str_equal);

    *self = (PfLatencyView){presentation,         arena,
                            presentation->top,    pf_arena_list(arena),
                            pf_arena_list(arena), pf_arena_list(arena)};
    for (guint i = 0; i < presentation->sources->len; i++) {
        PfSource *source = presentation->sources->pdata[i];

        g_ptr_array_add(self->sources, source);
        g_ptr_array_extend(paths, ((PfLatencyProfile *)source->model)->paths, NULL, NULL);
    }

    g_autoptr(GHashTable) names = pf_abbreviate_paths(arena, paths, ROOM_IN_A_TABLE);
    for (guint i = 0; i < self->sources->len; i++)
        add_sides(self, self->sources->pdata[i], names, path_groups);
    g_ptr_array_sort(self->path_groups, compare_path_groups);
    return self;
}

static double rise_of(const PfSourcePath *side)
{
    return side->before != NULL ? pf_headline_ms(side->path) / pf_headline_ms(side->before) : NAN;
}

static int compare_sides(gconstpointer a, gconstpointer b)
{
    const PfSourcePath *first = *(const PfSourcePath *const *)a;
    const PfSourcePath *second = *(const PfSourcePath *const *)b;
    int by_rise = pf_order(-rise_of(first), -rise_of(second));

    return by_rise != 0 ? by_rise
                        : pf_order(-pf_headline_ms(first->path), -pf_headline_ms(second->path));
}

GPtrArray *pf_choose_sides(const GPtrArray *sides, size_t count)
{
    g_autoptr(GPtrArray) ranked = g_ptr_array_new();
    g_autoptr(GHashTable) favoured = g_hash_table_new(NULL, NULL);
    GPtrArray *chosen = g_ptr_array_new();

    g_ptr_array_extend(ranked, (GPtrArray *)sides, NULL, NULL);
    g_ptr_array_sort(ranked, compare_sides);
    for (guint i = 0; i < ranked->len && g_hash_table_size(favoured) < count; i++) {
        const PfSourcePath *side = ranked->pdata[i];

        g_hash_table_add(favoured, (gpointer)side->source);
        if (side->before != NULL && g_hash_table_size(favoured) < count)
            g_hash_table_add(favoured, (gpointer)side->source->baseline);
    }
    for (guint i = 0; i < sides->len; i++) {
        PfSourcePath *side = sides->pdata[i];

        if (side->path->latency.count > 0 && g_hash_table_contains(favoured, side->source))
            g_ptr_array_add(chosen, side);
    }
    return chosen;
}

const char *pf_shown_file(const PfSource *source, guint file)
{
    const PfFile *shown = source->files->pdata[file];

    for (guint i = 0; i < source->files->len; i++) {
        if (i != file && strcmp(pf_base_name(((const PfFile *)source->files->pdata[i])->path),
                                pf_base_name(shown->path)) == 0)
            return shown->path;
    }
    return pf_base_name(shown->path);
}

void pf_mark_budgets(PfAxis *axis, const PfLatencyProfile *profile, gboolean with_labels)
{
    for (guint i = 0; i < MIN(profile->budgets_ms->len, MOST_MARKED_BUDGETS); i++) {
        double budget = g_array_index(profile->budgets_ms, double, i);
        g_autofree char *label = g_strdup_printf("%s ms budget", pf_decimal(budget, '.').text);

        pf_axis_add_guide(axis, budget, NAN, with_labels ? label : NULL, PF_COLOUR_MUTED);
    }
}
