/* k6's CSV output: a row for each value of each metric. A request is several adjacent rows. */
#include "formats/requests/dialect.h"

#include <string.h>

#define REQUEST_PREFIX "http_req"

static const char *const required[] = {"metric_name", "timestamp", "metric_value", NULL};

/* The metrics http_req_PHASE. Connecting is outside the duration. */
static const char *const phases[] = {"sending", "waiting", "receiving"};

typedef struct {
    int metric, time, value, name, url, method, expected; /* columns */
    gboolean is_open;                                     /* more rows of the request may follow */
    PfRequest request;
    GString *subject;
    double spans_ns[G_N_ELEMENTS(phases)];
} Reader;

static gboolean recognise(const GString *head)
{
    return pf_has_headings(head, required);
}

static gboolean end_request(PfRequestFile *file, Reader *self, GError **error)
{
    if (!self->is_open)
        return TRUE;
    self->is_open = FALSE;
    return pf_add_request(file, &self->request, error);
}

/* The subject is "METHOD NAME", or only the name for a GET. */
static void name_request(Reader *self, const PfCsv *csv)
{
    const char *method = pf_csv_cell(csv, self->method);
    const char *name = pf_csv_cell(csv, self->name);

    if (name[0] == '\0')
        name = pf_csv_cell(csv, self->url);
    g_string_truncate(self->subject, 0);
    if (method[0] != '\0' && g_ascii_strcasecmp(method, "GET") != 0 &&
        !g_str_has_prefix(name, method))
        g_string_append_c(g_string_append(self->subject, method), ' ');
    g_string_append(self->subject, name[0] != '\0' ? name : "(no name)");
}

static gboolean begin_request(Reader *self, PfCsv *csv, GError **error)
{
    gboolean is_expected = TRUE;
    double latency_ns = 0;

    if (!pf_cell_duration(csv, self->value, PF_MS_NS, &latency_ns, error))
        return FALSE;
    if (pf_csv_cell(csv, self->expected)[0] != '\0' &&
        !pf_cell_flag(csv, self->expected, &is_expected, error))
        return FALSE;
    name_request(self, csv);
    memset(self->spans_ns, 0, sizeof self->spans_ns);
    self->request = (PfRequest){
        .subject = self->subject->str,
        .line = pf_csv_line(csv),
        .start_ns = pf_timestamp_ns(pf_csv_cell(csv, self->time)),
        .latency_ns = latency_ns,
        .has_failed = !is_expected,
        .adds_to_total = TRUE,
        .span_names = phases,
        .spans_ns = self->spans_ns,
        .span_count = G_N_ELEMENTS(phases),
    };
    self->is_open = TRUE;
    return TRUE;
}

static gboolean add_to_request(Reader *self, PfCsv *csv, const char *metric, GError **error)
{
    double failed = 0;

    for (size_t i = 0; i < G_N_ELEMENTS(phases); i++) {
        if (g_ascii_strcasecmp(metric, phases[i]) == 0)
            return pf_cell_duration(csv, self->value, PF_MS_NS, &self->spans_ns[i], error);
    }
    if (g_ascii_strcasecmp(metric, "failed") == 0 &&
        !pf_csv_number(csv, self->value, &failed, error))
        return FALSE;
    self->request.has_failed |= failed != 0;
    return TRUE;
}

static gboolean read_row(PfRequestFile *file, PfCsv *csv, gpointer data, GError **error)
{
    Reader *self = data;
    const char *metric = pf_csv_cell(csv, self->metric);

    if (g_ascii_strncasecmp(metric, REQUEST_PREFIX, strlen(REQUEST_PREFIX)) != 0)
        return TRUE;
    metric += strlen(REQUEST_PREFIX);
    if (metric[0] != '_')
        return end_request(file, self, error);
    if (g_ascii_strcasecmp(metric, "_duration") == 0)
        return end_request(file, self, error) && begin_request(self, csv, error);
    return !self->is_open || add_to_request(self, csv, metric + 1, error);
}

static gboolean read_metrics(PfRequestFile *file, GError **error)
{
    g_autoptr(PfCsv) csv = pf_csv_open(file->path, required, error);
    if (csv == NULL)
        return FALSE;

    g_autoptr(GString) subject = g_string_new(NULL);
    Reader self = {
        .metric = pf_csv_column(csv, "metric_name"),
        .time = pf_csv_column(csv, "timestamp"),
        .value = pf_csv_column(csv, "metric_value"),
        .name = pf_csv_column(csv, "name"),
        .url = pf_csv_column(csv, "url"),
        .method = pf_csv_column(csv, "method"),
        .expected = pf_csv_column(csv, "expected_response"),
        .subject = subject,
    };
    file->tells_failures = TRUE;
    return pf_read_request_rows(file, csv, read_row, &self, error) &&
           (end_request(file, &self, error) || pf_csv_blame(csv, error));
}

const PfRequestDialect pf_dialect_k6 = {.recognise = recognise, .read = read_metrics};
