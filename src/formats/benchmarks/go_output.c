#include "formats/benchmarks/go_output.h"

#include "base/error.h"
#include "formats/benchmarks/go_lines.h"
#include "formats/benchmarks/go_units.h"
#include "io/input.h"

#include <string.h>

#define NO_RESULT "it printed no result"
#define SKIP_MARK "--- SKIP: "

/* The output of one test program at a time. Each pointer but the first is nullable. */
typedef struct {
    char *package;
    guint process;
    gboolean has_failure;

    char *last_name; /* as written; a benchmark's repeats follow each other */
    PfBenchmark *last;
    char *awaited;   /* a benchmark that has printed its name, and not yet its result */
    char *announced; /* with -v, the last to start; it may only hold sub-benchmarks */

    /* The reason for a failure or a skip is logged after its mark, or with -v before. */
    gboolean is_verbose;
    char *last_log;
    PfBenchmark *awaits_reason, *last_marked;
    gboolean is_skip;
} Stream;

typedef struct {
    PfBenchmarkSuite *suite;
    const char *suffix;  /* (nullable): the "-8" that ends every name */
    GHashTable *streams; /* Stream, by PfGoLine.package */
    PfGoUnits *units;
    guint processes;
    GString *name;
} Reader;

static PfBenchmark *find_benchmark(Reader *reader, Stream *stream, const char *written,
                                   GError **error)
{
    if (g_strcmp0(written, stream->last_name) == 0)
        return stream->last;

    const char *slash = strrchr(stream->package, '/');
    size_t length = strlen(written);

    if (reader->suffix != NULL && g_str_has_suffix(written, reader->suffix))
        length -= strlen(reader->suffix);
    g_string_assign(reader->name, stream->package);
    if (reader->name->len > 0)
        g_string_append_c(reader->name, '.');

    size_t start = length > strlen(PF_GO_NAME_PREFIX) ? strlen(PF_GO_NAME_PREFIX) : 0;
    g_string_append_len(reader->name, written + start, (gssize)(length - start));
    g_free(stream->last_name);
    stream->last_name = g_strdup(written);
    stream->last = pf_suite_benchmark(reader->suite, reader->name->str,
                                      slash != NULL ? slash + 1 - stream->package : 0, error);
    return stream->last;
}

static gboolean add_result(Reader *reader, Stream *stream, const char *name,
                           const PfGoResult *result, GError **error)
{
    PfBenchmark *benchmark = find_benchmark(reader, stream, name, error);

    for (size_t i = 0; benchmark != NULL && i < result->count; i++) {
        PfBenchmarkValue value = pf_go_units_describe(reader->units, result->units[i]);

        value.value = result->values[i];
        value.process = stream->process;
        if (!pf_suite_add_value(reader->suite, benchmark, &value, error))
            return FALSE;
    }
    return benchmark != NULL;
}

static gboolean give_up_waiting(Reader *reader, Stream *stream, const char *reason, GError **error)
{
    g_autofree char *name = g_steal_pointer(&stream->awaited);
    PfBenchmark *benchmark = name != NULL ? find_benchmark(reader, stream, name, error) : NULL;

    if (benchmark != NULL) {
        pf_suite_add_failure(reader->suite, benchmark, reason);
        stream->has_failure = TRUE;
    }
    return name == NULL || benchmark != NULL;
}

static gboolean is_crash(const char *text)
{
    return g_str_has_prefix(text, "panic: ") || g_str_has_prefix(text, "fatal error: ");
}

static gboolean read_named_line(Reader *reader, Stream *stream, const PfGoLine *line, char *name,
                                GError **error)
{
    char *rest = name + pf_go_name_length(name);
    const char *first_mark = rest + strspn(rest, " ");
    gboolean is_from_go = *first_mark == '\t';
    gboolean starts_with_count = g_ascii_isdigit(rest[strspn(rest, " \t")]);
    gboolean has_time = strstr(rest, "ns/op") != NULL;
    PfGoResult result;

    /* With -v the name stands alone before it runs. */
    g_clear_pointer(&stream->announced, g_free);
    if (*first_mark == '\0') {
        stream->is_verbose = TRUE;
        stream->announced = g_strndup(name, rest - name);
    }
    if (*first_mark == '\0' || (!is_from_go && !starts_with_count))
        return TRUE;
    if (!give_up_waiting(reader, stream, NO_RESULT, error))
        return FALSE;

    gboolean has_crashed = is_from_go && is_crash(first_mark + 1);
    *rest++ = '\0';
    if (!has_crashed && pf_go_parse_result(rest, &result))
        return !line->is_complete && pf_go_unit_is_cut(result.units[result.count - 1])
                   ? pf_fail(error, "the file ends inside a result")
                   : add_result(reader, stream, name, &result, error);
    if (starts_with_count && has_time)
        return pf_fail(error, "expected a count, and then pairs of a number and its unit");
    if (is_from_go)
        stream->awaited = g_strdup(name);
    return !has_crashed || give_up_waiting(reader, stream, first_mark + 1, error);
}

/* The result of a benchmark that prints comes on a later line, as "  COUNT<tab>VALUE UNIT". */
static gboolean read_awaited_result(Reader *reader, Stream *stream, char *text, GError **error)
{
    PfGoResult result;

    if ((strchr(text, '\t') == NULL && strstr(text, "ns/op") == NULL) ||
        !pf_go_parse_result(text, &result))
        return TRUE;

    g_autofree char *name = g_steal_pointer(&stream->awaited);
    return add_result(reader, stream, name, &result, error);
}

static gboolean read_crash(Reader *reader, Stream *stream, const char *text, GError **error)
{
    if (stream->awaited == NULL)
        stream->awaited = g_steal_pointer(&stream->announced);
    return give_up_waiting(reader, stream, text, error);
}

static gboolean is_parent_of(const PfBenchmark *child, const char *package, const char *written)
{
    g_autofree char *prefix = g_strdup_printf("%s%s%s/", package, package[0] != '\0' ? "." : "",
                                              written + strlen(PF_GO_NAME_PREFIX));

    return child != NULL && g_str_has_prefix(child->name, prefix);
}

/* Returns: (nullable): "FILE.go:LINE: TEXT", if the indented @line is what a benchmark logged. */
static const char *find_log(const char *line)
{
    const char *log = line + strspn(line, " \t");
    const char *file_end = log > line ? strstr(log, ".go:") : NULL;

    return file_end != NULL && strstr(file_end, ": ") != NULL ? log : NULL;
}

/* Adds the failure or skip that awaits its reason, which is @log (nullable). */
static void record_mark(Reader *reader, Stream *stream, const char *log)
{
    PfBenchmark *benchmark = g_steal_pointer(&stream->awaits_reason);

    if (benchmark == NULL)
        return;
    if (log != NULL && benchmark->location == NULL)
        benchmark->location = pf_arena_own(reader->suite->arena,
                                           g_utf8_make_valid(log, strstr(log, ": ") - log), g_free);
    if (stream->is_skip)
        pf_suite_add_skip(reader->suite, benchmark, log);
    else
        pf_suite_add_failure(reader->suite, benchmark, log);
}

/* "--- FAIL: NAME" or "--- SKIP: NAME" */
static gboolean read_mark(Reader *reader, Stream *stream, char *name, gboolean is_skip,
                          const char *log_before, GError **error)
{
    name[pf_go_name_length(name)] = '\0';
    g_clear_pointer(&stream->awaited, g_free);
    stream->has_failure |= !is_skip;

    /* A benchmark fails with each of its sub-benchmarks. */
    if (is_parent_of(stream->last_marked, stream->package, name))
        return TRUE;
    stream->is_skip = is_skip;
    stream->last_marked = stream->awaits_reason = find_benchmark(reader, stream, name, error);
    if (stream->is_verbose)
        record_mark(reader, stream, log_before);
    return stream->last_marked != NULL;
}

static gboolean begin_process(Reader *reader, Stream *stream, GError **error)
{
    stream->process = ++reader->processes;
    g_clear_pointer(&stream->announced, g_free);
    return give_up_waiting(reader, stream, NO_RESULT, error);
}

/* "KEY: VALUE". Any program may print such lines, so only known keys count. */
static gboolean read_setting(Reader *reader, Stream *stream, char *key, GError **error)
{
    static const char *const conditions[][2] = {{"goos", "operating system"},
                                                {"goarch", "architecture"},
                                                {"cpu", "processor"},
                                                {"note", "note"}};
    char *colon = strchr(key, ':');
    if (colon == NULL)
        return TRUE;

    *colon = '\0';
    const char *value = g_strstrip(colon + 1);
    if ((strcmp(key, "pkg") == 0 || strcmp(key, "goos") == 0) &&
        !begin_process(reader, stream, error))
        return FALSE;
    if (strcmp(key, "pkg") == 0) {
        g_clear_pointer(&stream->last_name, g_free);
        g_free(stream->package);
        stream->package = g_strdup(value);
    }
    if (strcmp(key, "commit") == 0)
        pf_suite_set_commit(reader->suite, value);
    if (strcmp(key, "date") == 0)
        pf_suite_set_date(reader->suite, value);
    for (size_t i = 0; i < G_N_ELEMENTS(conditions); i++) {
        if (strcmp(key, conditions[i][0]) == 0)
            pf_suite_add_condition(reader->suite, conditions[i][1], value);
    }
    return TRUE;
}

static gboolean starts_with_word(const char *text, const char *word)
{
    return g_str_has_prefix(text, word) &&
           (text[strlen(word)] == '\0' || g_ascii_isspace(text[strlen(word)]));
}

/* "FAIL<tab>PACKAGE" with no failed benchmark: it did not build, a test failed, or it crashed. */
static gboolean read_package_failure(Reader *reader, Stream *stream, const char *text,
                                     GError **error)
{
    const char *package = text + strlen("FAIL") + strspn(text + strlen("FAIL"), " \t");

    if (package[0] == '\0')
        return TRUE;
    if (!begin_process(reader, stream, error))
        return FALSE;
    if (!stream->has_failure) {
        g_autofree char *name = g_strndup(package, strcspn(package, " \t"));
        g_autofree char *fault = g_strdup_printf("the package %s failed", name);

        pf_suite_set_fault(reader->suite, fault);
    }
    stream->has_failure = FALSE;
    return TRUE;
}

static void free_stream(gpointer pointer)
{
    Stream *stream = pointer;

    g_free(stream->package);
    g_free(stream->awaited);
    g_free(stream->announced);
    g_free(stream->last_log);
    g_free(stream->last_name);
    g_free(stream);
}

static Stream *find_stream(Reader *reader, const char *package)
{
    Stream *stream = g_hash_table_lookup(reader->streams, package);

    if (stream == NULL) {
        stream = g_new0(Stream, 1);
        stream->package = g_strdup(package);
        g_hash_table_insert(reader->streams, g_strdup(package), stream);
    }
    return stream;
}

static gboolean read_line(gpointer data, const PfGoLine *line, GError **error)
{
    Reader *reader = data;
    Stream *stream = find_stream(reader, line->package);
    char *text = line->text;
    char *mark = strstr(text, "--- ");
    char *name = pf_go_find_name(text);
    const char *log = find_log(text);
    g_autofree char *log_before = g_steal_pointer(&stream->last_log);

    record_mark(reader, stream, log);
    stream->last_log = g_strdup(log);
    if (mark != NULL &&
        (g_str_has_prefix(mark, PF_GO_FAILURE_MARK) || g_str_has_prefix(mark, SKIP_MARK)) &&
        pf_go_name_length(mark + strlen(PF_GO_FAILURE_MARK)) > 0)
        return read_mark(reader, stream, mark + strlen(PF_GO_FAILURE_MARK),
                         g_str_has_prefix(mark, SKIP_MARK), log_before, error);
    if (name != NULL && log == NULL)
        return read_named_line(reader, stream, line, name, error);
    if (is_crash(text))
        return read_crash(reader, stream, text, error);
    if (starts_with_word(text, "FAIL"))
        return read_package_failure(reader, stream, text, error);
    if (strcmp(text, "PASS") == 0)
        return begin_process(reader, stream, error);
    if (stream->awaited != NULL && !g_str_has_prefix(text, "goos: ") &&
        !g_str_has_prefix(text, "pkg: "))
        return read_awaited_result(reader, stream, text, error);
    if (starts_with_word(text, "Unit"))
        return pf_go_units_read_line(reader->units, text, error);
    return read_setting(reader, stream, text, error);
}

static gboolean finish_streams(Reader *reader, const char *path, GError **error)
{
    GHashTableIter iterator;
    gpointer stream = NULL;

    g_hash_table_iter_init(&iterator, reader->streams);
    while (g_hash_table_iter_next(&iterator, NULL, &stream)) {
        record_mark(reader, stream, NULL);
        if (!give_up_waiting(reader, stream, "the file ends before its result", error))
            return pf_blame_file(path, error);
    }
    return TRUE;
}

gboolean pf_go_read_output(PfBenchmarkSuite *suite, const char *path, const char *suffix,
                           GError **error)
{
    g_autoptr(GHashTable) streams =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_stream);
    g_autoptr(PfGoUnits) units = pf_go_units_new();
    g_autoptr(GString) name = g_string_new(NULL);
    Reader reader = {
        .suite = suite, .suffix = suffix, .streams = streams, .units = units, .name = name};

    return pf_go_each_line(path, read_line, &reader, error) && finish_streams(&reader, path, error);
}
