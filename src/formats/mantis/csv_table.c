#include "formats/mantis/python/literal.h"
#include "formats/mantis/readers.h"
#include "formats/word_list.h"
#include "io/csv_reader.h"

#include <string.h>

typedef struct {
    PfRunTable *table;
    PfCsv *csv;
    PfRunColumn *columns;
    gboolean *is_declared;
    int duration;
    int measurements; /* the column that lists the names of the others */
    /* The header has another letter case than the writer's, or spaces for its underscores. */
    gboolean is_restyled;
} Reader;

static PfObject text_object(const char *text)
{
    return (PfObject){.type = PF_OBJECT_TEXT, .text = text, .length = strlen(text)};
}

/* Returns: (transfer full): @heading as the writer spelt it. The row's list of measurements has it
 * for perf's events, which alone may hold capitals. */
static char *restore_heading(const Reader *self, const char *heading)
{
    g_autoptr(PfObjectPool) pool = pf_object_pool_new();
    const char *listed = pf_csv_cell(self->csv, self->measurements);
    const PfObject *names = pf_literal_parse(pool, listed, strlen(listed), NULL);
    const PfObject *name = NULL;

    for (size_t i = 0; (name = pf_list_item(names, i)) != NULL; i++) {
        g_autofree char *spelling =
            name->type == PF_OBJECT_TEXT ? g_strndup(name->text, name->length) : NULL;

        if (spelling != NULL && pf_csv_heading_is(heading, spelling))
            return g_steal_pointer(&spelling);
    }
    return g_strdelimit(g_ascii_strdown(heading, -1), " ", '_');
}

static gboolean declare_column(Reader *self, int index, GError **error)
{
    const char *heading = pf_csv_heading(self->csv, index);
    g_autofree char *restored = self->is_restyled ? restore_heading(self, heading) : NULL;
    PfObject label = text_object(restored != NULL ? restored : heading);

    self->is_declared[index] = TRUE;
    return pf_run_table_add_column(self->table, &label, &self->columns[index], error);
}

static gboolean read_cell(Reader *self, PfTimedRun *row, int index, GError **error)
{
    const PfRunColumn *column = &self->columns[index];
    PfObject cell = text_object(pf_csv_cell(self->csv, index));

    if (!self->is_declared[index] &&
        (cell.length > 0 || !self->is_restyled || index == self->duration) &&
        !declare_column(self, index, error))
        return FALSE;
    if ((column->role == PF_ROLE_DURATION || column->role == PF_ROLE_ITERATION) &&
        !pf_lacks_number(&cell)) {
        cell = (PfObject){.type = PF_OBJECT_NUMBER};
        if (!pf_csv_number(self->csv, index, &cell.number, error))
            return FALSE;
    }
    return pf_run_table_set(self->table, row, column, &cell, error);
}

static gboolean read_row(Reader *self, GError **error)
{
    PfTimedRun *row = pf_run_table_new_row(self->table, error);

    for (int i = 0; row != NULL && i < pf_csv_column_count(self->csv); i++) {
        if (!read_cell(self, row, i, error))
            return FALSE;
    }
    return row != NULL && pf_run_table_add_row(self->table, row, error);
}

gboolean pf_mantis_read_csv(PfRunTable *table, const char *path, GError **error)
{
    g_autoptr(PfCsv) csv = pf_csv_open(path, PF_WORDS(PF_BENCHMARK_COLUMN), error);
    if (csv == NULL)
        return FALSE;

    g_autofree PfRunColumn *columns = g_new0(PfRunColumn, pf_csv_column_count(csv));
    g_autofree gboolean *is_declared = g_new0(gboolean, pf_csv_column_count(csv));
    const char *heading = pf_csv_heading(csv, pf_csv_column(csv, PF_BENCHMARK_COLUMN));
    Reader reader = {
        .table = table,
        .csv = csv,
        .columns = columns,
        .is_declared = is_declared,
        .duration = pf_csv_column(csv, "duration"),
        .measurements = pf_csv_column(csv, "measurements"),
        .is_restyled = strcmp(heading, PF_BENCHMARK_COLUMN) != 0,
    };

    while (pf_csv_next(csv)) {
        if (!read_row(&reader, error))
            return pf_csv_blame(csv, error);
    }
    return pf_csv_finish(csv, error);
}
