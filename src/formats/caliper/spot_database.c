#include "formats/caliper/spot_database.h"

#include "base/error.h"
#include "base/parallel.h"
#include "io/json.h"

#include <math.h>
#include <string.h>

#define NEWEST_LAYOUT 1
#define SELECT_ROWS_OF(type) "SELECT id, raw FROM Record WHERE type = '" type "'"

/* Rows wait until there are this many bytes of them, and are then parsed in parallel. */
#define BATCH_BYTES ((size_t)8 << 20)

typedef struct {
    char *id;
    GBytes *raw;
    PfCallRun *run;    /* (nullable) */
    gboolean is_empty; /* it is selected, but has no profile */
} Row;

typedef struct {
    PfLoader *loader;
    const PfSpotDatabase *database;
    const PfFile *file;
    GHashTable *metrics; /* native name -> PfDeclaration */
    PfArena *arena;
    GArray *batch; /* Row */
    size_t batch_bytes;
} Reader;

typedef struct {
    const Reader *reader;
    PfRecorder *recorder;
    GHashTable *attributes; /* name -> PfAttribute */
    GArray *readings;       /* PfReading */
    PfAttribute *region;
} RunReader;

static json_object *parse(const char *id, const char *raw, size_t length, GError **error)
{
    g_autoptr(json_tokener) tokener = pf_json_tokener_new();
    json_object *document = pf_json_parse_line(tokener, raw, length, error);

    if (document == NULL)
        g_prefix_error(error, "record %s: ", id);
    return document;
}

/* Returns: (nullable): the member if it is an object. */
static json_object *object_member(json_object *object, const char *key)
{
    return pf_json_member(object, key, json_type_object, NULL);
}

static json_object *datum(json_object *document, const char *name)
{
    return json_object_object_get(object_member(object_member(document, "data"), name), "value");
}

static double number_of(json_object *value)
{
    double number = pf_json_is_number(value) ? json_object_get_double(value) : NAN;

    return isfinite(number) ? number : NAN;
}

static gboolean check_version(const char *id, const char *raw, size_t length,
                              G_GNUC_UNUSED gpointer data, GError **error)
{
    g_autoptr(json_object) document = parse(id, raw, length, error);
    if (document == NULL)
        return FALSE;

    double version = json_object_get_double(datum(document, "version"));
    return version <= NEWEST_LAYOUT ||
           pf_fail(error, "its layout has version %g, and only %d is known", version,
                   NEWEST_LAYOUT);
}

static gboolean declare_metric(const char *id, const char *raw, size_t length, gpointer data,
                               GError **error)
{
    Reader *reader = data;
    g_autoptr(json_object) document = parse(id, raw, length, error);
    if (document == NULL)
        return FALSE;

    PfDeclaration *metric = pf_arena_new0(reader->arena, PfDeclaration);
    metric->name = pf_arena_copy(reader->arena, id);
    metric->alias =
        pf_arena_copy(reader->arena, json_object_get_string(datum(document, "attribute.alias")));
    metric->unit =
        pf_arena_copy(reader->arena, json_object_get_string(datum(document, "attribute.unit")));
    g_hash_table_insert(reader->metrics, (gpointer)metric->name, metric);
    return TRUE;
}

static PfAttribute *find_attribute(RunReader *self, const char *name)
{
    PfAttribute *attribute = g_hash_table_lookup(self->attributes, name);

    if (attribute == NULL) {
        const PfDeclaration *known = g_hash_table_lookup(self->reader->metrics, name);
        PfDeclaration declaration = known != NULL ? *known : (PfDeclaration){name};

        declaration.is_measured = TRUE;
        attribute = pf_recorder_declare(self->recorder, &declaration);
        g_hash_table_insert(self->attributes, (gpointer)name, attribute);
    }
    return attribute;
}

/* The names were joined with no escaping, so every slash divides two. */
static void enter_path(RunReader *self, PfContext *context, const char *path)
{
    g_autofree char *names = g_strdup(path);
    char *rest = path[0] != '\0' ? names : NULL;

    while (rest != NULL)
        pf_recorder_enter(self->recorder, context, self->region, strsep(&rest, "/"), NAN);
}

static gboolean add_record(RunReader *self, PfContext context, json_object *record, GError **error)
{
    if (!json_object_is_type(record, json_type_object))
        return pf_fail(error, "expected an object for each record of a channel");

    g_array_set_size(self->readings, 0);
    json_object_object_foreach(record, name, value)
    {
        const char *text =
            json_object_is_type(value, json_type_string) ? json_object_get_string(value) : NULL;

        if (text != NULL && strcmp(name, "path") == 0) {
            enter_path(self, &context, text);
            continue;
        }

        PfReading reading = {find_attribute(self, name), number_of(value)};
        if (pf_recorder_enter(self->recorder, &context, reading.attribute, text, reading.value))
            g_array_append_val(self->readings, reading);
    }
    return pf_recorder_add(self->recorder, &context, (const PfReading *)self->readings->data,
                           self->readings->len, error);
}

static gboolean add_channels(const Reader *reader, PfRecorder *recorder, json_object *channels,
                             GError **error)
{
    g_autoptr(GHashTable) attributes = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GArray) readings = g_array_new(FALSE, FALSE, sizeof(PfReading));
    RunReader self = {reader, recorder, attributes, readings,
                      pf_recorder_declare(recorder, &(PfDeclaration){"path", .is_nested = TRUE})};

    json_object_object_foreach(channels, channel, records)
    {
        size_t count = pf_json_length(records);
        PfContext context = {0};

        pf_recorder_enter(recorder, &context, find_attribute(&self, "spot.channel"), channel, NAN);
        for (size_t i = 0; context.channel != PF_CHANNEL_OTHER && i < count; i++) {
            if (!add_record(&self, context, json_object_array_get_idx(records, i), error))
                return FALSE;
        }
    }
    return TRUE;
}

static void add_metadata(PfCallRun *run, json_object *data)
{
    json_object_object_foreach(data, name, item)
    {
        json_object *value = json_object_object_get(item, "value");

        if (value != NULL)
            pf_call_run_set_metadata(
                run, (PfMetadata){name, json_object_get_string(value), number_of(value)});
    }
}

/* A run is known by its id, and by the base name of the file that it was loaded from. */
static gboolean select_run(PfSelection *selection, const char *id, json_object *files)
{
    gboolean is_wanted = pf_selection_wants(selection, id);

    pf_selection_mark_found(selection, id);
    if (files == NULL)
        return is_wanted;
    json_object_object_foreach(files, path, details)
    {
        g_autofree char *base_name = g_path_get_basename(path);

        (void)details;
        is_wanted |= pf_selection_wants(selection, base_name);
        pf_selection_mark_found(selection, base_name);
    }
    return is_wanted;
}

static gboolean read_run(size_t index, gpointer data, GError **error)
{
    const Reader *reader = data;
    Row *row = &g_array_index(reader->batch, Row, index);
    g_autoptr(json_object) document =
        parse(row->id, g_bytes_get_data(row->raw, NULL), g_bytes_get_size(row->raw), error);

    if (document == NULL)
        return FALSE;
    if (!select_run(reader->loader->selection, row->id, object_member(document, "files")))
        return TRUE;

    g_autoptr(PfRecorder) recorder = pf_recorder_new(&reader->loader->options);
    json_object *channels = object_member(document, "user_defined");
    json_object *metadata = object_member(document, "data");
    if (channels != NULL && !add_channels(reader, recorder, channels, error)) {
        g_prefix_error(error, "record %s: ", row->id);
        return FALSE;
    }
    pf_recorder_close(recorder, 0);
    row->is_empty = !pf_call_builder_has_tree(pf_recorder_builder(recorder));
    if (row->is_empty)
        return TRUE;
    if (metadata != NULL)
        add_metadata(pf_recorder_run(recorder), metadata);
    row->run = pf_recorder_finish(recorder);
    row->run->id = pf_arena_copy(row->run->arena, row->id);
    row->run->file = reader->file;
    return TRUE;
}

static gboolean read_batch(Reader *reader, GError **error)
{
    if (!pf_parallel_for(reader->batch->len, read_run, reader, error))
        return FALSE;
    for (guint i = 0; i < reader->batch->len; i++) {
        Row *row = &g_array_index(reader->batch, Row, i);

        if (row->is_empty)
            pf_source_warn(reader->loader->source, "%s: run %s has no profile, and is left out",
                           reader->database->name, row->id);
        if (row->run != NULL)
            pf_loader_keep(reader->loader, g_steal_pointer(&row->run));
    }
    g_array_set_size(reader->batch, 0);
    reader->batch_bytes = 0;
    return TRUE;
}

static gboolean queue_run(const char *id, const char *raw, size_t length, gpointer data,
                          GError **error)
{
    Reader *reader = data;
    Row row = {g_utf8_make_valid(id, -1), g_bytes_new(raw, length)};

    g_array_append_val(reader->batch, row);
    reader->batch_bytes += length;
    return reader->batch_bytes < BATCH_BYTES || read_batch(reader, error);
}

static void clear_row(gpointer pointer)
{
    Row *row = pointer;

    g_free(row->id);
    g_bytes_unref(row->raw);
    pf_call_run_free(row->run);
}

gboolean pf_spot_database_read(PfLoader *loader, PfSpotDatabase *database, const PfFile *file,
                               GError **error)
{
    g_autoptr(PfArena) arena = pf_arena_new();
    g_autoptr(GHashTable) metrics = g_hash_table_new(g_str_hash, g_str_equal);
    Reader reader = {loader, database, file, metrics, arena, pf_arena_array(arena, sizeof(Row)), 0};

    g_array_set_clear_func(reader.batch, clear_row);
    if (database->select(database, SELECT_ROWS_OF("spot_sinadb_info"), check_version, NULL,
                         error) &&
        database->select(database, SELECT_ROWS_OF("caliper_metric_attribute"), declare_metric,
                         &reader, error) &&
        database->select(database, SELECT_ROWS_OF("run"), queue_run, &reader, error) &&
        read_batch(&reader, error))
        return TRUE;
    g_prefix_error(error, "%s: cannot read it as a Spot database: ", database->name);
    return FALSE;
}
