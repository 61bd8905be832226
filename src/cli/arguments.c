#include "cli/arguments.h"

#include "base/error.h"
#include "base/values.h"
#include "pipeline/formats.h"

#include <glib/gstdio.h>
#include <string.h>

/* GLib would take -j2 for two flags, so the value is moved to an argument of its own. */
static GStrv detach_values(char **argv, const GOptionEntry *entries)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    gboolean in_options = TRUE;

    for (char **argument = argv; *argument != NULL; argument++) {
        const char *word = *argument;

        in_options = in_options && strcmp(word, "--") != 0;
        for (const GOptionEntry *entry = entries;
             in_options && entry != NULL && entry->long_name != NULL; entry++) {
            const char option[] = {'-', entry->short_name, '\0'};

            if (entry->short_name != '\0' && entry->arg != G_OPTION_ARG_NONE &&
                g_str_has_prefix(*argument, option) && word[2] != '\0') {
                g_strv_builder_add(builder, option);
                word += 2;
            }
        }
        g_strv_builder_add(builder, word);
    }
    return g_strv_builder_end(builder);
}

gboolean pf_parse_arguments(int *argc, char ***argv, const GOptionEntry *entries,
                            const char *operands, const char *summary, GError **error)
{
    g_autoptr(GOptionContext) context = g_option_context_new(operands);

    g_option_context_set_summary(context, summary);
    if (entries != NULL)
        g_option_context_add_main_entries(context, entries, NULL);

    /* Like the program's own arguments, these last until it exits. */
    static GStrv detached;
    detached = detach_values(*argv, entries);
    gboolean is_parsed = g_option_context_parse_strv(context, &detached, error);
    *argv = detached;
    *argc = (int)g_strv_length(detached);
    if (!is_parsed)
        return FALSE;
    if (*argc > 1 && strcmp((*argv)[1], "--") == 0) {
        (*argc)--;
        (*argv)++;
    }
    return TRUE;
}

/* With SOURCE_DATE_EPOCH, neither the clock nor the time zone shows in any output. */
static GDateTime *current_time(GError **error)
{
    const char *epoch = g_getenv("SOURCE_DATE_EPOCH");
    gint64 seconds = 0;

    if (epoch == NULL || epoch[0] == '\0')
        return g_date_time_new_now_local();

    GDateTime *time =
        pf_parse_count(epoch, &seconds) ? g_date_time_new_from_unix_utc(seconds) : NULL;
    if (time == NULL)
        pf_fail(error, "SOURCE_DATE_EPOCH: expected seconds since 1970, found \"%s\"", epoch);
    return time;
}

gboolean pf_read_job_options(PfJobOptions *options, PfArena *arena, const char *date,
                             const char *label, const char *output, GError **error)
{
    GDateTime *now = current_time(error);
    if (now == NULL)
        return FALSE;
    pf_arena_own(arena, now, (GDestroyNotify)g_date_time_unref);

    g_autofree char *today = g_date_time_format(now, "%Y-%m-%d");
    PfIsoDate iso_date;
    if (!pf_parse_date(date != NULL ? date : today, &iso_date, error)) {
        g_prefix_error(error, "--date: ");
        return FALSE;
    }
    *options = (PfJobOptions){.date = pf_arena_copy(arena, iso_date.text),
                              .label = label,
                              .output = output,
                              .created = now};
    return TRUE;
}

/* Replaces @error if @path is data, for which a complaint about its syntax would be no help. */
static void point_to_report(const char *path, GError **error)
{
    g_autoptr(GPtrArray) files =
        g_file_test(path, G_FILE_TEST_IS_REGULAR)
            ? pf_find_files((const char *const[]){path, NULL}, &(PfSearch){0}, NULL)
            : NULL;
    const PfFormat *format =
        files != NULL && files->len == 1 ? pf_recognise(files->pdata[0]) : NULL;

    if (format == NULL && !g_file_test(path, G_FILE_TEST_IS_DIR))
        return;
    g_clear_error(error);
    pf_fail(error, "%s is %s%s, not a job file; try `perfolio report %s`", path,
            format != NULL ? format->name : "a folder", format != NULL ? " data" : "", path);
}

PfJob *pf_enter_job(const char *path, const char *date, const char *label, const char *output,
                    GError **error)
{
    g_autoptr(PfArena) arena = pf_arena_new();
    g_autofree char *here = g_get_current_dir();
    g_autofree char *absolute_output = output == NULL || g_path_is_absolute(output)
                                           ? g_strdup(output)
                                           : g_build_filename(here, output, NULL);
    PfJobOptions options;
    if (!pf_read_job_options(&options, arena, date, label, absolute_output, error))
        return NULL;

    g_autoptr(PfJob) job = pf_job_load(path, &options, error);
    g_autofree char *folder = g_path_get_dirname(path);
    if (job == NULL) {
        point_to_report(path, error);
    } else if (g_chdir(folder) != 0) {
        pf_fail_errno(error, "enter the folder", folder);
        return NULL;
    }
    return g_steal_pointer(&job);
}
