/* A job file, read and validated. Its paths are relative to the working directory, which the
 * caller sets to the job file's folder before any of them is used. */
#pragma once

#include "report/source.h"

/* The outputs add keys to [report], and a source's format and kind add theirs. */
extern const PfKey pf_report_keys[];
extern const PfKey pf_source_keys[];

/* What the command line and the environment add to the job file. */
typedef struct {
    const char *date;   /* YYYY-MM-DD */
    const char *label;  /* (nullable) */
    const char *output; /* (nullable) */
    GDateTime *created;
} PfJobOptions;

typedef struct {
    PfArena *arena;
    const char *file_name;
    const char *date;
    const char *label;  /* (nullable) */
    const char *output; /* (nullable): without it, the job is judged and nothing is written */
    GDateTime *created;
    gboolean skips_recording; /* it is judged against the history, which stays as it is */
    PfSettings *report;
    GPtrArray *sources;     /* PfSettings; a format's own keys are validated once it is known */
    GPtrArray *limits;      /* PfSettings */
    GPtrArray *acceptances; /* PfSettings */
} PfJob;

/* Returns: (transfer full): a job that has no sections yet. */
PfJob *pf_job_new(const char *file_name, const PfJobOptions *options);

/* Validates the PfSettings @sections, which are all that the job has. */
gboolean pf_job_take_sections(PfJob *self, const GPtrArray *sections, GError **error);

/* Returns: (transfer full) (nullable): the job, or NULL with @error set. */
PfJob *pf_job_load(const char *path, const PfJobOptions *options, GError **error);
void pf_job_free(PfJob *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PfJob, pf_job_free)

/* Returns: the smallest change of @source that counts, in percent. */
double pf_job_threshold(const PfJob *job, const PfSource *source);

/* Returns: whether it has a limit, a baseline or a history. */
gboolean pf_job_has_reference(const PfJob *job);

/* Returns: (transfer full): the date so many @days before the job was started. */
char *pf_job_days_ago(const PfJob *job, int days);

/* Returns: whether it is dated today, or yesterday as a job that runs at night may be. Otherwise
 * somebody is playing back another night, and knows the state of its files. */
gboolean pf_job_is_live(const PfJob *job);

/* A job is known by the way from an existing @folder to its file, which no edit changes and no
 * other job shares. Returns: (transfer full): a name for the files that it keeps there. */
char *pf_job_name_in(const PfJob *job, const char *folder);

/* From now on messages name the job file without its folder, as they may be published. */
void pf_job_hide_folder(const PfJob *job);
