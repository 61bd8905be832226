/* pytest-benchmark's JSON, exported or saved. One file is one process. */
#include "formats/formats.h"

#include "formats/benchmarks/results.h"
#include "formats/word_list.h"
#include "kinds/benchmark/kind.h"

#include <string.h>

static gboolean read_machine(gpointer suite, json_object *machine, G_GNUC_UNUSED GError **error)
{
    json_object *cpu = json_object_object_get(machine, "cpu");
    const char *brand = pf_json_text(cpu, "brand_raw");

    pf_suite_add_condition(suite, "processor", brand != NULL ? brand : pf_json_text(cpu, "brand"));
    pf_suite_add_condition(suite, "architecture", pf_json_text(machine, "machine"));
    pf_suite_add_condition(suite, "interpreter", pf_json_text(machine, "python_implementation"));
    pf_suite_add_condition(suite, "Python version", pf_json_text(machine, "python_version"));
    return TRUE;
}

/* Outside a repository the id is a word such as "unversioned". */
static gboolean read_commit(gpointer suite, json_object *commit, G_GNUC_UNUSED GError **error)
{
    const char *id = pf_json_text(commit, "id");

    if (id != NULL && g_ascii_isxdigit(id[0]))
        pf_suite_set_commit(suite, id);
    return TRUE;
}

static gboolean read_date(gpointer suite, json_object *date, G_GNUC_UNUSED GError **error)
{
    pf_suite_set_date(suite, json_object_get_string(date));
    return TRUE;
}

/* @name is "FOLDER/FILE::TEST". */
static PfBenchmark *find_benchmark(PfBenchmarkSuite *suite, const char *name, GError **error)
{
    const char *separator = strstr(name, "::");
    size_t path_length = separator != NULL ? (size_t)(separator - name) : 0;
    const char *slash = memrchr(name, '/', path_length);
    PfBenchmark *benchmark =
        pf_suite_benchmark(suite, name, slash != NULL ? slash + 1 - name : 0, error);

    if (benchmark != NULL && benchmark->location == NULL && path_length > 0)
        benchmark->location =
            pf_arena_own(suite->arena, g_utf8_make_valid(name, (gssize)path_length), g_free);
    return benchmark;
}

static gboolean read_item(gpointer suite, json_object *item, GError **error)
{
    json_object *stats = pf_json_member(item, "stats", json_type_object, error);
    const char *name = stats != NULL ? pf_json_string(item, "fullname", error) : NULL;
    PfBenchmark *benchmark = name != NULL ? find_benchmark(suite, name, error) : NULL;
    if (benchmark == NULL)
        return FALSE;

    /* Saved files lack the rounds, and people cut them down to keep a file small. */
    json_object *rounds = json_object_object_get(stats, "data");
    PfBenchmarkValue value = {.unit = "s"};
    if (pf_json_length(rounds) > 0 && pf_json_length(rounds) == pf_results_count(stats, "rounds"))
        return pf_results_add_all(suite, benchmark, rounds, value, error);

    PfStatedSpread stated = {.mean = pf_results_number(stats, "mean"),
                             .stddev = pf_results_number(stats, "stddev"),
                             .min = pf_results_number(stats, "min"),
                             .max = pf_results_number(stats, "max"),
                             .interquartile_range = pf_results_number(stats, "iqr")};
    value.count = pf_results_count(stats, "rounds");
    value.stated = &stated;
    return pf_results_need_number(stats, "median", &value.value, error) &&
           pf_suite_add_value(suite, benchmark, &value, error);
}

static gboolean read_file(PfSource *source, const char *path, GError **error)
{
    static const PfResultsMember members[] = {
        {"machine_info", read_machine},
        {"commit_info", read_commit},
        {"datetime", read_date},
        {"benchmarks", read_item, .is_list = TRUE},
        {NULL},
    };

    return pf_results_read_object(path, members, source->model, error);
}

static gboolean read_files(PfSource *source, GError **error)
{
    return pf_results_read(source, read_file, error);
}

static gboolean recognise(G_GNUC_UNUSED const PfFile *file, const GString *head)
{
    return pf_results_head_has(head, '{', PF_WORDS("benchmarks", "machine_info")) ||
           pf_results_head_has(head, '{', PF_WORDS("benchmarks", "fullname", "stats"));
}

const PfFormat pf_format_pytest_benchmark = {
    .name = "pytest-benchmark",
    .description = "Results of pytest-benchmark, as JSON",
    .kind = &pf_kind_benchmark,
    .patterns = PF_WORDS("*.json"),
    /* It saves into a folder for each platform. */
    .subfolders = PF_SUBFOLDERS_ALWAYS,
    .recognise = recognise,
    .select_files = pf_results_select_files,
    .read = read_files,
};
