/* A plain list: one latency on each line, in the job's `unit`. */
#include "formats/requests/dialect.h"

#include "base/error.h"
#include "base/pattern.h"
#include "formats/word_list.h"

#include <math.h>
#include <string.h>

#define NUMBER_STARTS "0123456789+-.,"

static gboolean recognise(const GString *head)
{
    /* Up to three lines of title, and then at least two numbers. */
    static const char pattern[] = "\\A(?:(?:[\\pL#\"][^\\r\\n]*+)?[\\r\\n]++){0,3}"
                                  "(?:[ \"]*+[\\d.][\\d.,eE+-]*+[ \"]*+(?:[\\r\\n]++|\\z)){2}";
    static GRegex *list;

    return g_regex_match(pf_regex_once(&list, pattern, G_REGEX_RAW), head->str, 0, NULL);
}

static gboolean read_row(PfRequestFile *file, PfCsv *csv, G_GNUC_UNUSED gpointer data,
                         GError **error)
{
    const char *cell = pf_csv_cell(csv, 0);
    gboolean is_title = file->request_count == 0 && strchr(NUMBER_STARTS, cell[0]) == NULL;
    PfRequest request = {.subject = PF_WHOLE_SOURCE, .line = pf_csv_line(csv), .start_ns = NAN};

    if (is_title || cell[0] == '#')
        return TRUE;
    if (pf_csv_column_count(csv) > 1)
        return pf_fail(error, "expected one latency on each line, found %d cells",
                       pf_csv_column_count(csv));
    return pf_cell_duration(csv, 0, file->unit_ns, &request.latency_ns, error) &&
           pf_add_request(file, &request, error);
}

static gboolean read_list(PfRequestFile *file, GError **error)
{
    if (isnan(file->unit_ns))
        return pf_fail(error,
                       "%s is a plain list of numbers, which has no unit; give its source "
                       "unit = s, ms, us or ns",
                       file->path);

    /* With tabs for separators, a comma is free to be a decimal one. */
    g_autoptr(PfCsv) csv = pf_csv_open_headless(file->path, '\t', PF_WORDS("latency"), error);
    return csv != NULL && pf_read_request_rows(file, csv, read_row, NULL, error);
}

const PfRequestDialect pf_dialect_list = {.recognise = recognise, .read = read_list};
