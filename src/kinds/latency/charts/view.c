#include "kinds/latency/charts/view.h"

#include "base/owned.h"
#include "kinds/latency/analysis/naming.h"
#include "report/overlay.h"
#include "stats/moments.h"

#include <math.h>
#include <string.h>

/* A path within this fraction of the slowest is about as slow. */
#define ABOUT_AS_SLOW 0.05

/* A path with less than this fraction of the busiest one's samples, or with a mere handful, cannot
 * speak for its source. */
#define LEAST_TRAFFIC 0.02
#define LEAST_SAMPLES 10

#define MOST_MARKED_BUDGETS 4
#define ROOM_IN_A_TABLE 36 /* characters */
#define LONGEST_NAME 100

double pf_figure_ms(const PfLatencyProfile *profile, const PfLatencyPath *path,
                    PfStatistic statistic)
{
    int index = pf_latency_metric_index(profile, statistic);

    return index >= 0 ? path->figures_ms[index] : NAN;
}

const PfWatched *pf_series_of(const PfLatencyProfile *profile, const PfLatencyPath *path,
                              PfStatistic statistic)
{
    int index = pf_latency_metric_index(profile, statistic);

    g_assert(index >= 0);
    return path->watched->pdata[index];
}

static double headline_ms(const PfLatencyProfile *profile, const PfLatencyPath *path)
{
    return pf_figure_ms(profile, path, pf_headline_statistic());
}

static const PfLatencyPath *find_slowest(const PfLatencyProfile *profile)
{
    const GPtrArray *paths = profile->paths;
    const PfLatencyPath *lead = NULL;
    double least_count = 1;
    double slowest = -INFINITY;

    for (guint i = 0; i < paths->len; i++) {
        const PfLatencyPath *path = paths->pdata[i];
        size_t count = path->is_total ? 0 : path->latency.count;

        least_count = fmax(least_count, fmax(LEAST_TRAFFIC * count, MIN(count, LEAST_SAMPLES)));
    }
    for (guint i = 0; i < paths->len; i++) {
        const PfLatencyPath *path = paths->pdata[i];

        if (!path->is_total && path->latency.count >= least_count)
            slowest = fmax(slowest, headline_ms(profile, path));
    }
    for (guint i = 0; i < paths->len; i++) {
        const PfLatencyPath *path = paths->pdata[i];

        if (path->is_total || path->latency.count < least_count ||
            headline_ms(profile, path) < (1 - ABOUT_AS_SLOW) * slowest)
            continue;
        if (lead == NULL || path->hop_count > lead->hop_count ||
            (path->hop_count == lead->hop_count &&
             headline_ms(profile, path) > headline_ms(profile, lead)))
            lead = path;
    }
    return lead;
}

const PfLatencyPath *pf_lead_path(const PfSource *source)
{
    const PfLatencyProfile *profile = pf_latency_profile(source);

    for (guint i = 0; i < source->checks->len; i++) {
        const PfCheck *check = source->checks->pdata[i];
        const PfLatencyPath *path = pf_latency_profile_find(profile, check->subject);

        if (check->is_told && path != NULL && path->latency.count > 0)
            return path;
    }
    return find_slowest(profile);
}

/* Returns: (transfer container): for each subject, the worst of its checks that are told. */
static GHashTable *find_concerns(const PfSource *source)
{
    GHashTable *concerns = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = source->checks->len; i > 0; i--) {
        PfCheck *check = source->checks->pdata[i - 1];

        if (check->is_told)
            g_hash_table_insert(concerns, (gpointer)check->subject, check);
    }
    return concerns;
}

/* Worst first, and NULL last. */
static int order_concerns(const PfCheck *a, const PfCheck *b)
{
    return a != NULL && b != NULL ? pf_check_order(a, b) : (a == NULL) - (b == NULL);
}

static PfPathGroup *find_group(PfLatencyView *self, GHashTable *path_groups, GHashTable *names,
                               const char *subject)
{
    PfPathGroup *path_group = g_hash_table_lookup(path_groups, subject);

    if (path_group == NULL) {
        path_group = pf_arena_new0(self->arena, PfPathGroup);
        *path_group = (PfPathGroup){
            .subject = subject,
            .name =
                pf_arena_abridge(self->arena, g_hash_table_lookup(names, subject), LONGEST_NAME),
            .sides = pf_arena_list(self->arena),
            .headline_ms = NAN,
        };
        g_hash_table_insert(path_groups, (gpointer)subject, path_group);
        g_ptr_array_add(self->path_groups, path_group);
    }
    return path_group;
}

static gboolean is_drawn(const PfPresentation *presentation, const PfSource *source)
{
    guint position = 0;

    return g_ptr_array_find((GPtrArray *)presentation->sources, source, &position) &&
           position < presentation->drawn;
}

static void add_sides(PfLatencyView *self, const PfSource *source, GHashTable *names,
                      GHashTable *path_groups)
{
    const PfLatencyProfile *profile = pf_latency_profile(source);
    const PfLatencyPath *lead = pf_lead_path(source);
    g_autoptr(GHashTable) concerns = find_concerns(source);
    PfSourcePath common = {
        .source = source,
        .profile = profile,
        .is_overlay = !is_drawn(self->presentation, source),
        .colour = pf_document_colour(self->presentation->document, "source", source->name),
    };

    for (guint i = 0; i < profile->paths->len; i++) {
        const PfLatencyPath *path = profile->paths->pdata[i];
        if (path != lead && pf_latency_path_is_copy(profile, path))
            continue;

        PfPathGroup *path_group = find_group(self, path_groups, names, path->subject);
        PfSourcePath *side = pf_arena_new0(self->arena, PfSourcePath);
        *side = common;
        side->path = path;
        side->concern = g_hash_table_lookup(concerns, path->subject);
        side->name = path_group->name;
        g_ptr_array_add(path_group->sides, side);
        path_group->headline_ms = fmax(path_group->headline_ms, headline_ms(profile, path));
        if (order_concerns(side->concern, path_group->concern) < 0)
            path_group->concern = side->concern;
        if (path == lead && !side->is_overlay) {
            path_group->is_lead = TRUE;
            g_ptr_array_add(self->leads, side);
        }
    }
}

static int compare_path_groups(gconstpointer a, gconstpointer b)
{
    const PfPathGroup *first = *(const PfPathGroup *const *)a;
    const PfPathGroup *second = *(const PfPathGroup *const *)b;
    int by_concern = order_concerns(first->concern, second->concern);

    if (by_concern != 0)
        return by_concern;
    if (first->is_lead != second->is_lead)
        return second->is_lead - first->is_lead;
    return pf_order(-first->headline_ms, -second->headline_ms);
}

PfLatencyView *pf_latency_view_new(const PfPresentation *presentation, const PfTraffic *traffic)
{
    PfArena *arena = presentation->arena;
    PfLatencyView *self = pf_arena_new0(arena, PfLatencyView);
    g_autoptr(GPtrArray) overlaid = pf_overlaid_sources(presentation);
    g_autoptr(GPtrArray) paths = g_ptr_array_new();
    g_autoptr(GHashTable) path_groups = g_hash_table_new(g_str_hash, g_str_equal);

    *self = (PfLatencyView){
        .presentation = presentation,
        .arena = arena,
        .top = presentation->top,
        .traffic = traffic,
        .subject_title = pf_arena_capitalise(arena, traffic->subject),
        .sources = pf_arena_list(arena),
        .leads = pf_arena_list(arena),
        .path_groups = pf_arena_list(arena),
    };
    for (guint i = 0; i < overlaid->len; i++) {
        const PfLatencyProfile *profile = pf_latency_profile(overlaid->pdata[i]);

        if (profile->log->traffic == traffic) {
            g_ptr_array_add(self->sources, overlaid->pdata[i]);
            g_ptr_array_extend(paths, profile->paths, NULL, NULL);
        }
    }

    g_autoptr(GHashTable) names = pf_abbreviate_paths(arena, paths, ROOM_IN_A_TABLE);
    for (guint i = 0; i < self->sources->len; i++)
        add_sides(self, self->sources->pdata[i], names, path_groups);
    g_ptr_array_sort(self->path_groups, compare_path_groups);
    return self;
}

static int compare_sides(gconstpointer a, gconstpointer b)
{
    return order_concerns((*(const PfSourcePath *const *)a)->concern,
                          (*(const PfSourcePath *const *)b)->concern);
}

GPtrArray *pf_choose_sides(const GPtrArray *sides, size_t count)
{
    g_autoptr(GPtrArray) usable = g_ptr_array_new();
    g_autoptr(GPtrArray) ranked = g_ptr_array_new();
    g_autoptr(GHashTable) favoured = g_hash_table_new(NULL, NULL);
    GPtrArray *chosen = g_ptr_array_new();

    for (guint i = 0; i < sides->len; i++) {
        if (((const PfSourcePath *)sides->pdata[i])->path->latency.count > 0)
            g_ptr_array_add(usable, sides->pdata[i]);
    }
    g_ptr_array_extend(ranked, usable, NULL, NULL);
    g_ptr_array_sort(ranked, compare_sides);
    for (guint i = 0; i < ranked->len && g_hash_table_size(favoured) < count; i++) {
        const PfSourcePath *side = ranked->pdata[i];

        g_hash_table_add(favoured, (gpointer)side);
        for (guint j = 0; j < usable->len && g_hash_table_size(favoured) < count; j++) {
            if (((const PfSourcePath *)usable->pdata[j])->source == side->source->baseline)
                g_hash_table_add(favoured, usable->pdata[j]);
        }
    }
    for (guint i = 0; i < usable->len; i++) {
        if (g_hash_table_contains(favoured, usable->pdata[i]))
            g_ptr_array_add(chosen, usable->pdata[i]);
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
    for (guint i = 0; i < MIN(profile->log->budgets_ms->len, MOST_MARKED_BUDGETS); i++) {
        double budget = g_array_index(profile->log->budgets_ms, double, i);
        g_autofree char *label = g_strdup_printf("%s ms budget", pf_decimal(budget, '.').text);

        pf_axis_add_guide(axis, budget, NAN, with_labels ? label : NULL, PF_COLOUR_MUTED);
    }
}
