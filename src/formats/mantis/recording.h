/* Turns a list in a measurement cell into a series or a summary. */
#pragma once

#include "base/arena.h"
#include "base/names.h"
#include "formats/mantis/python/object.h"
#include "kinds/overhead/model.h"

/* Returns: the copy in @names of the text object @text. */
const char *pf_intern_text(PfNames *names, const PfObject *text);

/* Returns: whether @cell is a number, or text that spells one. */
gboolean pf_read_cell_number(const PfObject *cell, double *number);

/* Returns: about how many bytes reading the non-empty @list goes through; once that is above
 * @enough, any larger number. */
size_t pf_recording_cost(const PfObject *list, size_t enough);

/* Adds what the non-empty @list holds to @run, in @arena.
 * Returns: (nullable): the new recording, or NULL with @error set. */
PfRecording *pf_recording_read(PfTimedRun *run, PfArena *arena, const char *column, PfNames *names,
                               const PfObject *list, GError **error);
