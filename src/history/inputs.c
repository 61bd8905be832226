#include "history/inputs.h"

#include "history/fingerprint.h"
#include "history/store.h"
#include "report/kind.h"

#include <string.h>

/* A run, in the order of the history. */
typedef struct {
    const char *date;
    gint64 id;
} Place;

typedef struct {
    const char *path;
    const char *digest;
    gint64 modified_ns;
    Place first;         /* the run that had it first; its id is 0 if the file is new */
    gboolean is_touched; /* since then, although it looks the same */
} Input;

struct PfInputs {
    const char *source;
    GArray *list; /* Input */
};

static int compare_places(Place a, Place b)
{
    int order = strcmp(a.date, b.date);

    return order != 0 ? order : (a.id > b.id) - (a.id < b.id);
}

static Input look_up(PfDatabase *database, const PfSource *source, const PfFile *file)
{
    Input input = {
        .path = pf_arena_copy(source->arena, file->path),
        .digest = pf_arena_own(source->arena, pf_file_digest(file), g_free),
        .modified_ns = file->modified_ns,
    };
    if (database == NULL)
        return input;

    sqlite3_stmt *row = pf_sql_rows(database,
                                    "SELECT date, run, modified_ns FROM input JOIN run ON id = run"
                                    " WHERE source = ? AND path = ? AND digest = ?",
                                    "ttt", source->name, input.path, input.digest);
    while (pf_sql_next(database, row)) {
        input.first = (Place){.date = pf_arena_copy(source->arena, pf_sql_text(row, 0)),
                              .id = sqlite3_column_int64(row, 1)};
        input.is_touched = sqlite3_column_int64(row, 2) != file->modified_ns;
    }
    return input;
}

/* Returns: the run whose files count: @tonight if any file is new, else the last one up to it that
 * had new files. Its id is 0 if all came later. */
static Place find_current_run(const GArray *inputs, Place tonight)
{
    Place current = {.date = ""};

    for (guint i = 0; i < inputs->len; i++) {
        Place first = g_array_index(inputs, Input, i).first;

        if (first.id == 0)
            return tonight;
        if (compare_places(first, tonight) <= 0 && compare_places(first, current) > 0)
            current = first;
    }
    return current;
}

static gboolean has_only_shrunk(PfDatabase *database, const PfInputs *self)
{
    for (guint i = 0; i < self->list->len; i++) {
        if (g_array_index(self->list, Input, i).is_touched)
            return FALSE;
    }
    return pf_sql_integer(database, "SELECT count(*) FROM input WHERE source = ?", "t",
                          self->source) > self->list->len;
}

/* A file that the job names is read every night. */
static void set_other_runs_aside(const PfInputs *self, PfSource *source, Place current)
{
    g_autoptr(GPtrArray) found = source->files;

    source->files = pf_file_list_new();
    for (guint i = 0; i < found->len; i++) {
        const Input *input = &g_array_index(self->list, Input, i);
        PfFile *file = found->pdata[i];
        int order = input->first.id != 0 && file->origin != PF_FOUND_BY_NAME
                        ? compare_places(input->first, current)
                        : 0;

        file->was_recorded = order < 0;
        g_ptr_array_add(source->files, pf_file_copy(file));
        if (order > 0 || (order < 0 && source->format->kind->watch_nights == NULL)) {
            g_autofree char *reason =
                g_strdup_printf("the history has it from %s", input->first.date);

            pf_source_skip_file(source, source->files->len - 1, reason);
        }
    }
}

PfInputs *pf_inputs_sort_out(PfDatabase *database, const PfNight *night, PfSource *source)
{
    PfInputs *self = pf_arena_new0(source->arena, PfInputs);

    self->source = source->name;
    self->list = pf_arena_array(source->arena, sizeof(Input));
    for (guint i = 0; i < source->files->len; i++) {
        Input input = look_up(database, source, source->files->pdata[i]);

        g_array_append_val(self->list, input);
    }
    if (database == NULL)
        return self;

    gint64 repeated = pf_store_find_run(database, night->date, night->label);
    Place current = find_current_run(
        self->list, (Place){.date = night->date, .id = repeated != 0 ? repeated : G_MAXINT64});
    if (current.id == 0)
        return self;
    if (strcmp(current.date, night->date) < 0 && has_only_shrunk(database, self))
        pf_source_fail(source, pf_arena_printf(
                                   source->arena,
                                   "stale: it has had no new file since %s; did the benchmark run?",
                                   current.date));
    else
        set_other_runs_aside(self, source, current);
    return self;
}

const char *pf_inputs_source(const PfInputs *self)
{
    return self->source;
}

void pf_inputs_record(const PfInputs *self, PfDatabase *database, const PfNight *night)
{
    gint64 tonight = pf_store_run(database, night->date, night->label);

    pf_sql_run(database, "DELETE FROM input WHERE source = ?", "t", self->source);
    for (guint i = 0; i < self->list->len; i++) {
        const Input *input = &g_array_index(self->list, Input, i);

        pf_sql_run(database, "INSERT OR IGNORE INTO input VALUES (?, ?, ?, ?, ?)", "tttii",
                   self->source, input->path, input->digest, input->modified_ns,
                   input->first.id != 0 ? input->first.id : tonight);
    }
}
