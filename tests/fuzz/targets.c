#include "fuzz/targets.h"

#include "formats/mantis/python/literal.h"
#include "history/tables.h"
#include "pipeline/formats.h"
#include "pipeline/run.h"
#include "pipeline/split.h"

#include <ftw.h>
#include <glib/gstdio.h>
#include <sqlite3.h>
#include <string.h>

#define OPEN_FOLDERS 8
#define THRESHOLD_PERCENT 3

char *pf_fuzz_folder_new(void)
{
    char *folder = g_dir_make_tmp("perfolio-fuzz-XXXXXX", NULL);

    g_assert(folder != NULL);
    return folder;
}

static int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                        G_GNUC_UNUSED int type, G_GNUC_UNUSED struct FTW *walk)
{
    return g_remove(path);
}

void pf_fuzz_folder_remove(const char *folder)
{
    nftw(folder, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

/* Returns: (transfer full): the path of @name, which no longer exists. */
static char *fresh_path(const PfFuzzTrial *trial, const char *name)
{
    char *path = g_build_filename(trial->folder, name, NULL);

    g_unlink(path);
    return path;
}

static char *write_file(const PfFuzzTrial *trial, const char *name, const char *bytes, size_t size)
{
    char *path = fresh_path(trial, name);

    if (!g_file_set_contents_full(path, bytes, (gssize)size, G_FILE_SET_CONTENTS_NONE, 0600, NULL))
        g_error("cannot write %s", path);
    return path;
}

static PfJob *load_job(const PfFuzzTrial *trial, const char *text, size_t size)
{
    g_autofree char *path = write_file(trial, "job.ini", text, size);
    g_autofree char *output = g_build_filename(trial->folder, "report", NULL);
    g_autoptr(GDateTime) created = g_date_time_new_from_unix_utc(0);
    g_autoptr(GError) error = NULL;
    PfJob *job = pf_job_load(path, &(PfJobOptions){"2026-01-31", NULL, output, created}, &error);

    g_assert((job == NULL) == (error != NULL));
    return job;
}

static gboolean validate_source(PfSettings *settings)
{
    const char *name = pf_settings_text(settings, "format");
    g_autoptr(GError) error = NULL;
    const PfFormat *format = pf_find_format(name != NULL ? name : "coz", &error);

    return format != NULL && pf_format_accept_keys(format, settings, &error) &&
           pf_settings_finish(settings, &error) && pf_split_check(settings, format, &error);
}

/* A fuzzed job may name any path or server, so it is validated and never planned or run. */
static gboolean validate_job(G_GNUC_UNUSED const PfFuzzTarget *target, const PfFuzzTrial *trial)
{
    g_autoptr(PfJob) job = load_job(trial, trial->bytes, trial->size);
    gboolean is_valid = job != NULL;

    for (guint i = 0; is_valid && i < job->sources->len; i++)
        is_valid = validate_source(job->sources->pdata[i]);
    return is_valid;
}

static GString *job_for(const PfFuzzTarget *target, const PfFuzzTrial *trial, const char *path)
{
    GString *text = g_string_new("[report]\n");
    g_autofree char *source = g_strdup_printf("format = %s\npath = %s\n%s\n", target->format, path,
                                              target->keys != NULL ? target->keys : "");

    if (trial->is_thorough) {
        g_autofree char *history = fresh_path(trial, "history.sqlite");

        g_string_append_printf(text, "history = %s\n[source before]\n%s", history, source);
        g_string_append_printf(text, "[source after]\nbaseline = before\n%s", source);
    } else {
        g_string_append_printf(text, "outputs = csv json\n[source only]\n%s", source);
    }
    return text;
}

/* Whatever the data, a report is written: at worst it says that the source failed. */
static gboolean report_on(const PfFuzzTarget *target, const PfFuzzTrial *trial, const char *path)
{
    g_autoptr(GString) text = job_for(target, trial, path);
    g_autoptr(PfJob) job = load_job(trial, text->str, text->len);
    g_autoptr(GError) error = NULL;
    g_autoptr(PfRun) run = pf_run_new(job, &error);

    if (run == NULL || !pf_run_execute(run, &error))
        g_error("no report: %s", error->message);

    const PfSource *source = run->sources->pdata[0];
    if (source->files->len > 0)
        pf_recognise(source->files->pdata[0]);
    return source->failure == NULL;
}

static gboolean report_on_file(const PfFuzzTarget *target, const PfFuzzTrial *trial)
{
    g_autofree char *path = write_file(trial, target->file_name, trial->bytes, trial->size);

    return report_on(target, trial, path);
}

/* Each line of the input is a row of the Record table: its type, a space and its JSON. */
static void write_spot_database(const char *path, const PfFuzzTrial *trial)
{
    g_autofree char *text = g_strndup(trial->bytes, trial->size);
    g_auto(GStrv) lines = g_strsplit(text != NULL ? text : "", "\n", -1);
    sqlite3 *database = NULL;
    sqlite3_stmt *insert = NULL;

    sqlite3_open(path, &database);
    sqlite3_exec(database,
                 "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN;"
                 "CREATE TABLE Record (id TEXT PRIMARY KEY, type TEXT, raw TEXT)",
                 NULL, NULL, NULL);
    sqlite3_prepare_v2(database,
                       "INSERT INTO Record VALUES (coalesce(CASE WHEN json_valid(?2) THEN "
                       "json_extract(?2, '$.id') END, 'broken'), ?1, ?2)",
                       -1, &insert, NULL);
    for (char **line = lines; *line != NULL; line++) {
        const char *space = strchr(*line, ' ');
        if (space == NULL)
            continue;

        sqlite3_bind_text(insert, 1, *line, (int)(space - *line), SQLITE_STATIC);
        sqlite3_bind_text(insert, 2, space + 1, -1, SQLITE_STATIC);
        sqlite3_step(insert);
        sqlite3_reset(insert);
    }
    sqlite3_finalize(insert);
    sqlite3_exec(database, "COMMIT", NULL, NULL, NULL);
    sqlite3_close(database);
}

static gboolean report_on_spot_rows(const PfFuzzTarget *target, const PfFuzzTrial *trial)
{
    g_autofree char *path = fresh_path(trial, target->file_name);

    write_spot_database(path, trial);
    return report_on(target, trial, path);
}

static gboolean parse_literal(G_GNUC_UNUSED const PfFuzzTarget *target, const PfFuzzTrial *trial)
{
    g_autoptr(PfObjectPool) pool = pf_object_pool_new();
    g_autoptr(GString) text = g_string_new_len(trial->bytes, (gssize)trial->size);
    g_autoptr(GError) error = NULL;
    const PfObject *value = pf_literal_parse(pool, text->str, text->len, &error);

    g_assert((value == NULL) == (error != NULL));
    if (value != NULL)
        g_free(pf_object_describe(value));
    return value != NULL;
}

/* What is imported can be listed and judged, and its export can be imported again. */
static gboolean import_history(const PfFuzzTarget *target, const PfFuzzTrial *trial)
{
    g_autofree char *csv = write_file(trial, target->file_name, trial->bytes, trial->size);
    g_autofree char *history = fresh_path(trial, "history.sqlite");
    g_autoptr(GString) tables = g_string_new(NULL);
    g_autoptr(GString) exported = g_string_new(NULL);
    g_autoptr(GError) error = NULL;

    if (!pf_history_import(history, csv, &error))
        return FALSE;
    if (!pf_history_list(history, tables, &error) ||
        !pf_history_steps(history, THRESHOLD_PERCENT, tables, &error) ||
        !pf_history_export(history, exported, NULL, &error))
        g_error("an imported history cannot be read: %s", error->message);

    g_autofree char *again = write_file(trial, "exported.csv", exported->str, exported->len);
    if (!pf_history_import(history, again, &error))
        g_error("an export cannot be imported: %s", error->message);
    return TRUE;
}

const PfFuzzTarget pf_fuzz_targets[] = {
    {"job", validate_job},
    {"coz", report_on_file, "coz", "profile.coz"},
    {"rocprof-json", report_on_file, "rocprof-sys", "experiments.json"},
    {"holoscan", report_on_file, "holoscan", "logger.log", "skip-first = 1\ndiscard-last = 1"},
    {"gpu-utilization", report_on_file, "gpu-utilization", "gpu_utilization_1.csv"},
    {"requests", report_on_file, "requests", "results.csv", "unit = ms"},
    {"otlp", report_on_file, "otlp", "traces.jsonl"},
    {"mantis-csv", report_on_file, "mantis", "runs.csv"},
    {"mantis-json", report_on_file, "mantis", "runs.json"},
    {"pickle", report_on_file, "mantis", "runs.pkl"},
    {"literal", parse_literal},
    {"cali", report_on_file, "caliper", "profile.cali", "per-rank = yes"},
    {"json-split", report_on_file, "caliper", "profile.json", "per-rank = yes"},
    {"spot-rows", report_on_spot_rows, "spot", "runs.sqlite"},
    {"perf-script", report_on_file, "perf-script", "perf.txt"},
    {"pprof", report_on_file, "pprof", "cpu.pb"},
    {"folded", report_on_file, "folded", "stacks.txt", "unit = samples"},
    {"google-benchmark", report_on_file, "google-benchmark", "results.json"},
    {"go-bench", report_on_file, "go-bench", "results.txt"},
    {"jmh", report_on_file, "jmh", "results.json"},
    {"pytest-benchmark", report_on_file, "pytest-benchmark", "results.json"},
    {"hyperfine", report_on_file, "hyperfine", "results.json"},
    {"table", report_on_file, "table", "results.csv"},
    {"history-import", import_history, NULL, "values.csv"},
    {NULL},
};
