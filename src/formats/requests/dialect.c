#include "formats/requests/dialect.h"

#include "base/error.h"
#include "base/values.h"
#include "base/words.h"

#include <math.h>
#include <string.h>

#define MOST_HEADER_BYTES 4096

/* In seconds this is the year 5138, and in milliseconds 1973. */
#define LATEST_SECOND 1e11

/* About 30 years: sums and squares of such times stay finite. */
#define LONGEST_NS 1e18

static gboolean has_cell(char **cells, const char *name)
{
    for (; *cells != NULL; cells++) {
        if (pf_csv_heading_is(g_strstrip(*cells), name))
            return TRUE;
    }
    return FALSE;
}

static gboolean is_header(const char *line, size_t length, const char *const *names)
{
    g_autofree char *text = g_strndup(line, MIN(length, MOST_HEADER_BYTES));

    /* JSON can have the same words as keys. */
    if (strpbrk(text, "{[") != NULL)
        return FALSE;

    g_auto(GStrv) cells = g_strsplit_set(text, ",;\t\"", -1);
    while (*names != NULL && has_cell(cells, *names))
        names++;
    return *names == NULL;
}

gboolean pf_has_headings(const GString *head, const char *const *names)
{
    const char *line = head->str;

    for (int number = 0; number < PF_CSV_TITLE_LINE_LIMIT && *line != '\0'; number++) {
        size_t length = strcspn(line, "\r\n");
        gboolean has_words = strspn(line, "0123456789.,;+- \t") < length;

        if (has_words && is_header(line, length, names))
            return TRUE;
        line += length + strspn(line + length, "\r\n");
    }
    return FALSE;
}

gboolean pf_read_request_rows(PfRequestFile *file, PfCsv *csv, PfRowReader read_row, gpointer data,
                              GError **error)
{
    g_autoptr(GError) failure = NULL;

    while (failure == NULL && pf_csv_next(csv)) {
        if (!read_row(file, csv, data, &failure))
            pf_csv_blame(csv, &failure);
    }
    if (failure == NULL && pf_csv_finish(csv, &failure))
        return TRUE;
    if (pf_csv_lacks_line_end(csv)) {
        file->cut_line = pf_csv_line(csv);
        return TRUE;
    }
    g_propagate_error(error, g_steal_pointer(&failure));
    return FALSE;
}

gboolean pf_add_request(PfRequestFile *file, PfRequest *request, GError **error)
{
    request->file = file->file;
    file->request_count++;
    return pf_request_batch_add(file->batch, request, error);
}

gboolean pf_cell_duration(PfCsv *csv, int column, double unit_ns, double *ns, GError **error)
{
    double value = 0;

    if (column != PF_CSV_NO_COLUMN && !pf_csv_number(csv, column, &value, error))
        return FALSE;
    *ns = rint(value * unit_ns);
    return fabs(*ns) <= LONGEST_NS ||
           pf_fail(error, "the time %g is longer than the limit of 30 years", value);
}

gboolean pf_cell_flag(const PfCsv *csv, int column, gboolean *flag, GError **error)
{
    const char *cell = pf_csv_cell(csv, column);

    *flag = strcmp(cell, "true") == 0;
    if (*flag)
        return TRUE;

    g_autofree char *word = g_strstrip(g_ascii_strdown(cell, -1));
    *flag = strcmp(word, "true") == 0;
    if (*flag || strcmp(word, "false") == 0)
        return TRUE;

    g_autofree char *excerpt = pf_excerpt(cell, -1);
    return pf_fail(error, "expected true or false for %s, found %s", pf_csv_heading(csv, column),
                   excerpt);
}

double pf_timestamp_ns(const char *text)
{
    double time = 0;

    if (pf_parse_number(text, &time)) {
        double unit_ns = PF_SECOND_NS;

        while (unit_ns > 1 && time * unit_ns > LATEST_SECOND * PF_SECOND_NS)
            unit_ns /= 1000;
        return fabs(time * unit_ns) <= LATEST_SECOND * PF_SECOND_NS ? time * unit_ns : NAN;
    }

    g_autofree char *iso = g_strdelimit(g_strdup(text), "/", '-');
    g_autoptr(GTimeZone) zone = g_time_zone_new_utc();
    g_autoptr(GDateTime) date = g_date_time_new_from_iso8601(iso, zone);
    if (date == NULL)
        return NAN;
    return (g_date_time_to_unix(date) +
            (double)g_date_time_get_microsecond(date) / G_USEC_PER_SEC) *
           PF_SECOND_NS;
}
