/* Plain lists of names and values: a CSV file, github-action-benchmark's custom JSON, or the
 * Bencher Metric Format. */
#include "formats/formats.h"

#include "base/error.h"
#include "base/words.h"
#include "formats/benchmarks/results.h"
#include "formats/word_list.h"
#include "io/csv_reader.h"
#include "io/input.h"
#include "kinds/benchmark/kind.h"

#include <math.h>
#include <string.h>

static const PfKey keys[] = {
    {"unit", PF_KEY_TEXT, NULL, "the unit of the values for which the file gives none, such as ms"},
    {NULL},
};

typedef struct {
    PfBenchmarkSuite *suite;
    const char *default_unit;
    guint entries;
} Reader;

typedef struct {
    int name, value, metric, unit, run;
} Columns;

/* Tables are typed and pasted, so what looks alike must be alike.
 * Returns: (transfer full) (nullable): NULL if @text is NULL or blank. */
static char *tidy(const char *text, GNormalizeMode mode)
{
    g_autofree char *valid = g_utf8_make_valid(text != NULL ? text : "", -1);
    g_autofree char *normal = g_utf8_normalize(valid, -1, mode);
    g_autoptr(GString) spaced = g_string_new(normal);

    g_string_replace(spaced, "\u00a0", " ", 0);
    return g_strstrip(spaced->str)[0] != '\0' ? g_strdup(spaced->str) : NULL;
}

/* A row with no value is how a script records a failure. */
static gboolean add_value(const Reader *reader, const char *written_name, PfBenchmarkValue value,
                          GError **error)
{
    g_autofree char *name = tidy(written_name, G_NORMALIZE_NFC);
    g_autofree char *metric = tidy(value.metric, G_NORMALIZE_NFC);
    g_autofree char *unit = tidy(value.unit, G_NORMALIZE_NFKC);
    PfBenchmark *benchmark = pf_suite_benchmark(reader->suite, name != NULL ? name : "", 0, error);

    if (benchmark == NULL)
        return FALSE;
    value.metric = metric;
    value.unit = unit != NULL ? unit : reader->default_unit;
    value.is_essential = !value.is_secondary;
    if (!isfinite(value.value))
        pf_suite_add_failure(reader->suite, benchmark, "it has no value");
    return pf_suite_add_value(reader->suite, benchmark, &value, error);
}

static PfCsv *open_csv(const char *path, Columns *columns, GError **error)
{
    g_autoptr(PfCsv) csv = pf_csv_open(path, PF_WORDS("name", "value"), NULL);

    if (csv == NULL)
        csv = pf_csv_open(path, PF_WORDS("benchmark", "value"), error);
    if (csv == NULL)
        return NULL;
    *columns = (Columns){.name = pf_csv_column(csv, "benchmark"),
                         .value = pf_csv_column(csv, "value"),
                         .metric = pf_csv_column(csv, "metric"),
                         .unit = pf_csv_column(csv, "unit"),
                         .run = pf_csv_column(csv, "run")};
    if (columns->name == PF_CSV_NO_COLUMN)
        columns->name = pf_csv_column(csv, "name");
    return g_steal_pointer(&csv);
}

/* Returns: (transfer full) */
static char *trimmed_cell(const PfCsv *csv, int column)
{
    return g_strstrip(g_strdup(pf_csv_cell(csv, column)));
}

static gboolean read_record(Reader *reader, PfCsv *csv, const Columns *columns, PfNames *runs,
                            GError **error)
{

    g_autofree char *run = trimmed_cell(csv, columns->run);
    g_autofree char *number = trimmed_cell(csv, columns->value);
    PfBenchmarkValue value = {
        .metric = pf_csv_cell(csv, columns->metric),
        .unit = pf_csv_cell(csv, columns->unit),
        .value = NAN,
        /* A row with no run is one of its own, numbered from the other end. */
        .process = run[0] != '\0' ? pf_names_add(runs, run) : G_MAXUINT - reader->entries++,
    };

    return (number[0] == '\0' || pf_csv_number(csv, columns->value, &value.value, error)) &&
           add_value(reader, pf_csv_cell(csv, columns->name), value, error);
}

/* Rows that differ only in such a column are pooled, which its author may not expect. */
static void warn_of_other_columns(PfSource *source, const char *path, const PfCsv *csv,
                                  const Columns *columns)
{
    for (int i = 0; source->warnings->len == 0 && i < pf_csv_column_count(csv); i++) {
        if (i == columns->name || i == columns->value || i == columns->metric ||
            i == columns->unit || i == columns->run || pf_csv_heading(csv, i)[0] == '\0')
            continue;

        g_autofree char *heading = pf_excerpt(pf_csv_heading(csv, i), -1);
        pf_source_warn(source, "%s: the column %s is not read; rows with one name are repeats",
                       path, heading);
    }
}

static gboolean read_csv(PfSource *source, Reader *reader, const char *path, GError **error)
{
    Columns columns;
    g_autoptr(PfCsv) csv = open_csv(path, &columns, error);
    g_autoptr(PfNames) runs = pf_names_new();
    if (csv == NULL)
        return FALSE;

    warn_of_other_columns(source, path, csv, &columns);
    while (pf_csv_next(csv)) {
        if (!read_record(reader, csv, &columns, runs, error))
            return pf_csv_blame(csv, error);
    }
    return pf_csv_finish(csv, error);
}

static gboolean read_entry(gpointer data, json_object *entry, GError **error)
{
    const char *name = pf_json_string(entry, "name", error);
    PfBenchmarkValue value = {.unit = pf_json_text(entry, "unit")};

    return name != NULL && pf_results_need_number(entry, "value", &value.value, error) &&
           add_value(data, name, value, error);
}

/* Bencher keeps units on its server; these are those of its built-in measures. */
static const char *unit_of_measure(const char *measure)
{
    static const char *const units[][2] = {
        {"latency", "ns"}, {"throughput", "ops/s"}, {"build-time", "s"}, {"file-size", "B"}};
    g_autofree char *slug = pf_key_spelling(measure);

    for (size_t i = 0; i < G_N_ELEMENTS(units); i++) {
        if (strcmp(slug, units[i][0]) == 0)
            return units[i][1];
    }
    return g_str_has_suffix(slug, "-bytes") ? "B" : NULL;
}

static gboolean read_measures(const Reader *reader, const char *name, json_object *measures,
                              GError **error)
{
    json_object_iter measure;

    if (!json_object_is_type(measures, json_type_object))
        return pf_fail(error, "expected an object with a benchmark's measures");
    json_object_object_foreachC(measures, measure)
    {
        PfBenchmarkValue value = {.metric = measure.key, .unit = unit_of_measure(measure.key)};

        if (!pf_results_need_number(measure.val, "value", &value.value, error) ||
            !add_value(reader, name, value, error))
            return FALSE;
    }
    return TRUE;
}

/* Version 1: each variant has parameters, and a measure may have only named values such as p99. */
static gboolean read_variant(const Reader *reader, const char *benchmark, json_object *variant,
                             GError **error)
{
    json_object *measures = pf_json_member(variant, "measures", json_type_object, error);
    g_autoptr(GString) name = g_string_new(benchmark);
    json_object_iter measure;
    json_object_iter named;
    if (measures == NULL)
        return FALSE;

    pf_results_append_parameters(name, json_object_object_get(variant, "parameters"));
    json_object_object_foreachC(measures, measure)
    {
        if (pf_json_member(measures, measure.key, json_type_object, error) == NULL)
            return FALSE;
        json_object_object_foreachC(measure.val, named)
        {
            g_autofree char *metric = g_strdup_printf("%s_%s", measure.key, named.key);
            PfBenchmarkValue value = {
                .metric = strcmp(named.key, "value") == 0 ? measure.key : metric,
                .unit = unit_of_measure(measure.key),
                .is_secondary = strcmp(named.key, "value") != 0 &&
                                json_object_object_get(measure.val, "value") != NULL,
            };

            if (!pf_results_to_number(named.val, &value.value, error) ||
                !add_value(reader, name->str, value, error))
                return FALSE;
        }
    }
    return TRUE;
}

static gboolean read_bencher_member(const Reader *reader, const char *name, json_object *member,
                                    GError **error)
{
    if (!json_object_is_type(member, json_type_array))
        return read_measures(reader, name, member, error);
    for (size_t i = 0; i < json_object_array_length(member); i++) {
        if (!read_variant(reader, name, json_object_array_get_idx(member, i), error))
            return FALSE;
    }
    return TRUE;
}

static gboolean read_bencher(const Reader *reader, const char *path, GError **error)
{
    g_autoptr(PfJsonCursor) cursor = pf_json_cursor_open(path, error);
    const char *name = NULL;
    if (cursor == NULL)
        return FALSE;

    pf_json_enter_object(cursor);
    while ((name = pf_json_next_key(cursor)) != NULL) {
        g_autoptr(json_object) member = pf_json_take(cursor);
        GError *fault = NULL;

        if (!read_bencher_member(reader, name, member, &fault))
            pf_json_cursor_fail(cursor, fault);
    }
    return pf_json_cursor_finish(cursor, error);
}

/* A CSV file's title may start with a bracket too. */
static gboolean is_list(const GString *head)
{
    const char *inside = head->str + strcspn(head->str, "[");

    return pf_head_opening(head) == '[' &&
           strchr("{]", inside[1 + strspn(inside + 1, " \t\r\n")]) != NULL;
}

static gboolean read_file(PfSource *source, const char *path, GError **error)
{
    const char *unit = pf_settings_text(source->settings, "unit");
    Reader reader = {.suite = source->model, .default_unit = unit != NULL ? unit : ""};
    g_autoptr(GString) head = pf_read_head(path, PF_HEAD_BYTES, error);

    if (head == NULL)
        return FALSE;
    if (is_list(head))
        return pf_results_read_list(path, read_entry, &reader, error);
    if (pf_head_opening(head) == '{')
        return read_bencher(&reader, path, error);
    return read_csv(source, &reader, path, error);
}

static gboolean read_files(PfSource *source, GError **error)
{
    return pf_results_read(source, read_file, error);
}

static gboolean enters_first_member(PfJsonCursor *cursor)
{
    return pf_json_enter_object(cursor) && pf_json_next_key(cursor) != NULL;
}

static gboolean has_key(PfJsonCursor *cursor, const char *const *wanted)
{
    const char *key = pf_json_enter_object(cursor) ? pf_json_next_key(cursor) : NULL;

    return key != NULL && g_strv_contains(wanted, key);
}

/* Looks no further than the first value, so that a large file of another kind costs nothing. */
static gboolean recognise_bencher(const char *path)
{
    g_autoptr(PfJsonCursor) cursor = pf_json_cursor_open(path, NULL);

    if (cursor == NULL || !enters_first_member(cursor))
        return FALSE;
    if (pf_json_peek(cursor) == '[')
        return pf_json_enter_array(cursor) && pf_json_next_element(cursor) &&
               has_key(cursor, PF_WORDS("parameters", "measures"));
    return enters_first_member(cursor) &&
           has_key(cursor, PF_WORDS("value", "lower_value", "upper_value")) &&
           (g_ascii_isdigit(pf_json_peek(cursor)) || pf_json_peek(cursor) == '-');
}

static gboolean recognise_list(const char *path)
{
    g_autoptr(PfJsonCursor) cursor = pf_json_cursor_open(path, NULL);
    g_autoptr(json_object) entry =
        cursor != NULL && pf_json_enter_array(cursor) ? pf_json_take(cursor) : NULL;

    return json_object_object_get_ex(entry, "name", NULL) &&
           json_object_object_get_ex(entry, "unit", NULL) &&
           json_object_object_get_ex(entry, "value", NULL);
}

/* Many tables have names and values. This one has a column that says more, or else numbers. */
static gboolean recognise_csv(const char *path, const GString *head)
{
    Columns columns;
    g_autoptr(PfCsv) csv =
        strcasestr(head->str, "value") != NULL ? open_csv(path, &columns, NULL) : NULL;
    double value = NAN;

    if (csv == NULL)
        return FALSE;
    return columns.unit != PF_CSV_NO_COLUMN || pf_csv_column(csv, "benchmark") == columns.name ||
           (pf_csv_next(csv) && pf_csv_number(csv, columns.value, &value, NULL));
}

static gboolean recognise(const PfFile *file, const GString *head)
{
    if (is_list(head))
        return strstr(head->str, "\"unit\"") != NULL && recognise_list(file->path);
    if (pf_head_opening(head) == '{')
        return (strstr(head->str, "\"value\"") != NULL ||
                strstr(head->str, "\"measures\"") != NULL) &&
               recognise_bencher(file->path);
    return recognise_csv(file->path, head);
}

const PfFormat pf_format_table = {
    .name = "table",
    .description = "Names and values: CSV, github-action-benchmark's JSON or Bencher's",
    .kind = &pf_kind_benchmark,
    .keys = keys,
    .patterns = PF_WORDS("*.csv", "*.tsv", "*.json"),
    .recognise = recognise,
    .select_files = pf_results_select_files,
    .read = read_files,
};
