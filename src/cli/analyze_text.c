#include "cli/analyze_text.h"

#include "io/csv_writer.h"
#include "kinds/latency/analysis/profile.h"
#include "kinds/utilization/model.h"
#include "output/ctest.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define BANNER_WIDTH 60
#define GROUP_RULE "--------------------"
#define NAME_JOINER "→ "
#define NO_VALUE "Not enough samples"

#define PLAIN "\033[0m"
#define BOLD "\033[1m"
#define BLUE "\033[94m"
#define GREY "\033[90m"
#define ON_GREEN "\033[42m"

/* analyze.py rounds in three ways, and scripts may compare its text. */
typedef enum {
    ROUND_AS_NUMPY,  /* to even after scaling by 100; a closing zero is dropped */
    ROUND_AS_PYTHON, /* correctly; a closing zero is dropped */
    ROUND_AS_PRINTF,
} Rounding;

typedef struct {
    PfStatistic statistic;
    const char *title;
    const char *file_stem;
    const char *ctest_stem;
    Rounding rounding;
} Section;

static const Section sections[] = {
    {{PF_STATISTIC_MAX}, "Maximum (Worst-case) Latencies", "max", "maximum_latency"},
    {{PF_STATISTIC_MEAN}, "Average Latencies", "avg", "average_latency"},
    {{PF_STATISTIC_MEDIAN}, "Median Latencies", "median", "median_latency"},
    {{PF_STATISTIC_STDDEV}, "Standard Deviation of Latencies", "stddev", "stddev_latency"},
    {{PF_STATISTIC_MIN}, "Minimum Latencies", "min", "min_latency", ROUND_AS_PYTHON},
    {{PF_STATISTIC_TAIL},
     "Latency Distribution Tail (95-100 percentile)",
     "tail",
     "distribution_tail",
     ROUND_AS_PRINTF},
    {{PF_STATISTIC_FLATNESS},
     "Latency Distribution Flatness (10-90 percentile)",
     "flatness",
     "distribution_flatness",
     ROUND_AS_PRINTF},
};

/* Returns: an empty text for NaN. */
static PfDecimal round_value(double value, Rounding rounding)
{
    PfDecimal decimal = {""};

    if (isnan(value))
        return decimal;
    g_ascii_formatd(decimal.text, sizeof decimal.text, "%.2f",
                    rounding == ROUND_AS_NUMPY ? rint(value * 100) / 100 : value);
    if (rounding != ROUND_AS_PRINTF && g_str_has_suffix(decimal.text, "0"))
        decimal.text[strlen(decimal.text) - 1] = '\0';
    return decimal;
}

/* Appends @words, made printable, after the escape sequence @style. */
static void put(PfAnalyzeOutput *self, const char *style, const char *words)
{
    g_autofree char *printable = pf_ctest_printable(words);

    if (self->is_coloured)
        g_string_append(self->text, style);
    g_string_append(self->text, printable);
}

static void end_line(PfAnalyzeOutput *self)
{
    put(self, PLAIN, "");
    g_string_append_c(self->text, '\n');
}

static void put_banner(PfAnalyzeOutput *self, const char *title)
{
    int spaces = BANNER_WIDTH - (int)strlen(title);
    g_autofree char *rule = g_strnfill(BANNER_WIDTH, '=');
    g_autofree char *centred =
        g_strdup_printf("%*s%s%*s", spaces / 2, "", title, spaces - spaces / 2, "");
    const char *const lines[] = {rule, centred, rule};

    g_string_append_c(self->text, '\n');
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++) {
        put(self, ON_GREEN, lines[i]);
        end_line(self);
    }
}

static void put_group(PfAnalyzeOutput *self, const PfSource *source)
{
    g_string_append_c(self->text, '\n');
    put(self, BLUE, "Group: ");
    put(self, BOLD, source->name);
    put(self, PLAIN, " ");
    put(self, GREY, "(");
    for (guint i = 0; i < source->files->len; i++) {
        put(self, "", ((const PfFile *)source->files->pdata[i])->path);
        put(self, "", i + 1 < source->files->len ? ", " : ")");
    }
    end_line(self);
    g_string_append(self->text, GROUP_RULE "\n");
}

static void put_value(PfAnalyzeOutput *self, PfDecimal value, const char *unit)
{
    put(self, BOLD BLUE, value.text[0] != '\0' ? value.text : NO_VALUE);
    put(self, "", value.text[0] != '\0' ? unit : "");
    end_line(self);
}

void pf_analyze_add_file(PfAnalyzeOutput *self, const char *name, GBytes *content)
{
    PfArena *arena = self->options->arena;
    PfAnalyzeFile file = {pf_arena_copy(arena, name),
                          pf_arena_own(arena, content, (GDestroyNotify)g_bytes_unref)};

    g_array_append_val(self->files, file);
}

/* @values is (transfer full). */
static void save_values(PfAnalyzeOutput *self, const char *stem, GString *values)
{
    g_autofree char *name = g_strconcat(stem, "_values.csv", NULL);
    g_autoptr(GBytes) content = g_string_free_to_bytes(values);

    if (self->options->saves_csv)
        pf_analyze_add_file(self, name, g_steal_pointer(&content));
}

void pf_analyze_add_ctest(PfAnalyzeOutput *self, const char *element, const char *type,
                          const char *name, const char *content)
{
    if (self->options->is_for_cdash)
        pf_ctest_print_tag(self->text, element, type, name, content);
}

/* Returns: the value of the first path that has samples. */
static PfDecimal put_paths(PfAnalyzeOutput *self, const Section *section, const PfSource *source)
{
    const GPtrArray *paths = pf_latency_profile(source)->paths;
    PfDecimal first = {""};

    for (guint i = 0; i < paths->len; i++) {
        const PfLatencyPath *path = paths->pdata[i];
        g_autofree char *name = g_strjoinv(NAME_JOINER, (char **)path->names);
        PfDecimal value =
            round_value(pf_statistic_ms(&path->latency, section->statistic), section->rounding);

        put(self, BOLD, "Path:");
        put(self, PLAIN, " ");
        put(self, "", name);
        put(self, "", ": ");
        put_value(self, value, " ms");
        if (first.text[0] == '\0')
            first = value;
    }
    return first;
}

static void add_section(PfAnalyzeOutput *self, const Section *section, const GPtrArray *sources)
{
    GString *values = g_string_new(NULL);

    put_banner(self, section->title);
    for (guint i = 0; i < sources->len; i++) {
        const PfSource *source = sources->pdata[i];
        g_autofree char *name = g_strconcat(section->ctest_stem, "_", source->name, NULL);

        put_group(self, source);

        PfDecimal first = put_paths(self, section, source);
        g_string_append_printf(values, "%s,", first.text);
        if (first.text[0] != '\0')
            pf_analyze_add_ctest(self, "CTestMeasurement", "numeric/double", name, first.text);
    }
    save_values(self, section->file_stem, values);
}

/* Returns: @value as Python writes a float: the fewest digits that read back, and never none after
 * the point. */
static PfDecimal as_python_float(double value)
{
    PfDecimal decimal;

    for (int digits = DBL_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        g_snprintf(decimal.text, sizeof decimal.text, "%.*g", digits, value);
        if (g_ascii_strtod(decimal.text, NULL) == value)
            break;
    }
    if (strpbrk(decimal.text, ".e") == NULL)
        g_strlcat(decimal.text, ".0", sizeof decimal.text);
    return decimal;
}

void pf_analyze_add_latencies(PfAnalyzeOutput *self, const GPtrArray *sources)
{
    const PfAnalyzeOptions *options = self->options;

    for (size_t i = 0; i < G_N_ELEMENTS(sections); i++) {
        if (options->wants[sections[i].statistic.type])
            add_section(self, &sections[i], sources);
    }
    for (guint i = 0; i < options->percentiles->len; i++) {
        double percent = g_array_index(options->percentiles, double, i);
        PfDecimal number = as_python_float(percent);
        g_autofree char *title = g_strdup_printf("Latency Percentile (%s)", number.text);
        g_autofree char *stem = g_strconcat("percentile_", number.text, NULL);
        Section section = {{PF_STATISTIC_PERCENTILE, percent}, title, stem, stem, ROUND_AS_PRINTF};

        add_section(self, &section, sources);
    }
}

void pf_analyze_add_gpu_use(PfAnalyzeOutput *self, const GPtrArray *sources)
{
    static const char title[] = "Average GPU Utilization";

    if (sources->len == 0)
        return;

    GString *values = g_string_new(NULL);
    put_banner(self, title);
    for (guint i = 0; i < sources->len; i++) {
        const PfSource *source = sources->pdata[i];
        PfDecimal mean = round_value(((const PfUtilization *)source->model)->mean, ROUND_AS_NUMPY);

        put_group(self, source);
        put(self, BOLD, title);
        put(self, PLAIN, ": ");
        put_value(self, mean, "%");
        g_string_append_printf(values, "%s,", mean.text);
    }
    save_values(self, "avg_gpu_utilization", values);
}

static void append_summary_row(GString *csv, const char *group, const PfLatencyPath *path)
{
    static const PfStatistic columns[] = {
        {PF_STATISTIC_MEAN},           {PF_STATISTIC_MIN},    {PF_STATISTIC_MAX},
        {PF_STATISTIC_MEDIAN},         {PF_STATISTIC_STDDEV}, {PF_STATISTIC_PERCENTILE, 95},
        {PF_STATISTIC_PERCENTILE, 99},
    };
    g_autofree char *name = g_strjoinv(NAME_JOINER, (char **)path->names);

    pf_csv_append_text(csv, group, ',');
    pf_csv_append_text(csv, name, ',');
    g_string_append_printf(csv, "%zu", path->latency.count);
    for (size_t i = 0; i < G_N_ELEMENTS(columns); i++) {
        g_string_append_c(csv, ',');
        if (path->latency.count > 0)
            g_string_append(csv, as_python_float(pf_statistic_ms(&path->latency, columns[i])).text);
    }
    g_string_append(csv, "\r\n");
}

GBytes *pf_analyze_summary(const GPtrArray *sources)
{
    GString *csv =
        g_string_new("group,path,count,avg_ms,min_ms,max_ms,median_ms,stddev_ms,p95_ms,p99_ms\r\n");

    for (guint i = 0; i < sources->len; i++) {
        const PfSource *source = sources->pdata[i];
        const GPtrArray *paths = pf_latency_profile(source)->paths;

        for (guint j = 0; j < paths->len; j++)
            append_summary_row(csv, source->name, paths->pdata[j]);
    }
    return g_string_free_to_bytes(csv);
}
