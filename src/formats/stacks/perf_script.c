/* The text that `perf script` makes of a recording. */
#include "formats/formats.h"

#include "base/error.h"
#include "formats/stacks/perf_line.h"
#include "formats/stacks/perf_samples.h"
#include "formats/word_list.h"
#include "io/input.h"
#include "kinds/calltree/kind.h"

#include <math.h>
#include <string.h>
#include <time.h>

#define EXPECTED "a sample with its time, as `perf script` prints it"
#define LAST_SAMPLE_LABEL "# time of last sample :"
#define RECORDING_MAGIC "PERFILE2"

/* So many lines that are no comment may come before the first sample, such as perf's warnings. */
#define MOST_LEADING_LINES 20

/* Times are printed to the microsecond, or finer. */
#define SAME_TIME_S 2e-6
/* A text that covers less of its recording's time is cut off. */
#define LEAST_COVERED_SHARE 0.99

typedef struct {
    PfSource *source;
    PfPerfSamples file;
    PfCallRun **runs; /* by file */
} Reader;

/* Many logs have a number and a colon, but none a frame with its module after them. */
static gboolean starts_sample(char *line, char *next)
{
    PfPerfHeader header;
    PfPerfField name;

    if (!pf_perf_parse_header(line, &header))
        return FALSE;
    if (next != NULL && (next[0] == '\t' || g_str_has_suffix(next, ")")) &&
        pf_perf_parse_frame(next, strlen(next), &name))
        return TRUE;
    return (header.event.length > 0 || !isnan(header.period)) &&
           (strchr(header.rest, '(') != NULL || !isnan(header.period)) &&
           pf_perf_parse_frame(header.rest, strlen(header.rest), &name);
}

static gboolean recognise(const PfFile *file, const GString *head)
{
    if (g_str_has_prefix(head->str, RECORDING_MAGIC))
        return file->origin == PF_FOUND_BY_NAME;
    if (g_str_has_prefix(head->str, "# ========\n# captured on") ||
        (head->len == 0 && (pf_file_is(file, "*.perf") || pf_file_is(file, "*perf*.txt"))))
        return TRUE;

    g_auto(GStrv) lines = g_strsplit(head->str, "\n", -1);
    size_t others = 0;
    for (char **line = lines; *line != NULL; line++)
        g_strchomp(*line);
    for (char **line = lines; *line != NULL && others < MOST_LEADING_LINES; line++) {
        if (starts_sample(line[0], line[1]))
            return TRUE;
        others += (*line)[0] != '#' && (*line)[0] != '\0' && strstr(*line, "PERF_RECORD_") == NULL;
    }
    return FALSE;
}

/* perf gives the local time and no zone, which still puts one machine's runs in order. */
static double parse_capture_time(const char *text)
{
    struct tm time = {0};

    return strptime(text, "%a %b %d %H:%M:%S %Y", &time) != NULL ? (double)timegm(&time) : NAN;
}

/* --header prints lines of "# NAME : VALUE". */
static void read_comment(PfCallRun *run, const char *comment)
{
    g_auto(GStrv) halves = g_strsplit(comment + 1, ":", 2);
    if (g_strv_length(halves) < 2)
        return;

    PfMetadata item = {.name = g_strstrip(halves[0]), .text = g_strstrip(halves[1]), .number = NAN};
    if (strcmp(item.name, "captured on") == 0) {
        run->launched_s = parse_capture_time(item.text);
        item.role = PF_METADATA_IDENTITY;
    } else if (strcmp(item.name, "cmdline") == 0) {
        run->is_fixed_length =
            g_regex_match_simple("[ /]sleep [0-9.]+[smh]?$", item.text, G_REGEX_RAW, 0);
    } else if (!g_strv_contains(PF_WORDS("hostname", "os release", "perf version", "arch",
                                         "cpudesc", "nrcpus online"),
                                item.name)) {
        return;
    }
    pf_call_run_set_metadata(run, item);
}

/* Returns: the number in the --header line that starts with @label; NaN if there is none. */
static double number_in_header(const PfPerfSamples *file, const char *label)
{
    for (guint i = 0; i < file->comments->len; i++) {
        const char *comment = file->comments->pdata[i];

        if (g_str_has_prefix(comment, label))
            return g_ascii_strtod(comment + strlen(label), NULL);
    }
    return NAN;
}

/* A text that is cut between two samples looks like a faster run. One that also lacks the first
 * sample was filtered on purpose. */
static void check_for_early_end(PfSource *source, const PfPerfSamples *file, const char *path)
{
    double first_s = number_in_header(file, "# time of first sample :");
    double recorded_s = number_in_header(file, LAST_SAMPLE_LABEL) - first_s;
    double covered_s = g_ascii_strtod(file->last_time->str, NULL) - first_s;

    if (fabs(g_ascii_strtod(file->first_time->str, NULL) - first_s) < SAME_TIME_S &&
        covered_s + SAME_TIME_S < LEAST_COVERED_SHARE * recorded_s && !file->text.is_cut_short)
        pf_source_warn(source,
                       "%s ends after %.0f%% of the recording that its header describes; it may "
                       "have been cut short",
                       path, 100 * covered_s / recorded_s);
}

static gboolean parse_piece(gpointer state, PfLines *lines, G_GNUC_UNUSED gconstpointer data,
                            GError **error)
{
    return pf_perf_samples_parse(state, lines, error);
}

static gboolean join_piece(gpointer state, const PfPiecePlace *place, gpointer data, GError **error)
{
    Reader *reader = data;
    PfPerfSamples *file = &reader->file;

    if (!pf_perf_samples_join(file, state, place, error))
        return FALSE;
    if (!place->ends_file)
        return TRUE;
    for (guint i = 0; i < file->comments->len; i++)
        read_comment(pf_call_builder_run(file->text.builder), file->comments->pdata[i]);
    check_for_early_end(reader->source, file, place->path);
    reader->runs[place->file] =
        pf_stack_text_finish(&file->text, reader->source, place->path, EXPECTED, error);
    pf_perf_samples_clear(file);
    return reader->runs[place->file] != NULL;
}

static void clear_piece(gpointer state)
{
    pf_perf_samples_clear(state);
}

static gboolean refuse_recordings(const GPtrArray *files, GError **error)
{
    for (guint i = 0; i < files->len; i++) {
        const char *path = ((const PfFile *)files->pdata[i])->path;
        g_autoptr(GString) head = pf_read_head(path, strlen(RECORDING_MAGIC), NULL);

        if (head != NULL && strcmp(head->str, RECORDING_MAGIC) == 0)
            return pf_fail(error,
                           "%s is perf's own recording; give the text that `perf script --header "
                           "-i %s` prints",
                           path, path);
    }
    return TRUE;
}

static gboolean read_perf_script(PfSource *source, GError **error)
{
    static const PfPieceReader pieces = {.state_size = sizeof(PfPerfSamples),
                                         .parse = parse_piece,
                                         .join = join_piece,
                                         .clear = clear_piece};
    g_autofree PfCallRun **runs = g_new0(PfCallRun *, source->files->len);
    Reader reader = {.source = source, .runs = runs};
    gboolean read = refuse_recordings(source->files, error) &&
                    pf_read_files_in_pieces(source->files, &pieces, &reader, error);

    pf_perf_samples_clear(&reader.file);
    return pf_settle_stack_runs(source, runs, read, error);
}

static gboolean lacks_time_of_end(const PfFile *file)
{
    g_autoptr(PfLines) lines = pf_lines_open(file->path, NULL);
    size_t others = 0;

    while (lines != NULL && others < MOST_LEADING_LINES) {
        const PfLine *line = pf_lines_next(lines);

        if (line == NULL)
            break;
        if (g_str_has_prefix(line->text, LAST_SAMPLE_LABEL))
            return FALSE;
        others += line->text[0] != '#';
    }
    return TRUE;
}

static const PfOpenEnd open_end = {
    .applies_to = lacks_time_of_end,
    .mend = "write it with \"perf script --header\", so that a cut would show",
};

const PfFormat pf_format_perf_script = {
    .name = "perf-script",
    .description = "Sampled stacks, as Linux's `perf script` prints them",
    .kind = &pf_kind_calltree,
    .patterns = pf_stack_files,
    .subfolders = PF_SUBFOLDERS_ALWAYS,
    .names_tell_programs = TRUE,
    .open_end = &open_end,
    .recognise = recognise,
    .select_files = pf_select_stack_files,
    .read = read_perf_script,
};
