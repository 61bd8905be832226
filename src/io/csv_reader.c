#include "io/csv_reader.h"

#include "base/error.h"
#include "base/values.h"
#include "base/words.h"
#include "io/lines.h"

#include <csv.h>
#include <string.h>

#define USUAL_SEPARATORS ",;\t"
#define SEPARATOR_HINT "sep="
#define PARSER_GROWTH_BYTES ((size_t)256 << 10)
#define DIGITS "0123456789"
#define DIGITS_IN_A_GROUP 3

struct PfCsv {
    char *path;
    PfLines *lines;
    PfLine line, rest; /* the current line, and what follows its CR */
    struct csv_parser parser;
    GError *failure;
    char **headings;
    int column_count;
    gboolean awaits_first_record; /* to learn the number of columns, for lack of a header */
    char decimal_mark;            /* NUL until a number has shown it */

    /* The cells of the current record, each with its NUL. Appending to a GString and a GArray
     * would take longer than parsing. */
    char *text;
    size_t length, capacity;
    guint *starts; /* where each cell begins; there is room for one past the limit */
    guint cell_count;
    gboolean is_open; /* the record has not ended yet */
    size_t record_line;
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

static void on_cell(void *text, size_t length, void *data)
{
    PfCsv *self = data;

    if (self->cell_count > PF_CSV_COLUMN_LIMIT)
        return;
    if (self->length + length >= self->capacity) {
        self->capacity = 2 * (self->length + length + 1);
        self->text = g_realloc(self->text, self->capacity);
    }
    self->starts[self->cell_count++] = self->length;
    if (length > 0)
        memcpy(self->text + self->length, text, length);
    self->length += length;
    self->text[self->length++] = '\0';
}

static void on_record_end(G_GNUC_UNUSED int terminator, void *data)
{
    PfCsv *self = data;

    self->is_open = FALSE;
}

/* Like pf_lines_next, but a CR alone ends a line too, as it does for libcsv and for a Mac. */
static const PfLine *next_line(PfCsv *self)
{
    if (self->rest.text == NULL) {
        const PfLine *whole = pf_lines_next(self->lines);

        if (whole == NULL)
            return NULL;
        self->rest = *whole;
    }

    char *end = memchr(self->rest.text, '\r', self->rest.length);
    self->line.text = self->rest.text;
    self->line.length = end != NULL ? (size_t)(end - self->rest.text) : self->rest.length;
    self->line.number++;
    self->line.is_complete = end != NULL || self->rest.is_complete;
    self->rest.text = end != NULL ? end + 1 : NULL;
    self->rest.length -= self->line.length + (end != NULL);
    return &self->line;
}

static void restart_parser(PfCsv *self, char separator)
{
    csv_free(&self->parser);
    csv_init(&self->parser, CSV_STRICT | CSV_REPALL_NL);
    csv_set_delim(&self->parser, separator);
    csv_set_blk_size(&self->parser, PARSER_GROWTH_BYTES);
}

static void begin_record(PfCsv *self, const PfLine *line)
{
    self->length = 0;
    self->cell_count = 0;
    self->is_open = TRUE;
    self->record_line = line->number;
}

static gboolean feed(PfCsv *self, const char *text, size_t length)
{
    return csv_parse(&self->parser, text, length, on_cell, on_record_end, self) == length;
}

static gboolean feed_line(PfCsv *self, const PfLine *line, GError **error)
{
    if (memchr(line->text, '\0', line->length) != NULL)
        return pf_fail(error, "expected text, found a NUL byte");
    if (!feed(self, line->text, line->length) || !feed(self, "\n", 1))
        return pf_fail(error, "a quote is out of place: put the whole cell in quotes, and double "
                              "the quotes inside it");
    if (self->cell_count > PF_CSV_COLUMN_LIMIT)
        return pf_fail(error, "more cells than the limit of %d", PF_CSV_COLUMN_LIMIT);
    if (self->length + self->parser.entry_pos > (size_t)PF_CSV_RECORD_LIMIT_MIB << 20)
        return pf_fail(error, "the record is longer than the limit of %d MiB",
                       PF_CSV_RECORD_LIMIT_MIB);
    return TRUE;
}

/* Makes @line the headings. Returns: how many of the @required names it has. */
static size_t try_header(PfCsv *self, const PfLine *line, char separator,
                         const char *const *required)
{
    size_t found = 0;

    restart_parser(self, separator);
    begin_record(self, line);
    if (!feed_line(self, line, NULL) || self->is_open)
        return 0;
    g_strfreev(self->headings);
    self->column_count = self->cell_count;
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
                               self->record_line, *name);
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

    while ((line = next_line(self)) != NULL && line->number <= PF_CSV_TITLE_LINE_LIMIT) {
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
    self->starts = g_new(guint, PF_CSV_COLUMN_LIMIT + 1);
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

    restart_parser(self, separator);
    self->headings = g_strdupv((char **)headings);
    self->column_count = (int)g_strv_length(self->headings);
    self->awaits_first_record = TRUE;
    return self;
}

void pf_csv_free(PfCsv *self)
{
    csv_free(&self->parser);
    pf_lines_free(self->lines);
    g_clear_error(&self->failure);
    g_strfreev(self->headings);
    g_free(self->text);
    g_free(self->starts);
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
    const PfLine *line = next_line(self);
    if (line == NULL)
        return FALSE;

    begin_record(self, line);
    while (feed_line(self, line, error)) {
        if (!self->is_open)
            return TRUE;
        line = next_line(self);
        if (line == NULL)
            return pf_fail(error, "a quote is still open at the end of the file");
    }
    return FALSE;
}

static gboolean is_empty_row(const PfCsv *self)
{
    return self->length == self->cell_count;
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
    guint count = MAX(self->cell_count, (guint)self->column_count);

    self->headings = g_renew(char *, self->headings, count + 1);
    while ((guint)self->column_count < count)
        self->headings[self->column_count++] = g_strdup("");
    self->headings[count] = NULL;
    self->awaits_first_record = FALSE;
}

gboolean pf_csv_next(PfCsv *self)
{
    while (self->failure == NULL && read_record(self, &self->failure)) {
        if (is_empty_row(self))
            continue;
        if (self->awaits_first_record)
            add_unnamed_columns(self);
        if ((int)self->cell_count != self->column_count)
            return pf_fail(&self->failure, "expected %d cell%s, as in the header, found %u",
                           self->column_count, pf_plural(self->column_count), self->cell_count);
        if (!repeats_header(self))
            return TRUE;
    }
    return FALSE;
}

const char *pf_csv_cell(const PfCsv *self, int column)
{
    if (column == PF_CSV_NO_COLUMN)
        return "";
    g_assert(column >= 0 && (guint)column < self->cell_count);
    return self->text + self->starts[column];
}

/* Returns: whether @number is like 1,234 or 12.345, whose @mark may group thousands. */
static gboolean may_group_thousands(const char *number, const char *mark)
{
    const char *digits = number + strspn(number, "+-");
    size_t leading = mark - digits;

    return leading >= 1 && leading <= DIGITS_IN_A_GROUP && digits[0] != '0' &&
           strlen(mark + 1) == DIGITS_IN_A_GROUP && strspn(mark + 1, DIGITS) == DIGITS_IN_A_GROUP;
}

/* Returns: (nullable): why the writable @number cannot be read. */
static const char *read_number(PfCsv *self, char *number, double *value)
{
    char *mark = strpbrk(number, ".,");
    if (mark == NULL)
        return pf_parse_number(number, value) ? NULL : "is not a number";
    if (strpbrk(mark + 1, ".,") != NULL)
        return "is not a plain number: write it without thousands separators";

    char decimal_mark = *mark;
    *mark = '.';
    if (!pf_parse_number(number, value))
        return "is not a number";
    if (self->decimal_mark != '\0' && self->decimal_mark != decimal_mark)
        return "is ambiguous: the file has both decimal commas and decimal points";
    if (decimal_mark == ',' && self->decimal_mark == '\0' && csv_get_delim(&self->parser) != ';' &&
        may_group_thousands(number, mark))
        return "is ambiguous: write it with a decimal point and without thousands separators";
    self->decimal_mark = decimal_mark;
    return NULL;
}

gboolean pf_csv_number(PfCsv *self, int column, double *value, GError **error)
{
    const char *cell = pf_csv_cell(self, column);

    /* Most numbers need no copy to be tidied in. */
    if (self->decimal_mark != ',' && pf_parse_number(cell, value)) {
        if (self->decimal_mark == '\0' && strchr(cell, '.') != NULL)
            self->decimal_mark = '.';
        return TRUE;
    }

    g_autofree char *number = g_strstrip(g_strdup(pf_csv_cell(self, column)));
    const char *fault = read_number(self, number, value);
    if (fault == NULL)
        return TRUE;

    g_autofree char *heading = pf_printable(pf_csv_heading(self, column));
    g_autofree char *excerpt = pf_excerpt(pf_csv_cell(self, column), -1);
    return pf_fail(error, "the %s %s %s", heading, excerpt, fault);
}

size_t pf_csv_line(const PfCsv *self)
{
    return self->record_line;
}

gboolean pf_csv_lacks_line_end(const PfCsv *self)
{
    return !self->line.is_complete && self->line.number == self->record_line &&
           pf_lines_finish(self->lines, NULL);
}

gboolean pf_csv_blame(const PfCsv *self, GError **error)
{
    g_prefix_error(error, "%s:%zu: ", self->path, self->record_line);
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
