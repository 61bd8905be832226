/* hey's CSV output: a row for each request that got a response, in seconds. */
#include "formats/requests/dialect.h"

#include "formats/word_list.h"

#include <math.h>

#define RESOLUTION_NS 1e5
#define FIRST_ERROR_STATUS 400
#define PHASE_CONNECTING 0

static const char *const required[] = {"response-time", "status-code", NULL};
static const char *const phases[] = {"connecting", "sending", "waiting", "receiving"};
static const char *const phase_headings[] = {"DNS+dialup", "Request-write", "Response-delay",
                                             "Response-read"};

typedef struct {
    int latency, status, offset;
    int phases[G_N_ELEMENTS(phases)];
} Columns;

/* Other tools' tables have a response time and a status too, but in other units. */
static gboolean recognise(const GString *head)
{
    return pf_has_headings(head, PF_WORDS("response-time", "DNS+dialup"));
}

static gboolean read_row(PfRequestFile *file, PfCsv *csv, gpointer data, GError **error)
{
    const Columns *columns = data;
    double spans_ns[G_N_ELEMENTS(phases)];
    double status = 0;
    PfRequest request = {
        .subject = PF_WHOLE_SOURCE,
        .line = pf_csv_line(csv),
        .start_ns = NAN,
        .span_names = phases,
        .spans_ns = spans_ns,
        .span_count = G_N_ELEMENTS(phases),
    };

    if (!pf_cell_duration(csv, columns->latency, PF_SECOND_NS, &request.latency_ns, error) ||
        !pf_csv_number(csv, columns->status, &status, error))
        return FALSE;
    if (columns->offset != PF_CSV_NO_COLUMN &&
        !pf_cell_duration(csv, columns->offset, PF_SECOND_NS, &request.start_ns, error))
        return FALSE;
    for (size_t i = 0; i < G_N_ELEMENTS(phases); i++) {
        if (!pf_cell_duration(csv, columns->phases[i], PF_SECOND_NS, &spans_ns[i], error))
            return FALSE;
    }
    request.has_failed = status >= FIRST_ERROR_STATUS;
    request.opened_connection = spans_ns[PHASE_CONNECTING] > 0;
    return pf_add_request(file, &request, error);
}

static gboolean read_responses(PfRequestFile *file, GError **error)
{
    g_autoptr(PfCsv) csv = pf_csv_open(file->path, required, error);
    if (csv == NULL)
        return FALSE;

    Columns columns = {
        .latency = pf_csv_column(csv, "response-time"),
        .status = pf_csv_column(csv, "status-code"),
        .offset = pf_csv_column(csv, "offset"),
    };
    for (size_t i = 0; i < G_N_ELEMENTS(phases); i++)
        columns.phases[i] = pf_csv_column(csv, phase_headings[i]);
    file->resolution_ns = RESOLUTION_NS;
    file->tells_failures = TRUE;
    file->omits_unanswered = TRUE;
    return pf_read_request_rows(file, csv, read_row, &columns, error);
}

const PfRequestDialect pf_dialect_hey = {.recognise = recognise, .read = read_responses};
