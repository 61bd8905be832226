/* OpenTelemetry traces in OTLP's JSON: their files, their runs, and what is said of their damage.
 */
#include "formats/formats.h"

#include "base/names.h"
#include "base/words.h"
#include "formats/damage.h"
#include "formats/otlp/span_files.h"
#include "formats/word_list.h"
#include "io/input.h"
#include "kinds/latency/kind.h"

/* What the Collector's file exporter adds to the name of a file that it rotates. */
#define ROTATION_MARK                                                                              \
    "-\\d{4}-\\d\\d-\\d\\dT\\d\\d-\\d\\d-\\d\\d\\.\\d{3}(-size|-time)?(?=(\\.\\w+)?$)"

static const PfKey keys[] = {
    PF_TRIMMING_KEYS("0"),
    {NULL},
};

static const PfTraffic traces = {
    .title = "Traces",
    .subject = "request",
    .sample = "request",
    .stage = "span",
    .method = "A traced request is a root span. Its parts are the spans on its critical path, each "
              "without its children there; one may overlap the next by 1 ms.",
    .shares_stages = TRUE,
    .may_be_sampled = TRUE,
};

/* The exporter's metrics and logs lie beside its traces. An empty file is a run that died. */
static void select_traces(PfSource *source)
{
    for (guint i = source->files->len; i > 0 && source->files->len > 1; i--) {
        const PfFile *file = source->files->pdata[i - 1];
        if (file->origin != PF_FOUND_IN_FOLDER)
            continue;

        g_autoptr(GString) head = pf_read_head(file->path, PF_HEAD_BYTES, NULL);
        if (head != NULL && head->len > 0 && !pf_otlp_recognise(file, head))
            pf_source_skip_file(source, i - 1, "holds no traces");
    }
}

/* A file and those that were rotated out of it are one run. */
static void number_runs(const GPtrArray *files, guint *run_of_file)
{
    g_autoptr(GRegex) mark = g_regex_new(ROTATION_MARK, G_REGEX_RAW, 0, NULL);
    g_autoptr(PfNames) runs = pf_names_new();

    for (guint i = 0; i < files->len; i++) {
        g_autofree char *name = g_regex_replace_literal(
            mark, ((const PfFile *)files->pdata[i])->plain_path, -1, 0, "", 0, NULL);

        run_of_file[i] = pf_names_add(runs, name);
    }
}

static void warn_of_damage(PfSource *source, const PfTraceCounts *counts)
{
    if (counts->duplicates > 0)
        pf_source_warn(source, "left out %zu span%s that had been sent before", counts->duplicates,
                       pf_plural(counts->duplicates));
    if (counts->strays > 0)
        pf_source_warn(source,
                       "the time of %zu span%s outside the parent's goes to the parent: a host's "
                       "clock is off, or the parent did not wait",
                       counts->strays, pf_plural(counts->strays));
    if (!counts->has_roots)
        pf_source_warn(source, "no trace has a root span, so the topmost spans are the requests");
    else if (counts->orphans > 0)
        pf_source_warn(source,
                       "left out %zu orphan span%s, whose parent is not in the files; %zu trace%s "
                       "had no root",
                       counts->orphans, pf_plural(counts->orphans), counts->rootless_traces,
                       pf_plural(counts->rootless_traces));
    if (counts->has_roots && counts->rootless_traces > counts->requests)
        pf_source_unjudged(source,
                           "most of its traces (%zu) have no root span, and are left out; export "
                           "the spans of their caller too",
                           counts->rootless_traces);
}

static void count_spans(PfLatencyLog *log, const PfTraceCounts *counts, size_t cut_lines)
{
    pf_latency_log_count(log, "count", counts->requests);
    pf_latency_log_count(log, "errors", counts->failures);
    pf_latency_log_count(log, "spans", counts->spans);
    pf_latency_log_count(log, "duplicate_spans", counts->duplicates);
    pf_latency_log_count(log, "orphan_spans", counts->orphans);
    pf_latency_log_count(log, "stray_spans", counts->strays);
    pf_latency_log_count(log, "traces_without_root", counts->rootless_traces);
    pf_latency_log_count(log, "truncated_lines", cut_lines);
}

static gboolean read_traces(PfSource *source, GError **error)
{
    PfLatencyLog *log = pf_latency_log_new(source, &traces);
    g_autoptr(PfOpenTraces) open = pf_open_traces_new(source, log, TRUE);
    gint earlier_warnings = (gint)source->warnings->len;
    PfTraceCounts counts = {0};
    size_t cut_lines = 0;

    log->tells_failures = log->is_unordered = TRUE;
    number_runs(source->files, log->run_of_file);

    gboolean is_read = pf_read_span_files(source, open, &cut_lines, error);
    if (pf_open_traces_closed_too_early(open)) {
        g_clear_error(error);
        g_ptr_array_set_size(source->warnings, earlier_warnings);
        pf_open_traces_free(open);
        open = pf_open_traces_new(source, log, FALSE);
        is_read = pf_read_span_files(source, open, &cut_lines, error);
    }
    if (!is_read || !pf_open_traces_finish(open, &counts, error))
        return FALSE;
    if (counts.requests == 0)
        return pf_fail_for_lack_of(
            source, cut_lines > 0 ? "line that is not cut off, and so no trace" : "trace", error);
    warn_of_damage(source, &counts);
    count_spans(log, &counts, cut_lines);
    return TRUE;
}

const PfFormat pf_format_otlp = {
    .name = "otlp",
    .description = "OpenTelemetry traces in OTLP's JSON",
    .kind = &pf_kind_latency,
    .keys = keys,
    .patterns = PF_WORDS("*.json", "*.jsonl", "*.ndjson"),
    .recognise = pf_otlp_recognise,
    .select_files = select_traces,
    .read = read_traces,
};
