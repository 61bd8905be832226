/* JMH's JSON. Each fork is a process. */
#include "formats/formats.h"

#include "base/error.h"
#include "formats/benchmarks/results.h"
#include "formats/word_list.h"
#include "kinds/benchmark/kind.h"

#include <math.h>
#include <string.h>

#define MIDDLE_DOT "·"

/* @iterations holds, for each iteration, pairs of a value and its count. */
static gboolean add_histograms(PfBenchmarkSuite *suite, PfBenchmark *benchmark,
                               json_object *iterations, PfBenchmarkValue value, GError **error)
{
    for (size_t i = 0; i < pf_json_length(iterations); i++) {
        json_object *pairs = json_object_array_get_idx(iterations, i);

        for (size_t j = 0; j < pf_json_length(pairs); j++) {
            json_object *pair = json_object_array_get_idx(pairs, j);
            gint64 count = pf_json_length(pair) == 2
                               ? json_object_get_int64(json_object_array_get_idx(pair, 1))
                               : 0;

            if (count < 1 || count > G_MAXUINT)
                return pf_fail(error, "expected a value and its count in the histogram");
            value.count = (guint)count;
            if (!pf_results_to_number(json_object_array_get_idx(pair, 0), &value.value, error) ||
                !pf_suite_add_value(suite, benchmark, &value, error))
                return FALSE;
        }
    }
    return TRUE;
}

static gboolean add_score(PfBenchmarkSuite *suite, PfBenchmark *benchmark, json_object *metric,
                          PfBenchmarkValue value, GError **error)
{
    json_object *percentiles = json_object_object_get(metric, "scorePercentiles");
    PfStatedSpread stated = {.stddev = NAN,
                             .min = pf_results_number(percentiles, "0.0"),
                             .max = pf_results_number(percentiles, "100.0"),
                             .interquartile_range = NAN};

    if (!pf_results_need_number(metric, "score", &stated.mean, error))
        return FALSE;
    value.value = pf_results_number(percentiles, "50.0");
    if (value.is_secondary || isnan(value.value))
        value.value = stated.mean;
    value.stated = &stated;
    return pf_suite_add_value(suite, benchmark, &value, error);
}

/* Of a secondary metric only the score is taken, because it need not be the mean of its data. */
static gboolean add_metric(PfBenchmarkSuite *suite, PfBenchmark *benchmark, json_object *metric,
                           PfBenchmarkValue value, GError **error)
{
    json_object *forks = json_object_object_get(metric, "rawData");
    json_object *histograms = json_object_object_get(metric, "rawDataHistogram");

    value.unit = pf_json_string(metric, "scoreUnit", error);
    if (value.unit == NULL)
        return FALSE;
    if (value.is_secondary || pf_json_length(forks) + pf_json_length(histograms) == 0)
        return add_score(suite, benchmark, metric, value, error);

    for (value.process = 0; value.process < pf_json_length(forks); value.process++) {
        if (!pf_results_add_all(suite, benchmark, json_object_array_get_idx(forks, value.process),
                                value, error))
            return FALSE;
    }
    for (value.process = 0; value.process < pf_json_length(histograms); value.process++) {
        if (!add_histograms(suite, benchmark, json_object_array_get_idx(histograms, value.process),
                            value, error))
            return FALSE;
    }
    return TRUE;
}

/* Older versions write "·gc.count" and "METHOD·p0.99". The methods of a group keep their names. */
static PfBenchmarkValue describe_secondary(const char *key, const char *method)
{
    const char *dot = strstr(key, MIDDLE_DOT);
    g_autofree char *owner = dot != NULL ? g_strdup_printf(".%.*s", (int)(dot - key), key) : NULL;
    gboolean is_own = dot != NULL && (dot == key || g_str_has_suffix(method, owner));
    const char *name = is_own ? dot + strlen(MIDDLE_DOT) : key;

    if (strcmp(name, "gc.alloc.rate.norm") == 0)
        return (PfBenchmarkValue){.metric = PF_BENCHMARK_BYTES};

    /* The collector's rates look like throughputs, and are costs. */
    return (PfBenchmarkValue){.metric = name,
                              .better = g_str_has_prefix(name, "gc.") ? PF_BETTER_LOWER
                                                                      : PF_BETTER_UNKNOWN,
                              .is_secondary = TRUE};
}

static gboolean add_secondaries(PfBenchmarkSuite *suite, PfBenchmark *benchmark, json_object *item,
                                GError **error)
{
    json_object *metrics = json_object_object_get(item, "secondaryMetrics");
    json_object_iter member;

    if (!json_object_is_type(metrics, json_type_object))
        return TRUE;
    json_object_object_foreachC(metrics, member)
    {
        PfBenchmarkValue value = describe_secondary(member.key, pf_json_text(item, "benchmark"));

        if (!add_metric(suite, benchmark, member.val, value, error))
            return FALSE;
    }
    return TRUE;
}

/* Returns: the length of the package in "PACKAGE.Class.method". */
static size_t package_length(const char *method)
{
    const char *last_dot = strrchr(method, '.');
    const char *class_dot = last_dot != NULL ? memrchr(method, '.', last_dot - method) : NULL;

    return class_dot != NULL ? class_dot + 1 - method : 0;
}

static PfBenchmark *find_benchmark(PfBenchmarkSuite *suite, json_object *item, GError **error)
{
    const char *method = pf_json_string(item, "benchmark", error);
    const char *mode = method != NULL ? pf_json_string(item, "mode", error) : NULL;
    if (mode == NULL)
        return NULL;

    g_autoptr(GString) code = g_string_new(method);
    pf_results_append_parameters(code, json_object_object_get(item, "params"));
    if (pf_results_count(item, "threads") > 1)
        g_string_append_printf(code, " threads=%u", pf_results_count(item, "threads"));
    return pf_suite_variant(suite, code->str, mode, package_length(method), error);
}

static gboolean read_item(gpointer suite, json_object *item, GError **error)
{
    json_object *primary = pf_json_member(item, "primaryMetric", json_type_object, error);
    PfBenchmark *benchmark = primary != NULL ? find_benchmark(suite, item, error) : NULL;

    if (benchmark == NULL || !add_metric(suite, benchmark, primary, (PfBenchmarkValue){0}, error))
        return FALSE;
    if (!pf_suite_file_has(suite, benchmark))
        pf_suite_add_failure(suite, benchmark, "its score is not a number");
    pf_suite_add_condition(suite, "JDK", pf_json_text(item, "jdkVersion"));
    pf_suite_add_condition(suite, "virtual machine", pf_json_text(item, "vmName"));
    return add_secondaries(suite, benchmark, item, error);
}

static gboolean read_file(PfSource *source, const char *path, GError **error)
{
    return pf_results_read_list(path, read_item, source->model, error);
}

static gboolean read_files(PfSource *source, GError **error)
{
    return pf_results_read(source, read_file, error);
}

static gboolean recognise(G_GNUC_UNUSED const PfFile *file, const GString *head)
{
    return pf_results_head_has(head, '[', PF_WORDS("primaryMetric"));
}

const PfFormat pf_format_jmh = {
    .name = "jmh",
    .description = "Results of the Java Microbenchmark Harness, as JSON",
    .kind = &pf_kind_benchmark,
    .patterns = PF_WORDS("*.json"),
    .recognise = recognise,
    .select_files = pf_results_select_files,
    .read = read_files,
};
