/* Pieces of the file are parsed in parallel, a few at a time, and then applied in order. */
#include "formats/causal/line_reader.h"

#include "base/error.h"
#include "base/parallel.h"
#include "base/words.h"
#include "formats/causal/line_record.h"
#include "kinds/causal/model.h"

#include <string.h>

#define PIECES_PER_THREAD 8
#define UNMAPPED G_MAXUINT

typedef struct {
    PfPiece piece;
    PfNames *names;
    GArray *records; /* PfLineRecord */
    size_t line_count;
    gboolean is_cut;
} Parsed;

typedef struct {
    PfSource *source;
    PfCausalProfile *profile;
    const char *path;
    size_t lines_before;
    gboolean is_in_run;
    gboolean is_cut;
    char *first_unknown; /* the warning about it */
} Reader;

gboolean pf_causal_lines_recognise(const GString *head)
{
    return g_regex_match_simple("\\A\\s*((startup|runtime)\\ttime=|experiment\\t.*\\bselected=|"
                                "\\{.*\"type\"\\s*:\\s*\"(startup|experiment)\")",
                                head->str, G_REGEX_RAW, 0);
}

static void clear_parsed(gpointer pointer)
{
    Parsed *parsed = pointer;

    pf_names_free(parsed->names);
    g_array_unref(parsed->records);
}

static gboolean parse_piece(size_t index, gpointer batch, GError **error)
{
    Parsed *parsed = &g_array_index((GArray *)batch, Parsed, index);
    g_autoptr(json_tokener) tokener = pf_json_tokener_new();
    g_autoptr(PfLines) lines = pf_lines_open_piece(&parsed->piece, error);
    if (lines == NULL)
        return FALSE;

    for (PfLine *line = pf_lines_next(lines); line != NULL; line = pf_lines_next(lines)) {
        PfLineRecord record;

        parsed->line_count++;
        while (line->length > 0 && g_ascii_isspace(line->text[line->length - 1]))
            line->text[--line->length] = '\0';
        if (line->length == 0)
            continue;
        if (!line->is_complete)
            parsed->is_cut = TRUE;
        else if (pf_line_record_parse(line, tokener, parsed->names, &record, error))
            g_array_append_val(parsed->records, record);
        else
            return pf_lines_blame(lines, error);
    }
    return pf_lines_finish(lines, error);
}

static void add_latency_point(PfCausalProfile *profile, guint point, const PfLineRecord *record)
{
    gint64 arrivals = record->amount;

    /* rocprof-sys prints one arrival too many, and makes up the requests in flight. */
    if (profile->writer == PF_WRITER_ROCPROF)
        arrivals -= arrivals > record->departures;
    else
        pf_causal_add_latency(profile, point, arrivals, record->in_flight);
    pf_causal_add_visits(profile, point, PF_PERIOD_OF_ARRIVALS, arrivals);
}

/* @place caches the profile's number for @name, if that is a place. */
static gboolean apply_record(Reader *reader, const PfLineRecord *record, const PfNames *names,
                             guint *place, GError **error)
{
    PfCausalProfile *profile = reader->profile;
    PfRecordType type = record->type;

    if (type == PF_RECORD_STARTUP || !reader->is_in_run)
        pf_causal_begin_run(profile);
    reader->is_in_run = TRUE;
    if ((type == PF_RECORD_EXPERIMENT || type == PF_RECORD_SAMPLES) && *place == UNMAPPED)
        *place = pf_causal_place(profile, pf_names_get(names, record->name));

    if (type == PF_RECORD_SAMPLES) {
        pf_causal_add_samples(profile, *place, record->amount);
    } else if (type == PF_RECORD_EXPERIMENT) {
        pf_causal_add_experiment(profile, *place, record->level, record->amount);
    } else if (type == PF_RECORD_RUNTIME) {
        pf_causal_add_runtime(profile, record->amount);
        pf_causal_begin_sample_block(profile);
    } else if (type == PF_RECORD_THROUGHPUT || type == PF_RECORD_LATENCY) {
        if (!profile->has_experiment)
            return pf_fail(error,
                           "%s:%zu: a progress point with no experiment before it in its run",
                           reader->path, reader->lines_before + record->line);

        guint point = pf_causal_point(profile, pf_names_get(names, record->name));
        if (type == PF_RECORD_LATENCY)
            add_latency_point(profile, point, record);
        else
            pf_causal_add_visits(profile, point, PF_PERIOD_OF_VISITS, record->amount);
    }
    return TRUE;
}

static gboolean apply_piece(Reader *reader, const Parsed *parsed, GError **error)
{
    size_t name_count = pf_names_count(parsed->names) + 1;
    g_autofree guint *places = g_new(guint, name_count);

    for (size_t i = 0; i < name_count; i++)
        places[i] = UNMAPPED;
    for (guint i = 0; i < parsed->records->len; i++) {
        const PfLineRecord *record = &g_array_index(parsed->records, PfLineRecord, i);

        if (record->type != PF_RECORD_UNKNOWN) {
            if (!apply_record(reader, record, parsed->names, &places[record->name], error))
                return FALSE;
        } else if (reader->first_unknown == NULL) {
            g_autofree char *type = pf_excerpt(pf_names_get(parsed->names, record->name), -1);
            reader->first_unknown = pf_arena_own(
                reader->source->arena,
                g_strdup_printf("%s:%zu: records of unknown type, such as %s, are skipped",
                                reader->path, reader->lines_before + record->line, type),
                g_free);
        }
    }
    reader->lines_before += parsed->line_count;
    reader->is_cut |= parsed->is_cut;
    if (pf_causal_check_names(reader->profile, error))
        return TRUE;
    g_prefix_error(error, "%s:%zu: ", reader->path, reader->lines_before);
    return FALSE;
}

static gboolean read_batch(Reader *reader, const PfPiece *pieces, size_t count, GError **error)
{
    g_autoptr(GArray) batch = g_array_new(FALSE, FALSE, sizeof(Parsed));

    g_array_set_clear_func(batch, clear_parsed);
    for (size_t i = 0; i < count; i++) {
        Parsed parsed = {pieces[i], pf_names_new(),
                         g_array_new(FALSE, FALSE, sizeof(PfLineRecord))};
        g_array_append_val(batch, parsed);
    }
    if (!pf_parallel_for(count, parse_piece, batch, error))
        return FALSE;
    for (size_t i = 0; i < count; i++) {
        if (!apply_piece(reader, &g_array_index(batch, Parsed, i), error))
            return FALSE;
    }
    return TRUE;
}

gboolean pf_causal_read_lines(PfSource *source, const char *path, GError **error)
{
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(PfPiece));
    Reader reader = {.source = source, .profile = source->model, .path = path};
    size_t batch_size = (size_t)PIECES_PER_THREAD * pf_parallel_threads();

    if (!pf_split_file(path, pieces, error))
        return FALSE;
    for (size_t first = 0; first < pieces->len; first += batch_size) {
        if (!read_batch(&reader, &g_array_index(pieces, PfPiece, first),
                        MIN(batch_size, pieces->len - first), error))
            return FALSE;
    }

    if (!reader.is_in_run && (reader.first_unknown != NULL || reader.is_cut))
        return pf_fail(
            error, "%s: not a causal profile: it holds no complete record of a known type", path);
    if (!reader.is_in_run)
        pf_source_warn(source, "%s is empty", path);
    if (reader.first_unknown != NULL)
        pf_source_warn(source, "%s", reader.first_unknown);
    if (reader.is_cut)
        pf_source_warn(source, "%s:%zu: the last line was cut off and is ignored", path,
                       reader.lines_before);
    return TRUE;
}
