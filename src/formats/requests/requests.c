/* The results of load tests, a request a row: which tool wrote a file, and its job keys. */
#include "formats/formats.h"

#include "base/error.h"
#include "base/parallel.h"
#include "formats/damage.h"
#include "formats/requests/dialect.h"
#include "formats/word_list.h"
#include "io/input.h"
#include "kinds/latency/kind.h"
#include "report/quantity.h"

#include <math.h>
#include <string.h>

static const PfKey keys[] = {
    {"unit", PF_KEY_CHOICE, NULL, "the unit of a plain list of latencies; other files state theirs",
     PF_WORDS("s", "ms", "us", "ns")},
    PF_TRIMMING_KEYS("0"),
    {NULL},
};

static const PfTraffic requests = {
    .title = "Load tests",
    .subject = "request",
    .sample = "request",
    .stage = "phase",
    .method = "A load test's latencies include those of its failed requests. The phase \"waiting\" "
              "ends with the first byte of the response.",
};

static const PfRequestDialect *const tables[] = {&pf_dialect_jmeter, &pf_dialect_k6,
                                                 &pf_dialect_hey};

/* Files that users are likely to try, and why they cannot be read. */
static const struct {
    const char *pattern, *reason;
} refusals[] = {
    {"\\A\\s*(<\\?xml[^>]*>\\s*)?(<[?!][^>]*>\\s*)*<testResults\\b",
     "is JMeter's XML, which is not read; run JMeter with "
     "-Jjmeter.save.saveservice.output_format=csv"},
    {"(?m)^#\\[Histogram log format version|^\"StartTimestamp\",\"Interval_Length\"|"
     "^[\\w=,.]+,HIST[A-Za-z0-9+/]{8}|^[ \"]*Value[ \",]+Percentile[ \",]+TotalCount",
     "is from HdrHistogram, whose logs are not read, since they hold no single requests; log each "
     "latency on a line of its own"},
};

/* Returns: (nullable): why a file that starts with @head is not read. */
static const char *find_refusal(const GString *head)
{
    if (strstr(head->str, "<testResults") == NULL && strstr(head->str, "HIST") == NULL &&
        strstr(head->str, "Histogram") == NULL && strstr(head->str, "TotalCount") == NULL)
        return NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(refusals); i++) {
        if (g_regex_match_simple(refusals[i].pattern, head->str, G_REGEX_RAW, 0))
            return refusals[i].reason;
    }
    return NULL;
}

/* Returns: (nullable): NULL if @head is none of the tools' tables. */
static const PfRequestDialect *find_table(const GString *head)
{
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++) {
        if (tables[i]->recognise(head))
            return tables[i];
    }
    return NULL;
}

/* Any folder may hold a list of numbers, so one counts only where the job names it. */
static gboolean recognise(const PfFile *file, const GString *head)
{
    return find_table(head) != NULL || find_refusal(head) != NULL ||
           (file->origin != PF_FOUND_IN_FOLDER && pf_dialect_list.recognise(head));
}

/* An empty file is a run that died, and one that cannot be read must say so. */
static gboolean holds_results(const PfSource *source, const PfFile *file)
{
    if (file->origin != PF_FOUND_IN_FOLDER || pf_file_is(file, "*.jtl"))
        return TRUE;

    g_autoptr(GString) head = pf_read_head(file->path, PF_HEAD_BYTES, NULL);
    return head == NULL || head->len == 0 || recognise(file, head) ||
           (pf_settings_has(source->settings, "unit") && pf_dialect_list.recognise(head));
}

/* A test's folder also holds its input data and summaries. If it holds nothing else, reading says
 * what is wrong. */
static void select_results(PfSource *source)
{
    guint count = source->files->len;
    g_autofree gboolean *is_wanted = g_new(gboolean, count);
    gboolean has_wanted = FALSE;

    for (guint i = 0; i < count; i++) {
        is_wanted[i] = holds_results(source, source->files->pdata[i]);
        has_wanted |= is_wanted[i];
    }
    for (guint i = count; has_wanted && i > 0; i--) {
        if (!is_wanted[i - 1])
            pf_source_skip_file(source, i - 1, "not a table of requests");
    }
}

static gboolean fail_unknown_table(const char *path, GError **error)
{
    /* Opening it names a wrong encoding. */
    g_autoptr(PfInput) input = pf_input_open(path, error);

    return input != NULL &&
           pf_fail(error,
                   "%s:1: expected the header of JMeter (timeStamp,elapsed,label), k6 "
                   "(metric_name,timestamp,metric_value) or hey (response-time,DNS+dialup), or "
                   "a plain list of numbers and the key \"unit\"",
                   path);
}

static gboolean read_file(size_t index, gpointer files, GError **error)
{
    /* It works on a copy, since neighbours in the array would share cache lines between threads. */
    PfRequestFile file = g_array_index((GArray *)files, PfRequestFile, index);
    g_autoptr(GString) head = pf_read_head(file.path, PF_HEAD_BYTES, error);
    if (head == NULL)
        return FALSE;
    if (strspn(head->str, " \t\r\n") == head->len && head->len < PF_HEAD_BYTES)
        return TRUE;

    const PfRequestDialect *dialect = find_table(head);
    const char *refusal = find_refusal(head);
    if (dialect == NULL && refusal != NULL)
        return pf_fail(error, "%s %s", file.path, refusal);
    if (dialect == NULL && isnan(file.unit_ns) && !pf_dialect_list.recognise(head))
        return fail_unknown_table(file.path, error);

    file.head = head;
    gboolean is_read = (dialect != NULL ? dialect : &pf_dialect_list)->read(&file, error);
    file.head = NULL;
    g_array_index((GArray *)files, PfRequestFile, index) = file;
    return is_read;
}

static void clear_file(gpointer file)
{
    pf_request_batch_free(((PfRequestFile *)file)->batch);
}

static GArray *list_files(const PfSource *source)
{
    GArray *files = g_array_new(FALSE, FALSE, sizeof(PfRequestFile));
    const char *unit = pf_settings_text(source->settings, "unit");

    g_array_set_clear_func(files, clear_file);
    for (guint i = 0; i < source->files->len; i++) {
        PfRequestFile file = {
            .path = ((const PfFile *)source->files->pdata[i])->path,
            .file = i,
            .unit_ns = unit != NULL ? round(pf_unit_factor(unit, "ns")) : NAN,
            .batch = pf_request_batch_new(),
        };

        g_array_append_val(files, file);
    }
    return files;
}

static gboolean read_requests(PfSource *source, GError **error)
{
    PfLatencyLog *log = pf_latency_log_new(source, &requests);
    g_autoptr(GArray) files = list_files(source);
    size_t cut_lines = 0;

    if (!pf_parallel_for(files->len, read_file, files, error))
        return FALSE;
    for (guint i = 0; i < files->len; i++) {
        const PfRequestFile *file = &g_array_index(files, PfRequestFile, i);

        pf_latency_log_add_batch(log, file->batch);
        log->resolution_ns = MAX(log->resolution_ns, file->resolution_ns);
        log->tells_failures |= file->tells_failures;
        log->omits_unanswered |= file->omits_unanswered;
        cut_lines += file->cut_line > 0;
        if (file->cut_line > 0)
            pf_warn_of_cut_line(source, file->path, file->cut_line);
        if (file->request_count == 0)
            pf_source_warn(source, "%s holds no request", file->path);
    }
    pf_latency_log_count(log, "truncated_lines", cut_lines);
    return log->subjects->len > 0 || pf_fail_for_lack_of(source, "request", error);
}

const PfFormat pf_format_requests = {
    .name = "requests",
    .description = "Request latencies from JMeter, k6 or hey, or a plain list",
    .kind = &pf_kind_latency,
    .keys = keys,
    .patterns = PF_WORDS("*.jtl", "*.csv", "*.tsv", "*.txt"),
    .names_tell_programs = TRUE,
    .recognise = recognise,
    .select_files = select_results,
    .read = read_requests,
};
