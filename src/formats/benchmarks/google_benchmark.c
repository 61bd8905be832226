/* Google Benchmark's JSON. One file is one process. */
#include "formats/formats.h"

#include "formats/benchmarks/results.h"
#include "formats/word_list.h"
#include "io/input.h"
#include "kinds/benchmark/kind.h"

#include <math.h>
#include <string.h>

enum {
    MEAN,
    MEDIAN,
    STDDEV,
    AGGREGATE_COUNT
};

static const char *const aggregate_names[] = {"mean", "median", "stddev"};

typedef struct {
    PfBenchmarkSuite *suite;
    /* The aggregate rows of one benchmark, which count only if its repetitions are not listed. */
    char *aggregated;
    json_object *aggregates[AGGREGATE_COUNT];
} Reader;

static gboolean read_context(gpointer data, json_object *context, G_GNUC_UNUSED GError **error)
{
    PfBenchmarkSuite *suite = ((Reader *)data)->suite;
    json_object *scaling = json_object_object_get(context, "cpu_scaling_enabled");

    pf_suite_set_date(suite, pf_json_text(context, "date"));
    pf_suite_set_commit(suite, pf_json_text(context, "commit"));
    pf_suite_set_program(suite, pf_json_text(context, "executable"));
    pf_suite_add_condition(suite, "number of CPUs", pf_json_text(context, "num_cpus"));
    pf_suite_add_condition(suite, "build type", pf_json_text(context, "build_type"));
    pf_suite_add_condition(suite, "library build type",
                           pf_json_text(context, "library_build_type"));
    if (scaling != NULL)
        pf_suite_add_condition(suite, "CPU scaling",
                               json_object_get_boolean(scaling) ? "on" : "off");
    return TRUE;
}

/* Returns: FALSE if the row's member @key is no measurement. */
static gboolean describe_member(const char *key, const char *time_unit, PfBenchmarkValue *value)
{
    static const char *const bookkeeping[] = {
        "family_index", "per_family_instance_index",
        "repetitions",  "repetition_index",
        "threads",      "iterations",
        NULL,
    };
    static const struct {
        const char *key;
        PfBenchmarkValue value;
    } known[] = {
        {"real_time", {.metric = PF_BENCHMARK_TIME}},
        {"cpu_time", {.metric = "cpu_time", .is_secondary = TRUE}},
        {"bytes_per_second", {.unit = "B/s", .is_secondary = TRUE}},
        {"items_per_second",
         {.metric = "items_per_second", .unit = "items/s", .is_secondary = TRUE}},
        {"allocs_per_iter", {.unit = "allocs"}},
        {"max_bytes_used", {.metric = "max_bytes_used", .unit = "B"}},
        /* A counter must not be taken for one of the usual metrics. */
        {PF_BENCHMARK_TIME, {.metric = "time_counter", .unit = ""}},
        {PF_BENCHMARK_THROUGHPUT, {.metric = "throughput_counter", .unit = ""}},
        {PF_BENCHMARK_BYTES, {.metric = "bytes_counter", .unit = ""}},
        {PF_BENCHMARK_ALLOCATIONS, {.metric = "allocations_counter", .unit = ""}},
        /* These two grow with the number of iterations. */
        {"total_allocated_bytes",
         {.metric = "total_allocated_bytes", .unit = "B", .is_secondary = TRUE}},
        {"net_heap_growth", {.metric = "net_heap_growth", .unit = "B", .is_secondary = TRUE}},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        if (strcmp(key, known[i].key) == 0) {
            *value = known[i].value;
            value->unit = value->unit != NULL ? value->unit : time_unit;
            return TRUE;
        }
    }

    *value =
        (PfBenchmarkValue){.metric = key, .unit = g_str_has_suffix(key, "_per_second") ? "/s" : ""};
    return !g_strv_contains(bookkeeping, key);
}

static void use_aggregates(json_object *const *rows, const char *key, PfBenchmarkValue *value,
                           PfStatedSpread *stated)
{
    double median = pf_results_number(rows[MEDIAN], key);

    *stated = (PfStatedSpread){.mean = pf_results_number(rows[MEAN], key),
                               .stddev = pf_results_number(rows[STDDEV], key),
                               .min = NAN,
                               .max = NAN,
                               .interquartile_range = NAN};
    value->value = isnan(median) ? stated->mean : median;
    value->count = pf_results_count(rows[MEAN], "repetitions");
    value->stated = stated;
}

/* With @aggregates, @row is one of them and only says which metrics there are. */
static gboolean add_values(PfBenchmarkSuite *suite, PfBenchmark *benchmark, json_object *row,
                           json_object *const *aggregates, GError **error)
{
    const char *time_unit = pf_json_text(row, "time_unit");
    json_object_iter member;

    if (pf_json_member(row, "real_time", json_type_double, error) == NULL)
        return FALSE;
    json_object_object_foreachC(row, member)
    {

        PfBenchmarkValue value;
        PfStatedSpread stated;

        if (!pf_json_is_number(member.val) ||
            !describe_member(member.key, time_unit != NULL ? time_unit : "ns", &value))
            continue;
        value.value = json_object_get_double(member.val);
        if (aggregates != NULL)
            use_aggregates(aggregates, member.key, &value, &stated);
        if (!pf_suite_add_value(suite, benchmark, &value, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean is_set(json_object *row, const char *key)
{
    return json_object_get_boolean(json_object_object_get(row, key));
}

static gboolean add_repetition(PfBenchmarkSuite *suite, const char *name, json_object *row,
                               GError **error)
{
    PfBenchmark *benchmark = pf_suite_benchmark(suite, name, 0, error);

    if (benchmark == NULL)
        return FALSE;
    if (is_set(row, "error_occurred"))
        pf_suite_add_failure(suite, benchmark, pf_json_text(row, "error_message"));
    else if (is_set(row, "skipped"))
        pf_suite_add_skip(suite, benchmark, pf_json_text(row, "skip_message"));
    else
        return add_values(suite, benchmark, row, NULL, error);
    return TRUE;
}

static gboolean add_aggregates(Reader *reader, GError **error)
{
    json_object *const *rows = reader->aggregates;
    json_object *first = NULL;
    size_t count = 0;

    for (size_t i = AGGREGATE_COUNT; i > 0; i--) {
        first = rows[i - 1] != NULL ? rows[i - 1] : first;
        count += rows[i - 1] != NULL;
    }
    if (count == 0)
        return TRUE;
    /* True aggregates never come alone, so this is a benchmark whose own name ends in "_mean" or
     * the like. */
    if (count == 1 && json_object_object_get(first, "run_type") == NULL)
        return add_repetition(reader->suite, pf_json_text(first, "name"), first, error);

    PfBenchmark *benchmark = pf_suite_benchmark(reader->suite, reader->aggregated, 0, error);
    return benchmark != NULL && (pf_suite_file_has(reader->suite, benchmark) ||
                                 add_values(reader->suite, benchmark, first, rows, error));
}

static void forget_aggregates(Reader *reader)
{
    for (size_t i = 0; i < AGGREGATE_COUNT; i++)
        g_clear_pointer(&reader->aggregates[i], json_object_put);
    g_clear_pointer(&reader->aggregated, g_free);
}

static gboolean flush_aggregates(Reader *reader, GError **error)
{
    gboolean is_added = add_aggregates(reader, error);

    forget_aggregates(reader);
    return is_added;
}

static gboolean keep_aggregate(Reader *reader, const char *name, const char *aggregate_name,
                               json_object *row, GError **error)
{
    for (size_t i = 0; i < AGGREGATE_COUNT; i++) {
        if (strcmp(aggregate_name, aggregate_names[i]) != 0)
            continue;
        if ((g_strcmp0(name, reader->aggregated) != 0 || reader->aggregates[i] != NULL) &&
            !flush_aggregates(reader, error))
            return FALSE;
        if (reader->aggregated == NULL)
            reader->aggregated = g_strdup(name);
        reader->aggregates[i] = json_object_get(row);
    }
    return TRUE;
}

/* Before 2019 only the ending of its name said which aggregate a row is. */
static gboolean read_old_row(Reader *reader, const char *name, gboolean is_aggregate,
                             json_object *row, GError **error)
{
    const char *underscore = strrchr(name, '_');

    for (size_t i = 0; underscore != NULL && i < AGGREGATE_COUNT; i++) {
        if (strcmp(underscore + 1, aggregate_names[i]) == 0) {
            g_autofree char *run_name = g_strndup(name, underscore - name);

            return keep_aggregate(reader, run_name, aggregate_names[i], row, error);
        }
    }
    if (is_aggregate || g_str_has_suffix(name, "_BigO") || g_str_has_suffix(name, "_RMS"))
        return TRUE;
    return add_repetition(reader->suite, name, row, error);
}

static gboolean read_row(gpointer data, json_object *row, GError **error)
{
    Reader *reader = data;
    const char *type = pf_json_text(row, "run_type");
    const char *aggregate_name = pf_json_text(row, "aggregate_name");
    gboolean is_aggregate = g_strcmp0(type, "aggregate") == 0;
    const char *name = pf_json_string(
        row, json_object_object_get(row, "run_name") != NULL ? "run_name" : "name", error);

    if (name == NULL || pf_json_string(row, "name", error) == NULL)
        return FALSE;
    if (type == NULL || (is_aggregate && aggregate_name == NULL))
        return read_old_row(reader, name, is_aggregate, row, error);
    if (is_aggregate)
        return keep_aggregate(reader, name, aggregate_name, row, error);
    return add_repetition(reader->suite, name, row, error);
}

static gboolean read_file(PfSource *source, const char *path, GError **error)
{
    static const PfResultsMember members[] = {
        {"context", read_context},
        {"benchmarks", read_row, .is_list = TRUE},
        {NULL},
    };
    Reader reader = {.suite = source->model};

    if (!pf_results_read_object(path, members, &reader, error)) {
        forget_aggregates(&reader);
        return FALSE;
    }
    return flush_aggregates(&reader, error) || pf_blame_file(path, error);
}

static gboolean read_files(PfSource *source, GError **error)
{
    return pf_results_read(source, read_file, error);
}

static gboolean recognise(G_GNUC_UNUSED const PfFile *file, const GString *head)
{
    return pf_results_head_has(head, '{', PF_WORDS("benchmarks", "real_time")) ||
           pf_results_head_has(head, '{', PF_WORDS("context", "library_build_type"));
}

const PfFormat pf_format_google_benchmark = {
    .name = "google-benchmark",
    .description = "Results of Google Benchmark, as JSON",
    .kind = &pf_kind_benchmark,
    .patterns = PF_WORDS("*.json"),
    .recognise = recognise,
    .select_files = pf_results_select_files,
    .read = read_files,
};
