#include "formats/stacks/perf_samples.h"

#include "base/error.h"
#include "formats/stacks/perf_line.h"

#include <math.h>
#include <string.h>

#define MOST_COMMENTS 100U
#define NO_NAME 0U
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

static void start(PfPerfSamples *self)
{
    pf_stack_text_start(&self->text);
    self->leading = g_array_new(FALSE, FALSE, sizeof(guint));
    self->frames = g_array_new(FALSE, FALSE, sizeof(guint));
    self->comments = g_ptr_array_new_with_free_func(g_free);
    self->event = g_string_new(NULL);
}

void pf_perf_samples_clear(PfPerfSamples *self)
{
    pf_stack_text_clear(&self->text);
    if (self->event == NULL)
        return;
    g_array_unref(self->leading);
    g_array_unref(self->frames);
    g_ptr_array_unref(self->comments);
    g_string_free(self->event, TRUE);
    *self = (PfPerfSamples){0};
}

static PfPaths *paths_of(const PfPerfSamples *self)
{
    return pf_call_builder_paths(self->text.builder);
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
    gboolean is_clock = g_strv_contains(WORDS("cpu-clock", "task-clock"), plain);

    metric.alias = plain[0] != '\0' ? plain : NULL;
    if (is_clock)
        metric.preference = CLOCK;
    else if (g_strv_contains(WORDS("cycles", "cpu-cycles"), plain))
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

static void open_sample(PfPerfSamples *self, PfPerfField event, double period)
{
    if (event.length != self->event->len ||
        memcmp(event.text, self->event->str, event.length) != 0) {
        g_string_append_len(g_string_truncate(self->event, 0), event.text, (gssize)event.length);
        self->column = pf_call_builder_find_column(self->text.builder, self->event->str);
    }
    if (self->column == NULL)
        self->column = add_column(self->text.builder, self->event->str, !isnan(period));
    self->period = period;
    self->is_open = TRUE;
    g_array_set_size(self->frames, 0);
}

static void close_sample(PfPerfSamples *self)
{
    PfCallBuilder *builder = self->text.builder;
    PfPaths *paths = paths_of(self);
    PfCallPlace place = {.path = PF_EMPTY_PATH};

    self->has_boundary = TRUE;
    if (!self->is_open)
        return;
    if (self->command != NO_NAME) {
        place.path = pf_paths_named_child(paths, PF_EMPTY_PATH, self->command);
        pf_call_builder_frame(builder, place.path)->is_process = TRUE;
    }
    for (guint i = self->frames->len; i > 0; i--)
        place.path =
            pf_paths_named_child(paths, place.path, g_array_index(self->frames, guint, i - 1));
    if (self->frames->len == 0 && self->lone_frame != NO_NAME)
        place.path = pf_paths_named_child(paths, place.path, self->lone_frame);
    if (place.path == PF_EMPTY_PATH)
        place.path = pf_paths_child(paths, PF_EMPTY_PATH, PF_UNKNOWN_FRAME);
    pf_call_builder_add(builder, self->column, pf_call_builder_entry(builder, &place),
                        isnan(self->period) ? 1 : self->period, 1);
    self->text.stack_count++;
    self->is_open = FALSE;
}

static guint add_name(const PfPerfSamples *self, PfPerfField name)
{
    return pf_paths_add_name(paths_of(self), name.text, name.length);
}

static void read_header(PfPerfSamples *self, const PfPerfHeader *header, const PfLine *line)
{
    PfPerfField name;

    close_sample(self);
    /* --show-task-events and its like print what is no sample in the same way. */
    if (strstr(line->text, " PERF_RECORD_") != NULL)
        return;
    open_sample(self, header->event, header->period);
    self->command = add_name(self, header->command);
    self->lone_frame =
        pf_perf_parse_frame(header->rest, line->text + line->length - header->rest, &name)
            ? add_name(self, name)
            : NO_NAME;
}

static gboolean read_frame(PfPerfSamples *self, PfLine *line)
{
    PfPerfField name;

    if ((self->has_boundary && !self->is_open) ||
        !pf_perf_parse_frame(line->text, line->length, &name))
        return FALSE;

    guint number = add_name(self, name);
    g_array_append_val(self->is_open ? self->frames : self->leading, number);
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
        pf_stack_text_note_odd(&self->text, line->number);
    }
}

static gboolean is_too_deep(const PfPerfSamples *self)
{
    return MAX(self->frames->len, self->leading->len) > PF_CALL_PATH_LIMIT;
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

static guint adopt_name(const PfPerfSamples *self, const PfPerfSamples *piece, guint number)
{
    const char *name = pf_paths_numbered_name(paths_of(piece), number);

    return add_name(self, (PfPerfField){name, strlen(name)});
}

static void adopt_frames(PfPerfSamples *self, const PfPerfSamples *piece, const GArray *frames)
{
    for (guint i = 0; self->is_open && i < frames->len; i++) {
        guint number = adopt_name(self, piece, g_array_index(frames, guint, i));

        g_array_append_val(self->frames, number);
    }
}

static gboolean append_piece(PfPerfSamples *self, const PfPerfSamples *piece,
                             const PfPiecePlace *place, GError **error)
{
    adopt_frames(self, piece, piece->leading);
    if (piece->has_boundary)
        close_sample(self);
    if (!pf_stack_text_join(&self->text, &piece->text, place, error))
        return FALSE;
    if (piece->is_open) {
        open_sample(self, (PfPerfField){piece->event->str, piece->event->len}, piece->period);
        self->command = adopt_name(self, piece, piece->command);
        self->lone_frame = adopt_name(self, piece, piece->lone_frame);
        adopt_frames(self, piece, piece->frames);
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
    if (check_limits(self, error))
        return TRUE;
    g_prefix_error(error, "%s: ", place->path);
    return FALSE;
}
