#include "kinds/calltree/analysis/analysis.h"

#include "base/error.h"
#include "base/parallel.h"
#include "base/words.h"
#include "kinds/calltree/analysis/main_metric.h"
#include "kinds/calltree/analysis/measurements.h"
#include "kinds/calltree/analysis/watch.h"
#include "kinds/calltree/collection.h"
#include "report/nights.h"

#include <string.h>

#define DIGEST_DIGITS 16
#define MIB ((guint64)1 << 20)

const PfCallAnalysis *pf_call_analysis_of(const PfSource *source)
{
    return ((const PfCollection *)source->model)->analysis;
}

static gboolean has_namesake(const PfPaths *paths, guint path)
{
    for (guint other = 1; other < pf_paths_count(paths); other++) {
        if (other != path && strcmp(pf_paths_name(paths, other), pf_paths_name(paths, path)) == 0)
            return TRUE;
    }
    return FALSE;
}

const char *pf_call_analysis_short_name(const PfCallAnalysis *self, PfArena *arena, guint path)
{
    guint parent = pf_paths_parent(self->paths, path);
    const char *name = pf_paths_name(self->paths, path);

    if (parent == PF_EMPTY_PATH || !has_namesake(self->paths, path))
        return name;
    return pf_arena_printf(arena, "%s/%s", pf_paths_name(self->paths, parent), name);
}

static void free_profile(gpointer profile)
{
    pf_call_profile_clear(profile);
    g_free(profile);
}

static gboolean weigh_run(size_t index, gpointer data, G_GNUC_UNUSED GError **error)
{
    const PfCallAnalysis *self = data;
    PfCallProfile *profile = self->profiles->pdata[index];

    pf_call_profile_init(profile, profile->run, self->metric);
    return TRUE;
}

/* Runs mostly have one tree, so the path of the same node in @neighbour (nullable) is tried first.
 */
static void number_paths(PfPaths *paths, PfCallProfile *profile, const PfCallProfile *neighbour)
{
    const PfCallRun *run = profile->run;

    profile->paths = g_new0(guint, run->path_count);
    for (guint node = 0; node < run->path_count; node++) {
        const PfCallNode *own = &run->nodes[node];
        guint parent = own->parent != PF_NO_NODE ? profile->paths[own->parent] : PF_EMPTY_PATH;
        guint guess = neighbour != NULL && node < neighbour->run->path_count
                          ? neighbour->paths[node]
                          : PF_EMPTY_PATH;

        if (guess != PF_EMPTY_PATH && pf_paths_parent(paths, guess) == parent &&
            strcmp(pf_paths_name(paths, guess), own->name) == 0)
            profile->paths[node] = guess;
        else
            profile->paths[node] = pf_paths_child(paths, parent, own->name);
    }
}

static void append_escaped(GString *subject, const char *name)
{
    for (const char *letter = name; *letter != '\0'; letter++) {
        if (*letter == '\\' || *letter == '/' || *letter == '\n')
            g_string_append_c(subject, '\\');
        g_string_append_c(subject, *letter == '\n' ? 'n' : *letter);
    }
}

static void start_subject(GString *subject, const char *parent, guint parent_depth)
{
    g_string_truncate(subject, 0);
    if (parent_depth >= PF_DEEPEST_WHOLE_SUBJECT) {
        g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, parent, -1);
        g_string_printf(subject, "[%u levels %.*s]/", parent_depth, DIGEST_DIGITS, digest);
    } else if (parent_depth > 0) {
        g_string_append_c(g_string_append(subject, parent), '/');
    }
}

static gboolean check_size_of_subjects(const PfPaths *paths, const PfSource *source, GError **error)
{
    guint count = pf_paths_count(paths);
    g_autofree guint *depths = g_new0(guint, count);
    g_autofree guint64 *lengths = g_new0(guint64, count);
    guint64 total = 0;

    for (guint path = 1; path < count; path++) {
        guint parent = pf_paths_parent(paths, path);
        guint64 above = depths[parent] < PF_DEEPEST_WHOLE_SUBJECT ? lengths[parent] : 0;

        depths[path] = depths[parent] + 1;
        lengths[path] = above + strlen(pf_paths_name(paths, path)) + 1;
        total += lengths[path];
        if (total > PF_SUBJECTS_LIMIT_MIB * MIB)
            return pf_fail(error, "the call paths of %s are longer in all than the limit of %d MiB",
                           source->name, PF_SUBJECTS_LIMIT_MIB);
    }
    return TRUE;
}

static void name_subjects(PfCallAnalysis *self, PfArena *arena)
{
    guint count = pf_paths_count(self->paths);
    g_autofree guint *depths = g_new0(guint, count);
    g_autoptr(GString) subject = g_string_new(NULL);

    self->subjects = pf_arena_own(arena, g_new0(const char *, count), g_free);
    for (guint path = 1; path < count; path++) {
        guint parent = pf_paths_parent(self->paths, path);

        depths[path] = depths[parent] + 1;
        start_subject(subject, self->subjects[parent], depths[parent]);
        append_escaped(subject, pf_paths_name(self->paths, path));
        self->subjects[path] = pf_arena_copy(arena, subject->str);
    }
}

static void find_alike_runs(PfCallAnalysis *self, PfSource *source)
{
    const PfCallProfile *unlike = NULL;
    const PfCallProfile *unmeasured = NULL;
    size_t unmeasured_count = 0;

    for (guint i = 0; i < self->profiles->len; i++) {
        PfCallProfile *profile = self->profiles->pdata[i];

        if (profile->column == NULL) {
            unmeasured = profile;
            unmeasured_count++;
        } else if (pf_call_profiles_are_alike(profile, self->newest)) {
            g_ptr_array_add(self->alike, profile);
        } else {
            unlike = profile;
        }
    }

    for (guint i = 0; i < self->alike->len; i++) {
        PfCallProfile *profile = self->alike->pdata[i];

        source->earlier_nights = MAX(source->earlier_nights, profile->night);
        if (profile->night == 0) {
            g_ptr_array_add(self->tonight, profile);
            g_hash_table_add(source->tonight_contexts, (gpointer)profile->run->id);
        }
    }
    g_hash_table_add(source->tonight_contexts, (gpointer)self->newest->run->id);

    guint before = self->alike->len - self->tonight->len;
    for (guint i = before - MIN(before, PF_MOST_EARLIER_RUNS); i < before; i++)
        g_ptr_array_add(self->earlier, self->alike->pdata[i]);

    if (self->metric == NULL)
        pf_source_warn(source, "no metric of %s adds up along a call path, so there is no tree",
                       self->newest->run->id);
    else if (unmeasured != NULL)
        pf_source_warn(source, "\"%s\" is missing from %zu run%s, such as %s", self->metric->shown,
                       unmeasured_count, pf_plural(unmeasured_count), unmeasured->run->id);
    if (unlike != NULL && !pf_settings_has(source->settings, "split-by"))
        pf_source_warn(
            source,
            "its runs differ in %s, so only those like the newest are compared; "
            "\"split-by\" or \"where\" separates them",
            unlike->ranks != self->newest->ranks
                ? "rank count"
                : pf_call_runs_differ_in(unlike->run, self->newest->run, PF_METADATA_CONDITION));
}

/* Returns: (transfer full): the PfDatedRun of each of @runs, which are put in the same order. */
static GArray *sort_runs(PfSource *source, GPtrArray *runs)
{
    GArray *dated = g_array_new(FALSE, FALSE, sizeof(PfDatedRun));

    for (guint i = 0; i < runs->len; i++) {
        PfCallRun *run = runs->pdata[i];
        PfDatedRun entry = {.id = run->id,
                            .file = run->file,
                            .launched_s = run->launched_s,
                            .commit = run->commit,
                            .data = run};

        g_array_append_val(dated, entry);
    }
    pf_sort_into_nights(source, dated);
    for (guint i = 0; i < runs->len; i++)
        runs->pdata[i] = g_array_index(dated, PfDatedRun, i).data;
    return dated;
}

static void add_profiles(PfCallAnalysis *self, PfArena *arena, const GArray *runs)
{
    for (guint i = 0; i < runs->len; i++) {
        PfCallProfile *profile = pf_arena_own(arena, g_new0(PfCallProfile, 1), free_profile);

        profile->run = g_array_index(runs, PfDatedRun, i).data;
        g_ptr_array_add(self->profiles, profile);
        self->newest = profile;
    }
    pf_parallel_for(runs->len, weigh_run, self, NULL);
    for (guint i = 0; i < runs->len; i++)
        ((PfCallProfile *)self->profiles->pdata[i])->night =
            g_array_index(runs, PfDatedRun, i).night;
    for (guint i = runs->len; i > 0; i--)
        number_paths(self->paths, self->profiles->pdata[i - 1],
                     i < runs->len ? self->profiles->pdata[i] : NULL);
}

gboolean pf_calltree_analyse(PfSource *source, GError **error)
{
    PfCollection *collection = source->model;
    PfArena *arena = source->arena;
    PfCallAnalysis *self = pf_arena_new0(arena, PfCallAnalysis);
    g_autoptr(GArray) dated = sort_runs(source, collection->runs);

    if (!pf_choose_main_metric(collection->runs, pf_settings_text(source->settings, "metric"),
                               &self->metric, error))
        return FALSE;

    self->paths = pf_arena_own(arena, pf_paths_new(), (GDestroyNotify)pf_paths_free);
    self->profiles = pf_arena_list(arena);
    self->alike = pf_arena_list(arena);
    self->tonight = pf_arena_list(arena);
    self->earlier = pf_arena_list(arena);
    add_profiles(self, arena, dated);
    if (!check_size_of_subjects(self->paths, source, error))
        return FALSE;
    name_subjects(self, arena);
    find_alike_runs(self, source);

    collection->analysis = self;
    pf_calltree_measure(source, self);
    pf_calltree_watch_nights(source, 0, 0, source->watched);
    return TRUE;
}
