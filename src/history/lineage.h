/* Gives a renamed region the values that it had under its former path. The file says only in which
 * run that path retired: the breakdowns on either side of it tell where it went. */
#pragma once

#include "history/window.h"

/* Merges the window's records, before any value is read. The last of the @count @runs is tonight's.
 */
void pf_follow_renames(const PfWindow *window, const PfPastRun *runs, size_t count);
