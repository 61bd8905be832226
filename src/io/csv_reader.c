#include "io/csv_reader.h"

#include "base/error.h"
#include "base/words.h"
#include "io/csv_number.h"
#include "io/csv_record.h"

#include <string.h>

#define USUAL_SEPARATORS ",;\t"
#define SEPARATOR_HINT "sep="

struct PfCsv {
    char *path;
    PfLines *lines;
    PfCsvRecord record;
    gboolean lacks_line_end; /* the record is one line, which is not complete */
    PfCsvNotation notation;
    GError *failure;
    char **headings;
    int column_count;
    gboolean awaits_first_record; /* to learn the number of columns, for lack of a header */
};

static char fold(char character)
{
    return character == ' ' || character == '-' ? '_' : g_ascii_tolower(character);
}

gboolean pf_csv_heading_is(const char *heading, const char *name)
{
    while (*name != '\0' && fold(*heading) == fold(*name)) {
        heading++;
        name++;
    }
    return *name == '\0' && *heading == '\0';
}

static void set_separator(PfCsv *self, char separator)
{
    pf_csv_record_reset(&self->record, separator);
    self->notation.separator = separator;
}

/* Makes @line the headings. Returns: how many of the @required names it has. */
static size_t try_header(PfCsv *self, const PfLine *line, char separator,
                         const char *const *required)
{
    size_t found = 0;

    set_separator(self, separator);
    if (!pf_csv_record_feed(&self->record, line, NULL) || self->record.is_open)
        return 0;
    g_strfreev(self->headings);
    self->column_count = self->record.cell_count;
    self->headings = g_new0(char *, self->column_count + 1);
    for (int i = 0; i < self->column_count; i++)
        self->headings[i] = g_strstrip(g_strdup(pf_csv_cell(self, i)));
    for (const char *const *name = required; *name != NULL; name++)
        found += pf_csv_column(self, *name) != PF_CSV_NO_COLUMN;
    return found;
}

static const char *first_absent(const PfCsv *self, const char *const *required)
{
    while (*required != NULL && pf_csv_column(self, *required) != PF_CSV_NO_COLUMN)
        required++;
    return *required;
}

static gboolean check_unique(const PfCsv *self, const char *const *required, GError **error)
{
    for (const char *const *name = required; *name != NULL; name++) {
        for (int i = pf_csv_column(self, *name) + 1; i < self->column_count; i++) {
            if (pf_csv_heading_is(self->headings[i], *name))
                return pf_fail(error, "%s:%zu: the header has the column \"%s\" twice", self->path,
                               self->record.first_line, *name);
        }
    }
    return TRUE;
}

static gboolean find_header(PfCsv *self, const char *const *required, GError **error)
{
    char separators[] = USUAL_SEPARATORS;
    const char *absent = required[0];
    size_t most_found = 0;
    size_t likeliest_line = 1;
    const PfLine *line = NULL;

    while ((line = pf_lines_next_any_end(self->lines)) != NULL &&
           line->number <= PF_CSV_TITLE_LINE_LIMIT) {
        if (g_str_has_prefix(line->text, SEPARATOR_HINT) && line->length > strlen(SEPARATOR_HINT))
            g_strlcpy(separators, line->text + strlen(SEPARATOR_HINT), sizeof ",");
        for (const char *separator = separators; *separator != '\0'; separator++) {
            size_t found = try_header(self, line, *separator, required);

            if (found <= most_found)
                continue;
            most_found = found;
            likeliest_line = line->number;
            absent = first_absent(self, required);
            if (absent == NULL)
                return check_unique(self, required, error);
        }
    }
    return pf_lines_finish(self->lines, error) &&
           pf_fail(error, "%s:%zu: expected a header with the column \"%s\"", self->path,
                   likeliest_line, absent);
}

static PfCsv *open_file(const char *path, GError **error)
{
    PfLines *lines = pf_lines_open(path, error);
    if (lines == NULL)
        return NULL;

    PfCsv *self = g_new0(PfCsv, 1);
    self->path = g_strdup(path);
    self->lines = lines;
    return self;
}

PfCsv *pf_csv_open(const char *path, const char *const *required, GError **error)
{
    g_assert(required[0] != NULL);

    g_autoptr(PfCsv) self = open_file(path, error);
    return self != NULL && find_header(self, required, error) ? g_steal_pointer(&self) : NULL;
}

PfCsv *pf_csv_open_headless(const char *path, char separator, const char *const *headings,
                            GError **error)
{
    PfCsv *self = open_file(path, error);
    if (self == NULL)
        return NULL;

    set_separator(self, separator);
    self->headings = g_strdupv((char **)headings);
    self->column_count = (int)g_strv_length(self->headings);
    self->awaits_first_record = TRUE;
    return self;
}

void pf_csv_free(PfCsv *self)
{
    pf_csv_record_clear(&self->record);
    pf_lines_free(self->lines);
    g_clear_error(&self->failure);
    g_strfreev(self->headings);
    g_free(self->path);
    g_free(self);
}

int pf_csv_column_count(const PfCsv *self)
{
    return self->column_count;
}

const char *pf_csv_heading(const PfCsv *self, int column)
{
    g_assert(column >= 0 && column < self->column_count);
    return self->headings[column];
}

int pf_csv_column(const PfCsv *self, const char *name)
{
    for (int i = 0; i < self->column_count; i++) {
        if (pf_csv_heading_is(self->headings[i], name))
            return i;
    }
    return PF_CSV_NO_COLUMN;
}

/* Returns: FALSE at the end of the file, or with @error set. */
static gboolean read_record(PfCsv *self, GError **error)
{
    do {
        const PfLine *line = pf_lines_next_any_end(self->lines);

        if (line == NULL)
            return self->record.is_open &&
                   pf_fail(error, "a quote is still open at the end of the file");
        self->lacks_line_end = !line->is_complete && !self->record.is_open;
        if (!pf_csv_record_feed(&self->record, line, error))
            return FALSE;
    } while (self->record.is_open);
    return TRUE;
}

static gboolean repeats_header(const PfCsv *self)
{
    for (int i = 0; i < self->column_count; i++) {
        if (strcmp(pf_csv_cell(self, i), self->headings[i]) != 0)
            return FALSE;
    }
    return TRUE;
}

static void add_unnamed_columns(PfCsv *self)
{
    guint count = MAX(self->record.cell_count, (guint)self->column_count);

    self->headings = g_renew(char *, self->headings, count + 1);
    while ((guint)self->column_count < count)
        self->headings[self->column_count++] = g_strdup("");
    self->headings[count] = NULL;
    self->awaits_first_record = FALSE;
}

gboolean pf_csv_next(PfCsv *self)
{
    while (self->failure == NULL && read_record(self, &self->failure)) {
        if (pf_csv_record_is_empty(&self->record))
            continue;
        if (self->awaits_first_record)
            add_unnamed_columns(self);
        if ((int)self->record.cell_count != self->column_count)
            return pf_fail(&self->failure, "expected %d cell%s, as in the header, found %u",
                           self->column_count, pf_plural(self->column_count),
                           self->record.cell_count);
        if (!repeats_header(self))
            return TRUE;
    }
    return FALSE;
}

const char *pf_csv_cell(const PfCsv *self, int column)
{
    return column == PF_CSV_NO_COLUMN ? "" : pf_csv_record_cell(&self->record, column);
}

gboolean pf_csv_number(PfCsv *self, int column, double *value, GError **error)
{
    const char *fault = pf_csv_parse_number(&self->notation, pf_csv_cell(self, column), value);
    if (fault == NULL)
        return TRUE;

    g_autofree char *heading = pf_printable(pf_csv_heading(self, column));
    g_autofree char *excerpt = pf_excerpt(pf_csv_cell(self, column), -1);
    return pf_fail(error, "the %s %s %s", heading, excerpt, fault);
}

size_t pf_csv_line(const PfCsv *self)
{
    return self->record.first_line;
}

gboolean pf_csv_lacks_line_end(const PfCsv *self)
{
    return self->lacks_line_end && pf_lines_finish(self->lines, NULL);
}

gboolean pf_csv_blame(const PfCsv *self, GError **error)
{
    g_prefix_error(error, "%s:%zu: ", self->path, self->record.first_line);
    return FALSE;
}

gboolean pf_csv_finish(PfCsv *self, GError **error)
{
    if (!pf_lines_finish(self->lines, error))
        return FALSE;
    if (self->failure == NULL)
        return TRUE;
    g_propagate_error(error, g_error_copy(self->failure));
    return pf_csv_blame(self, error);
}
