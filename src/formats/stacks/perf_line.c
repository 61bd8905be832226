#include "formats/stacks/perf_line.h"

#include "formats/stacks/stack_files.h"

#include <math.h>
#include <string.h>

/* perf aligns an address to the right of so many columns, and a period to the right of ten. */
#define ADDRESS_COLUMNS 16
#define PERIOD_COLUMNS 10

#define DIGITS "0123456789"
#define FIELD(literal) ((PfPerfField){literal, sizeof(literal) - 1})

static gboolean is_space(char letter)
{
    return letter == ' ' || letter == '\t';
}

static const char *end_of(PfPerfField field)
{
    return field.text + field.length;
}

static PfPerfField between(const char *start, const char *end)
{
    return (PfPerfField){start, end - start};
}

static PfPerfField word_after(const char *text)
{
    while (is_space(*text))
        text++;

    const char *end = text;
    while (*end != '\0' && !is_space(*end))
        end++;
    return between(text, end);
}

static const char *trim_end(const char *start, const char *end)
{
    while (end > start && is_space(end[-1]))
        end--;
    return end;
}

static PfPerfField word_before(const char *line, const char *position)
{
    const char *end = trim_end(line, position);
    const char *start = end;

    while (start > line && !is_space(start[-1]))
        start--;
    return between(start, end);
}

/* Only for a field that a space or the NUL follows. */
static gboolean is_made_of(PfPerfField word, const char *letters)
{
    return word.length > 0 && strspn(word.text, letters) == word.length;
}

static gboolean has_prefix(PfPerfField field, PfPerfField prefix)
{
    return field.length >= prefix.length && memcmp(field.text, prefix.text, prefix.length) == 0;
}

static gboolean ends_in_colon(PfPerfField word)
{
    return word.length > 1 && end_of(word)[-1] == ':';
}

static gboolean is_time(PfPerfField word)
{
    return ends_in_colon(word) && strspn(word.text, DIGITS ".") == word.length - 1 &&
           memchr(word.text, '.', word.length) != NULL;
}

static gboolean is_cpu(PfPerfField word)
{
    return word.length > 2 && word.text[0] == '[' && end_of(word)[-1] == ']' &&
           strspn(word.text + 1, DIGITS "-") == word.length - 2;
}

static gboolean is_thread(PfPerfField word)
{
    return is_made_of(word, DIGITS "/-") && g_ascii_isdigit(end_of(word)[-1]);
}

/* A command may hold spaces and digits, so it is what remains when read leftwards from @end. */
static PfPerfField command_before(const char *line, const char *end)
{
    PfPerfField word = word_before(line, end);
    PfPerfField before = word_before(line, word.text);

    /* -F +misc adds letters for the processor's mode. */
    if (is_made_of(word, "KUHGgMESp") && (is_cpu(before) || is_thread(before)))
        word = before;
    if (is_cpu(word))
        word = word_before(line, word.text);
    if (is_thread(word))
        word = word_before(line, word.text);

    PfPerfField command = between(MIN(word_after(line).text, end_of(word)), end_of(word));
    /* perf calls a thread whose name it does not know by its number. */
    if (has_prefix(command, FIELD(":")) && is_thread(between(command.text + 1, end_of(command))))
        return FIELD(PF_UNKNOWN_FRAME);
    return command;
}

static double value_of(PfPerfField digits)
{
    double value = 0;

    for (size_t i = 0; i < digits.length; i++)
        value = value * 10 + (digits.text[i] - '0');
    return value;
}

static gboolean is_period(PfPerfField word)
{
    return is_made_of(word, DIGITS) && word.length <= strlen("18446744073709551615");
}

static const char *read_after_time(const char *text, PfPerfHeader *header)
{
    PfPerfField word = word_after(text);
    PfPerfField next = word_after(end_of(word));

    if (is_period(word) && (ends_in_colon(next) || end_of(word) - text < ADDRESS_COLUMNS)) {
        header->period = value_of(word);
        text = end_of(word);
        word = next;
    }
    if (!ends_in_colon(word))
        return text;
    header->event = between(word.text, end_of(word) - 1);
    return end_of(word);
}

/* With no time between them, only its width tells a period from a thread's number. */
static gboolean read_without_time(const char *line, PfPerfField event, PfPerfHeader *header)
{
    PfPerfField last = word_before(line, event.text);
    PfPerfField before = word_before(line, last.text);

    if (!is_thread(last) && !is_cpu(last))
        return FALSE;
    if (is_period(last) && end_of(last) - end_of(before) > PERIOD_COLUMNS)
        header->period = value_of(last);
    header->command = command_before(line, isnan(header->period) ? event.text : last.text);
    header->event = between(event.text, end_of(event) - 1);
    return TRUE;
}

gboolean pf_perf_parse_header(char *line, PfPerfHeader *header)
{
    PfPerfField labelled = {0};

    *header =
        (PfPerfHeader){.command = FIELD(""), .time = FIELD(""), .event = FIELD(""), .period = NAN};
    for (PfPerfField word = word_after(line); word.length > 0; word = word_after(end_of(word))) {
        if (is_time(word)) {
            header->command = command_before(line, word.text);
            header->time = word;
            header->rest = line + (read_after_time(end_of(word), header) - line);
            return TRUE;
        }
        if (labelled.length == 0 && ends_in_colon(word))
            labelled = word;
    }
    if (labelled.length == 0 || line[0] == '#' || !read_without_time(line, labelled, header))
        return FALSE;
    header->rest = line + (end_of(labelled) - line);
    return TRUE;
}

/* Returns: (nullable): what follows the address. */
static char *skip_address(char *text, const char *end)
{
    char *after = text + 1 + ADDRESS_COLUMNS;

    if (text[0] == '\t' && after < end && *after == ' ' && g_ascii_isxdigit(after[-1]) &&
        (text[1] == ' ' || text[1] == 'f'))
        return after + 1;

    while (is_space(*text))
        text++;
    for (after = text; g_ascii_isxdigit(*after);)
        after++;
    return after > text && (after == end || is_space(*after)) ? after : NULL;
}

/* Returns: the bracket that opens the last group, as in "f(int) (/tmp/a (deleted))"; or @end. */
static const char *find_module(const char *start, const char *end)
{
    if (end == start || end[-1] != ')')
        return end;

    const char *opening = memrchr(start, '(', end - start);
    if (opening != NULL && end[-2] == ')')
        opening = memrchr(start, '(', opening - start);
    return opening != NULL && (opening == start || is_space(opening[-1])) ? opening : end;
}

static const char *strip_offset(const char *start, const char *end)
{
    const char *digits = end;

    while (digits > start && g_ascii_isxdigit(digits[-1]))
        digits--;
    return digits - start > 3 && memcmp(digits - 3, "+0x", 3) == 0 ? digits - 3 : end;
}

/* Writes "[BASE NAME]" over the "(MODULE)" from @opening to @end. */
static PfPerfField name_after_module(char *opening, const char *end)
{
    const char *deleted = g_strstr_len(opening, end - opening, " (deleted)");
    const char *last = deleted != NULL ? deleted : strip_offset(opening, end - 1);
    char *slash = memrchr(opening, '/', last - opening);
    char *bracket = slash != NULL ? slash : opening;
    PfPerfField base = between(bracket + 1, last);

    if (has_prefix(base, FIELD("[")))
        return base;
    if ((has_prefix(base, FIELD("perf-")) && has_prefix(between(last - 4, last), FIELD(".map"))) ||
        has_prefix(base, FIELD("jitted-")))
        return FIELD("[jit]");
    bracket[0] = '[';
    bracket[base.length + 1] = ']';
    return (PfPerfField){bracket, base.length + 2};
}

gboolean pf_perf_parse_frame(char *text, size_t length, PfPerfField *name)
{
    const char *end = trim_end(text, text + length);
    char *symbol = skip_address(text, end);

    if (symbol == NULL)
        return FALSE;
    while (symbol < end && is_space(*symbol))
        symbol++;

    const char *module = find_module(symbol, end);
    *name = between(symbol, strip_offset(symbol, trim_end(symbol, module)));
    if (name->length == 0 ||
        (name->length == strlen(PF_UNKNOWN_FRAME) && has_prefix(*name, FIELD(PF_UNKNOWN_FRAME))))
        *name = module < end ? name_after_module(symbol + (module - symbol), end)
                             : FIELD(PF_UNKNOWN_FRAME);
    return TRUE;
}
