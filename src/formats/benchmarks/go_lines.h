/* The lines that `go test` prints, from its plain output or from the events of `go test -json`. */
#pragma once

#include <glib.h>

#define PF_GO_NAME_PREFIX "Benchmark"
#define PF_GO_FAILURE_MARK "--- FAIL: "

/* The most fields that a line of results can have: more than a benchmark may have metrics. */
#define PF_GO_FIELD_LIMIT 520

typedef struct {
    char *text;          /* writable */
    const char *package; /* whose output it is, since events may interleave; "" in plain output */
    gboolean is_complete;
} PfGoLine;

typedef gboolean (*PfGoLineHandler)(gpointer reader, const PfGoLine *line, GError **error);

/* Puts FILE:LINE before an error. */
gboolean pf_go_each_line(const char *path, PfGoLineHandler handle, gpointer reader, GError **error);

/* Returns: whether @text is an event of `go test -json`. */
gboolean pf_go_is_event(const char *text);

/* Returns: the length of the name that @text starts with, such as "BenchmarkSort-8"; 0 if none. */
size_t pf_go_name_length(const char *text);

/* Returns: (nullable): the name that starts the line @text, or that starts a result after something
 * that the benchmark printed. */
char *pf_go_find_name(char *text);

/* "ITERATIONS VALUE UNIT [VALUE UNIT]...". The units point into the text. */
typedef struct {
    size_t count;
    double values[PF_GO_FIELD_LIMIT / 2]; /* NaN where not finite */
    const char *units[PF_GO_FIELD_LIMIT / 2];
} PfGoResult;

/* Cuts @text into fields. Returns: whether it ends in a result; what a benchmark printed may stand
 * before that. */
gboolean pf_go_parse_result(char *text, PfGoResult *result);
