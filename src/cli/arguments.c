#include "cli/arguments.h"

#include "base/error.h"
#include "base/values.h"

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

PfJob *pf_enter_job(const char *path, const char *date, const char *label, const char *output,
                    GError **error)
{
    g_autoptr(GDateTime) now = current_time(error);
    if (now == NULL)
        return NULL;

    g_autofree char *today = g_date_time_format(now, "%Y-%m-%d");
    PfIsoDate iso_date;
    if (!pf_parse_date(date != NULL ? date : today, &iso_date, error)) {
        g_prefix_error(error, "--date: ");
        return NULL;
    }

    g_autofree char *here = g_get_current_dir();
    g_autofree char *absolute_output = output == NULL || g_path_is_absolute(output)
                                           ? g_strdup(output)
                                           : g_build_filename(here, output, NULL);
    PfJobOptions options = {iso_date.text, label, absolute_output, now};
    g_autoptr(PfJob) job = pf_job_load(path, &options, error);
    g_autofree char *folder = g_path_get_dirname(path);
    if (job != NULL && g_chdir(folder) != 0) {
        pf_fail_errno(error, "enter the folder", folder);
        return NULL;
    }
    return g_steal_pointer(&job);
}
