#include "formats/mantis/run_table.h"

#include "base/error.h"
#include "base/words.h"
#include "formats/mantis/collectors.h"
#include "formats/mantis/python/literal.h"
#include "formats/mantis/recording.h"
#include "io/csv_reader.h"
#include "stats/moments.h"

#include <math.h>
#include <string.h>

#define LAST_ITERATION G_MAXINT32

struct PfRunTable {
    PfArena *arena;
    PfNames *names;
    PfObjectPool *literals; /* of the current cell */
    GHashTable *labels;     /* of the columns so far, from `names` */
    GPtrArray *runs;
    guint file;
    guint roles; /* a bit for each that a column has */
    size_t row_count;
    size_t limit_mib, spent;
};

PfRunTable *pf_run_table_new(guint file)
{
    PfRunTable *self = g_new0(PfRunTable, 1);

    self->arena = pf_arena_new();
    self->names = pf_names_new();
    self->literals = pf_object_pool_new();
    self->labels = g_hash_table_new(NULL, NULL);
    self->runs = pf_arena_list(self->arena);
    self->file = file;
    self->limit_mib = PF_RUN_TABLE_LIMIT_MIB;
    return self;
}

void pf_run_table_free(PfRunTable *self)
{
    pf_arena_free(self->arena);
    pf_names_free(self->names);
    pf_object_pool_free(self->literals);
    g_hash_table_unref(self->labels);
    g_free(self);
}

void pf_run_table_limit(PfRunTable *self, size_t mebibytes)
{
    self->limit_mib = MIN(self->limit_mib, mebibytes);
}

static gboolean spend(PfRunTable *self, size_t bytes, GError **error)
{
    self->spent += bytes;
    return self->spent >> 20 < self->limit_mib ||
           pf_fail(error, "the cells add up to more than this file's limit of %zu MiB",
                   self->limit_mib);
}

/* Returns: (nullable): the name that @text spells, or NULL with @error set. */
static const char *intern_name(PfRunTable *self, const PfObject *text, GError **error)
{
    if (text->length <= PF_RUN_TABLE_NAME_LIMIT)
        return pf_intern_text(self->names, text);
    pf_fail(error, "a name is longer than the limit of %d bytes", PF_RUN_TABLE_NAME_LIMIT);
    return NULL;
}

static PfColumnRole role_of(const char *label)
{
    static const PfRunColumn known[] = {
        {PF_ROLE_BENCHMARK, PF_BENCHMARK_COLUMN},
        {PF_ROLE_SET, "benchmark_set"},
        {PF_ROLE_COLLECTOR, "collector_name"},
        {PF_ROLE_ITERATION, "iteration"},
        {PF_ROLE_DURATION, "duration"},
        {PF_ROLE_IGNORED, ""},
        {PF_ROLE_IGNORED, "index"},
        {PF_ROLE_IGNORED, "level_0"},
        {PF_ROLE_IGNORED, "timescale"},
        {PF_ROLE_IGNORED, "units"},
        {PF_ROLE_IGNORED, "measurements"},
    };

    for (size_t i = 0; i < G_N_ELEMENTS(known); i++) {
        if (pf_csv_heading_is(label, known[i].name))
            return known[i].role;
    }
    return g_str_has_prefix(label, "Unnamed: ") ? PF_ROLE_IGNORED : PF_ROLE_MEASUREMENT;
}

gboolean pf_run_table_add_column(PfRunTable *self, const PfObject *label, PfRunColumn *column,
                                 GError **error)
{
    *column = (PfRunColumn){.role = PF_ROLE_IGNORED, .name = ""};
    if (label->type != PF_OBJECT_TEXT)
        return TRUE;
    column->name = intern_name(self, label, error);
    if (column->name == NULL)
        return FALSE;

    PfColumnRole role = role_of(column->name);
    gboolean is_new = role == PF_ROLE_MEASUREMENT
                          ? g_hash_table_add(self->labels, (gpointer)column->name)
                          : (self->roles & 1U << role) == 0;
    column->role = is_new ? role : PF_ROLE_IGNORED;
    column->unit = pf_mantis_unit(column->name);
    self->roles |= 1U << role;
    return TRUE;
}

gboolean pf_run_table_check_columns(const PfRunTable *self, GError **error)
{
    return (self->roles & 1U << PF_ROLE_BENCHMARK) != 0 ||
           pf_fail(error, "not a table from mantis-monitor: it has no column \"%s\"",
                   PF_BENCHMARK_COLUMN);
}

PfTimedRun *pf_run_table_new_row(PfRunTable *self, GError **error)
{
    if (++self->row_count > PF_RUN_TABLE_ROW_LIMIT) {
        pf_fail(error, "more rows than the limit of %d", PF_RUN_TABLE_ROW_LIMIT);
        return NULL;
    }
    return pf_timed_run_new(self->arena, self->file);
}

static gboolean is_missing(const PfObject *cell)
{
    return cell->type == PF_OBJECT_NONE || (cell->type == PF_OBJECT_TEXT && cell->length == 0) ||
           (cell->type == PF_OBJECT_NUMBER && isnan(cell->number));
}

gboolean pf_lacks_number(const PfObject *cell)
{
    static const char *const words[] = {"nan", "NaN", "NA", "<NA>", "None"};

    for (size_t i = 0; i < G_N_ELEMENTS(words); i++) {
        if (pf_object_spells(cell, words[i]))
            return TRUE;
    }
    return is_missing(cell);
}

static gboolean read_name(PfRunTable *self, const PfObject *cell, const char **name, GError **error)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    PfObject text = *cell;

    if (cell->type == PF_OBJECT_NUMBER) {
        g_ascii_formatd(digits, sizeof digits, "%.15g", cell->number);
        text = (PfObject){.type = PF_OBJECT_TEXT, .text = digits, .length = strlen(digits)};
    }
    if (text.type != PF_OBJECT_TEXT)
        return pf_fail_expecting(error, "a name", cell);
    *name = intern_name(self, &text, error);
    return *name != NULL;
}

static gboolean read_set(PfRunTable *self, PfTimedRun *row, const PfObject *cell, GError **error)
{
    if (!read_name(self, cell, &row->set, error))
        return FALSE;
    if (strchr(row->set, ':') == NULL)
        row->set = PF_SOLO;
    return TRUE;
}

static gboolean read_iteration(PfTimedRun *row, const PfObject *cell, GError **error)
{
    double number = 0;

    if (!pf_read_cell_number(cell, &number) || number != trunc(number) || number < 0 ||
        number > LAST_ITERATION)
        return pf_fail_expecting(error, "a whole number from 0", cell);
    row->iteration = (gint64)number;
    return TRUE;
}

static gboolean read_measurement(PfRunTable *self, PfTimedRun *row, const PfRunColumn *column,
                                 const PfObject *cell, GError **error)
{
    if (cell->type == PF_OBJECT_TEXT && cell->text[0] == '[') {
        pf_object_pool_clear(self->literals);
        cell = pf_literal_parse(self->literals, cell->text, cell->length, error);
        if (cell == NULL)
            return FALSE;
    }
    if (cell->type != PF_OBJECT_LIST || cell->length == 0)
        return TRUE;
    if (!spend(self, pf_recording_cost(cell, self->limit_mib << 20), error))
        return FALSE;

    PfRecording *recording =
        pf_recording_read(row, self->arena, column->name, self->names, cell, error);
    if (recording == NULL)
        return FALSE;
    if (recording->is_summary)
        pf_mantis_describe_summary(recording);
    else if (column->unit != NULL)
        recording->unit = column->unit;
    return TRUE;
}

static gboolean read_cell(PfRunTable *self, PfTimedRun *row, const PfRunColumn *column,
                          const PfObject *cell, GError **error)
{
    switch (column->role) {
    case PF_ROLE_BENCHMARK:
        return read_name(self, cell, &row->benchmark, error);
    case PF_ROLE_SET:
        return read_set(self, row, cell, error);
    case PF_ROLE_COLLECTOR:
        return read_name(self, cell, &row->collector.name, error);
    case PF_ROLE_ITERATION:
        return pf_lacks_number(cell) || read_iteration(row, cell, error);
    case PF_ROLE_DURATION:
        return pf_lacks_number(cell) || pf_read_cell_number(cell, &row->duration_s) ||
               pf_fail_expecting(error, "seconds", cell);
    case PF_ROLE_MEASUREMENT:
        return read_measurement(self, row, column, cell, error);
    default:
        return TRUE;
    }
}

gboolean pf_run_table_set(PfRunTable *self, PfTimedRun *row, const PfRunColumn *column,
                          const PfObject *cell, GError **error)
{
    size_t text_bytes = cell->type == PF_OBJECT_TEXT ? cell->length : 0;

    if (spend(self, 1 + text_bytes, error) &&
        (is_missing(cell) || read_cell(self, row, column, cell, error)))
        return TRUE;

    g_autofree char *name = pf_excerpt(column->name, -1);
    g_prefix_error(error, "column %s: ", name);
    return FALSE;
}

/* Returns: whether @run has a summary in @column, or in any if that is NULL. */
static gboolean has_summary(const PfTimedRun *run, const char *column)
{
    for (guint i = 0; run->recordings != NULL && i < run->recordings->len; i++) {
        const PfRecording *recording = run->recordings->pdata[i];

        if (recording->is_summary && (column == NULL || recording->column == column))
            return TRUE;
    }
    return FALSE;
}

/* The GPU trace collector writes one run as several rows, one for each summary. */
static gboolean continues(const PfTimedRun *previous, const PfTimedRun *row)
{
    if (!has_summary(row, NULL) || !has_summary(previous, NULL) ||
        previous->iteration != row->iteration || strcmp(previous->benchmark, row->benchmark) != 0 ||
        strcmp(previous->set, row->set) != 0 ||
        strcmp(previous->collector.name, row->collector.name) != 0 ||
        pf_order(previous->duration_s, row->duration_s) != 0)
        return FALSE;
    for (guint i = 0; i < row->recordings->len; i++) {
        const PfRecording *recording = row->recordings->pdata[i];

        if (recording->is_summary && has_summary(previous, recording->column))
            return FALSE;
    }
    return TRUE;
}

/* A command that fails gets a duration of 0, or none. A row with recordings but no duration did
 * not fail: it comes from an old table, without durations, that was joined to a newer one. */
static void complete(const PfRunTable *self, PfTimedRun *row)
{
    gboolean is_timed = (self->roles & 1U << PF_ROLE_DURATION) != 0;

    row->collector = pf_mantis_collector(row->collector.name);
    row->has_failed =
        row->duration_s <= 0 || (is_timed && isnan(row->duration_s) && row->recordings == NULL);
    for (guint i = 0; row->recordings != NULL && i < row->recordings->len; i++) {
        PfRecording *recording = row->recordings->pdata[i];

        if (row->collector.counts_events && recording->unit[0] == '\0')
            recording->unit = "count";
    }
    pf_timed_run_close(row);
}

gboolean pf_run_table_add_row(PfRunTable *self, PfTimedRun *row, GError **error)
{
    PfTimedRun *previous = self->runs->len > 0 ? self->runs->pdata[self->runs->len - 1] : NULL;

    if (row->benchmark == NULL)
        return pf_fail(error, "the row has no %s", PF_BENCHMARK_COLUMN);
    complete(self, row);
    if (previous != NULL && continues(previous, row))
        g_ptr_array_extend(previous->recordings, row->recordings, NULL, NULL);
    else
        g_ptr_array_add(self->runs, row);
    return TRUE;
}

GPtrArray *pf_run_table_runs(const PfRunTable *self)
{
    return self->runs;
}
