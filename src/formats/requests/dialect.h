/* One tool's table of requests, and what the readers of such tables share. */
#pragma once

#include "io/csv_reader.h"
#include "kinds/latency/model.h"

#define PF_MS_NS 1e6
#define PF_SECOND_NS 1e9

/* One file while it is read, on a thread of its own. */
typedef struct {
    const char *path;
    guint file;
    const GString *head;
    double unit_ns; /* the job's `unit`; NaN if it gives none */

    /* What the dialect learns */
    PfRequestBatch *batch;
    size_t request_count;
    size_t cut_line; /* 0 unless the last line is cut off */
    double resolution_ns;
    gboolean tells_failures, omits_unanswered;
} PfRequestFile;

typedef struct {
    gboolean (*recognise)(const GString *head);
    gboolean (*read)(PfRequestFile *file, GError **error);
} PfRequestDialect;

extern const PfRequestDialect pf_dialect_jmeter, pf_dialect_k6, pf_dialect_hey, pf_dialect_list;

/* Returns: whether one line near the top of @head has all the NULL-terminated @names as cells. */
gboolean pf_has_headings(const GString *head, const char *const *names);

/* Reads the current row of @csv. If it fails, the row's "FILE:LINE: " is put before @error. */
typedef gboolean (*PfRowReader)(PfRequestFile *file, PfCsv *csv, gpointer data, GError **error);

/* Reads every row. A last line that is cut off, as when a test is killed, is left out. */
gboolean pf_read_request_rows(PfRequestFile *file, PfCsv *csv, PfRowReader read_row, gpointer data,
                              GError **error);

/* Fills in the request's file, and adds it. */
gboolean pf_add_request(PfRequestFile *file, PfRequest *request, GError **error);

/* Reads a cell that holds a time of @unit_ns, as whole nanoseconds; 0 if there is no such column.
 */
gboolean pf_cell_duration(PfCsv *csv, int column, double unit_ns, double *ns, GError **error);

/* Reads a cell that says true or false. */
gboolean pf_cell_flag(const PfCsv *csv, int column, gboolean *flag, GError **error);

/* Takes a date with its time, or a time since 1970 in any unit from seconds to nanoseconds.
 * Returns: nanoseconds since 1970; NaN for anything else, since only a chart needs it. */
double pf_timestamp_ns(const char *text);
