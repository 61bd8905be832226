/* The two formats of Holoscan's flow benchmarking: their job keys and their files. */
#include "formats/formats.h"

#include "formats/holoscan/record.h"
#include "kinds/latency/analysis/measurements.h"
#include "kinds/latency/kind.h"
#include "kinds/latency/model.h"
#include "kinds/utilization/kind.h"
#include "kinds/utilization/model.h"

#define LARGEST_COUNT 1e9

static const PfKey holoscan_keys[] = {
    {"skip-first", PF_KEY_COUNT, "10", "records to drop at the start of each file and path",
     .max = LARGEST_COUNT},
    {"discard-last", PF_KEY_COUNT, "10", "records to drop at the end of each file and path",
     .max = LARGEST_COUNT},
    {"percentiles", PF_KEY_NUMBERS, "90 95 99 99.9", "the percentiles to report", .max = 100},
    {"duplicate-window", PF_KEY_COUNT, "20",
     "microseconds within which a repeated record is a duplicate, or off",
     (const char *const[]){"off", NULL}, .max = LARGEST_COUNT},
    {"budget", PF_KEY_NUMBERS, "16.7 33.3", "frame budgets in milliseconds", .max = LARGEST_COUNT},
    {NULL},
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

static gboolean recognise_log(G_GNUC_UNUSED const PfFile *file, const GString *head)
{
    return pf_flow_records_recognise(head);
}

const PfFormat pf_format_holoscan = {
    .name = "holoscan",
    .description = "Data flow tracking logs from Holoscan",
    .kind = &pf_kind_latency,
    .keys = holoscan_keys,
    .patterns = (const char *const[]){"*.log", "*.jsonl", NULL},
    .names_tell_programs = TRUE,
    .recognise = recognise_log,
    .select_files = select_logs,
    .read = pf_latency_profile_read,
};

const PfFormat pf_format_gpu = {
    .name = "gpu-utilization",
    .description = "GPU utilisation from Holoscan's benchmark runners",
    .kind = &pf_kind_utilization,
    .patterns = (const char *const[]){PF_GPU_FILE_PATTERN, NULL},
    .recognise = pf_gpu_recognise,
    .read = pf_gpu_read,
};
