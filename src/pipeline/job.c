#include "pipeline/job.h"

#include "base/error.h"
#include "base/stable_name.h"
#include "base/words.h"
#include "io/files.h"
#include "io/staging.h"
#include "job/ini_file.h"
#include "pipeline/outputs.h"
#include "verdict/acceptance.h"
#include "verdict/limit.h"

#include <string.h>

#define LARGEST_TOP 200

const PfKey pf_report_keys[] = {
    {"title", PF_KEY_FREE_TEXT, "Profiler results", "the report's title"},
    {"description", PF_KEY_FREE_TEXT, NULL, "a paragraph under the title"},
    {"label", PF_KEY_TEXT, NULL, "what was measured, such as a commit; `--label` outranks it"},
    {"output", PF_KEY_TEXT, "report", "the folder to write to"},
    {"top", PF_KEY_COUNT, "12", "how many of anything to draw", .min = 1, .max = LARGEST_TOP},
    {"threshold", PF_KEY_PERCENT, "3", "the smallest change that counts"},
    {"commit-url", PF_KEY_TEXT, NULL,
     "the address of a range of commits, with `{from}` and `{to}` in it for two labels"},
    {"history", PF_KEY_TEXT, NULL,
     "an SQLite file in which each night is recorded, and judged against those before it"},
    {NULL},
};

const PfKey pf_source_keys[] = {
    {"format", PF_KEY_TEXT, NULL, "the name of the format; without it, the content tells"},
    {"path", PF_KEY_TEXT, NULL, "a file, folder or glob", .repeats = TRUE},
    {"split-by", PF_KEY_TEXT, NULL,
     "make several sources, named NAME/VALUE: one for each file if it is `file`, for each match of "
     "a regular expression's first group in the paths, or, for call trees, for each combination of "
     "the metadata that it names"},
    {"latest", PF_KEY_COUNT, NULL, "read only this many matches, those that were modified last",
     .min = 1},
    {"max-age", PF_KEY_DURATION, NULL, "fail if the newest file is older than this"},
    {"baseline", PF_KEY_TEXT, NULL,
     "the source to judge against; or `earlier-runs`, where the source holds the runs of many "
     "nights"},
    {"watch", PF_KEY_TEXT, NULL,
     "the metrics to judge in place of the usual ones, as globs separated by spaces"},
    {"unwatch", PF_KEY_TEXT, NULL, "a subject, or a glob of subjects, that is shown but not judged",
     .repeats = TRUE},
    {"threshold", PF_KEY_PERCENT, NULL, "the smallest change that counts; by default the report's"},
    {"since", PF_KEY_DATE, NULL,
     "judge only against the history from this date on, such as a new machine's first"},
    {NULL},
};

static gboolean check_commit_url(const PfSettings *section, GError **error)
{
    const char *url = pf_settings_text(section, "commit-url");

    if (url == NULL)
        return TRUE;
    if (!g_regex_match_simple("^https?://[^/@]+/", url, G_REGEX_CASELESS, 0) ||
        strstr(url, "{to}") == NULL)
        return pf_settings_fail(section, "commit-url", error,
                                "commit-url: expected an address without a user or password, such "
                                "as https://host/project/compare/{from}...{to}");
    return TRUE;
}

static gboolean take_report(PfJob *job, PfSettings *section, GError **error)
{
    if (section->name[0] != '\0')
        return pf_settings_fail(section, NULL, error, "[report] takes no name; use \"title\"");
    job->report = section;
    return pf_settings_accept(section, pf_report_keys, error) &&
           pf_settings_accept(section, pf_output_keys, error) &&
           pf_settings_finish(section, error) && check_commit_url(section, error);
}

static gboolean take_section(PfJob *job, PfSettings *section, GError **error)
{
    static const char *const types[] = {"report", "source", "limit", "accept", NULL};

    if (!g_strv_contains(types, section->type)) {
        g_autofree char *excerpt = pf_excerpt(section->type, -1);
        g_autofree char *mend = pf_suggest(section->type, types);
        return pf_settings_fail(section, NULL, error, "%s is not a kind of section; %s", excerpt,
                                mend);
    }
    if (strcmp(section->type, "report") == 0)
        return take_report(job, section, error);
    if (section->name[0] == '\0')
        return pf_settings_fail(section, NULL, error, "the section needs a name: [%s NAME]",
                                section->type);

    if (strcmp(section->type, "limit") == 0) {
        g_ptr_array_add(job->limits, section);
        return pf_limit_validate(section, error);
    }
    if (strcmp(section->type, "accept") == 0) {
        g_ptr_array_add(job->acceptances, section);
        return pf_acceptance_validate(section, error);
    }
    g_ptr_array_add(job->sources, section);
    if (!pf_settings_accept(section, pf_source_keys, error))
        return FALSE;

    g_autofree const char **paths = pf_settings_all(section, "path");
    return !pf_has_url(paths) ||
           pf_settings_fail(section, "path", error,
                            "path: this is a URL; a Spot database goes in \"url\"");
}

PfJob *pf_job_new(const char *file_name, const PfJobOptions *options)
{
    PfJob *self = g_new0(PfJob, 1);

    self->arena = pf_arena_new();
    self->file_name = pf_arena_copy(self->arena, file_name);
    self->date = pf_arena_copy(self->arena, options->date);
    self->label = pf_arena_copy(self->arena, options->label);
    self->output = pf_arena_copy(self->arena, options->output);
    self->created = g_date_time_ref(options->created);
    self->sources = pf_arena_list(self->arena);
    self->limits = pf_arena_list(self->arena);
    self->acceptances = pf_arena_list(self->arena);
    return self;
}

gboolean pf_job_take_sections(PfJob *self, const GPtrArray *sections, GError **error)
{
    for (guint i = 0; i < sections->len; i++) {
        if (!take_section(self, sections->pdata[i], error))
            return FALSE;
    }
    return self->report != NULL ||
           take_report(self,
                       pf_settings_new(self->arena, self->file_name, 1, "report", "", self->date),
                       error);
}

PfJob *pf_job_load(const char *path, const PfJobOptions *options, GError **error)
{
    g_autoptr(PfJob) self = pf_job_new(pf_base_name(path), options);
    const GPtrArray *sections = pf_ini_file_read(self->arena, path, self->date, error);

    if (sections == NULL || !pf_job_take_sections(self, sections, error))
        return NULL;
    if (self->sources->len == 0) {
        pf_fail(error, "%s:1: the job has no [source NAME]; `perfolio init PATH` writes one", path);
        return NULL;
    }
    if (self->label == NULL)
        self->label = pf_settings_text(self->report, "label");
    if (self->output == NULL)
        self->output = pf_settings_text(self->report, "output");
    return g_steal_pointer(&self);
}

void pf_job_free(PfJob *self)
{
    g_date_time_unref(self->created);
    pf_arena_free(self->arena);
    g_free(self);
}

double pf_job_threshold(const PfJob *job, const PfSource *source)
{
    return pf_settings_number(pf_settings_has(source->settings, "threshold") ? source->settings
                                                                             : job->report,
                              "threshold");
}

gboolean pf_job_has_reference(const PfJob *job)
{
    for (guint i = 0; i < job->sources->len; i++) {
        if (pf_settings_has(job->sources->pdata[i], "baseline"))
            return TRUE;
    }
    return job->limits->len > 0 || pf_settings_has(job->report, "history");
}

char *pf_job_days_ago(const PfJob *job, int days)
{
    g_autoptr(GDateTime) then = g_date_time_add_days(job->created, -days);

    return g_date_time_format(then, "%F");
}

gboolean pf_job_is_live(const PfJob *job)
{
    g_autofree char *today = pf_job_days_ago(job, 0);
    g_autofree char *yesterday = pf_job_days_ago(job, 1);

    return g_str_equal(job->date, today) || g_str_equal(job->date, yesterday);
}

char *pf_job_name_in(const PfJob *job, const char *folder)
{
    g_autofree char *way = pf_way_between(folder, ".");
    g_autofree char *identity = g_build_filename(way, job->file_name, NULL);

    return pf_stable_name(job->file_name, identity);
}

void pf_job_hide_folder(const PfJob *job)
{
    const GPtrArray *const lists[] = {job->sources, job->limits, job->acceptances};

    job->report->file = job->file_name;
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++) {
        for (guint j = 0; j < lists[i]->len; j++)
            ((PfSettings *)lists[i]->pdata[j])->file = job->file_name;
    }
}
