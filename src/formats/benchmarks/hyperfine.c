/* hyperfine's JSON. Each time is a process of its own. */
#include "formats/formats.h"

#include "formats/benchmarks/results.h"
#include "formats/word_list.h"
#include "kinds/benchmark/kind.h"

#include <math.h>

static const PfKey keys[] = {
    {"exit-codes", PF_KEY_NUMBERS, "0",
     "the exit codes with which a command has not failed, for runs with `-i`"},
    {NULL},
};

typedef struct {
    PfBenchmarkSuite *suite;
    const GArray *good_codes; /* double */
    guint processes;
} Reader;

static gboolean is_good_code(const Reader *reader, json_object *code)
{
    for (guint i = 0; code != NULL && i < reader->good_codes->len; i++) {
        if (json_object_get_double(code) == g_array_index(reader->good_codes, double, i))
            return TRUE;
    }
    return FALSE;
}

static void add_failure(const Reader *reader, PfBenchmark *benchmark, json_object *code)
{
    g_autofree char *reason = code != NULL
                                  ? g_strdup_printf("exit code %d, which exit-codes does not allow",
                                                    json_object_get_int(code))
                                  : g_strdup("a signal ended it");

    pf_suite_add_failure(reader->suite, benchmark, reason);
}

static gboolean add_times(Reader *reader, PfBenchmark *benchmark, json_object *item, GError **error)
{
    json_object *times = pf_json_member(item, "times", json_type_array, error);
    json_object *codes = json_object_object_get(item, "exit_codes");
    size_t code_count = pf_json_length(codes);
    if (times == NULL)
        return FALSE;

    for (size_t i = 0; i < json_object_array_length(times); i++) {
        PfBenchmarkValue value = {.unit = "s", .process = reader->processes++};

        if (i < code_count && !is_good_code(reader, json_object_array_get_idx(codes, i)))
            add_failure(reader, benchmark, json_object_array_get_idx(codes, i));
        else if (!pf_results_to_number(json_object_array_get_idx(times, i), &value.value, error) ||
                 !pf_suite_add_value(reader->suite, benchmark, &value, error))
            return FALSE;
    }
    return TRUE;
}

/* For a file from which the times were dropped, to keep it small. */
static gboolean add_summary(const Reader *reader, PfBenchmark *benchmark, json_object *item,
                            GError **error)
{
    PfStatedSpread stated = {.stddev = NAN,
                             .min = pf_results_number(item, "min"),
                             .max = pf_results_number(item, "max"),
                             .interquartile_range = NAN};
    PfBenchmarkValue value = {
        .unit = "s", .value = pf_results_number(item, "median"), .stated = &stated};

    if (!pf_results_need_number(item, "mean", &stated.mean, error))
        return FALSE;
    if (isnan(value.value))
        value.value = stated.mean;
    return pf_suite_add_value(reader->suite, benchmark, &value, error);
}

static gboolean add_cpu_time(const Reader *reader, PfBenchmark *benchmark, const char *metric,
                             double mean_s, GError **error)
{
    PfBenchmarkValue value = {.metric = metric, .unit = "s", .value = mean_s, .is_secondary = TRUE};

    return !pf_suite_file_has(reader->suite, benchmark) ||
           pf_suite_add_value(reader->suite, benchmark, &value, error);
}

static gboolean read_item(gpointer data, json_object *item, GError **error)
{
    Reader *reader = data;
    const char *command = pf_json_string(item, "command", error);
    if (command == NULL)
        return FALSE;

    g_autoptr(GString) name = g_string_new(command);
    pf_results_append_parameters(name, json_object_object_get(item, "parameters"));
    if (pf_json_text(item, "parameter") != NULL)
        g_string_append_printf(name, " parameter=%s", pf_json_text(item, "parameter"));

    PfBenchmark *benchmark = pf_suite_benchmark(reader->suite, name->str, 0, error);
    return benchmark != NULL &&
           (json_object_object_get(item, "times") != NULL
                ? add_times(reader, benchmark, item, error)
                : add_summary(reader, benchmark, item, error)) &&
           add_cpu_time(reader, benchmark, "user_time", pf_results_number(item, "user"), error) &&
           add_cpu_time(reader, benchmark, "system_time", pf_results_number(item, "system"), error);
}

static gboolean read_file(PfSource *source, const char *path, GError **error)
{
    static const PfResultsMember members[] = {{"results", read_item, .is_list = TRUE}, {NULL}};
    g_autoptr(GArray) good_codes = pf_settings_numbers(source->settings, "exit-codes");

    return pf_results_read_object(
        path, members, &(Reader){.suite = source->model, .good_codes = good_codes}, error);
}

static gboolean read_files(PfSource *source, GError **error)
{
    return pf_results_read(source, read_file, error);
}

static gboolean recognise(G_GNUC_UNUSED const PfFile *file, const GString *head)
{
    return pf_results_head_has(head, '{', PF_WORDS("results", "command", "mean", "min"));
}

const PfFormat pf_format_hyperfine = {
    .name = "hyperfine",
    .description = "Times of commands from hyperfine, as JSON",
    .kind = &pf_kind_benchmark,
    .keys = keys,
    .patterns = PF_WORDS("*.json"),
    .recognise = recognise,
    .select_files = pf_results_select_files,
    .read = read_files,
};
