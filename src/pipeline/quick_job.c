#include "pipeline/quick_job.h"

#include "base/error.h"
#include "base/owned.h"
#include "pipeline/discovery.h"

#include <string.h>

#define NO_FILE "command-line"

typedef struct {
    PfJob *job;
    const PfQuickOptions *options;
    GPtrArray *sections;
} Maker;

static PfSettings *add_section(const Maker *self, const char *type, const char *name)
{
    PfSettings *section =
        pf_settings_new(self->job->arena, NO_FILE, 0, type, name, self->job->date);

    g_ptr_array_add(self->sections, section);
    return section;
}

static Maker start(PfJob *job, const PfQuickOptions *options, const char *title)
{
    Maker self = {.job = job, .options = options, .sections = pf_arena_list(job->arena)};
    PfSettings *report = add_section(&self, "report", "");

    if (title != NULL)
        pf_settings_add_literal(report, "title", title);
    if (options->threshold != NULL)
        pf_settings_add_literal(report, "threshold", options->threshold);
    return self;
}

/* @format is NULL if a key gives it. */
static PfSettings *add_source(const Maker *self, const char *name, const PfFormat *format)
{
    PfSettings *section = add_section(self, "source", name);

    if (format != NULL)
        pf_settings_add_literal(section, "format", format->name);
    for (const char *const *key = self->options->keys; key != NULL && *key != NULL; key++) {
        g_auto(GStrv) halves = g_strsplit(*key, "=", 2);
        guint count = g_strv_length(halves);

        pf_settings_add_literal(section, count > 0 ? halves[0] : "",
                                count > 1 ? g_strstrip(halves[1]) : "");
    }
    return section;
}

static void add_paths(PfSettings *section, const PfFoundSource *source)
{
    for (guint i = 0; i < source->paths->len; i++)
        pf_settings_add_literal(section, "path", source->paths->pdata[i]);
}

static gboolean states_format(const PfQuickOptions *options)
{
    for (const char *const *key = options->keys; key != NULL && *key != NULL; key++) {
        if (g_str_has_prefix(*key, "format="))
            return TRUE;
    }
    return FALSE;
}

PfJob *pf_report_job(const char *const *paths, const PfQuickOptions *options, GError **error)
{
    g_autoptr(PfJob) job = pf_job_new(NO_FILE, &options->job);
    g_autofree char *place = g_canonicalize_filename(paths[0], NULL);
    Maker maker =
        start(job, options,
              paths[1] == NULL ? pf_arena_printf(job->arena, "Results in %s", pf_base_name(place))
                               : NULL);

    if (states_format(options)) {
        for (const char *const *path = paths; *path != NULL; path++)
            pf_settings_add_literal(add_source(&maker, *path, NULL), "path", *path);
    } else {
        const GPtrArray *found = pf_discover_sources(job->arena, paths, job->output, error);
        if (found == NULL)
            return NULL;

        for (guint i = 0; i < found->len; i++) {
            const PfFoundSource *source = found->pdata[i];

            add_paths(add_source(&maker, source->name, source->format), source);
        }
    }
    return pf_job_take_sections(job, maker.sections, error) ? g_steal_pointer(&job) : NULL;
}

/* What was found on one side, and what is made of it. */
typedef struct {
    const char *name;
    const GPtrArray *found; /* PfFoundSource */
    GHashTable *sections;   /* a pair_key -> PfSettings */
} Side;

/* Like things are paired: those of one format and, where a folder holds several programs' files, of
 * one family of names. The rest of a side is pooled. */
static const char *pair_key(PfArena *arena, const PfFoundSource *source, gboolean by_format,
                            gboolean by_family)
{
    const char *format = by_format ? source->format->name : "";
    const char *family = by_family ? source->family : "";

    return pf_arena_printf(arena, "%s%s%s%s", format[0] != '\0' ? "/" : "", format,
                           family[0] != '\0' ? "/" : "", family);
}

static gboolean has_several_formats(const Side *side)
{
    const PfFoundSource *first = side->found->pdata[0];
    const PfFoundSource *last = side->found->pdata[side->found->len - 1];

    return first->format != last->format;
}

static gboolean share_a_family(const Side *old, const Side *new)
{
    for (guint i = 0; i < old->found->len; i++) {
        const char *family = ((const PfFoundSource *)old->found->pdata[i])->family;

        for (guint j = 0; family[0] != '\0' && j < new->found->len; j++) {
            if (strcmp(family, ((const PfFoundSource *)new->found->pdata[j])->family) == 0)
                return TRUE;
        }
    }
    return FALSE;
}

static void add_side(const Maker *maker, Side *side, gboolean by_format, gboolean by_family)
{
    PfArena *arena = maker->job->arena;

    side->sections = pf_arena_string_table(arena);
    for (guint i = 0; i < side->found->len; i++) {
        const PfFoundSource *source = side->found->pdata[i];
        const char *key = pair_key(arena, source, by_format, by_family);

        if (!g_hash_table_contains(side->sections, key))
            g_hash_table_insert(
                side->sections, (gpointer)key,
                add_source(maker, pf_arena_printf(arena, "%s%s", side->name, key), source->format));
        add_paths(g_hash_table_lookup(side->sections, key), source);
    }
}

static gboolean check_counterparts(const Side *side, const Side *other, GError **error)
{
    g_autoptr(GList) keys =
        g_list_sort(g_hash_table_get_keys(side->sections), (GCompareFunc)strcmp);

    for (const GList *key = keys; key != NULL; key = key->next) {
        if (!g_hash_table_contains(other->sections, key->data))
            return pf_fail(error, "%s has %s data, and %s has none; name the files to compare",
                           side->name, (const char *)key->data + 1, other->name);
    }
    return TRUE;
}

static void set_baseline(gpointer key, gpointer section, gpointer old_sections)
{
    const PfSettings *baseline = g_hash_table_lookup(old_sections, key);

    pf_settings_add_literal(section, "baseline", baseline->name);
}

static gboolean pair_found(const Maker *maker, Side *old, Side *new, GError **error)
{
    gboolean by_format = has_several_formats(old) || has_several_formats(new);
    gboolean by_family = share_a_family(old, new);

    add_side(maker, new, by_format, by_family);
    add_side(maker, old, by_format, by_family);
    if (!check_counterparts(old, new, error) || !check_counterparts(new, old, error))
        return FALSE;
    g_hash_table_foreach(new->sections, set_baseline, old->sections);
    return TRUE;
}

static const GPtrArray *discover(const PfJob *job, const char *path, GError **error)
{
    return pf_discover_sources(job->arena, (const char *const[]){path, NULL}, job->output, error);
}

PfJob *pf_comparison_job(const char *old_path, const char *new_path, const PfQuickOptions *options,
                         GError **error)
{
    g_autoptr(PfJob) job = pf_job_new(NO_FILE, &options->job);
    g_autofree char *old_name = g_path_get_basename(old_path);
    g_autofree char *new_name = g_path_get_basename(new_path);
    gboolean has_names = strcmp(old_name, new_name) != 0 && g_ascii_isalnum(old_name[0]) &&
                         g_ascii_isalnum(new_name[0]);
    Side old = {.name = has_names ? old_name : "old"};
    Side new = {.name = has_names ? new_name : "new"};
    Maker maker =
        start(job, options, pf_arena_printf(job->arena, "%s against %s", new.name, old.name));

    if (states_format(options)) {
        PfSettings *section = add_source(&maker, new.name, NULL);

        pf_settings_add_literal(section, "path", new_path);
        pf_settings_add_literal(section, "baseline", old.name);
        pf_settings_add_literal(add_source(&maker, old.name, NULL), "path", old_path);
    } else {
        old.found = discover(job, old_path, error);
        new.found = old.found != NULL ? discover(job, new_path, error) : NULL;
        if (new.found == NULL || !pair_found(&maker, &old, &new, error))
            return NULL;
    }
    return pf_job_take_sections(job, maker.sections, error) ? g_steal_pointer(&job) : NULL;
}
