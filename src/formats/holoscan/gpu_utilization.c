/* The GPU utilisation that Holoscan's benchmark runners sample: lists of percentages. */
#include "formats/formats.h"

#include "base/error.h"
#include "base/values.h"
#include "base/words.h"
#include "formats/word_list.h"
#include "io/lines.h"
#include "kinds/utilization/kind.h"
#include "kinds/utilization/model.h"

#include <string.h>

#define FILE_PATTERN "gpu_utilization*.csv"
#define DIGITS "0123456789"
#define NUMBER_CHARACTERS DIGITS ".,;\"eE+- \t"

/* What a file shows of the meaning of its commas. The runners write one line with decimal points;
 * a spreadsheet may save that as a column, or a row, with decimal commas. */
typedef struct {
    size_t lines;             /* that are not empty */
    size_t first_pair;        /* the first line that is like 33,5; 0 if there is none */
    gboolean has_list;        /* a line that one number with a decimal comma cannot explain */
    gboolean has_fraction;    /* a pair whose second half is hardly a value of its own */
    gboolean has_other_marks; /* semicolons or tabs set the values apart */
} Commas;

/* A tab beside a comma is only white space. */
static gboolean has_other_marks(const char *text)
{
    for (const char *tab = text; (tab = strchr(tab + 1, '\t')) != NULL;) {
        if (strchr(DIGITS "\"", tab[-1]) != NULL && strchr(DIGITS "\"", tab[1]) != NULL)
            return TRUE;
    }
    return strchr(text, ';') != NULL;
}

static void note_line(Commas *self, const char *text, size_t number)
{
    const char *comma = text + strspn(text, DIGITS);

    if (text[0] == '\0')
        return;
    self->lines++;
    self->has_other_marks |= has_other_marks(text);
    if (*comma == '\0')
        return;

    size_t decimals = *comma == ',' ? strspn(comma + 1, DIGITS) : 0;
    if (decimals == 0 || comma[1 + decimals] != '\0') {
        self->has_list = TRUE;
        return;
    }
    if (self->first_pair == 0)
        self->first_pair = number;
    self->has_fraction |= comma[1] == '0' || (decimals != 2 && strcmp(comma + 1, "100") != 0);
}

static gboolean find_decimal_commas(const char *path, gboolean *are_decimal, GError **error)
{
    g_autoptr(PfLines) lines = pf_lines_open(path, error);
    Commas commas = {0};

    if (lines == NULL)
        return FALSE;
    for (PfLine *line; (line = pf_lines_next_any_end(lines)) != NULL;)
        note_line(&commas, g_strstrip(line->text), line->number);

    gboolean is_column = commas.lines > 1 && commas.first_pair > 0 && !commas.has_list;
    *are_decimal = commas.has_other_marks || is_column;
    if (is_column && !commas.has_fraction)
        return pf_fail(error,
                       "%s:%zu: the comma may be a decimal comma or stand between two values; "
                       "write the values with decimal points",
                       path, commas.first_pair);
    return pf_lines_finish(lines, error);
}

static gboolean read_value(char *field, GArray *values, GError **error)
{
    g_autofree char *plain = g_strdelimit(g_strdup(g_strstrip(field)), ",", '.');
    double value = 0;

    if (plain[0] == '\0')
        return TRUE;
    if (!pf_parse_number(plain, &value)) {
        g_autofree char *excerpt = pf_excerpt(field, -1);

        return pf_fail(error, "expected a percentage, found %s", excerpt);
    }
    g_array_append_val(values, value);
    return TRUE;
}

/* What stands in quotes is one value, so a comma there is always a decimal one. */
static gboolean read_values(char *line, gboolean has_decimal_commas, GArray *values, GError **error)
{
    for (gboolean is_quoted = FALSE; line != NULL; is_quoted = !is_quoted) {
        const char *separators = has_decimal_commas ? ";\t" : ",";
        char *stretch = strsep(&line, "\"");

        while (stretch != NULL) {
            if (!read_value(strsep(&stretch, is_quoted ? "" : separators), values, error))
                return FALSE;
        }
    }
    return TRUE;
}

static gboolean read_file(const char *path, GArray *values, GError **error)
{
    gboolean has_decimal_commas = FALSE;
    if (!find_decimal_commas(path, &has_decimal_commas, error))
        return FALSE;

    g_autoptr(PfLines) lines = pf_lines_open(path, error);
    if (lines == NULL)
        return FALSE;
    for (PfLine *line; (line = pf_lines_next_any_end(lines)) != NULL;) {
        gboolean is_text = strlen(line->text) == line->length ||
                           pf_fail(error, "expected percentages, found a NUL byte");

        if (!is_text || !read_values(line->text, has_decimal_commas, values, error))
            return pf_lines_blame(lines, error);
    }
    return pf_lines_finish(lines, error);
}

static gboolean read_files(PfSource *source, GError **error)
{
    PfUtilization *model = pf_utilization_new(source);
    size_t count = 0;

    for (guint i = 0; i < source->files->len; i++) {
        GArray *values = pf_utilization_add_run(model);

        if (!read_file(((const PfFile *)source->files->pdata[i])->path, values, error))
            return FALSE;
        count += values->len;
    }
    if (count == 0)
        pf_source_warn(source, "%s holds no GPU utilisation; a run under about 8 s leaves none",
                       ((const PfFile *)source->files->pdata[0])->path);
    return TRUE;
}

static gboolean has_line_of_numbers(const GString *head)
{
    g_auto(GStrv) lines = g_strsplit_set(head->str, "\r\n", -1);

    for (char **line = lines; *line != NULL; line++) {
        if (strpbrk(*line, DIGITS) != NULL && (*line)[strspn(*line, NUMBER_CHARACTERS)] == '\0')
            return TRUE;
    }
    return FALSE;
}

/* With the usual name, one line of numbers is enough, so that the reader can say what is wrong with
 * the others. Under another name, only the runners' single line of percentages is plain enough. */
static gboolean recognise(const PfFile *file, const GString *head)
{
    gboolean is_all_numbers = strspn(head->str, NUMBER_CHARACTERS "\r\n") == head->len;

    if (pf_file_is(file, FILE_PATTERN))
        return is_all_numbers || has_line_of_numbers(head);
    if (!is_all_numbers)
        return FALSE;

    g_autofree char *text = g_strstrip(g_strdup(head->str));
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(double));
    /* `perfolio analyze` writes *_values.csv, which look the same but hold latencies. */
    if (!pf_file_is(file, "*.csv") || pf_file_is(file, "*_values.csv") ||
        strchr(text, '\n') != NULL || !read_values(text, FALSE, values, NULL))
        return FALSE;
    for (guint i = 0; i < values->len; i++) {
        if (g_array_index(values, double, i) < 0 || g_array_index(values, double, i) > 100)
            return FALSE;
    }
    return values->len > 1;
}

const PfFormat pf_format_gpu = {
    .name = "gpu-utilization",
    .description = "GPU utilisation from Holoscan's benchmark runners",
    .kind = &pf_kind_utilization,
    .patterns = PF_WORDS(FILE_PATTERN),
    .recognise = recognise,
    .read = read_files,
};
