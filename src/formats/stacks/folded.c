/* Folded stacks, as flame graph tools exchange them: FRAME;FRAME;...;FRAME WEIGHT */
#include "formats/formats.h"

#include "base/error.h"
#include "base/values.h"
#include "base/words.h"
#include "formats/stacks/period.h"
#include "formats/stacks/stack_files.h"
#include "kinds/calltree/kind.h"

#include <math.h>
#include <string.h>

#define EXPECTED "a stack and its weight, such as \"main;solve 12\""

/* Stacks count as sorted if so few of the first so many lines are out of order. Tools differ on
 * where a name that another starts with belongs. */
#define LINES_TO_SHOW_ORDER 1000
#define MOST_UNSORTED_SHARE 0.02

static const PfKey keys[] = {
    {.name = "unit",
     .type = PF_KEY_TEXT,
     .help = "what the weights count: samples, ns, us, ms, s, bytes or a word of your own; with "
             "samples, a change is also judged against the sampling error"},
    {NULL},
};

/* A line, cut at its last white space. */
typedef struct {
    const char *stack, *stack_end;
    const char *weight;
} Fields;

typedef struct {
    PfStackText text;
    size_t with_two_weights; /* how many stacks end in what looks like one more weight */
} Stacks;

typedef struct {
    PfSource *source;
    PfCallMetric metric;
    Stacks file;
    PfCallRun **runs; /* by file */
} Reader;

static gboolean is_space(char letter)
{
    return letter == ' ' || letter == '\t' || letter == '\r';
}

static const char *word_before(const char *start, const char *end)
{
    while (end > start && !is_space(end[-1]))
        end--;
    return end;
}

/* Ends @line after its last word. Returns: whether that starts like a number, after a space. */
static gboolean split_line(char *line, size_t length, Fields *fields)
{
    while (length > 0 && is_space(line[length - 1]))
        length--;
    line[length] = '\0';

    const char *weight = word_before(line, line + length);
    *fields = (Fields){.stack = line, .stack_end = weight, .weight = weight};
    while (fields->stack_end > line && is_space(fields->stack_end[-1]))
        fields->stack_end--;
    while (fields->stack < fields->stack_end && is_space(*fields->stack))
        fields->stack++;
    return weight > line && g_ascii_isdigit(weight[weight[0] == '-']) &&
           !g_str_has_prefix(fields->stack, "# ") && !g_str_has_prefix(fields->stack, "// ");
}

static gboolean has_several_frames(const Fields *fields)
{
    return memchr(fields->stack, ';', fields->stack_end - fields->stack) != NULL;
}

static gboolean ends_in_number(const Fields *fields)
{
    const char *word = word_before(fields->stack, fields->stack_end);

    return word > fields->stack && word + strspn(word, "0123456789.") == fields->stack_end;
}

static gboolean recognise(const PfFile *file, const GString *head)
{
    if (pf_file_is(file, "*.folded") || pf_file_is(file, "*.collapsed"))
        return TRUE;

    g_auto(GStrv) lines = g_strsplit(head->str, "\n", -1);
    size_t stacks = 0;
    size_t others = 0;
    gboolean has_calls = FALSE;
    for (char **line = lines; *line != NULL; line++) {
        Fields fields;
        double weight = NAN;

        if (split_line(*line, strlen(*line), &fields) && pf_parse_number(fields.weight, &weight)) {
            stacks++;
            has_calls |= has_several_frames(&fields);
        } else {
            others += (*line)[0] != '\0' && (*line)[0] != '#' && line[1] != NULL;
        }
    }
    return has_calls && stacks > others;
}

static guint path_of(PfPaths *paths, const Fields *fields)
{
    guint path = PF_EMPTY_PATH;

    for (const char *frame = fields->stack; frame < fields->stack_end;) {
        const char *separator = memchr(frame, ';', fields->stack_end - frame);
        const char *end = separator != NULL ? separator : fields->stack_end;

        if (end > frame)
            path = pf_paths_child_of_length(paths, path, frame, end - frame);
        if (pf_paths_count(paths) > PF_CALL_PATH_LIMIT + 1)
            break;
        frame = end + 1;
    }
    return path != PF_EMPTY_PATH ? path : pf_paths_child(paths, path, PF_UNKNOWN_FRAME);
}

static gboolean parse_piece(gpointer state, PfLines *lines, gconstpointer data, GError **error)
{
    const PfCallMetric *metric = &((const Reader *)data)->metric;
    Stacks *self = state;

    pf_stack_text_start(&self->text);
    PfCallBuilder *builder = self->text.builder;
    PfCallTally *column = pf_call_builder_column(builder, metric, TRUE);
    for (PfLine *line = pf_lines_next(lines); line != NULL; line = pf_lines_next(lines)) {
        Fields fields;
        double weight = NAN;
        gboolean has_weight = split_line(line->text, line->length, &fields);

        if (fields.weight == line->text && line->text[0] == '\0')
            continue;
        self->text.is_cut_short = !line->is_complete;
        if (has_weight && pf_parse_number(fields.weight, &weight) && weight >= 0) {
            PfCallPlace place = {.path = path_of(pf_call_builder_paths(builder), &fields)};

            pf_call_builder_add(builder, column, pf_call_builder_entry(builder, &place), weight,
                                metric->measures == PF_MEASURES_SAMPLES ? weight : NAN);
            self->text.stack_count++;
            self->with_two_weights += ends_in_number(&fields);
        } else if (has_weight && has_several_frames(&fields)) {
            g_autofree char *excerpt = pf_excerpt(fields.weight, -1);
            return pf_fail(error, "expected a weight such as 1200 or 1.5, found %s", excerpt);
        } else {
            pf_stack_text_note_unread(&self->text, line->number);
        }
        if (!pf_call_builder_check(builder, 0, error))
            return FALSE;
    }
    return TRUE;
}

static gboolean join_piece(gpointer state, const PfPiecePlace *place, gpointer data, GError **error)
{
    Reader *reader = data;
    Stacks *file = &reader->file;
    Stacks *piece = state;

    if (file->text.builder == NULL) {
        *file = *piece;
        piece->text.builder = NULL;
    } else if (pf_stack_text_join(&file->text, &piece->text, place, error)) {
        file->with_two_weights += piece->with_two_weights;
    } else {
        return FALSE;
    }
    if (!place->ends_file)
        return TRUE;
    if (file->with_two_weights > 0 && file->with_two_weights == file->text.stack_count)
        return pf_fail(error,
                       "%s: every line has two weights, as difffolded.pl writes them; give the two "
                       "profiles that it was made from, one as the baseline",
                       place->path);

    PfCallRun *run =
        pf_stack_text_finish(&file->text, reader->source, place->path, EXPECTED, error);
    /* Sizes are multiples of each other without any sampling. */
    if (run != NULL && (pf_call_metric_is_time(&reader->metric) ||
                        !pf_settings_has(reader->source->settings, "unit")))
        pf_count_samples_by_period(run);
    reader->runs[place->file] = run;
    return run != NULL;
}

static void clear_piece(gpointer state)
{
    pf_stack_text_clear(&((Stacks *)state)->text);
}

/* The file does not say what its weights are. */
static PfCallMetric metric_in(const char *unit)
{
    PfCallMetric metric = {.native = "weight", .preference = 1};

    if (unit != NULL) {
        pf_describe_stack_unit(&metric, unit);
        metric.other_name = "weight";
        metric.native = pf_call_metric_is_time(&metric) ? "time" : unit;
    }
    return metric;
}

static gboolean read_folded(PfSource *source, GError **error)
{
    static const PfPieceReader pieces = {.state_size = sizeof(Stacks),
                                         .parse = parse_piece,
                                         .join = join_piece,
                                         .clear = clear_piece};
    g_autofree PfCallRun **runs = g_new0(PfCallRun *, source->files->len);
    Reader reader = {.source = source,
                     .metric = metric_in(pf_settings_text(source->settings, "unit")),
                     .runs = runs};
    gboolean read = pf_read_files_in_pieces(source->files, &pieces, &reader, error);

    clear_piece(&reader.file);
    return pf_settle_stack_runs(source, runs, read, error);
}

/* Of sorted stacks a cut takes the last, and those are missed. */
static gboolean is_unsorted(const PfFile *file)
{
    g_autoptr(PfLines) lines = pf_lines_open(file->path, NULL);
    g_autoptr(GString) previous = g_string_new("");
    size_t stacks = 0;
    size_t unsorted = 0;

    while (lines != NULL && stacks < LINES_TO_SHOW_ORDER) {
        PfLine *line = pf_lines_next(lines);
        Fields fields;

        if (line == NULL)
            break;
        if (!split_line(line->text, line->length, &fields))
            continue;
        stacks++;
        unsorted += strcmp(fields.stack, previous->str) < 0;
        g_string_assign(previous, fields.stack);
    }
    return unsorted > MOST_UNSORTED_SHARE * stacks;
}

static const PfOpenEnd open_end = {
    .applies_to = is_unsorted,
    .loses_whole_paths = TRUE,
    .mend = "if it is whole, sort its lines with \"LC_ALL=C sort\", so that a later cut would show",
};

const PfFormat pf_format_folded = {
    .name = "folded",
    .description = "Folded stacks, the input of flame graph tools",
    .kind = &pf_kind_calltree,
    .keys = keys,
    .patterns = pf_stack_files,
    .subfolders = PF_SUBFOLDERS_ALWAYS,
    .names_tell_programs = TRUE,
    .open_end = &open_end,
    .recognise = recognise,
    .select_files = pf_select_stack_files,
    .read = read_folded,
};
