#include "pipeline/starter_job.h"

#include "base/error.h"
#include "base/words.h"
#include "job/value.h"
#include "pipeline/discovery.h"

static const char preamble[] =
    "; Run this job with: perfolio JOB.ini\n"
    "; Paths are relative to the job file. Lines that start with \";\" are comments.\n"
    "\n"
    "[report]\n"
    "title = Profiler results\n"
    "; Judge each night against the nights before it:\n"
    "; history = history.sqlite\n"
    "; output = reports/${date}\n"
    "; outputs = html pdf csv json tickets\n";

static const char source_advice[] =
    "; Judge against another source, and fail if the benchmark has stopped running:\n"
    "; baseline = NAME\n"
    "; max-age = 26h\n";

static const char limit_advice[] = "\n"
                                   "; A fixed bound on any metric of measurements.csv:\n"
                                   "; [limit budget]\n"
                                   "; subject = *\n"
                                   "; metric = METRIC\n"
                                   "; max = 150 ms\n";

static gboolean append_path(GString *job, const char *path, GError **error)
{
    g_autofree char *value = g_utf8_validate(path, -1, NULL) ? pf_value_write(path) : NULL;

    if (value == NULL)
        return pf_fail(error, "a job file cannot name %s; rename it, or name its folder", path);
    g_string_append_printf(job, "path = %s\n", value);
    return TRUE;
}

static void append_keys(GString *job, const PfKey *keys)
{
    for (const PfKey *key = keys; key != NULL && key->name != NULL; key++) {
        g_autofree char *line =
            g_strdup_printf("%s = %s", key->name, key->fallback != NULL ? key->fallback : "...");
        g_string_append_printf(job, "; %-28s ; %s\n", line, key->help);
    }
}

static gboolean append_source(GString *job, const PfFoundSource *source, GError **error)
{
    g_string_append_printf(job, "\n; %s: %zu file%s\n[source %s]\nformat = %s\n",
                           source->format->description, source->file_count,
                           pf_plural(source->file_count), source->name, source->format->name);
    for (guint i = 0; i < source->paths->len; i++) {
        if (!append_path(job, source->paths->pdata[i], error))
            return FALSE;
    }
    if (source->file_count > 1)
        g_string_append(
            job,
            "; The files are pooled. If they come from different programs:\n; split-by = file\n");
    return TRUE;
}

char *pf_starter_job(const char *const *paths, GError **error)
{
    g_autoptr(PfArena) arena = pf_arena_new();
    const GPtrArray *sources = pf_discover_sources(arena, paths, NULL, error);
    if (sources == NULL)
        return NULL;

    g_autoptr(GString) job = g_string_new(preamble);
    g_autoptr(GHashTable) explained_formats = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < sources->len; i++) {
        const PfFoundSource *source = sources->pdata[i];

        if (!append_source(job, source, error))
            return NULL;
        if (i == 0)
            g_string_append(job, source_advice);
        if (g_hash_table_add(explained_formats, (gpointer)source->format)) {
            append_keys(job, source->format->kind->keys);
            append_keys(job, source->format->keys);
        }
    }
    return g_string_free(g_string_append(g_steal_pointer(&job), limit_advice), FALSE);
}
