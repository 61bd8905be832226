/* JMeter's results in CSV: a row for each sample. */
#include "formats/requests/dialect.h"

#include "base/error.h"
#include "base/pattern.h"
#include "base/values.h"
#include "base/words.h"
#include "io/csv_number.h"

#define TRANSACTION_MESSAGE "Number of samples in transaction"
#define FIRST_ERROR_STATUS 400

static const char *const required[] = {"elapsed", "label", NULL};

/* Older files have no header. What follows these columns varies with the version. */
static const char *const usual_headings[] = {
    "timeStamp",  "elapsed",  "label",   "responseCode", "responseMessage",
    "threadName", "dataType", "success", NULL,
};

enum {
    CONNECTING,
    WAITING,
    RECEIVING,
    UNDIVIDED,
    PHASES
};
static const char *const phases[PHASES] = {"connecting", "waiting", "receiving", "other"};

typedef struct {
    int time, elapsed, label, code, message, success, first_byte, connect;
} Columns;

/* Returns: the separator of a file that starts with a sample, or else NUL. */
static char headless_separator(const GString *head)
{
    /* A time, the separator, a number, five cells of any text, and true or false. */
    static const char pattern[] =
        "\\A\\s*\"?\\d[\\d/:. TE+-]{7,30}\"?([,;\\t]) *\"?\\d[\\d.E+]*\"?\\1"
        "(?:(?: *\"(?:[^\"]|\"\")*+\"|(?:(?!\\1)[^\"\\n])*+)\\1){5}"
        " *\"?(?:true|false)\\b";
    static GRegex *kept;
    const GRegex *sample = pf_regex_once(&kept, pattern, G_REGEX_RAW | G_REGEX_CASELESS);
    g_autoptr(GMatchInfo) match = NULL;
    int position = 0;

    if (!g_regex_match(sample, head->str, 0, &match))
        return '\0';
    g_match_info_fetch_pos(match, 1, &position, NULL);
    return head->str[position];
}

static gboolean recognise(const GString *head)
{
    return pf_has_headings(head, required) ||
           ((g_ascii_isdigit(head->str[0]) || head->str[0] == '"') &&
            headless_separator(head) != '\0');
}

/* JMeter writes whole milliseconds, so the mark in 1.172 was put there to group thousands. */
static gboolean read_time(PfCsv *csv, int column, double *ns, GError **error)
{
    const char *cell = pf_csv_cell(csv, column);

    if (pf_may_group_thousands(cell)) {
        g_autofree char *excerpt = pf_excerpt(cell, -1);

        return pf_fail(error,
                       "the %s %s is ambiguous: write whole milliseconds, without thousands "
                       "separators",
                       pf_csv_heading(csv, column), excerpt);
    }
    return pf_cell_duration(csv, column, PF_MS_NS, ns, error);
}

static gboolean read_failure(const PfCsv *csv, const Columns *columns, gboolean *has_failed,
                             GError **error)
{
    const char *code = pf_csv_cell(csv, columns->code);
    gboolean has_succeeded = FALSE;
    gint64 status = 0;

    if (columns->success == PF_CSV_NO_COLUMN)
        has_succeeded =
            code[0] == '\0' || (pf_parse_count(code, &status) && status < FIRST_ERROR_STATUS);
    else if (!pf_cell_flag(csv, columns->success, &has_succeeded, error))
        return FALSE;
    *has_failed = !has_succeeded;
    return TRUE;
}

/* "Latency" is the time to the first byte, with that of connecting. It is 0 if no byte came, and
 * for the samplers that do not measure it. */
static gboolean read_phases(PfCsv *csv, const Columns *columns, double elapsed_ns, double *spans_ns,
                            GError **error)
{
    double first_byte_ns = 0;
    double connect_ns = 0;

    if (!read_time(csv, columns->first_byte, &first_byte_ns, error) ||
        !read_time(csv, columns->connect, &connect_ns, error))
        return FALSE;
    connect_ns = MAX(0, MIN(connect_ns, elapsed_ns));
    spans_ns[CONNECTING] = connect_ns;
    if (first_byte_ns <= 0) {
        spans_ns[UNDIVIDED] = elapsed_ns - connect_ns;
        return TRUE;
    }
    first_byte_ns = MAX(connect_ns, MIN(first_byte_ns, elapsed_ns));
    spans_ns[WAITING] = first_byte_ns - connect_ns;
    spans_ns[RECEIVING] = elapsed_ns - first_byte_ns;
    return TRUE;
}

static gboolean read_row(PfRequestFile *file, PfCsv *csv, gpointer data, GError **error)
{
    const Columns *columns = data;
    const char *label = pf_csv_cell(csv, columns->label);
    double spans_ns[PHASES] = {0};
    PfRequest request = {
        .subject = label[0] != '\0' ? label : "(no label)",
        .line = pf_csv_line(csv),
        .start_ns = pf_timestamp_ns(pf_csv_cell(csv, columns->time)),
        /* A transaction covers other rows. */
        .adds_to_total = !g_str_has_prefix(pf_csv_cell(csv, columns->message), TRANSACTION_MESSAGE),
        .span_names = phases,
        .spans_ns = spans_ns,
        .span_count = PHASES,
    };

    return read_time(csv, columns->elapsed, &request.latency_ns, error) &&
           read_failure(csv, columns, &request.has_failed, error) &&
           read_phases(csv, columns, request.latency_ns, spans_ns, error) &&
           pf_add_request(file, &request, error);
}

static int find_column(const PfCsv *csv, const char *name, const char *in_words)
{
    int column = pf_csv_column(csv, name);

    return column != PF_CSV_NO_COLUMN ? column : pf_csv_column(csv, in_words);
}

static gboolean read_samples(PfRequestFile *file, GError **error)
{
    char separator = headless_separator(file->head);
    g_autoptr(PfCsv) csv = separator != '\0'
                               ? pf_csv_open_headless(file->path, separator, usual_headings, error)
                               : pf_csv_open(file->path, required, error);
    if (csv == NULL)
        return FALSE;

    Columns columns = {
        .time = find_column(csv, "timeStamp", "time stamp"),
        .elapsed = pf_csv_column(csv, "elapsed"),
        .label = pf_csv_column(csv, "label"),
        .code = find_column(csv, "responseCode", "response code"),
        .message = find_column(csv, "responseMessage", "response message"),
        .success = pf_csv_column(csv, "success"),
        .first_byte = pf_csv_column(csv, "Latency"),
        .connect = pf_csv_column(csv, "Connect"),
    };
    file->resolution_ns = PF_MS_NS;
    file->tells_failures = columns.success != PF_CSV_NO_COLUMN || columns.code != PF_CSV_NO_COLUMN;
    return pf_read_request_rows(file, csv, read_row, &columns, error);
}

const PfRequestDialect pf_dialect_jmeter = {.recognise = recognise, .read = read_samples};
