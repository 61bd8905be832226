/* The logs of Holoscan's data flow tracker: their job keys and their files. */
#include "formats/formats.h"

#include "formats/holoscan/flow_log.h"
#include "formats/holoscan/flow_piece.h"
#include "formats/holoscan/record.h"
#include "formats/holoscan/runs.h"
#include "formats/word_list.h"
#include "kinds/latency/kind.h"

#include <math.h>

#define LARGEST_COUNT 1e9

/* A message that reaches the leaf through several ports is logged for each, this close together. */
#define ONE_FRAME_NS 20e3

static const PfKey keys[] = {
    PF_TRIMMING_KEYS("10"),
    {"duplicate-window", PF_KEY_COUNT, "20",
     "the microseconds within which a repeated record is a duplicate", PF_WORDS("off"),
     .max = LARGEST_COUNT},
    {"budget", PF_KEY_NUMBERS, "16.7 33.3",
     "frame budgets in milliseconds; the share of samples above each is reported",
     .max = LARGEST_COUNT},
    {NULL},
};

static const PfTraffic messages = {
    .title = "Pipelines",
    .subject = "path",
    .sample = "sample",
    .stage = "operator",
    .method = "A latency runs from the start of a path's first operator to the end of its last. "
              "Duplicate records and each file's first and last records are dropped.",
    .shares_stages = TRUE,
    .is_pipeline = TRUE,
};

/* The runners keep their console output beside the logs. */
static void select_logs(PfSource *source)
{
    for (guint i = source->files->len; i > 0; i--) {
        const PfFile *file = source->files->pdata[i - 1];

        if (file->origin == PF_FOUND_IN_FOLDER &&
            (pf_file_is(file, "benchmark*") || pf_file_is(file, "console_*")))
            pf_source_skip_file(source, i - 1, NULL);
    }
}

static gboolean read_logs(PfSource *source, GError **error)
{
    PfLatencyLog *log = pf_latency_log_new(source, &messages);
    double window_us = pf_settings_number(source->settings, "duplicate-window");
    g_autoptr(GArray) budgets_ms = pf_settings_numbers(source->settings, "budget");

    for (guint i = 0; i < budgets_ms->len; i++)
        pf_latency_log_add_budget(log, g_array_index(budgets_ms, double, i));
    log->repeat_window_ns = ONE_FRAME_NS;
    pf_number_runs(source->files, log->run_of_file);
    if (!pf_flow_log_read(source, log, isnan(window_us) ? PF_KEEP_DUPLICATES : (gint64)window_us,
                          error))
        return FALSE;
    pf_warn_of_mixed_schedulers(source);
    return TRUE;
}

const PfFormat pf_format_holoscan = {
    .name = "holoscan",
    .description = "Data flow tracking logs from Holoscan",
    .kind = &pf_kind_latency,
    .keys = keys,
    .patterns = PF_WORDS("*.log", "*.jsonl"),
    .names_tell_programs = TRUE,
    .recognise = pf_flow_records_recognise,
    .select_files = select_logs,
    .read = read_logs,
};
