/* The table of one Mantis file. Each kind of file hands it cells, by row or by column, and it makes
 * runs of them. Its errors name the column, and leave the file and the row to the caller. */
#pragma once

#include "base/arena.h"
#include "formats/mantis/python/object.h"
#include "kinds/overhead/model.h"

#define PF_BENCHMARK_COLUMN "benchmark_name"

#define PF_RUN_TABLE_ROW_LIMIT 1000000
#define PF_RUN_TABLE_NAME_LIMIT 4096
#define PF_RUN_TABLE_LIMIT_MIB 4096

typedef enum {
    PF_ROLE_IGNORED,
    PF_ROLE_BENCHMARK,
    PF_ROLE_SET,
    PF_ROLE_COLLECTOR,
    PF_ROLE_ITERATION,
    PF_ROLE_DURATION,
    PF_ROLE_MEASUREMENT,
} PfColumnRole;

typedef struct {
    PfColumnRole role;
    const char *name;
    const char *unit; /* (nullable): of a measurement */
} PfRunColumn;

typedef struct PfRunTable PfRunTable;

/* @file is the number that its runs carry. */
PfRunTable *pf_run_table_new(guint file);
void pf_run_table_free(PfRunTable *self);

/* Lowers the limit on how many bytes the cells may add up to. */
void pf_run_table_limit(PfRunTable *self, size_t mebibytes);

/* Declares the next column. One whose @label is not text, or is taken, is ignored. */
gboolean pf_run_table_add_column(PfRunTable *self, const PfObject *label, PfRunColumn *column,
                                 GError **error);

/* Fails unless the benchmark's column was declared. */
gboolean pf_run_table_check_columns(const PfRunTable *self, GError **error);

/* Returns: (transfer none) (nullable): a row with no cells, or NULL with @error set. */
PfTimedRun *pf_run_table_new_row(PfRunTable *self, GError **error);

/* Returns: whether @cell, as a duration or an iteration, says that there is none. */
gboolean pf_lacks_number(const PfObject *cell);

/* Copies what it needs of @cell. */
gboolean pf_run_table_set(PfRunTable *self, PfTimedRun *row, const PfRunColumn *column,
                          const PfObject *cell, GError **error);

/* Makes the complete @row the next run, or part of the previous one. */
gboolean pf_run_table_add_row(PfRunTable *self, PfTimedRun *row, GError **error);

/* Returns: (transfer none): the PfTimedRuns, in the file's order. */
GPtrArray *pf_run_table_runs(const PfRunTable *self);
