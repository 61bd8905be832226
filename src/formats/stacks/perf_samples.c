#include "formats/stacks/perf_samples.h"

#include "base/error.h"
#include "formats/stacks/perf_line.h"
#include "formats/word_list.h"
#include "io/input.h"

#include <math.h>
#include <string.h>

#define MOST_COMMENTS 100U

static void start(PfPerfSamples *self)
{
    pf_stack_text_start(&self->text);
    self->leading.names = g_string_new(NULL);
    self->frames.names = g_string_new(NULL);
    self->comments = g_ptr_array_new_with_free_func(g_free);
    self->first_time = g_string_new(NULL);
    self->last_time = g_string_new(NULL);
    self->command = g_string_new(NULL);
    self->event = g_string_new(NULL);
    self->lone_frame = g_string_new(NULL);
}

void pf_perf_samples_clear(PfPerfSamples *self)
{
    pf_stack_text_clear(&self->text);
    if (self->event == NULL)
        return;
    g_string_free(self->leading.names, TRUE);
    g_string_free(self->frames.names, TRUE);
    g_ptr_array_unref(self->comments);
    g_string_free(self->first_time, TRUE);
    g_string_free(self->last_time, TRUE);
    g_string_free(self->command, TRUE);
    g_string_free(self->event, TRUE);
    g_string_free(self->lone_frame, TRUE);
    *self = (PfPerfSamples){0};
}

static PfPerfField field_of(const GString *text)
{
    return (PfPerfField){text->str, text->len};
}

static void assign(GString *text, PfPerfField field)
{
    g_string_append_len(g_string_truncate(text, 0), field.text, (gssize)field.length);
}

/* Returns: (transfer full): "cycles" for "cycles:ppp", "cycles/freq=99/" and "cpu_core/cycles/P".
 */
static char *plain_event(const char *event)
{
    static const char modifiers[] = "ukhIGHpPSDWebR";
    g_auto(GStrv) parts = g_strsplit(event, "/", 3);
    gboolean names_processor = parts[1] != NULL && strchr(parts[1], '=') == NULL &&
                               parts[1][0] != '\0' && parts[2] != NULL;
    char *name = g_strdup(parts[names_processor]);
    char *colon = strrchr(name, ':');

    if (colon != NULL && colon[1 + strspn(colon + 1, modifiers)] == '\0')
        *colon = '\0';
    return name;
}

static PfCallTally *add_column(PfCallBuilder *builder, const char *event, gboolean has_periods)
{
    enum {
        ANY_EVENT = 1,
        EFFICIENT_CORES,
        CYCLES,
        CLOCK
    };
    PfCallMetric metric = {.native = event[0] != '\0' ? event : "events", .preference = ANY_EVENT};
    g_autofree char *plain = plain_event(metric.native);
    gboolean is_clock = g_strv_contains(PF_WORDS("cpu-clock", "task-clock"), plain);

    metric.alias = plain[0] != '\0' ? plain : NULL;
    if (is_clock)
        metric.preference = CLOCK;
    else if (g_strv_contains(PF_WORDS("cycles", "cpu-cycles"), plain))
        metric.preference = g_str_has_prefix(event, "cpu_atom/") ? EFFICIENT_CORES : CYCLES;
    metric.unit = is_clock && has_periods ? "ns" : "count";
    if (!has_periods) {
        metric.measures = PF_MEASURES_SAMPLES;
        metric.alias = event[0] != '\0' ? pf_arena_printf(pf_call_builder_run(builder)->arena,
                                                          "%s samples", plain)
                                        : "samples";
        metric.other_name = plain;
    } else if (is_clock) {
        metric.measures = PF_MEASURES_CPU_TIME;
    }
    return pf_call_builder_column(builder, &metric, TRUE);
}

static void open_sample(PfPerfSamples *self, const PfPerfHeader *header, PfPerfField lone_frame)
{
    if (header->event.length != self->event->len ||
        memcmp(header->event.text, self->event->str, self->event->len) != 0) {
        assign(self->event, header->event);
        self->column = pf_call_builder_find_column(self->text.builder, self->event->str);
    }
    if (self->column == NULL)
        self->column = add_column(self->text.builder, self->event->str, !isnan(header->period));
    assign(self->command, header->command);
    assign(self->lone_frame, lone_frame);
    self->period = header->period;
    self->is_open = TRUE;
    self->frames.count = 0;
    g_string_truncate(self->frames.names, 0);
}

static guint path_of_sample(PfPerfSamples *self)
{
    PfPaths *paths = pf_call_builder_paths(self->text.builder);
    const GString *names = self->frames.names;
    guint path = PF_EMPTY_PATH;

    if (self->command->len > 0) {
        path = pf_paths_child(paths, path, self->command->str);
        pf_call_builder_frame(self->text.builder, path)->is_process = TRUE;
    }
    for (const char *end = names->str + names->len; end > names->str;) {
        const char *line_feed = memrchr(names->str, '\n', end - names->str);

        path = pf_paths_child_of_length(paths, path, line_feed + 1, end - line_feed - 1);
        end = line_feed;
    }
    if (names->len == 0 && self->lone_frame->len > 0)
        path = pf_paths_child(paths, path, self->lone_frame->str);
    return path != PF_EMPTY_PATH ? path : pf_paths_child(paths, path, PF_UNKNOWN_FRAME);
}

static void close_sample(PfPerfSamples *self)
{
    PfCallBuilder *builder = self->text.builder;

    self->has_boundary = TRUE;
    if (!self->is_open)
        return;

    guint entry = pf_call_builder_entry(builder, &(PfCallPlace){.path = path_of_sample(self)});
    pf_call_builder_add(builder, self->column, entry, isnan(self->period) ? 1 : self->period, 1);
    self->text.stack_count++;
    self->is_open = FALSE;
}

static void note_time(PfPerfSamples *self, PfPerfField time)
{
    if (self->first_time->len == 0)
        assign(self->first_time, time);
    if (time.length > 0)
        assign(self->last_time, time);
}

static void read_header(PfPerfSamples *self, const PfPerfHeader *header, const PfLine *line)
{
    PfPerfField lone_frame = {.text = ""};

    close_sample(self);
    /* --show-task-events and its like print what is no sample in the same way. */
    if (strstr(line->text, " PERF_RECORD_") != NULL)
        return;
    pf_perf_parse_frame(header->rest, line->text + line->length - header->rest, &lone_frame);
    note_time(self, header->time);
    open_sample(self, header, lone_frame);
}

static gboolean read_frame(PfPerfSamples *self, PfLine *line)
{
    PfPerfFrames *frames = self->is_open ? &self->frames : &self->leading;
    PfPerfField name;

    if ((self->has_boundary && !self->is_open) ||
        !pf_perf_parse_frame(line->text, line->length, &name))
        return FALSE;
    g_string_append_len(g_string_append_c(frames->names, '\n'), name.text, (gssize)name.length);
    frames->count++;
    return TRUE;
}

/* Editors and web pages may have taken a frame's indent away. */
static gboolean read_loose_frame(PfPerfSamples *self, PfLine *line, size_t indent)
{
    return (indent > 0 || line->text[line->length - 1] == ')') && read_frame(self, line);
}

/* An indented line that is no frame is a detail of one, such as its source line. */
static void read_other_line(PfPerfSamples *self, PfLine *line)
{
    size_t indent = strspn(line->text, " \t");
    PfPerfHeader header;

    if (indent == line->length) {
        close_sample(self);
    } else if (pf_perf_parse_header(line->text, &header)) {
        read_header(self, &header, line);
    } else if (line->text[0] == '#') {
        if (self->comments->len < MOST_COMMENTS)
            g_ptr_array_add(self->comments, g_strdup(line->text));
    } else if (!read_loose_frame(self, line, indent) && indent == 0 &&
               !g_str_has_prefix(line->text, "PERF_RECORD_")) {
        pf_stack_text_note_unread(&self->text, line->number);
    }
}

static gboolean is_too_deep(const PfPerfSamples *self)
{
    return MAX(self->frames.count, self->leading.count) > PF_CALL_PATH_LIMIT;
}

static gboolean check_limits(const PfPerfSamples *self, GError **error)
{
    if (is_too_deep(self))
        return pf_fail(error, "a stack has more frames than the limit of %u", PF_CALL_PATH_LIMIT);
    return pf_call_builder_check(self->text.builder, 0, error);
}

gboolean pf_perf_samples_parse(PfPerfSamples *self, PfLines *lines, GError **error)
{
    start(self);
    for (PfLine *line = pf_lines_next(lines); line != NULL; line = pf_lines_next(lines)) {
        if (!line->is_complete && !g_str_has_suffix(line->text, ")")) {
            self->text.is_cut_short = TRUE;
            if (!g_ascii_isspace(line->text[0]))
                close_sample(self);
            break;
        }

        gboolean is_plain_frame = line->text[0] == '\t' && read_frame(self, line);
        if (!is_plain_frame)
            read_other_line(self, line);
        if ((!is_plain_frame || is_too_deep(self)) && !check_limits(self, error))
            return FALSE;
    }
    return TRUE;
}

static void append_frames(PfPerfSamples *self, const PfPerfFrames *more)
{
    if (!self->is_open)
        return;
    g_string_append_len(self->frames.names, more->names->str, (gssize)more->names->len);
    self->frames.count += more->count;
}

static gboolean append_piece(PfPerfSamples *self, const PfPerfSamples *piece,
                             const PfPiecePlace *place, GError **error)
{
    note_time(self, field_of(piece->first_time));
    note_time(self, field_of(piece->last_time));
    append_frames(self, &piece->leading);
    if (piece->has_boundary)
        close_sample(self);
    if (!pf_stack_text_join(&self->text, &piece->text, place, error))
        return FALSE;
    if (piece->is_open) {
        PfPerfHeader header = {.command = field_of(piece->command),
                               .event = field_of(piece->event),
                               .period = piece->period};

        open_sample(self, &header, field_of(piece->lone_frame));
        append_frames(self, &piece->frames);
    }
    return TRUE;
}

gboolean pf_perf_samples_join(PfPerfSamples *self, PfPerfSamples *piece, const PfPiecePlace *place,
                              GError **error)
{
    if (self->event == NULL) {
        *self = *piece;
        *piece = (PfPerfSamples){0};
    } else if (!append_piece(self, piece, place, error)) {
        return FALSE;
    }
    /* A sample that was cut short has lost its callers, or its name. */
    if (place->ends_file && !self->text.is_cut_short)
        close_sample(self);
    return check_limits(self, error) || pf_blame_file(place->path, error);
}
