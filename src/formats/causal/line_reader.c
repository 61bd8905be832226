#include "formats/causal/line_reader.h"

#include "base/error.h"
#include "base/words.h"
#include "formats/causal/line_record.h"
#include "io/pieces.h"
#include "kinds/causal/model.h"

#define UNMAPPED G_MAXUINT

/* Coz 0.2.2 prints garbage for the requests in flight; no true value is this large. */
#define GARBAGE_DIFFERENCE (G_GINT64_CONSTANT(1) << 32)

typedef struct {
    PfNames *names;
    GArray *records;    /* PfLineRecord */
    size_t killed_line; /* the first in which a run ends and the next begins; 0 if none */
    gboolean is_cut;
} Piece;

/* Coz repeats its running totals in each block, so a run's count is that of its largest block. */
typedef struct {
    guint block, run;
    double block_samples, run_samples;
} RunningTotal;

/* What was met in the file being read. */
typedef struct {
    gboolean has_run;
    gboolean is_cut;
    size_t killed_line;
    const char *first_unknown; /* the warning about it */
} FileState;

typedef struct {
    PfSource *source;
    PfCausalProfile *profile;
    PfCausalWriter writer;
    GArray *totals; /* RunningTotal, by place */
    guint block;
    guint garbage_differences;
    FileState file;

    /* The run being read */
    gint64 runtime_ns;
    gboolean has_experiment;
} Reader;

gboolean pf_causal_lines_recognise(const GString *head)
{
    return g_regex_match_simple("\\A\\s*((startup|runtime)\\ttime=|experiment\\t.*\\bselected=|"
                                "\\{.*\"type\"\\s*:\\s*\"(startup|experiment)\")",
                                head->str, G_REGEX_RAW, 0);
}

static void clear_piece(gpointer state)
{
    Piece *piece = state;

    g_clear_pointer(&piece->names, pf_names_free);
    g_clear_pointer(&piece->records, g_array_unref);
}

static gboolean parse_piece(gpointer state, PfLines *lines, G_GNUC_UNUSED gconstpointer unused,
                            GError **error)
{
    Piece *piece = state;

    piece->names = pf_names_new();
    piece->records = g_array_new(FALSE, FALSE, sizeof(PfLineRecord));

    g_autoptr(PfLineParser) parser = pf_line_parser_new(piece->names);
    for (PfLine *line = pf_lines_next(lines); line != NULL; line = pf_lines_next(lines)) {
        PfLineRecord record;

        while (line->length > 0 && g_ascii_isspace(line->text[line->length - 1]))
            line->text[--line->length] = '\0';
        piece->is_cut = line->length > 0 && !line->is_complete;
        if (line->length == 0 || piece->is_cut)
            continue;
        if (!pf_line_parser_parse(parser, line, &record, error))
            return FALSE;
        if (record.follows_cut && piece->killed_line == 0)
            piece->killed_line = line->number;
        g_array_append_val(piece->records, record);
    }
    return TRUE;
}

static void begin_run(Reader *self)
{
    pf_causal_begin_run(self->profile);
    self->file.has_run = TRUE;
    self->has_experiment = FALSE;
    self->runtime_ns = 0;
    self->block++;
}

/* Mid-run values are only the last experiment's length, so a run's runtime is its largest. */
static void add_runtime(Reader *self, gint64 time_ns)
{
    if (time_ns > self->runtime_ns) {
        pf_causal_add_runtime(self->profile, time_ns - self->runtime_ns);
        self->runtime_ns = time_ns;
    }
    self->block++;
}

static void add_samples(Reader *self, guint place, gint64 count)
{
    if (place >= self->totals->len)
        g_array_set_size(self->totals, place + 1);

    RunningTotal *total = &g_array_index(self->totals, RunningTotal, place);
    if (total->run != self->profile->runs)
        total->run_samples = 0;
    if (total->block != self->block)
        total->block_samples = 0;
    total->run = self->profile->runs;
    total->block = self->block;

    total->block_samples += (double)count;
    if (total->block_samples > total->run_samples) {
        pf_causal_add_samples(self->profile, place, NULL,
                              total->block_samples - total->run_samples);
        total->run_samples = total->block_samples;
    }
}

static void add_latency_point(Reader *self, guint point, const PfLineRecord *record)
{
    gint64 arrivals = record->amount;

    /* rocprof-sys prints one arrival too many, and makes up the requests in flight. */
    if (self->writer == PF_WRITER_ROCPROF)
        arrivals -= arrivals > record->departures;
    else if (record->in_flight >= GARBAGE_DIFFERENCE || record->in_flight <= -GARBAGE_DIFFERENCE)
        self->garbage_differences++;
    else
        pf_causal_add_latency(self->profile, point, arrivals, record->in_flight);
    pf_causal_add_arrivals(self->profile, point, arrivals);
}

/* @place caches the profile's number for the record's name, if that is a place. */
static gboolean apply_record(Reader *self, const PfLineRecord *record, const PfNames *names,
                             guint *place, GError **error)
{
    PfCausalProfile *profile = self->profile;
    PfRecordType type = record->type;

    if (type == PF_RECORD_STARTUP || record->follows_cut || !self->file.has_run)
        begin_run(self);
    if ((type == PF_RECORD_EXPERIMENT || type == PF_RECORD_SAMPLES) && *place == UNMAPPED)
        *place = pf_causal_place(profile, pf_names_get(names, record->name));

    if (type == PF_RECORD_SAMPLES) {
        add_samples(self, *place, record->amount);
    } else if (type == PF_RECORD_EXPERIMENT) {
        pf_causal_add_experiment(profile, *place, record->level, record->amount);
        self->has_experiment = TRUE;
    } else if (type == PF_RECORD_RUNTIME) {
        add_runtime(self, record->amount);
    } else if (type == PF_RECORD_THROUGHPUT || type == PF_RECORD_LATENCY) {
        if (!self->has_experiment)
            return pf_fail(error, "a progress point with no experiment before it in its run");

        guint point = pf_causal_point(profile, pf_names_get(names, record->name));
        if (type == PF_RECORD_LATENCY)
            add_latency_point(self, point, record);
        else
            pf_causal_add_visits(profile, point, record->amount);
    }
    return pf_causal_check_names(profile, error);
}

static gboolean finish_file(Reader *self, const PfPiecePlace *place, GError **error)
{
    FileState file = self->file;
    const char *path = place->path;

    self->file = (FileState){0};
    if (!file.has_run && (file.first_unknown != NULL || file.is_cut))
        return pf_fail(
            error, "%s: not a causal profile: it holds no complete record of a known type", path);
    if (!file.has_run)
        pf_source_warn(self->source, "%s is empty", path);
    if (file.first_unknown != NULL)
        pf_source_warn(self->source, "%s", file.first_unknown);
    if (file.killed_line > 0)
        pf_source_warn(self->source,
                       "%s:%zu: a run was killed while it wrote this line, and the next run begins "
                       "in it; the cut record is ignored",
                       path, file.killed_line);
    if (file.is_cut)
        pf_source_warn(self->source, "%s:%zu: the last line was cut off and is ignored", path,
                       place->lines_before + place->line_count);
    return TRUE;
}

static gboolean join_piece(gpointer state, const PfPiecePlace *place, gpointer data, GError **error)
{
    Reader *self = data;
    const Piece *piece = state;
    size_t name_count = pf_names_count(piece->names) + 1;
    g_autofree guint *places = g_new(guint, name_count);

    for (size_t i = 0; i < name_count; i++)
        places[i] = UNMAPPED;
    for (guint i = 0; i < piece->records->len; i++) {
        const PfLineRecord *record = &g_array_index(piece->records, PfLineRecord, i);
        size_t line = place->lines_before + record->line;

        if (record->type != PF_RECORD_UNKNOWN) {
            if (apply_record(self, record, piece->names, &places[record->name], error))
                continue;
            g_prefix_error(error, "%s:%zu: ", place->path, line);
            return FALSE;
        }
        if (self->file.first_unknown == NULL) {
            g_autofree char *type = pf_excerpt(pf_names_get(piece->names, record->name), -1);

            self->file.first_unknown = pf_arena_printf(
                self->source->arena, "%s:%zu: records of unknown type, such as %s, are skipped",
                place->path, line, type);
        }
    }
    if (self->file.killed_line == 0 && piece->killed_line > 0)
        self->file.killed_line = place->lines_before + piece->killed_line;
    self->file.is_cut |= piece->is_cut;
    return !place->ends_file || finish_file(self, place, error);
}

gboolean pf_causal_read_lines(PfSource *source, const GPtrArray *files, PfCausalWriter writer,
                              GError **error)
{
    static const PfPieceReader piece_reader = {
        .state_size = sizeof(Piece),
        .parse = parse_piece,
        .join = join_piece,
        .clear = clear_piece,
    };
    g_autoptr(GArray) totals = g_array_new(FALSE, TRUE, sizeof(RunningTotal));
    Reader self = {.source = source, .profile = source->model, .writer = writer, .totals = totals};

    if (!pf_read_files_in_pieces(files, &piece_reader, &self, error))
        return FALSE;
    if (self.garbage_differences > 0)
        pf_source_warn(source,
                       "latency is left out for %u record%s with an impossible number of requests "
                       "in flight, as Coz 0.2.2 writes them",
                       self.garbage_differences, pf_plural(self.garbage_differences));
    return TRUE;
}
