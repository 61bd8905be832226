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

/* Returns: (nullable): what the non-empty @list holds, in @arena; or NULL with @error set. */
PfRecording *pf_recording_read(PfArena *arena, PfNames *names, const PfObject *list,
                               GError **error);

/* Returns: the length of the run as the series @self, which has a sample, shows it. */
double pf_recording_length_s(const PfRecording *self);

/* Returns: the series' value at @percent of that length. */
double pf_recording_at_percent(const PfRecording *self, double percent);
