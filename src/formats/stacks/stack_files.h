/* What the formats of sampled stacks share: each file is one run. */
#pragma once

#include "io/pieces.h"
#include "kinds/calltree/builder.h"
#include "report/kind.h"

/* Stands for a frame without a name, and for a stack without frames. */
#define PF_UNKNOWN_FRAME "[unknown]"

/* A format's `patterns`. Profiles have no usual names, so the content of each file decides. */
extern const char *const pf_stack_files[];

/* A format's `select_files`. Of the files found in a folder it keeps those that it recognises, and
 * those named like them. */
void pf_select_stack_files(PfSource *source);

/* Makes the source's model. @runs has a finished run for each of its files, or NULL; the source
 * takes them over even if they were not all @read. Returns: FALSE with @error set on a failure. */
gboolean pf_settle_stack_runs(PfSource *source, PfCallRun **runs, gboolean read, GError **error);

/* Sets what @metric measures and its unit, from any usual @spelling of a unit. It may borrow that.
 */
void pf_describe_stack_unit(PfCallMetric *metric, const char *spelling);

/* The stacks in a text file, or in a piece of one. Start from {0}. */
typedef struct {
    PfCallBuilder *builder; /* (nullable) */
    size_t stack_count;
    size_t unread_count, first_unread; /* lines that mean nothing in the format */
    gboolean is_cut_short;
} PfStackText;

void pf_stack_text_start(PfStackText *self);
void pf_stack_text_clear(PfStackText *self);
void pf_stack_text_note_unread(PfStackText *self, size_t line_number);

/* Adds the @piece at @place to the started text of its file. It fails past a limit. */
gboolean pf_stack_text_join(PfStackText *self, const PfStackText *piece, const PfPiecePlace *place,
                            GError **error);

/* Warns of what was amiss in the file at @path, where a line should be as @expected says, and
 * clears @self. Returns: (transfer full) (nullable): its run, or NULL with @error set. */
PfCallRun *pf_stack_text_finish(PfStackText *self, PfSource *source, const char *path,
                                const char *expected, GError **error);
